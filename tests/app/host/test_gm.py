import pytest
from textual.events import Paste

from campaign import rulesets
from campaign.core.ruleset import Onlooker
from campaign.office.reports.make import report_for
from campaign.office.storage.game import read_game
from tests.tools.commands import ORDERS, admiralty, order, play, refusal, state
from tui.app.gm.panels import Snapshot
from tui.app.gm.screen import GMScreen

LARGE = (160, 50)


def sheet(folder, nation, line):
    return report_for(read_game(folder), nation).sheet([line])


async def pastes(gm, text):
    gm.app.post_message(Paste(text))
    await gm.waits()


@pytest.mark.parametrize("ruleset", rulesets.NAMES)
async def test_a_gm_takes_in_sheets_previews_resolves_and_looks_back(visit, start, tmp_path, ruleset):
    folder = start(ruleset, **({"rules": {"mode": "group"}} if ruleset == "coastlines" else {}))
    (tmp_path / "reply.txt").write_text(sheet(folder, "Red", ORDERS[ruleset]["Red"]), "utf-16")
    async with visit(GMScreen(Snapshot(folder, Onlooker.GM))) as gm:
        await gm.presses("t", "enter")
        assert "1 order accepted" in gm.sees
        await gm.presses("escape", "v")
        await pastes(gm, ORDERS[ruleset]["Blue"])
        await gm.presses("ctrl+s", "enter", "escape")
        assert gm.sees.count("received") == 2
        await gm.presses("f")
        assert "would be resolved" in gm.sees
        assert "fires" in gm.sees
        assert read_game(folder).turn == 1
        await gm.presses("enter")
        assert "Turn 1 is resolved" in gm.sees
        await gm.presses("escape", "[")
        assert "turn 1 of 2, looking back" in gm.sees
        await gm.presses("]", "p")
        assert "Replay" in gm.sees
    assert (folder / "reports" / "turn-002" / "Blue.txt").is_file()


async def test_a_gm_who_plays_is_shown_no_other_nations_secret(visit, start):
    folder = start()
    async with visit(GMScreen(Snapshot(folder, "Red")), LARGE) as gm:
        await pastes(gm, sheet(folder, "Blue", "Warden: s, target Regent"))
        seen = gm.sees
        for keys in ["escape", "f"], ["enter"], ["escape", "r"], ["escape", "a"]:
            await gm.presses(*keys)
            seen += gm.sees
        assert "you must see all" in gm.sees
        assert not any(secret in seen for secret in ("773", "7,73", "target Regent", "would be resolved"))
        assert "Warden: short south" in (folder / "reports" / "turn-001" / "Blue-receipt.txt").read_text()
        await gm.presses("escape", "s", "down", "enter", "r")
        assert "target Regent" in gm.sees


async def test_a_gm_undoes_and_amends_with_reasons(visit, start):
    folder = start(nations={"Red": {"gold": 21}})
    play(folder)
    async with visit(GMScreen(Snapshot(folder, Onlooker.GM))) as gm:
        await gm.presses("u")
        await gm.types("a lost sheet")
        await gm.presses("enter", "escape", "a")
        box = gm.app.screen
        await gm.types(["ctrl+f"], "GOLD = 21", ["enter", "backspace", "backspace"], "lots")
        await gm.presses("ctrl+s")
        assert gm.app.screen is box
        assert "is not TOML" in gm.reads
        box.area.text = box.area.text.replace("lots", "25")
        await gm.presses("ctrl+s")
        assert "nations.Red.gold" in gm.sees
        assert state(folder)["nations"]["Red"]["gold"] == 21
        await gm.presses("enter", "escape")
        assert gm.app.screen is gm.app.first
    assert (state(folder)["turn"], state(folder)["nations"]["Red"]["gold"]) == (1, 25)
    assert "a lost sheet" in report_for(read_game(folder), "Blue").notices[0].text


async def test_a_turn_that_cron_resolved_meanwhile_is_not_followed_by_another(visit, start):
    folder = start()
    async with visit(GMScreen(Snapshot(folder))) as gm:
        await gm.presses("f")
        play(folder)
        await gm.presses("enter")
        assert "moved the game on" in gm.reads
        order(folder, "Red", "pass")
        gm.app.first.keep_up()
        await gm.waits()
        assert "turn 2" in gm.sees
        assert "received" in gm.sees
    assert read_game(folder).turn == 2


async def test_a_gm_sets_a_deadline_and_a_seat_and_is_shown_a_bounce(visit, start):
    folder = start()
    async with visit(GMScreen(Snapshot(folder)), LARGE) as gm:
        await gm.presses("d")
        assert "Try Friday 20:00" in gm.reads
        await gm.types("daily 20:00")
        await gm.presses("enter", "escape", "e", "enter")
        await gm.types("ann@example.org")
        await gm.presses("enter", "escape")
        (folder / "inbox" / "bounce.eml").write_text(
            "From: MAILER-DAEMON@example.org\nSubject: Undelivered: Skirmish, turn 1\n"
            "X-Failed-Recipients: ann@example.org\n\nNo such user: ann@example.org\n"
        )
        await gm.presses("g", "escape")
        assert "The post" in gm.sees
        assert "bounce" in gm.sees
    game = read_game(folder)
    assert (game.calendar.every, game.seats["Red"].email) == ("daily 20:00", "ann@example.org")
    assert list((folder / "outbox").glob("*.eml"))


def test_the_commands_say_why_they_cannot_open(start, monkeypatch):
    monkeypatch.delenv("ADMIRALTY_DEBUG")
    assert "There is no game" in refusal("gm", "nowhere")
    assert "not one of this game's nations" in refusal("gm", folder := start(), "--as", "Green")
    assert "needs a terminal" in refusal("gm", folder)
    assert "needs a terminal" in admiralty(status=2).output


async def test_a_long_paste_can_be_undone_and_none_vanishes(visit, start):
    async with visit(GMScreen(Snapshot(start()))) as gm:
        await gm.presses("v", "tab")
        await pastes(gm, "Regent: n\n" * 60)
        assert "Regent: n" in gm.sees
        await gm.presses("ctrl+z")
        assert "Regent: n" not in gm.sees
        await gm.presses("escape", "r")
        await pastes(gm, "Regent: n")
        assert "nowhere to paste" in gm.reads


async def test_a_gm_ends_the_game_and_takes_that_back(visit, start):
    folder = start()
    async with visit(GMScreen(Snapshot(folder))) as gm:
        await gm.presses("z")
        assert not state(folder)["over"]
        await gm.types("term is over")
        await gm.presses("enter")
        assert "Blue won" in gm.reads
        assert "term is over" in report_for(read_game(folder), "Red").notices[0].text
        await gm.presses("escape", "u")
        assert "Take back the ending" in gm.reads
        await gm.presses("enter")
    assert not state(folder)["over"]


async def test_a_gm_pauses_the_game_and_resumes_it(visit, start):
    folder = start()
    async with visit(GMScreen(Snapshot(folder)), LARGE) as gm:
        await gm.presses("b")
        await gm.types("+2w")
        await gm.presses("enter", "escape")
        assert read_game(folder).pause.until and "paused" in gm.reads
        await gm.presses("b", "enter", "escape")
    assert read_game(folder).pause is None


async def test_a_gm_reads_her_letters_announces_and_sets_the_press(visit, start):
    folder = start()
    order(folder, "Blue", "say GM: Is Sunday too late?\nsay Red: A private word.\npass")
    async with visit(GMScreen(Snapshot(folder))) as gm:
        await gm.presses("L")
        assert "Is Sunday too late?" in gm.sees and "private" not in gm.sees
        await gm.presses("enter")
        await gm.types("Sunday will do.")
        await gm.presses("ctrl+s", "escape", "L")
        await gm.types("set", ["enter"])
        await gm.types("me@example.org", ["enter"])
    assert "Sunday will do." in admiralty("report", folder, "--nation", "Red").stdout
    assert "me@example.org" in admiralty("press", folder).stdout


async def test_the_rules_open_at_the_games_house_rules_and_a_search_ends_with_them(visit, start):
    async with visit(GMScreen(Snapshot(start(rules={"fort_cost": 20})))) as gm:
        await gm.presses("k")
        assert "A fort costs 20 gold" in gm.sees
        await gm.presses(*"7.3")
        assert "build fort" in gm.sees and "A fort costs 20 gold" not in gm.sees
        await gm.presses("down")
        assert "A fort costs 20 gold" in gm.sees
