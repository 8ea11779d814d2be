"""Finding one's way about the chart, and the screens that open from it."""

import re

import pytest
from rich.cells import cell_len
from textual.events import Resize

from tests.tools.commands import admiralty, order, saved_report, square
from tests.tools.pictures import screen_lines

CHAIN = {
    "Link": {"coast": square(16, 2), "owner": "Red"},
    "Tail": {"coast": square(32, 2), "owner": "Red"},
    "Wild": {"coast": square(8, 16)},
}


async def test_an_island_shows_its_chain_and_what_hangs_on_it(start, play):
    async with play(start(islands=CHAIN)) as player:
        await player.clicks((18, 4))
        assert "Skull > Link" in player.sees and "cut off Tail" in player.sees
        assert any(mark.kind == "focus" for mark in player.screen.sea.marks)


async def test_a_page_fits_its_panel_though_textual_does_not_say_that_it_grew(start, play):
    async with play(start(), size=(80, 24)) as player:
        player.screen.notes.disable_messages(Resize)
        await player.presses("i")
        await player.types("Nn")
        assert "long north, short north, to 10, 8" in player.sees


async def test_the_sheet_and_the_chart_share_one_selection(start, play):
    async with play(start()) as player:
        await player.presses("slash")
        await player.types("vali")
        await player.presses("enter")
        assert player.screen.editor.subject == "Valiant"
        await player.presses("i", "up")
        assert player.screen.sea.selected == "Regent"
        assert "╭─ Regent" in player.sees


async def test_ships_in_one_spot_can_each_be_picked(start, play):
    ships = {name: {"nation": "Red", "class": "liner", "at": [10, 3]} for name in ("Second", "Third")}
    async with play(start(ships=ships)) as player:
        picked = []
        for _ in range(2):
            await player.clicks((10, 3))
            picked.append(player.screen.selected)
        await player.presses("full_stop")
        assert {*picked, player.screen.selected} == {"Regent", "Second", "Third"}


async def test_pan_zoom_and_layers(start, play):
    async with play(start()) as player:
        whole = player.sees
        await player.presses("plus", "plus")
        centre = player.screen.sea.view.centre
        await player.presses("right", "up")
        assert all(now > then for now, then in zip(player.screen.sea.view.centre, centre, strict=True))
        assert "Skull" not in "".join(line[:55] for line in player.sees.split("\n")[:21])
        await player.presses("0")
        assert player.sees == whole
        await player.presses("2")
        assert len(re.findall("[⠁-⣿]", player.sees)) > len(re.findall("[⠁-⣿]", whole)) + 10


async def test_the_ruler_measures_in_legs_and_can_give_a_course(start, play):
    async with play(start()) as player:
        await player.presses("n", "m", *["right"] * 4)
        length = 4 * player.screen.sea.view.step
        assert f"{length:.1f} E = {length / 2:.1f} S = {length / 3:.1f} L" in player.sees
        await player.presses("enter")
        assert player.orders == ["Regent: e"]


@pytest.mark.parametrize("ruleset, fire", [("campaign", "Valiant: stay"), ("coastlines", "Valiant: fire starboard")])
async def test_the_app_and_the_commands_give_the_same_answers(start, play, tmp_path, ruleset, fire):
    game = start(ruleset)
    (tmp_path / "sheet.txt").write_text(fire)
    odds = admiralty("try", "sheet.txt", "--report", saved_report(game)).stdout
    async with play(game, size=(140, 36), draft=fire) as player:
        await player.presses("h")
        assert re.findall(r"\d+%", odds) == re.findall(r"\d+%", player.sees) != []
    order(game, "Red", fire)
    admiralty("resolve", game, "--force")
    why = admiralty("why", "valiant", "--report", saved_report(game)).stdout
    async with play(game, size=(140, 36)) as player:
        await player.clicks(player.screen.sea.place_of("Valiant"))
        await player.presses("y")
        box = player.app.screen.query_one("PageView").content_region
        seen = " ".join(line[box.x : box.right] for line in player.sees.split("\n")[box.y : box.bottom])
        assert re.findall(r"\w+", seen) == re.findall(r"\w+", why)


async def test_a_guess_changes_the_rehearsal(start, play):
    async with play(start(rules={"fixed_roll": 6}), draft="Valiant: hold fire") as player:
        await player.presses("h")
        assert re.search("100% +Valiant: .*hit", player.sees)
        await player.presses("i")
        await player.types("Ja")
        await player.presses("tab")
        await player.types("hold fire")
        await player.presses("escape")
        assert re.search("100% +Valiant: .*unharmed", player.sees)


async def test_the_replay_steps_through_the_shots_and_dice(start, play):
    game = start(rules={"fixed_roll": 2})
    order(game, "Red", "Regent: Nn")
    admiralty("resolve", game, "--force")
    async with play(game) as player:
        await player.presses("p")
        sea, told = player.app.screen.sea, ""
        assert sea.place_of("Regent") == (10, 3)
        while player.app.screen.index < len(player.app.screen.frames) - 1:
            await player.presses("right")
            told += player.sees
        await player.pilot.pause(0.4)
        assert sea.place_of("Regent") == (10, 8)
        assert "Jackal (Blue) fires" in told and "rolls 2" in told


async def test_the_rules_can_be_searched_and_every_key_is_listed(start, play):
    async with play(start()) as player:
        await player.presses("k")
        await player.types("scuttle")
        assert "derelict" in player.sees
        await player.presses("escape", "question_mark")
        assert "Ctrl+N" in player.sees and "qwe a d zxc" in player.sees
        await player.presses("end")
        assert "Zoom in" in player.sees and "Ctrl+Q" in player.sees
        await player.presses("escape", "ctrl+p")
        await player.types("steer")
        await player.pilot.pause(0.4)
        await player.presses("enter")
        assert player.orders == ["Regent: n"]


async def test_names_and_letters_are_only_text_on_every_screen(start, play):
    pearl, wide = "Pearl [/x]", "黒船丸"
    ships = {name: {"nation": "Red", "class": "liner", "at": [12, y]} for name, y in [(pearl, 20), (wide, 25)]}
    game = start(name="[bold]Game[/nope]", ships=ships, rules={"fixed_roll": 1})
    order(game, "Blue", "say Red: [/b] \x1b]0;owned\x07\x1b[2J ahoy")
    admiralty("resolve", game, "--force")
    async with play(game, size=(80, 24), draft=f"{pearl}: n\n{wide}: e\nsay all: \x1b[31m[/red]\n") as player:
        seen = ""
        for keys in [("slash", "p", "e"), ("enter",), ("enter",), ("escape", "y"), *(("escape", key) for key in "rtf")]:
            await player.presses(*keys)
            assert {cell_len(line) for line in player.sees.split("\n")} == {80}
            seen += player.sees
    assert f"Orders for {pearl}" in seen and wide in seen and "[/b]" in seen and "[bold]Game[/nope]" in seen
    assert not re.search("[\x00-\x09\x0b-\x1f]", seen)


async def test_under_no_color_nothing_has_a_colour_and_what_is_picked_still_shows(start, play, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with play(start(), size=(80, 24)) as player:
        await player.presses("n", "enter")
        looks = [(text, look) for line in screen_lines(player.app) for text, look, _ in line if look]
        assert all(colour is None or colour.is_default for _, look in looks for colour in (look.color, look.bgcolor))
        assert any(look.underline and player.app.screen.listed[0].label in text for text, look in looks)
