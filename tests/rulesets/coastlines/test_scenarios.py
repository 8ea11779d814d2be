"""Generated tables keep the rulebook's limits, and a hand-written one is checked."""

from collections import Counter
from itertools import combinations

import pytest
import shapely

from campaign.core.toml_files import without_nulls
from campaign.rulesets import ruleset
from grammar.refusal import Refusal
from tests.rulesets.coastlines.invariants import check_afloat, outline
from tests.rulesets.coastlines.positions import duel, ship, table

RULES = ruleset("coastlines")
FLEETS = {
    "Queen's Fleet": [4, 4, 4],
    "Corsairs": [3, 3, 3, 3],
    "Treasure Fleet": [3, 3],
    "Sun Fleet": [4, 4, 5],
    "Shadow Fleet": [3, 3, 3],
    "The Industry": [4, 4, 4],
    "The Islanders": [2, 2, 2, 2, 2],
}


def laid(players, name=None, seed=1):
    nations = players if isinstance(players, list) else [f"Player {number}" for number in range(players)]
    return RULES.load(RULES.scenario(name, nations, seed), None)


@pytest.mark.parametrize("players", range(2, 21))
def test_a_generated_table_keeps_the_limits(players):
    world = laid(players, seed=players)
    side = world.size[0]
    check_afloat(world)
    assert world.rules.mode == ("default" if players <= 6 else "group")
    assert side == {2: 48}.get(players, 60 if players <= 6 else 72) or (players > 12 and side > 72)
    assert len(world.islands) in {2: [4], 3: [6], 4: [6], 5: [8], 6: [8]}.get(players, [10, 11, 12])
    coasts = {name: shapely.Polygon(island.coast) for name, island in world.islands.items()}
    assert all(a.distance(b) >= 6 for a, b in combinations(coasts.values(), 2))
    assert all(shapely.box(12, 12, side - 12, side - 12).contains(coast) for coast in coasts.values())
    sizes = {(round(coast.envelope.area), len(world.islands[name].slots)) for name, coast in coasts.items()}
    assert sizes == {(9, 1), (20, 2), (36, 3)}
    assert 2 <= len(world.rocks) + len(world.reefs) <= 6
    assert sorted(Counter(world.bag).values()) == [2 * players] * 4 + [4 * players] * 3
    strips = {0: (0, 0, side, 6), 90: (0, 0, 6, side), 180: (0, side - 6, side, side), 270: (side - 6, 0, side, side)}
    for name, nation in world.nations.items():
        fleet = [each for each in world.ships.values() if each.nation == name]
        homes = [island for island, each in world.islands.items() if each.owner == name]
        assert sorted(each.hp for each in fleet) == FLEETS[nation.faction]
        assert [each.landed for each in fleet if each.landed] == [(home,) for home in homes]
        assert len(homes) == (nation.faction == "The Islanders")
        assert all(shapely.box(*strips[each.heading]).contains(outline(each)) for each in fleet if not each.landed)


def test_the_islanders_begin_on_21_at_the_island_nearest_their_edge():
    world = laid(["Red=islanders", "Corsairs"])
    nearest = min(world.islands.values(), key=lambda island: min(y for _, y in island.coast))
    assert nearest.owner == "Red"
    assert RULES.dump(world)["nations"]["Red"]["score"] == 21
    assert world.nations["Corsairs"].faction == "Corsairs"


def test_no_faction_is_dealt_twice_while_another_is_free():
    assert len({nation.faction for nation in laid(["A=Sun Fleet", *"BCDEFG"]).nations.values()}) == 7


def test_a_seed_lays_one_table():
    assert laid(4, seed=5) == laid(4, seed=5) != laid(4, seed=6)


@pytest.mark.parametrize("name", RULES.scenarios)
def test_each_bundled_scenario_loads(name):
    assert len(laid([], name).nations) == 4


def test_teammates_start_on_adjacent_edges():
    world = laid(4, "coastlines-teams")
    edges = {(world.nations[each.nation].team, each.heading) for each in world.ships.values() if not each.landed}
    assert edges == {("Windward", 0), ("Windward", 90), ("Leeward", 180), ("Leeward", 270)}


@pytest.mark.parametrize(
    ("players", "words"),
    [(1, "2 to 20"), (21, "2 to 20"), (["A", "a"], "Two nations"), (["A=Corsars", "B"], "Did you mean Corsairs?")],
)
def test_a_bad_choice_of_nations_is_refused(players, words):
    with pytest.raises(Refusal, match=words):
        laid(players)


def test_the_default_bag_is_twenty_a_player_less_those_held():
    scenario = duel(["full sail"], ships={"Valiant": ship("Red", 20, 10, braced=True)}).state
    bag = Counter(RULES.load(without_nulls(scenario | {"bag": None}), None).bag)
    assert (bag.total(), bag["full sail"], bag["brace for impact"]) == (38, 7, 3)


@pytest.mark.parametrize(("mode", "awaiting", "round_"), [("default", ("Blue",), 2), ("phases", ("Red", "Blue"), 2)])
def test_the_round_and_the_player_follow_from_the_turn(mode, awaiting, round_):
    world = table(turn=4, rules={"mode": mode}).world
    assert (world.awaiting, world.round) == (awaiting, round_)


@pytest.mark.parametrize(
    ("world", "words"),
    [
        ({"rules": {"scater": 1}}, "Did you mean scatter?"),
        ({"rules": {"mode": "groups"}}, "rules.mode: .* Did you mean group?"),
        ({"rules": {"carry": [24, 12]}}, "rules.carry: give the shortest"),
        ({"rules": {"roll": 0}}, "rules.roll"),
        ({"bag": ["unknown"]}, "bag.* is not allowed"),
        ({"nations": {"Red": {"faction": "Corsair"}}}, "nations.Red.faction: .* Did you mean Corsairs?"),
        ({"nations": {"Red": {"sunk": ["Wraith"]}}}, "only the Shadow Fleet"),
        ({"nations": {"Red": {"faction": "Shadow Fleet", "sunk": ["skull"]}}}, "name of something else"),
        ({"nations": {"Red": {"allies": ["Blue"]}}}, "nations.Blue.allies: add Red"),
        ({"islands": {"Skull": {"owner": "Rde"}}}, "islands.Skull.owner: there is no nation"),
        ({"islands": {"Skull": {"slots": [0, 90, 180, 270]}}}, "islands.Skull.slots"),
        ({"islands": {"Skull": {"coast": [[6, 20], [10, 24], [10, 20], [6, 24]]}}}, "crosses itself"),
        ({"ships": {"Valiant": ship("Red", 11, 22, 90)}}, "ships.Valiant.at: .* overlaps Skull"),
        ({"ships": {"Valiant": ship("Red", 4, 4)}}, "overlaps Red Guard"),
        ({"ships": {"Valiant": ship("Red", 4.397, 4)}}, "overlaps Red Guard"),
        ({"ships": {"Valiant": ship("Red", 20, 1)}}, "overlaps the table's edge"),
        ({"ships": {"Valiant": ship("Red", 200, 1)}}, "off the chart"),
        ({"ships": {"Valiant": ship("Red", 20, 10, float("nan"))}}, "ships.Valiant.heading: nan"),
        ({"ships": {"Valiant": ship("Red", 20, 10, hp=5)}}, "ships.Valiant.hp: this frigate has at most 4"),
        ({"ships": {"Valiant": ship("Red", 20, 10, hp=0)}}, "ships.Valiant.hp"),
        ({"ships": {"Valiant": ship("Red", 20, 10, flagship=True)}}, "only for a Sun Fleet hull"),
        ({"ships": {"Skull": ship("Red", 20, 10)}}, "same name"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_key_and_the_cause(world, words):
    with pytest.raises(Refusal, match=words):
        table(**world)


def test_hulls_that_grazed_corner_to_corner_are_a_state_that_can_be_loaded():
    ships = {"Frolic": ship("Red", 19.745143, 13.688877, 111), "Merlin": ship("Blue", 25.305045, 16.978257, 206)}
    game = table(ships=ships, rules={"mode": "group", "roll": 3.5}).play(Red="Frolic: roll 1", Blue="Merlin: roll 1")
    frolic, merlin = game.world.ships["Frolic"], game.world.ships["Merlin"]
    assert frolic.at == pytest.approx((23.013, 12.435), abs=0.001)
    assert merlin.at == pytest.approx((24.507, 15.343), abs=0.001)
    assert RULES.dump(RULES.load(without_nulls(game.state), None)) == game.state
