"""What the checker says back."""

import pytest

from campaign.render.text import blocks_text
from campaign.rulesets.campaign.pages.phrases import written
from grammar.lines import numbered
from tests.tools.table import Table

TORTUGA = {"coast": [[28, 8], [32, 8], [32, 12], [28, 12]]}


def table(**world):
    ships = {
        "Swift": {"nation": "England", "class": "brig", "at": [15, 23]},
        "Petrel": {"nation": "England", "class": "sloop", "at": [25, 10]},
        "Perla": {"nation": "Spain", "class": "frigate", "at": [15, 30]},
    }
    return Table(ships=ships, islands={"Tortuga": TORTUGA}, **world)


def notes(sheet, verdict, **world):
    return [
        f"{note.text} {note.fix}".strip()
        for note in table(**world).receipt("England", sheet).notes
        if note.verdict == verdict
    ]


def test_a_course_is_said_back_with_where_it_ends():
    assert notes("Swift: SWe, hold fire", "accepted") == ["long south-west, short east, to 14.9, 20.9", "holds fire"]


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        ("Petrel: ee", "runs onto Tortuga at 28, 10"),
        ("Swift: Nn", "under the guns of Perla at 15, 27"),
        ("Swift: n", "No order for English Guard and Petrel"),
        ("buy frigate\nbuy brig", "costs 9 gold, and the treasury should have only 7"),
        ("buy sloop named perla", "That name is taken"),
        ("Swift: board Perla", "does not come within 1 of Perla"),
        ("Swift: scuttle", "Only a derelict"),
        ("offer Spain: give 50 gold", "You do not hold 50 gold"),
    ],
)
def test_the_unlikely_is_warned_of_and_stands(sheet, warning):
    assert any(warning in note for note in notes(sheet, "warning"))
    assert notes(sheet, "refused") == []


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Petrel: Nw", 'Did you mean "nw"'),
        ("Petrel: See", 'Did you mean "see"'),
        ("Swift: explore", "She is not docked"),
        ("Swift: repair", "All her masts are standing"),
        ("Swift: hire captain", "at your home port, Port Royal"),
        ("Swift: sacrifice oarsman", "no oarsman aboard"),
        ("Swift: target Petrel", "Petrel is your own"),
        ("Swift: target Tortuga", "no fort"),
        ("Swift: cast off", "nothing in tow"),
        ("Swift: sail to Havana then explore", "home port cannot be explored"),
        ("Perla: n", "belongs to Spain"),
        ("Tortuga: hold fire", "no fort on Tortuga"),
        ("build fort Tortuga", "You do not control Tortuga"),
        ("build fort Port Royal", "home port"),
        ("accept Spain", "made you no offer"),
        ("break truce Spain", "no truce"),
        ("offer England: truce 2 turns", "your own nation"),
        ("offer Spain: ask 1 gold per turn", "only during a truce"),
        ("offer Spain: give 1 gold\noffer Spain: give 2 gold", "the first stands"),
    ],
)
def test_the_hopeless_is_refused_with_its_cause(sheet, cause):
    (refusal,) = notes(sheet, "refused")
    assert cause in refusal


def test_the_forecast_is_what_a_quiet_turn_leaves():
    game = Table(ships={"Swift": {"nation": "England", "class": "brig", "at": [14.5, 10], "coins": [4]}})
    sheet = "Swift: w, hire helmsman\nbuy frigate\nbuy frigate\nbuy cutter"
    forecast = blocks_text(game.receipt("England", sheet).forecast)
    gold = game.play(England=sheet).state["nations"]["England"]["gold"]
    assert gold == 6
    assert f"After this turn {gold}" in " ".join(forecast.split())


def test_hiring_as_she_sails_away_is_warned_of_and_not_charged():
    game = Table(ships={"Swift": {"nation": "England", "class": "brig", "at": [12.5, 10]}})
    receipt = game.receipt("England", "Swift: hire captain, Ee")
    assert any("she will then not be docked at Port Royal" in note.text for note in receipt.notes)
    assert receipt.forecast[0].text == "Gold: 20 now, 22 after this turn."


def test_the_pilot_steers_for_where_a_ship_lies():
    assert notes("Swift: sail to Perla", "accepted")[0].startswith("sails for 15, 30")


def said(game, sheet, verdict):
    notes = game.receipt("England", sheet).notes
    return " ".join(f"{note.text} {note.fix}" for note in notes if note.verdict == verdict)


def at_sea(**spanish):
    ships = {name: {"nation": "England", "class": "brig", "at": [x, 30]} for name, x in (("Swift", 20), ("Lark", 22))}
    return Table(ships=ships | {name: {"nation": "Spain", "class": "brig"} | ship for name, ship in spanish.items()})


@pytest.mark.parametrize("order", ["plunder Havana then run for home", "go to Havana and loot it, then go home"])
def test_to_plunder_a_rival_s_port_is_to_raid_it(order):
    game = table()
    (given,) = game.rules.read(game.view("England"), numbered([f"Swift: {order}"]))
    assert written(given.order) == "raid Havana then sail to home"


def test_to_explore_a_home_port_is_refused_with_the_order_that_takes_its_gold():
    assert '"raid PORT"' in said(table(), "Swift: claim Havana", "refused")


@pytest.mark.parametrize(
    ("earlier", "sheet", "fix"),
    [
        ("Swift: hunt Rover", "Swift: board Rover", '"Swift: sail to Rover then board Rover"'),
        ("Lark: hunt Rover", "Swift: board Rover", "Give Lark a new course"),
        ("", "Swift: hunt Rover then board Rover", '"Swift: sail to Rover then board Rover"'),
        ("", "Swift: board Rover\nLark: target Rover", 'Leave out "target Rover"'),
        ("Swift: hunt Rover", "Swift: sail to Rover then board Rover", None),
        ("Swift: hunt Rover", "Swift: board Rover, hold fire", None),
    ],
)
def test_fire_on_a_derelict_that_is_to_be_boarded_is_warned_of(earlier, sheet, fix):
    game = at_sea(Rover={"at": [21, 37], "masts": 0}).play(England=earlier)
    warnings = said(game, sheet, "warning")
    assert fix in warnings if fix else "may sink her" not in warnings


@pytest.mark.parametrize(("typed", "warned"), [("Paragon", 1), ("Spain's Paragon", 0)])
def test_a_whole_name_wins_but_her_namesake_is_told_of(typed, warned):
    game = at_sea(**{"Paragon": {"at": [40, 30]}, "Spain's Paragon": {"at": [20, 35]}})
    sheet = f"Swift: hunt {typed}"
    assert f"hunt {typed}" in said(game, sheet, "accepted")
    assert said(game, sheet, "warning").count("there is also Spain's Paragon (20, 35)") == warned


@pytest.mark.parametrize(("sheet", "earlier"), [("Swift: repair", True), ("Swift: n, repair", False)])
def test_a_refusal_says_when_it_is_her_earlier_plan_that_sails_her(sheet, earlier):
    game = Table(ships={"Swift": {"nation": "England", "class": "brig", "at": [20, 30], "masts": 1}})
    refusal = said(game.play(England="Swift: sail to 40, 30"), sheet, "refused")
    assert '"stay, repair"' in refusal
    assert ("Her earlier plan sails her" in refusal) == earlier


@pytest.mark.parametrize("order", ["sail to {}", "wait for the {}"])
def test_a_voyage_to_a_convoy_is_said_back_by_her_name(order):
    game = table(convoys={"Silver Convoy": {"at": [30, 30], "turn": 4}})
    assert said(game, f"Swift: {order.format('silver convoy')}", "accepted").startswith("sails for the Silver Convoy")


@pytest.mark.parametrize(
    ("name", "warned"),
    [
        ("Wasp for 20 gold", True),
        ("Wasp and send Swift to Tortuga", True),
        ("Wasp and Swift sails to Tortuga", True),
        ("Wasp. Swift go to Tortuga", True),
        ("Wasp lol", True),
        ("Wasp x2", True),
        ("wasp after my mum", True),
        ("sea dog", False),
        ("St. George", False),
        ("Fleur de Lys", False),
        ('"Wasp for 20 gold"', False),
        ("Fit for the King", False),
        ("Death to Spain", False),
    ],
)
def test_a_new_name_that_seems_to_run_on_is_warned_of(name, warned):
    sheet = f"buy sloop named {name}"
    assert name.strip('"') in said(table(), sheet, "accepted")
    assert ("is taken as her name" in said(table(), sheet, "warning")) == warned


@pytest.mark.parametrize(
    ("order", "warned"),
    [("take the gold to Tortuga", True), ("take the gold home", False), ("get the gold from Tortuga", False)],
)
def test_gold_that_is_taken_to_any_island_but_home_is_warned_of(order, warned):
    assert said(table(), f"Swift: {order}", "accepted")
    assert ("Gold is unloaded only at" in said(table(), f"Swift: {order}", "warning")) == warned


@pytest.mark.parametrize(("order", "advised"), [("board Rover", True), ("sail to Rover, board Rover", False)])
def test_a_boarder_is_not_advised_to_steer_as_she_does(order, advised):
    warnings = said(at_sea(Rover={"at": [40, 30]}), f"Swift: {order}", "warning")
    assert "does not come within" in warnings and ("steers for her" in warnings) == advised
