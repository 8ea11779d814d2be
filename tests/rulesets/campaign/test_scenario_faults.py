"""A bad scenario is refused with its key and the cause."""

import pytest

from grammar.refusal import Refusal
from tests.tools.cases import CAMPAIGN, read_toml
from tests.tools.table import Table

SWIFT = {"nation": "England", "class": "sloop", "at": [50, 50]}
SQUARE = [[28, 8], [32, 8], [32, 12], [28, 12]]


def ship(**changes):
    return {"ships": {"Swift": SWIFT | changes}}


@pytest.mark.parametrize(
    ("world", "said"),
    [
        ({"shps": {}}, "shps: unknown key. Did you mean ships?"),
        ({"rules": {"blokade": True}}, 'rules: unknown key "blokade". Did you mean blockade?'),
        ({"rules": {"damage": "rol"}}, "rules.damage: 'rol' is not allowed. Did you mean roll?"),
        ({"rules": {"fixed_roll": 7}}, "rules.fixed_roll: expected a whole number of at most 6"),
        ({"nations": {"Spain": {"allies": ["Frnace"]}}}, 'nations.Spain.allies: there is no nation "Frnace"'),
        ({"nations": {"Spain": {"allies": ["France", "England"]}}}, "nations.Spain.allies: a nation has one ally"),
        ({"nations": {"Spain": {"allies": ["France"]}}}, "nations.Spain.allies: set alliances = true"),
        ({"rules": {"alliances": True}, "nations": {"Spain": {"allies": ["France"]}}}, "France.allies: add Spain"),
        ({"nations": {name: {"team": "All"} for name in ("England", "Spain", "France")}}, "all are on one side"),
        ({"size": [100]}, "size: expected a list in [brackets] of length 2"),
        ({"nations": {"Spain": {"gold": "ten"}}}, "nations.Spain.gold: expected a whole number, but found text"),
        ({"nations": {"Spain": {"gold": -1}}}, "nations.Spain.gold: expected a whole number of at least 0"),
        ({"nations": {"Spain": {"home": "Havanna"}}}, 'nations.Spain.home: there is no island "Havanna". Did you mean'),
        ({"nations": {"Spain": {"home": "Port Royal"}}}, "nations.Spain.home: Port Royal belongs to England"),
        ({"nations": {"Spain": {"harbour": [90, 10]}}}, "nations.Spain.harbour: 90, 10 is on land, on Havana"),
        ({"nations": {"Spain": {"team": "Red"}, "France": {"team": "red"}}}, 'France.team: if it is the team "Red"'),
        ({"classes": {"sloop": {"cannons": "3X"}}}, "classes.sloop.cannons: write a rank"),
        (
            {"islands": {"Bow Tie": {"coast": [[1, 20], [5, 24], [5, 20], [1, 24]]}}},
            'islands."Bow Tie".coast: the outline crosses',
        ),
        (
            {"islands": {"A": {"coast": SQUARE}, "B": {"coast": [[29, 9], [40, 9], [40, 20]]}}},
            "islands.B.coast: it overlaps A",
        ),
        ({"islands": {"Tortuga": {"coast": SQUARE, "fort": 9}}}, "islands.Tortuga.fort: a fort has at most 4"),
        ({"islands": {"Tortuga": {}}}, 'islands.Tortuga: the key "coast" is missing'),
        ({"ships": {"havána": SWIFT}}, "islands.Havana has the same name"),
        ({"ships": {"A: B": SWIFT}}, "holds a colon"),
        ({"ships": {"Swift": 3}}, "ships.Swift: expected a table"),
        (ship(at=[10, 10]), "ships.Swift.at: 10, 10 is on land, on Port Royal"),
        (ship(at=[float("nan"), 10]), "ships.Swift.at: nan is not a number"),
        (ship(at=[101, 10]), "ships.Swift.at: 101, 10 is off the chart"),
        (ship(mast=1), 'ships.Swift: unknown key "mast". Did you mean masts?'),
        (ship(masts=3), "ships.Swift.masts: her class has only 2"),
        (ship(masts=True), "ships.Swift.masts: expected a whole number"),
        (ship(crew=["helmsmen"]), "ships.Swift.crew[0]: 'helmsmen' is not allowed. Did you mean helmsman?"),
        (ship(coins=[1, 1, 1, 1]), "3 cargo spaces"),
        (ship(towing="English Guard"), "ships.Swift.towing: English Guard is not a derelict"),
        ({"truces": [{"nations": ["England", "Mars"], "turns": 1}]}, 'truces[0].nations: there is no nation "Mars"'),
    ],
)
def test_a_fault_is_named(world, said):
    with pytest.raises(Refusal) as refusal:
        Table(**world)
    assert said in str(refusal.value)


def test_defaults_are_filled_in():
    scenario = read_toml(CAMPAIGN)
    del scenario["classes"], scenario["nations"]["France"]["harbour"]
    state = Table(scenario).state
    assert state["nations"]["France"]["harbour"] == [50, 87.5]
    assert state["islands"]["Havana"]["owner"] == "Spain"
    assert state["ships"]["French Guard"]["masts"] == state["classes"]["sloop"]["cannons"].count("-") + 1
