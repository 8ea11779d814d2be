"""A chart from a sketch: true to it, however it was typed, and refused with a row and column if it is bad."""

import re
from itertools import combinations
from random import Random

import pytest
import shapely

from campaign.core.toml_files import toml_table, without_nulls
from campaign.office.new import set_up
from campaign.render.text import blocks_text
from campaign.rulesets.campaign.pilot import plan
from campaign.rulesets.campaign.scenario.bundled import scenario
from campaign.rulesets.campaign.ships import Move
from campaign.sea.shorelines import Shorelines
from campaign.sea.tracing import Grid
from grammar.refusal import Refusal
from tests.tools.sketches import AWKWARD, digest, sketched
from tests.tools.table import Table

ROWS = ["AA...#..", "A..C..~.", "......BB"]


def world_of(sketch, **more):
    return Table(sketched(sketch), **more).world


def fairness(table):
    return " ".join(blocks_text(table.rules.fairness(table.world)).split())


def test_any_grid_gives_sound_coasts_that_hold_just_the_middles_that_were_drawn():
    for chance in map(Random, range(40)):
        marks = chance.choice(["..A", ".AAA", ".AB#~", ".##", "AAAA#B."])
        rows = ["".join(chance.choices(marks, k=7)) for _ in range(6)]
        wide, high = chance.choices([0.3, 1, 2, 5], k=2)
        grid = Grid(rows)
        pieces, shores = grid.pieces(), Shorelines(grid, (7 * wide, 6 * high), 100)
        lands = [(mark, shapely.Polygon(shores.outline(mark, ring))) for mark, ring in pieces]
        assert all(land.is_valid for _, land in lands), rows
        assert all(a.disjoint(b) or a.touches(b) for (_, a), (_, b) in combinations(lands, 2)), rows
        middles = [[((x + 0.5) * wide, (5.5 - y) * high) for x in range(7)] for y in range(6)]
        found = [["".join(m for m, land in lands if shapely.contains_xy(land, *at)) for at in row] for row in middles]
        assert ["".join(mark or "." for mark in row) for row in found] == rows


def test_a_sketch_gives_the_same_chart_on_every_machine():
    assert digest(world_of(AWKWARD)) == "891fe12a8f07"


def test_a_change_to_one_part_leaves_the_rest_as_it_was():
    one, other = world_of(AWKWARD), world_of(AWKWARD.replace("..CC..", ".CCC.."))
    assert [name for name, island in one.islands.items() if island.coast != other.islands[name].coast] == ["Isle C"]


@pytest.mark.parametrize(
    "typed",
    [
        "\n".join(ROWS),
        "\r\n\r\n" + "".join(f"    {row}  \r\n" for row in ROWS),
        "\n".join("\t" + " ".join(row) for row in ROWS),
        "\n".join("\t".join(row) for row in ROWS),
        [row.replace("...", "…") for row in ROWS],
    ],
)
def test_it_reads_the_same_however_it_is_typed(typed):
    assert digest(world_of(typed)) == digest(world_of(ROWS))


def test_any_letter_is_an_island_and_capitals_count():
    key = {"A": "Isle A", "B": "Isle B", "a": "Little", "É": "Écueil"}
    assert list(Table(sketched("A.a.E\u0301.B") | {"key": key}).world.islands) == list(key.values())


def test_wild_islands_get_treasure_unless_told_otherwise():
    islands = {"Isle D": {"treasure": []}, "Isle E": {"owner": "Red", "fort": 2}}
    world = world_of("A.C.D.E.B", islands=islands)
    assert [name for name, island in world.islands.items() if island.treasure] == ["Isle C"]
    assert world.islands["Isle E"].fort == 2
    assert world_of("A.C.B", coins=[7]).islands["Isle C"].treasure == (7,)


def test_it_is_stretched_over_the_size_with_north_at_the_top():
    world = world_of(ROWS, size=[80, 60], key={"#": "Old Man"})
    assert world.waters.land.under([(5, 50), (75, 10), (55, 50), (5, 10)]) == {
        0: "Isle A",
        1: "Isle B",
        2: "rock: Old Man",
    }


def test_a_harbour_is_on_the_open_sea_and_not_in_a_lake_that_is_nearer_the_middle():
    world = world_of([".......", ".AAAAA.", ".A...A.", ".AAAAA.", "......B"], size=[14, 10])
    assert plan(world.waters, world.rules, world.nations["Red"].harbour, Move(1, 1), "Isle B")


@pytest.mark.parametrize(("gap", "way"), [(".", True), ("#", False)])
def test_a_strait_is_open_and_land_on_the_edge_cannot_be_slipped_past(gap, way):
    ships = {"Swift": {"nation": "Red", "class": "sloop", "at": [8, 0]}}
    table = Table(sketched(["A....#....B", f".....{gap}.....", ".....#....."]), size=[22, 6], ships=ships)
    assert ("cannot be reached" not in fairness(table)) == way
    assert table.play(Red="Swift: Ee").world.ships["Swift"].at[0] == pytest.approx(10, abs=0.01)


def test_its_state_gives_the_same_game_back():
    table = Table(sketched(AWKWARD), preset="club")
    assert {"preset", "sketch", "fleet"}.isdisjoint(table.state)
    assert Table(without_nulls(table.state)).world == table.world


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({"sketch": ["A...", "..?B"]}, 'row 2, column 3: "?" is no mark'),
        ({"sketch": ["A..°", "...B"]}, "row 1, column 4: degree sign is no mark"),
        ({"sketch": ["A.", "....", "...B"]}, "row 1, column 3: this row has 2 marks, and the sketch is 4 wide. Add 2"),
        ({"sketch": ["A...", "....", "...B."]}, "row 3, column 5: this row has 5 marks"),
        ({"sketch": ["A...", "", "....", "...B"]}, "row 2, column 1: this row is empty"),
        ({"sketch": ["A...", ". .B"]}, "row 2, column 2: there is a space"),
        ({"sketch": ["A..Z", "...B"]}, 'row 1, column 4: "Z" is not in the [key]'),
        ({"sketch": ["Aa..", "...B"]}, 'Capitals count, so it is not "A"'),
        ({"sketch": ["A...", "..AB"]}, 'row 2, column 3: this "A" is apart from the one at row 1, column 1'),
        ({"sketch": ["A#..", "##.B"]}, "row 1, column 1: Isle A is a home port, and has no sea"),
        ({"sketch": " \n"}, "sketch: it is empty"),
        ({"sketch": [1, 2]}, "sketch: write its rows"),
        ({"sketch": ["." * 600] * 600}, "it has 600 rows and 600 columns. The limit"),
        ({"key": {"Q": "Quoin"}}, 'key.Q: the sketch has no "Q"'),
        ({"key": {"Nevis": "N"}}, "key.Nevis: write one letter and a name"),
        ({"key": {"B": "isle a"}}, '"A" is Isle A already'),
        ({"key": {"sketch": "A.B"}}, "sketch: it is under the heading [key]. Move it to the top"),
        ({"nations": {"Blue": {"preset": "club"}}}, "preset: it is under the heading [nations.Blue]"),
        ({"islands": {"Isel A": {"fort": 1}}}, 'there is no island "Isel A". Did you mean Isle A?'),
        ({"islands": {"Isle A": {"coast": []}}}, "the sketch draws it"),
    ],
)
def test_a_bad_one_is_refused_with_the_place_and_the_fix(more, said):
    with pytest.raises(Refusal) as refusal:
        Table(sketched("A..B"), **more)
    assert said in str(refusal.value)


def test_fairness_goes_by_sailing_and_not_by_the_crow():
    rows = ["..........", *["......#..."] * 3, "A....C#B.."]
    said = fairness(Table(sketched(rows), size=[20, 10]))
    assert "Red: Isle C." in said and "Blue: no island." in said


def test_it_names_who_is_badly_placed_and_what_is_out_of_reach():
    rows = [".C.D..............~~~", "A.................~F~", ".E................~~~", "..........B.........."]
    said = fairness(Table(sketched(rows), size=[63, 12]))
    assert "Uneven." in said and "Blue needs" in said and "has less treasure (0, against 30 for Red)" in said
    assert "Isle F cannot be reached by any nation" in said


def test_the_caribbean_is_fair_and_homes_that_are_not_taken_are_wild():
    table = Table(scenario("caribbean", ["Ann", "Bo", "Cy", "Di"], 0))
    assert "Fair:" in (said := fairness(table)) and "Every nation can reach every island" in said
    assert all(bool(island.owner) != bool(island.treasure) for island in table.world.islands.values())


def test_a_scenario_may_be_pasted_with_its_markdown_fence():
    assert toml_table(b'```toml\r\nsketch = """\r\nA.B"""\r\n```\r\n', "It") == {"sketch": "A.B"}


SCENARIO = """name = "Strait"
ruleset = "campaign"
preset = "club"
sketch = '''
AA...#..
A..C..~.
......BB
'''
key = { A = "Port Royal", B = "Havana", C = "Nevis" }
rules.hull_repair = "as-written"
islands."Nevis".treasure = [1]
nations = { England.home = "Port Royal", Spain.home = "Havana" }
""".replace("'''", '"""')
TYPED = {
    "curled by an editor": re.sub('(?<=[ .])"', "“", SCENARIO).replace('"', "”").replace("...", "…").replace("~", "˜"),
    "with one value retyped": SCENARIO.replace('"Strait"', '"Strait”'),
    "double-spaced": SCENARIO.replace("\n", "\n\n"),
    "in other cases": SCENARIO.replace('home = "Port Royal"', 'home = "port royal "')
    .replace('."Nevis"', ".NEVIS")
    .replace('"c', '"C')
    .replace("as-written", "As written."),
}


@pytest.mark.parametrize("how", TYPED)
def test_a_scenario_reads_the_same_however_it_was_typed(how):
    clean, typed = (set_up(toml_table(text.encode(), "It"), (), None, 0)[2] for text in (SCENARIO, TYPED[how]))
    assert typed == clean
