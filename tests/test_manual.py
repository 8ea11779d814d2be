"""The README and the manual: their commands, sheets, scenarios and scripts all run, and their links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import tomllib
from itertools import groupby
from pathlib import Path

import click
import pytest
import tomli_w

from campaign.core.topics import find_topics, topics
from campaign.office.storage.game import read_game
from campaign.rulesets import ruleset
from tests.tools.cases import merged, read_toml
from tests.tools.commands import admiralty
from tests.tools.needs import need
from tests.tools.table import Table
from tui.cli import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
HERE_FILE = re.compile(r"^cat > (\S+) <<'END'\n(.*?)^END$", re.DOTALL | re.MULTILINE)
MANUAL = merged(read_toml("worlds/campaign.toml"), read_toml("worlds/manual.toml"))
# The world, and the nation, that each page's sample sheets are written for.
SAMPLES = {
    "README.md": (lambda: ruleset("campaign").scenario("leeward", (), 0), "England"),
    "players.md": (lambda: ruleset("campaign").scenario("leeward", (), 0), "England"),
    "by-mail.md": (lambda: ruleset("campaign").scenario("leeward", (), 0), "England"),
    "orders.md": (lambda: MANUAL, "England"),
    "coastlines.md": (
        lambda: merged(read_toml("worlds/coastlines.toml"), read_toml("worlds/manual-coastlines.toml")),
        "Red",
    ),
}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_shell(script):
    """Files are written and `admiralty` is run in this process, for speed and for Windows, and the rest in a shell."""
    for file, text in HERE_FILE.findall(script):
        Path(file).write_text(text, "utf-8")
    rest = filter(None, HERE_FILE.sub("", script).splitlines())
    for ours, lines in groupby(rest, lambda line: line.startswith("admiralty ")):
        if not ours:
            need("sh")
            subprocess.run(["sh", "-ec", "\n".join(lines)], check=True)
        for line in lines if ours else ():
            command, _, file = line.partition(" > ")
            printed = admiralty(*shlex.split(command, comments=True)[1:]).stdout
            if file:
                Path(file).write_text(printed, "utf-8")


def submit_sample(page, sheet, game):
    world, nation = SAMPLES[page.name]
    scenario = merged(world(), {"nations": {nation: {"password": "tarry-oakum-gull-keel"}}})
    Path("sample.toml").write_text(tomli_w.dumps(scenario), "utf-8")
    Path("orders.txt").write_text(sheet, "utf-8")
    admiralty("new", game, "--scenario", "sample.toml")
    admiralty("submit", game, "orders.txt", *([] if sheet.startswith("game") else ["--as", nation]))


@each_page
def test_its_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADMIRALTY_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("ADMIRALTY_MAIL_PASSWORD", "never used")
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    for number, (kind, text) in enumerate(BLOCK.findall(page.read_text("utf-8"))):
        if kind == "sh":
            run_shell(text)
        elif kind == "sheet":
            submit_sample(page, text, f"./sample-{number}")
        elif kind == "toml" and "size" in tomllib.loads(text):
            Path("scenario.toml").write_text(text, "utf-8")
            admiralty("new", f"scenario-{number}", "--scenario", "scenario.toml")
        elif kind == "python" and "import" in text:
            exec(text, {})
    if page.name == "own-game.md":
        check_mustered(read_game("autumn").world)


def check_mustered(world):
    """That page must end where it says that it does."""
    fleets = {name: (ship.nation, set(ship.crew)) for name, ship in world.ships.items()}
    assert fleets == {
        "Kestrel": ("England", {"captain", "helmsman"}),
        "Wren": ("England", {"explorer"}),
        "Toro Negro": ("Spain", {"helmsman"}),
        "Luna Nueva": ("Spain", {"cannoneer"}),
    }
    assert [name for name, built in world.classes.items() if not built.abilities] == ["Bulldog", "Luna Nueva"]
    assert world.turn == 2


@each_page
def test_every_command_that_it_mentions_has_those_flags(page):
    """This covers the commands that cannot be run here: those that open the app, never end, or need a real mailbox."""
    for name, rest in re.findall(r"(?:^|[`/ ])admiralty ([a-z]+)\b([^`\n#>]*)", page.read_text("utf-8"), re.MULTILINE):
        command = cli.get_command(click.Context(cli), name)
        known = {flag for param in command.params for flag in param.opts} | {"--help"}
        assert set(re.findall(r"(?<!\S)--?[a-z][\w-]*", rest)) <= known, f"{name}{rest}"


@each_page
def test_its_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_example_verifies_and_takes_the_sheet_of_the_demonstration(tmp_path):
    game = shutil.copytree(ROOT / "saves/example", tmp_path / "game")
    admiralty("verify", game)
    admiralty("submit", game, game / "england.txt")


def test_a_players_first_page_fits_a_phone():
    text = (ROOT / "docs/players.md").read_text("utf-8")
    assert len(text.split()) < 350 and "|" not in text and "admiralty " not in text


FIRST_TOPICS = {
    "campaign": "orders; campaign; The orders; A sheet; Courses; Orders for a ship; Orders for the nation; "
    "Names and spelling; The campaign; 0. The world; 1. Concurrent movement; 2. Concurrent battle; "
    "3. Sinking and derelicts; 4. Repairs; 5. Income; 6. Crew; 7. Supply; 8. Winning; House rules; The club rules; "
    "Fog; Fine print; Where the clauses are silent",
    "coastlines": "coastlines; Cannons & Coastlines; Starting a game; The table; A sheet; Taking turns; Group mode; "
    "Moving; Firing; Hits, boarding and prizes; Islands; Coins; Factions; Winning; Teams and alliances; "
    "Where we depart from the table; The mail preset, and win rates; A scenario",
}


@pytest.mark.parametrize("game", FIRST_TOPICS)
def test_the_first_releases_topics_are_still_found(game):
    manual = topics(ruleset(game))
    assert [topic for topic in FIRST_TOPICS[game].split("; ") if not find_topics(manual, topic)] == []


def test_every_order_in_the_tables_can_be_read():
    table = Table(MANUAL)
    reader = table.rules.reader(table.view("England"))
    text = (ROOT / "docs/rules/orders.md").read_text("utf-8")
    for_ships, _, for_nations = text.partition("## Courses")[2].partition("## Orders for the nation")
    orders = [f"Swift: {order}" for order in re.findall(r"^\| `(.*?)`", for_ships, re.MULTILINE)]
    orders += re.findall(r"^\| `(.*?)`", for_nations, re.MULTILINE)
    assert len(orders) > 30
    assert [order for order in orders if reader.read(order).problems or not reader.read(order).clauses] == []


def test_the_architecture_page_quotes_the_real_code():
    parts = ("rules/wrecks", "pages/words", "powers", "pages/subjects/abilities")
    sources = ["grammar/campaign.lark", "grammar/campaign/orders.py"]
    sources += ["campaign/post/commands/table.py", "campaign/post/commands/seat.py"]
    sources += [f"campaign/rulesets/campaign/{part}.py" for part in parts]
    code = "\n".join((ROOT / each).read_text("utf-8") for each in (*sources, "tests/cases/3-sinking.toml"))
    quoted = BLOCK.findall((ROOT / "docs/architecture.md").read_text("utf-8").partition("## Adding an order")[2])
    assert len(quoted) == 11
    assert [line for _, text in quoted for line in text.splitlines() if line not in code] == []


def test_the_architecture_page_names_only_files_and_folders_that_exist():
    named = re.findall(r"(?<![\w/])(\w[\w/]*(?:\.py\b|/(?![\w/])))", (ROOT / "docs/architecture.md").read_text("utf-8"))
    tree = [path for top in ("campaign", "grammar", "tui", "tests") for path in (ROOT / top, *(ROOT / top).rglob("*"))]
    assert len(named) > 40
    assert [name for name in named if not any(path.match(name.rstrip("/")) for path in tree)] == []
