import json
import os

import pytest

from campaign.office.storage.formats import FORMAT
from campaign.office.storage.game import read_game
from campaign.office.storage.saves import safe_name
from tests.tools.commands import (
    RULESETS,
    admiralty,
    files_of,
    play,
    refusal,
    said,
    scenario_file,
    start,
    state,
)
from tests.tools.terminal import terminal


@pytest.fixture
def saves(tmp_path, monkeypatch):
    monkeypatch.setenv("ADMIRALTY_SAVES", str(tmp_path / "saves"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "saves"


def test_a_bare_name_is_a_saved_game_with_its_post_office_and_first_reports(saves, drawing):
    drawing()
    admiralty("new", "spring")
    assert state("spring")["name"] == "Leeward"
    assert (saves / "spring/inbox").is_dir() and (saves / "spring/outbox").is_dir()
    assert {path.suffix for path in saves.glob("spring/reports/turn-001/England.*")} == {
        ".txt",
        ".html",
        ".json",
        ".svg",
    }
    assert "Did you mean spring?" in refusal("status", "sprign")


def test_a_game_can_be_given_a_name_for_its_sheets(tmp_path):
    assert "game Spring War nation" in said(
        "sheet", start(tmp_path, "campaign", "--name", "Spring War"), "--nation", "Red"
    )


def test_new_never_writes_over_anything(tmp_path):
    game = start(tmp_path)
    before = files_of(tmp_path)
    assert "already exists" in refusal("new", game)
    assert "already exists" in refusal("new", tmp_path / "scenario.toml")
    assert files_of(tmp_path) == before


def test_an_empty_folder_may_become_a_game(tmp_path):
    (tmp_path / "game").mkdir()
    assert state(start(tmp_path))["turn"] == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"secret": 7}, "secret: expected text in quotes"),
        ({"ruleset": "chess"}, 'no ruleset "chess"'),
        ({"format": FORMAT + 1}, "newer Admiralty"),
        ({"nations": {"Red": {"email": "ann at home"}}}, "nations.Red.email"),
        ({"nations": {"Red": {"email": "a@b.org\nBcc: c@d.org"}}}, "nations.Red.email"),
        ({"nations": {"Red": {"password": "two\nlines"}}}, "nations.Red.password"),
        ({"nations": {"Red": {"password": 1234}}}, "nations.Red.password"),
        ({"nations": {"Red": {"computer": "genius"}}}, 'no level "genius"'),
        ({"ships": {"Valiant": {"at": [3, 3]}}}, "ships.Valiant.at"),
    ],
)
def test_a_bad_scenario_is_refused_by_its_key_and_leaves_nothing(tmp_path, change, cause):
    file = scenario_file(tmp_path, **change)
    assert cause in refusal("new", tmp_path / "game", "--scenario", file)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--scenario", "leewad"], "Did you mean leeward?"),
        (["--scenario", "lost.toml"], "Cannot read lost.toml"),
        (["--scenario", "scenario.toml", "--computer", "Blu"], "Did you mean Blue?"),
        (["--scenario", "scenario.toml", "--nations", "A,B"], "has its own nations"),
        (["--scenario", "scenario.toml", "--ruleset", "coastlines"], "Leave out --ruleset"),
        (["--email", "ann@example.org"], "NATION=ADDRESS"),
    ],
)
def test_a_mistaken_flag_is_refused_with_the_fix(saves, tmp_path, flags, cause):
    scenario_file(tmp_path)
    assert cause in refusal("new", "spring", *flags)
    assert not list(saves.glob("*"))


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("name = ‘Leeward’", "straight quotes"),
        ("[ships.Swift]\n[ships.Swift]", "given twice"),
        ("[islands.Port Royal]", '[islands."Port Royal"]'),
        ("[ships.Niña]", '[ships."Niña"]'),
        ("home = Havana", "Text goes in quotes"),
    ],
)
def test_broken_toml_is_refused_with_its_line(tmp_path, text, fix):
    (tmp_path / "s.toml").write_text(text, "utf-8")
    words = refusal("new", tmp_path / "game", "--scenario", tmp_path / "s.toml")
    assert fix in words and text.split("\n")[-1] in words


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_reads_the_same_however_it_was_saved(tmp_path, encoding):
    file = scenario_file(tmp_path, name="Île d'Été")
    file.write_bytes(file.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    admiralty("new", tmp_path / "game", "--scenario", file)
    assert state(tmp_path / "game")["name"] == "Île d'Été"


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_new_game_carries_on_from_state(tmp_path, ruleset, flags):
    game = start(tmp_path, ruleset, "--email", "Red=ann@example.org", "--computer", "Blue")
    play(game)
    printed = admiralty("state", game, *flags).stdout
    assert "skirmish-secret" not in printed and read_game(game).password("Red") not in printed
    (tmp_path / "next.toml").write_text(printed, "utf-8")
    admiralty("new", tmp_path / "copy", "--scenario", tmp_path / "next.toml")
    assert state(tmp_path / "copy") == state(game)
    assert "none to take back" in refusal("undo", tmp_path / "copy")


def test_a_seed_makes_the_chart_and_never_the_dice(tmp_path):
    for name in "ab":
        admiralty("new", tmp_path / name, "--scenario", "club", "--nations", "A, B", "--computer", "A,B", "--seed", 3)
    assert state(tmp_path / "a") == state(tmp_path / "b")
    assert read_game(tmp_path / "a").secrets.secret != read_game(tmp_path / "b").secrets.secret


def test_secrets_are_in_one_file_that_only_the_gm_can_read(tmp_path):
    game = start(tmp_path, nations={"Red": {"password": "tarry-oakum"}})
    play(game)
    assert "password tarry-oakum" in said("sheet", game, "--nation", "red")
    kept = {path.name: data for path, data in files_of(game).items() if "reports" not in path.parts}
    assert [name for name, data in kept.items() if b"tarry-oakum" in data or b"-secret" in data] == ["secrets.json"]
    assert all(json.loads(data)["format"] == FORMAT for data in kept.values())
    assert os.name != "posix" or (game / "secrets.json").stat().st_mode & 0o777 == 0o600


def test_any_name_gives_a_file_name_of_its_own_in_the_same_folder():
    names = ["../../x", "x", "a/b", "a b", "a-b", "a\\b", "NUL", "..", "Ελλάς", "日本" * 30, "日本" * 29 + "日"]
    files = [safe_name(name) for name in names]
    assert len(set(files)) == len(names)
    assert all(file.replace("-", "").isalnum() and len(file.encode()) < 120 and file != "NUL" for file in files)
    assert safe_name("Port Royal") == "Port-Royal"


def test_what_a_killed_new_left_is_cleared_once_it_is_old(tmp_path):
    for name in ("old", "fresh"):
        (tmp_path / f".admiralty-new-{name}/turns").mkdir(parents=True)
    os.utime(tmp_path / ".admiralty-new-old", (0, 0))
    start(tmp_path)
    assert [path.name for path in tmp_path.glob(".*")] == [".admiralty-new-fresh"]


def test_new_says_how_the_rules_differ_and_what_the_game_is_called(tmp_path):
    club = said("new", tmp_path / "spring", "--nations", "Ann,Bo")
    for words in (
        "ships cost 2 times",
        "forts cost 20",
        "siege of 4",
        "last turn is 30",
        "as-written",
        "--name spring",
    ):
        assert words in club
    plain = said("new", tmp_path / "summer", "--scenario", "as-written", "--name", "Summer")
    assert "as written" in plain and "House rules" not in plain and "--name" not in plain
    rules = state(tmp_path / "summer")["rules"]
    assert (rules["siege"], rules["fleetless"], rules["parting_shot"]) == (0, 0, True)


def test_at_a_terminal_new_asks_what_the_game_is_called(tmp_path):
    with terminal("new", tmp_path / "spring", "--nations", "Ann,Bo") as gm:
        gm.expect("call this game? [spring]")
        gm.send("\n")
        gm.expect("Started spring")
