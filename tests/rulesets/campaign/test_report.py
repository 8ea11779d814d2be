"""A report tells what happened, and why."""

import pytest

from campaign.render.text import blocks_text
from grammar.refusal import Refusal
from tests.tools.table import Table


def square(x, y):
    return [[x, y], [x + 4, y], [x + 4, y + 4], [x, y + 4]]


def flat(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def battle():
    ships = {
        "Dover": {"nation": "England", "class": "sloop", "at": [50, 16], "crew": ["helmsman"]},
        "Swift": {"nation": "England", "class": "sloop", "at": [14.5, 10], "coins": [3]},
        "Perla": {"nation": "Spain", "class": "frigate", "at": [52.5, 16]},
        "Luna": {"nation": "Spain", "class": "sloop", "at": [27.5, 10]},
        "Sol": {"nation": "Spain", "class": "frigate", "at": [10, 14.9]},
    }
    islands = {name: {"coast": square(x, 8), "owner": "England"} for name, x in (("Tortuga", 28), ("Nevis", 48))}
    return Table(ships=ships, islands=islands).play(
        England="Dover: rescue, target Luna\nSwift: w, hire captain, explor",
        Spain="Luna: explore\nSol: hold fire\noffer England: truce 3 turns, ask 2 gold\nsay England: Yield.",
    )


def test_it_opens_with_what_matters_most(battle):
    news = flat(battle.report("England").partition("Letters")[0])
    told = ["SIEGE: Port Royal is besieged. 4 more turns", "Lost: Dover was sunk by Spain", "Lost: Tortuga, to Spain"]
    told += ["Cut off from supply: Nevis", "Spain offered a deal: a truce of 3 turns; you give 2 gold"]
    told += ["The helmsman of Dover is marooned on Nevis (rolled 6)", "Swift brought home 3 gold"]
    places = [news.index(each) for each in told]
    assert places == sorted(places)


def test_the_action_is_by_area_with_each_die(battle):
    report = flat(battle.report("France"))
    assert "Off Nevis --------- * Perla (Spain) fires on Dover (England): 2L rolls 6, hits for 2; 3L rolls 6" in report
    assert "Port Royal is besieged" in report
    assert "Yield" not in report and "offers" not in report


def test_every_order_is_accounted_for(battle):
    report = flat(battle.report("England"))
    assert 'Swift, "explor" was refused: "explor" is not an order. Did you mean "explore"?' in report
    assert 'Dover, "target Luna" failed: Luna was not an enemy in range.' in report
    assert 'Swift, "hire captain": Hired a captain, for 3 gold.' in report


def test_the_statement_adds_up_from_last_turns_gold(battle):
    statement = flat(battle.report("England")).partition("Brought forward")[2].partition("Truces")[0]
    sums = [int(word) for word in statement.split() if word[0] in "+-" and word[1:].isdigit()]
    assert statement.split()[0] == "20"
    assert f"In the treasury {20 + sum(sums)}" in statement and sums == [3, -3, 2, 1]


def test_why_gives_orders_dice_and_clauses_even_of_a_sunk_ship(battle):
    why = flat(blocks_text(battle.rules.why(battle.view("England"), "dover")))
    assert "4L rolls 6, hits for 4. (rule 2.7)" in why and "to the guns of Spain. (rule 3.3)" in why
    assert "orders are secret" in blocks_text(battle.rules.why(battle.view("England"), "Luna"))
    with pytest.raises(Refusal, match="Did you mean Swift"):
        battle.rules.why(battle.view("England"), "Swfit")


def test_a_standing_order_is_shown_with_the_next_course():
    game = Table(ships={"Dover": {"nation": "England", "class": "sloop", "at": [40, 10]}}).play(
        England="Dover: sail home"
    )
    assert "sail to Port Royal (next course ww)" in flat(
        " ".join(game.rules.blank_sheet(game.view("England"))).replace("#", "")
    )


def test_in_fog_a_ship_is_shown_where_she_was_last_seen():
    ships = {
        "Dover": {"nation": "England", "class": "sloop", "at": [50, 50]},
        "Perla": {"nation": "Spain", "class": "cutter", "at": [54, 50]},
    }
    game = Table(ships=ships, rules={"sight": 5}).play(Spain="Perla: EE").play(Spain="Perla: NN")
    report = flat(game.report("England"))
    assert "Perla, cutter 54, 50 1/1 0/5 last seen on turn 1" in report
    edges = [mark.points for mark in game.rules.chart(game.view("England")).marks if mark.kind == "sight"]
    assert any((pytest.approx(55.01), pytest.approx(50)) in edge for edge in edges)
    assert "Spanish Guard" not in report and "60, 56" not in report
    assert "Perla is out of sight." in [note.text for note in game.receipt("England", "Dover: target Perla").notes]


def test_in_fog_a_distant_battle_is_unseen_and_its_dice_hidden():
    ships = {
        "Lys": {"nation": "France", "class": "frigate", "at": [50, 50]},
        "Perla": {"nation": "Spain", "class": "frigate", "at": [52, 50]},
    }
    game = Table(ships=ships, rules={"sight": 5, "fixed_roll": None}).play()
    assert "Lys" not in game.report("England") and "Lys (France) fires on Perla" in game.report("Spain")
    assert {roll.key for event in game.events for shot in getattr(event, "shots", ()) for roll in shot.rolls} == {
        "hidden"
    }


def test_one_battle_is_told_in_one_place_though_it_spans_two_territories():
    ships = {
        "Dover": {"nation": "England", "class": "frigate", "at": [49, 10]},
        "Perla": {"nation": "Spain", "class": "frigate", "at": [51, 10]},
    }
    assert Table(ships=ships).play().report("France").count("\nOff ") == 1
