"""A scenario's `sketch` and `[key]`, made into its islands, rocks and reefs."""

from collections.abc import Collection, Iterator
from itertools import chain, count, islice
from math import sqrt
from typing import Any

from campaign.core.naming import namer
from campaign.core.ruleset import Scenario
from campaign.core.tables import (
    MOST_LANDS,
    MOST_VERTICES,
    Length,
    Positive,
    check_known,
    check_name,
    check_unique,
    refuse,
    require,
    speller,
    typed,
)
from campaign.data import bundled
from campaign.rulesets.campaign.house_rules import ALONGSIDE
from campaign.rulesets.campaign.scenario.sketch_text import fault_at, place, read_rows
from campaign.sea.plane import Point
from campaign.sea.shorelines import Shorelines
from campaign.sea.tracing import REEF, ROCK, Grid, Ring
from grammar.text import tidy
from grammar.words import fold

# For each home port, where her harbour might be, the best first.
Berths = dict[str, list[Point]]
Tables = dict[str, dict[str, Any]]

_HAZARDS = {ROCK: ("rocks", " Rock"), REEF: ("reefs", " Reef")}
# With no `size`, each nation gets about as many square leagues as on the bundled charts.
_SEA_ROOM = 400
_SMALLEST_CELL = 0.01


def with_sketch(scenario: Scenario) -> tuple[Scenario, Berths]:
    """The scenario with its land written out."""
    if "sketch" not in scenario:
        require("key" not in scenario, ["key"], "there is no sketch for it. Write one above the first [heading].")
        return scenario, {}
    grid = Grid(read_rows(scenario["sketch"]))
    pieces = _pieces(grid)
    key = {tidy(mark): name for mark, name in typed(scenario.get("key", {}), dict[str, Any], "key").items()}
    rings = _islands(pieces, key)
    nations, islands = _respelled(_tables(scenario, "nations"), _tables(scenario, "islands"), rings)
    size = _size(scenario, grid, len(nations))
    shores = Shorelines(grid, size, sum(len(ring) for _, ring in pieces))

    homes = [nation.get("home") for nation in nations.values()]
    lettered = {letter: name for name, (letter, _) in rings.items() if letter not in rings}
    places = [(("nations", each, "home"), table.get("home")) for each, table in nations.items()]
    for path, mark in [*places, *((("islands", each), each) for each in islands)]:
        if isinstance(mark, str) and mark in lettered and "coast" not in islands.get(mark, {}):
            raise refuse(path, f'"{mark}" is the letter of {lettered[mark]}. Write the name: "{lettered[mark]}".')
    coins = typed(scenario.get("coins", bundled("club.toml")["coins"]), list[Positive], "coins")
    berths = Berths()
    for name, table in islands.items():
        if "coast" not in table:
            check_known(name, rings, "island", "islands", name)
        require(
            name not in rings or "coast" not in table, ["islands", name, "coast"], "the sketch draws it. Take it out."
        )
    for name, (letter, ring) in rings.items():
        table = islands.get(name, {})
        wild = name not in homes and not table.get("owner")
        islands[name] = {"coast": shores.outline(letter, ring), "treasure": coins if wild else [], **table}
        if name in homes:
            berths[name] = shores.berths(ring, ALONGSIDE / 2)
            if not berths[name]:
                raise fault_at(*ring[0], f"{name} is a home port, and has no sea for a harbour. Put a dot beside it.")

    made = {"mainland": True, **scenario, "size": size, "nations": nations, "islands": islands}
    stems = chain(namer([], 0)("hazards", ""), map(str, count(1)))
    for mark, (kind, ending) in _HAZARDS.items():
        made[kind] = _tables(scenario, kind)
        drawn = [ring for each, ring in pieces if each == mark]
        names = _hazard_names(key, mark, len(drawn), list(made[kind]), (stem + ending for stem in stems))
        made[kind] |= {next(names): {"outline": shores.outline(mark, ring)} for ring in drawn}
    return made, berths


def _respelled(nations: Tables, islands: Tables, drawn: Collection[str]) -> tuple[Tables, Tables]:
    """With each home and island as the key spells it."""
    check_unique({"islands": islands})
    spell = speller(drawn)
    homes = {name: table | {"home": spell(table["home"])} for name, table in nations.items() if "home" in table}
    return nations | homes, {spell(name): table for name, table in islands.items()}


def _tables(scenario: Scenario, name: str) -> Tables:
    tables = typed(scenario.get(name, {}), dict[str, Any], name)
    return {each: typed(table, dict[str, Any], name, each) for each, table in tables.items()}


def _pieces(grid: Grid) -> list[tuple[str, Ring]]:
    # Every side takes two points at least.
    for (column, row), _ in islice(grid.borders(), MOST_VERTICES * 2 // 5, None):
        raise fault_at(column, row, "by here it has more coast than a chart can hold. Draw fewer and rounder shapes.")
    pieces = grid.pieces()
    for _, ring in pieces[MOST_LANDS:]:
        raise fault_at(*ring[0], f"by here it has more than {MOST_LANDS:,} pieces of land. Draw fewer.")
    return pieces


def _islands(pieces: list[tuple[str, Ring]], key: dict[str, Any]) -> dict[str, tuple[str, Ring]]:
    """Each island's letter and ring, by its name."""
    drawn: dict[str, Ring] = {}
    for letter, ring in pieces:
        if letter in _HAZARDS:
            continue
        if letter not in key:
            other = f' Capitals count, so it is not "{letter.swapcase()}".' if letter.swapcase() in key else ""
            entry = letter if letter.isascii() else f'"{letter}"'
            raise fault_at(*ring[0], f'"{letter}" is not in the [key].{other} Add a line such as {entry} = "Nevis".')
        if drawn.setdefault(letter, ring) is not ring:
            apart = f'this "{letter}" is apart from the one at {place(*drawn[letter][0])}'
            raise fault_at(*ring[0], f"{apart}, and an island is one piece. Join them, or give it another letter.")
    letters: dict[str, str] = {}
    for letter, name in key.items():
        if letter in _HAZARDS:
            continue
        require(len(letter) == 1 and letter.isalpha(), ["key", letter], 'write one letter and a name: A = "Nevis".')
        check_name(typed(name, str, "key", letter), "key", letter)
        require(letter in drawn, ["key", letter], f'the sketch has no "{letter}". Draw {name}, or take this line out.')
        if (first := letters.setdefault(fold(name), letter)) != letter:
            raise refuse(["key", letter], f'"{first}" is {key[first]} already. Give each island a name of its own.')
    return {key[letter]: (letter, drawn[letter]) for letter in letters.values()}


def _size(scenario: Scenario, grid: Grid, nations: int) -> Point:
    if "size" not in scenario:
        cell = max(round(2 * sqrt(_SEA_ROOM * max(nations, 3) / (grid.width * grid.height))) / 2, 1)
        return grid.width * cell, grid.height * cell
    size: Point = typed(scenario["size"], tuple[Length, Length], "size")
    fits = min(size[0] / grid.width, size[1] / grid.height) >= _SMALLEST_CELL
    require(fits, ["size"], f"it is too small for the sketch. Try [{grid.width}, {grid.height}], or leave it out.")
    return size


def _hazard_names(key: dict[str, Any], mark: str, drawn: int, taken: list[str], ours: Iterator[str]) -> Iterator[str]:
    """Those that the key lists, in reading order, and then our own."""
    given = key.get(mark, [])
    given = typed([given] if isinstance(given, str) else given, list[str], "key", mark)
    require(len(given) <= drawn, ["key", mark], f"it has more names than the sketch has pieces, which is {drawn}.")
    require(len({*given, *taken}) == len(given) + len(taken), ["key", mark], "give each a name of its own.")
    return chain(given, (name for name in ours if name not in taken and name not in given))
