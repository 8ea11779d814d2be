"""The chronicle and its stories: what they tell, and what they keep back."""

import re
import shutil
from html import unescape
from pathlib import Path

import pytest

from campaign.office.storage.game import read_game
from tests.tools.commands import ORDERS, RULESETS, admiralty, order, play, refusal, said, square, start

ROOT = Path(__file__).parents[2]
FORMAT_1 = [ROOT / "tests/compat/first-example", *sorted(ROOT.glob("tests/compat/format-1*/*/game"))]
GROUP = {"campaign": {}, "coastlines": {"rules": {"mode": "group"}}}
each_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def page(game):
    return admiralty("chronicle", game).stdout


def words(game):
    return unescape(page(game))


def turn(game, **sheets):
    for nation, lines in sheets.items():
        admiralty("submit", game, "-", "--as", nation, input=lines, status=None)
    admiralty("resolve", game, "--force")


def test_a_campaign_is_told_as_a_story_with_its_turning_points(tmp_path):
    ships = {"Jackal": {"masts": 0, "damage": 8}, "Regent": {"at": [10, 1.5]}}
    game = start(tmp_path, rules={"fixed_roll": 6}, ships=ships, islands={"Cay": {"coast": square(9, 2)}})
    turn(game, Red="Valiant: target Jackal\nRegent: explore\noffer Blue: truce 3")
    turn(game, Blue="accept Red")
    turn(game, Red="break truce Blue")
    turn(game, Blue="resign")
    told = words(game)
    for news in "Jackal sunk off", "Blue's liner Jackal", "Cay.", "Blue and Red make a truce":
        assert news in told
    points = re.findall(r'<a href="#turn-(\d)">(.*?)</a>', told)
    assert points == [("1", "The first ship lost"), ("3", "Blue betrayed by Red"), ("4", "Victory for Red")]
    assert "A war of two nations and four turns, won by Red." in told


def test_cannons_and_coastlines_is_told_as_a_story(tmp_path):
    game = start(tmp_path, "coastlines", rules={"scatter": 0}, ships={"Jackal": {"hp": 1}})
    turn(game, Red="Valiant: fire starboard\nRegent: raise flag")
    turn(game, Blue="resign")
    told = words(game)
    for news in (
        "Valiant sinks Jackal",
        'class="wreck"',
        "The first ship lost",
        "Blue hauled down her flag",
        "Victory for Red",
    ):
        assert news in told


@pytest.mark.parametrize(
    ("ruleset", "secrets", "revealed"),
    [
        (
            "campaign",
            [{"nations": {"Blue": {"gold": gold}}, "ships": {"Warden": {"coins": [gold]}}} for gold in (70, 7731)],
            ["Warden (7731 gold)", "offer Red: truce 3"],
        ),
        (
            "coastlines",
            [{"nations": {"Blue": {"coins": [coin]}}} for coin in ("repair crew", "full sail")],
            ["full sail", "Blue offered Red an alliance"],
        ),
    ],
    ids=RULESETS,
)
def test_no_secret_changes_the_page_until_the_game_is_over(tmp_path, ruleset, secrets, revealed):
    dealings = {"campaign": "offer Red: truce 3", "coastlines": "ally Red"}[ruleset]
    games = []
    for secret, sheet in zip(secrets, ["pass", f"{dealings}\nsay Red: Psst."], strict=True):
        (folder := tmp_path / str(len(games))).mkdir()
        games.append(start(folder, ruleset, **secret, **GROUP[ruleset]))
        turn(games[-1], Blue=sheet, Red=ORDERS[ruleset]["Red"])
    assert page(games[0]) == page(games[1])
    assert "Fortunes</h2>" not in page(games[1])

    admiralty("end", games[1])
    for each in [*revealed, "Fortunes</h2>", "The GM called a halt"]:
        assert each in words(games[1])
    admiralty("undo", games[1])
    assert page(games[0]) == page(games[1])


def test_fog_hides_every_ship_until_the_end(tmp_path):
    game = start(tmp_path, rules={"sight": 4})
    play(game)
    assert "Fog lay over the sea" in page(game)
    assert not re.search("Valiant|Jackal|Regent|Warden", page(game))
    admiralty("end", game)
    assert "Warden" in page(game)


@each_ruleset
def test_it_never_holds_a_private_letter_a_password_an_address_or_a_key(tmp_path, ruleset):
    game = start(tmp_path, ruleset, "--email", "Red=ann@example.org")
    password = read_game(game).password("Blue")
    sheet = f"say Blue: Psst one.\nsay Bleu: Psst two.\nsya Blue: Psst three.\n{ORDERS[ruleset]['Red']} # Psst four."
    sheet += "\nsay GM: Psst five."
    turn(game, Red=f"{sheet}\nsay all: Ahoy! Write to <ann@example.org>, and use {password.upper()}.")
    admiralty("seat", game, "Blue", "--new-password")
    pages = [words(game)]
    admiralty("end", game)
    for told in [*pages, words(game)]:
        assert "Ahoy! Write to <[address]>, and use [password]." in told
        assert not re.search(f"Psst|example.org|{password}|skirmish-secret|[0-9a-f]{{64}}", told, re.I)
    assert ORDERS[ruleset]["Red"] in words(game)


@each_ruleset
def test_a_turn_that_was_taken_back_is_not_in_it(tmp_path, ruleset):
    game = start(tmp_path, ruleset)
    # A letter that went at once cannot be taken back, and one that went with the turn can.
    admiralty("press", game, "turn")
    turn(game, Red=f"{ORDERS[ruleset]['Red']}\nsay all: A false dawn.")
    admiralty("undo", game)
    turn(game, Red="pass\nsay all: The true morning.")
    admiralty("end", game)
    assert "The true morning." in page(game)
    assert "false dawn" not in page(game)
    assert page(game).count("<article") == 2


@each_ruleset
def test_names_and_letters_stay_text(tmp_path, ruleset):
    ship = {"nation": "Red", "at": [5, 12]} | {"campaign": {"class": "liner"}, "coastlines": {"heading": 0}}[ruleset]
    game = start(tmp_path, ruleset, name="</title><u>{0}", ships={"<u>{x} & 'Co'": ship})
    order(game, "Red", "say all: </script><u> {0} %s")
    admiralty("resolve", game, "--force")
    admiralty("end", game)
    assert "<u>" not in page(game)
    assert all(text in words(game) for text in ("</title><u>{0}", "<u>{x} & 'Co'", "</script><u> {0} %s"))
    assert not re.search(r"https?:|src=|url\(", page(game))


@pytest.mark.parametrize("saved", FORMAT_1, ids=lambda path: path.parent.name)
def test_a_game_of_the_first_release_has_a_chronicle(tmp_path, saved):
    game = shutil.copytree(saved, tmp_path / "game")
    assert page(game).count("<article") == len(read_game(game).turns)
    admiralty("end", game, status=None)
    assert "The orders of" in page(game)


def test_a_damaged_turn_is_left_out(tmp_path):
    game = start(tmp_path)
    play(game, 3)
    (game / "turns" / "0002.json").write_text("{")
    assert re.findall('class="kicker">(Turn .|The opening)', page(game))[:2] == ["The opening", "Turn 3"]


def test_the_command_writes_one_file_and_the_last_reports_have_it_beside_them(tmp_path):
    game = start(tmp_path)
    assert "only what every nation can see" in said("chronicle", game, "-o", tmp_path / "war.html")
    assert "must end in .html" in refusal("chronicle", game, "-o", game / "game.json")
    assert "Cannot write" in refusal("chronicle", game, "-o", tmp_path / "nowhere" / "war.html")
    admiralty("end", game)
    filed = game / "reports" / "turn-001" / "Skirmish.chronicle.html"
    assert filed.read_text("utf-8") == page(game)
    admiralty("undo", game)
    assert not filed.exists()
