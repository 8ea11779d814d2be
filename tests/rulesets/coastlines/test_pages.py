"""The report, `why`, the replay, the chart and the app's advice."""

from typing import get_args

import pytest

from campaign.core import page
from campaign.core.topics import topics
from campaign.render.palette import chart_liveries
from campaign.render.text import blocks_text
from campaign.rulesets import ruleset
from campaign.rulesets.coastlines.pages.why import RULES
from grammar.coastlines.orders import AnyOrder, Resign
from grammar.lines import Unread, VoteEnd, numbered
from grammar.refusal import Refusal
from tests.rulesets.coastlines.positions import COINS, duel, melee, sheets, ship, table
from tests.tools.table import Table

RULESET = ruleset("coastlines")


def flat(text):
    return " ".join(text.split())


def test_the_report_opens_with_losses_and_leaves_a_shots_dice_to_why():
    game = duel(ships={"Jackal": ship("Blue", 30, 10, hp=1)}).play(Red="Valiant: fire")
    opening, _, rest = flat(game.report("Blue")).partition("What happened")
    assert "You have lost Jackal, sunk by Valiant." in opening
    assert "Valiant (Red) fires starboard fore (100% to hit Jackal) and strikes Jackal. Jackal is scuttled." in rest
    assert "Dice" not in rest
    assert "can carry 18.0 inches. Dice, 1 to 101:" in flat(blocks_text(game.rules.why(game.view("Blue"), "Jackal")))


def test_a_crowded_report_keeps_to_what_concerns_the_player_and_what_changes_hands():
    crowd = {f"Egret {place}": ship("Green", 2 + 2 * place, 36) for place in range(22)}
    ships = {"Valiant": ship("Red", 20, 10), "Jackal": ship("Blue", 30, 10, hp=1), **crowd}
    game = table(rules={"mode": "group"}, nations={"Green": {"faction": "Corsairs"}}, ships=ships)
    game.play(Red="Valiant: fire", Blue="Jackal: fire", Green="Egret 3: roll 1")
    assert "Valiant (Red) sinks Jackal (Blue)." in game.report("Green")
    assert ["fires" in game.report(nation) for nation in ("Red", "Blue", "Green")] == [True, True, False]
    assert ["rolls 4" in flat(game.report(nation)) for nation in ("Red", "Green")] == [False, True]


def test_the_report_tells_who_can_declare():
    game = duel(["full sail"], {"victory": 9})
    assert "You can win now" in game.report("Red")
    assert "Enough points to declare victory: Red." in game.report("Blue")
    assert "Close to victory: Red with 8." in duel(rules={"victory": 12}).report("Blue")


def test_why_tells_what_came_of_each_order_even_one_that_was_refused():
    game = duel(rules={"mode": "group"}, ships={"Jackal": ship("Blue", 20, 19, 180)})
    game.play(Red="Valiant: roll 1, fire bow", Blue="Jackal: roll 1")
    words = flat(blocks_text(game.rules.why(game.view("Red"), "valiant")))
    assert 'Ordered "roll 1". Valiant rolls 2 inches, to 20, 12, heading 000, against Jackal. Rule: Moving.' in words
    assert 'Valiant does not carry out "fire bow". She has no bow slot.' in words
    with pytest.raises(Refusal, match="Did you mean Valiant"):
        game.rules.why(game.view("Red"), "Valient")


def test_why_cites_headings_that_the_manual_has():
    assert set(RULES.values()) <= {topic.title for topic in topics(duel().rules)}


@pytest.mark.parametrize("mode", ["default", "group", "phases"])
def test_a_melee_is_told_in_full_and_its_replay_ends_as_the_chart_shows(mode):
    game = Table(melee(3, mode))
    for _ in range(4):
        game.play(**sheets(game, 3))
        view = game.view("Red")
        assert game.rules.aide.replay(view)[-1].vessels == game.rules.chart(view).vessels
        lines = [*game.report("Red").split("\n"), *game.rules.blank_sheet(view)]
        assert max(map(len, lines)) <= 72
        assert not game.receipt("Red", "\n".join(game.rules.blank_sheet(view))).refused


def test_the_primer_lists_every_order_in_words_that_can_be_read():
    game = Table(RULESET.scenario("coastlines-placed", ["Red=Shadow Fleet", "Blue"], 1))
    blocks = RULESET.primer(game.view("Red"))
    examples = next(block.rows for block in blocks if isinstance(block, page.Table))
    read = RULESET.read(game.view("Red"), numbered(example for example, _ in examples))
    assert set(get_args(AnyOrder)) - {type(each.order) for each in read} == {Resign, VoteEnd, Unread}
    assert '"resign"' in blocks_text(blocks) and '"vote end"' in flat(blocks_text(blocks))


def test_the_primer_gives_the_first_round_of_a_stalemate():
    game = duel(rules={"earliest_stalemate": 12, "last_round": 20})
    assert "no new flag, from round 12, or else after round 20." in flat(blocks_text(RULESET.primer(game.view("Red"))))


def test_friends_fly_one_colour_but_an_allys_ally_does_not():
    allies = {"Red": {"allies": ["Blue"]}, "Blue": {"allies": ["Red", "Green"]}}
    game = table(nations=allies | {"Green": {"faction": "Sun Fleet", "allies": ["Blue"]}})
    chart = RULESET.chart(game.view("Green"))
    red, blue, green = chart_liveries(chart.nations, chart.colours_of).values()
    assert red.ink == blue.ink != green.ink
    assert red.letter != blue.letter


def test_the_chart_shows_an_islands_cannon_on_its_coast_and_lines_of_fire_up_to_what_stops_them():
    game = duel()
    marks = game.rules.chart(game.view("Red"), ["ranges"]).marks
    assert [mark.points[0] for mark in marks if mark.kind == "cannon"] == [(10, 22), (38, 22)]
    assert [(20.7, 11), (29.3, 11)] in [mark.points for mark in marks if mark.kind == "range"]


def test_a_rehearsal_comes_to_a_few_words():
    game = duel()
    before = game.view("Red")
    outcomes = game.rules.outcomes(before, game.play(Red="Valiant: fire").view("Red"))
    assert outcomes == [("Jackal", "loses 1 fitting"), ("Valiant", "hits Jackal")]


def test_a_menu_offers_what_the_checker_takes_and_says_why_not_of_the_rest():
    game = duel(COINS)
    view, draft, aide = game.view("Red"), game.check("Red", "Valiant: roll"), game.rules.aide
    choices = [
        *aide.menu(view, draft, "Valiant"),
        *aide.menu(view, draft, "Jackal"),
        *aide.market(view, draft, "Valiant"),
    ]
    for choice in choices:
        line = f"{choice.subject}: {choice.order}" if choice.subject else choice.order
        assert [note.text for note in game.receipt("Red", line).refused] == [choice.why_not][: bool(choice.why_not)]
    assert {choice.label: choice.why_not for choice in choices}["collect"] == "She is not touching an island"


@pytest.mark.parametrize("mode", ["default", "group"])
def test_a_menu_puts_first_what_would_do_some_good(mode):
    game = duel(rules={"mode": mode}, ships={"Valiant": ship("Red", 12.5, 22, 270)})
    menu = game.rules.aide.menu(game.view("Red"), game.check("Red", ""), "Valiant")
    assert [choice.label for choice in menu[:2]] == ["raise flag", "sail to Bone"]
    assert {choice.label: choice.why_not for choice in menu}["collect"] == "Skull does not fly your flag"


def test_pointing_gives_the_nearest_move_that_she_can_make():
    game = duel().play()
    view, draft, aide = game.view("Blue"), game.check("Blue", ""), game.rules.aide
    assert aide.course_towards(view, draft, "Jackal", (33, 13)).order == "heading 045, roll 1"
    assert aide.course_towards(view, draft, "Jackal", (31, 0)).order == "heading 090, roll 0"


def test_a_compass_key_adds_a_roll_at_each_press():
    game, sheet, presses = duel().play(), "", []
    for _ in range(4):
        presses.append(game.rules.aide.steer(game.view("Blue"), game.check("Blue", sheet), "Jackal", "ne").order)
        sheet = f"Jackal: {presses[-1]}"
    assert presses == [f"heading 045, roll {rolls}" for rolls in (1, 2, 2, 2)]
    menu = game.rules.aide.menu(game.view("Blue"), game.check("Blue", sheet), "Jackal")
    assert "heading 045, roll 0" in [choice.order for choice in menu]


def test_under_full_sail_pointing_again_adds_the_second_move():
    game = duel(["full sail"])
    draft = game.check("Red", "spend full sail on Valiant\nValiant: roll 1")
    assert (
        game.rules.aide.course_towards(game.view("Red"), draft, "Valiant", (26, 14)).order
        == "roll 1, then heading 090, roll 1"
    )


def test_a_nations_name_may_be_plural():
    game = table(
        rules={"mode": "group"},
        nations={"The Reds": {"faction": "Corsairs"}},
        ships={"Rover": ship("The Reds", 40, 30)},
    )
    game.play(**{"The Reds": "ally Blue\nsay Blue: Ahoy\nvote end\nRover: fly"})
    told = flat(game.report("The Reds") + game.report("Blue"))
    assert all(f"The Reds {did}" in told for did in ("offered Blue an alliance", "voted to end", "wrote to Blue"))
    assert blocks_text(RULESET.aide.detail(game.view("Blue"), "Rover").blocks).startswith("The Reds' ")
