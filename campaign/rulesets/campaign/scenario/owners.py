"""Clauses 10.1 and 10.2 in a scenario: each nation's `faction` and `ships`, and which classes are unique."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import Any

from campaign.core.ruleset import Scenario
from campaign.core.tables import check_known, refuse, require, speller
from campaign.data import bundled
from campaign.rulesets.campaign.pages.outcomes import words
from campaign.rulesets.campaign.ships import ShipClass
from campaign.rulesets.campaign.shipyard.factions import faction_name, same_faction
from campaign.rulesets.campaign.shipyard.for_sale import for_sale, is_unique, left_out, mustering
from campaign.rulesets.campaign.world import World
from grammar.refusal import Refusal, counted
from grammar.text import decode
from grammar.words import fold

Classes = dict[str, ShipClass]


def with_owners(
    scenario: Scenario, world: World, read_file: Callable[[str], bytes], read_classes: Callable[[str], Classes]
) -> Scenario:
    """The scenario with factions and owned ships as lists, spelled as the classes are. Files add to the classes."""
    classes = world.classes
    if not isinstance(scenario.get("nations"), dict):
        return scenario
    nations = {name: dict(table) for name, table in scenario["nations"].items() if isinstance(table, dict)}
    for name, table in nations.items():
        file = table.get("ships")
        if isinstance(file, str) and re.search(r"[/\\]|\.\w+$", file) and file not in classes:
            try:
                table["ships"] = _ships_in(file, world, read_file, read_classes)
            except Refusal as error:
                raise refuse(
                    ["nations", name, "ships"], str(error) if file in str(error) else f"{file}: {error}"
                ) from error
    for name, table in nations.items():
        if "ships" in table:
            table["ships"] = _spelled(table["ships"], world, "nations", name, "ships")
        if "faction" in table:
            table["faction"] = list(_factions(table["faction"], classes, "nations", name, "faction"))
        for key in (key for key in ("ships", "faction") if key in table):
            fix = "the list is empty. Name what she may buy, or leave the key out, and she may buy any ship."
            require(table.get("ships") or table.get("faction"), ["nations", name, key], fix)
    return scenario | {"nations": scenario["nations"] | nations}


def _ships_in(
    file: str, world: World, read_file: Callable[[str], bytes], read_classes: Callable[[str], Classes]
) -> list[str]:
    classes = world.classes
    data, known = read_file(file), {fold(name): built for name, built in classes.items()}
    try:
        owned = read_classes(file)
    except Refusal:
        names = _bare_names(decode(data, "The list"))
        if not any(fold(name) in known or left_out(world, name) for name in names):
            raise
        return names
    for name, built in owned.items():
        first = known.get(fold(name), built)
        if _figures(first) != _figures(built):
            raise Refusal(f"{name} is {_figures(built)} here, but {_figures(first)} in an earlier list. Rename one.")
        classes[first.name] = first
    return list(owned)


def _figures(built: ShipClass) -> str:
    move = "+".join(sorted(built.move.split("+"), reverse=True))
    return f"{built.points} points, {built.cannons}, cargo {built.cargo}, {move}"


def _bare_names(text: str) -> list[str]:
    """A file with no figures picks ships of the shipyard: those in its column Name, or else all that it has."""
    lines = text.splitlines()
    try:
        rows = [row for row in csv.reader(lines, delimiter=max(",;\t", key=text[:1000].count)) if row]
    except csv.Error:
        return []
    headed = [at for row in rows[:1] for at, cell in enumerate(row) if fold(cell) in ("name", "ship", "shipname")]
    if headed and len(rows[0]) > 1:
        return [row[headed[0]].strip() for row in rows[1:] if "".join(row[headed[0] :][:1]).strip()]
    cells = (part.strip() for row in rows[bool(headed) :] for cell in row for part in re.split("[,;\t]", cell))
    return [cell for cell in cells if cell and not cell.rstrip(".").isdecimal()]


def _texts(value: Any, *path: str) -> list[str]:
    texts = [value] if isinstance(value, str) else value
    fits = isinstance(texts, list | tuple) and all(isinstance(each, str) for each in texts)
    require(fits, path, 'expected a name in quotes, or a list of them like ["one", "another"].')
    # No name has a comma.
    return [part.strip() for each in texts for part in each.split(",") if part.strip() or not each.strip()]


def _spelled(value: Any, world: World, *path: str) -> list[str]:
    classes = world.classes
    names = list(map(speller(classes), _texts(value, *path)))
    for name in names:
        if name not in classes and (why := left_out(world, name)):
            raise refuse(path, f"{words(why)[0]} Mend that row, or take her off this list.")
        check_known(name, classes, "ship in the shipyard called", *path)
    return list(dict.fromkeys(names))


def _factions(value: Any, classes: Classes, *path: str) -> Iterator[str]:
    known = sorted({built.faction for built in classes.values() if built.faction})
    for typed in _texts(value, *path):
        require(known, path, "no ship of the shipyard has a faction. Name a ship list that has a Faction column.")
        meant = [name for name in known if same_faction(name, typed)]
        check_known(meant[0] if meant else faction_name(typed), known, "ship of the faction", *path)
        yield from meant


def stock_of(world: World) -> tuple[str, ...]:
    """The bundled classes are kinds of ship, and no one's own."""
    return tuple(name for name in bundled("shipyard.toml")["classes"] if name in world.classes)


def check_fleets(world: World) -> None:
    for name in world.stock:
        check_known(name, world.classes, "class", "stock")
    first: dict[str, str] = {}
    for name, ship in world.ships.items():
        twin = first.setdefault(ship.ship_class, name)
        cause = f"{twin} is {ship.ship_class} already, and under rules.unique there is only one."
        require(twin == name or not is_unique(world, ship.ship_class), ["ships", name, "class"], cause)
    for nation in world.playing() if mustering(world) else ():
        least = min((built.points for built in for_sale(world, nation)), default=None)
        cause = f"her cheapest is {counted(least, 'point')}" if least else "there is none for her to buy"
        ready = world.fleet(nation) or (least and least <= (world.rules.muster or 0))
        require(ready, ["rules", "muster"], f"{nation} would start with no ship, as {cause}.")
