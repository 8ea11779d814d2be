"""A scenario, checked and made into a world; and a world, written out again as a scenario."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from campaign.core.dice import Dice
from campaign.core.outlines import Hazard, check_land, check_on_chart, on_chart
from campaign.core.ruleset import Scenario
from campaign.core.tables import (
    MOST_LANDS,
    MOST_NATIONS,
    MOST_SHIPS,
    OFFICE_KEYS,
    SEAT_KEYS,
    check_keys,
    check_known,
    check_name,
    check_numbers,
    check_placed,
    check_unique,
    entries,
    in_full,
    keys_of,
    refuse,
    require,
    typed,
)
from campaign.data import bundled
from campaign.rulesets.campaign.abilities import read_ability
from campaign.rulesets.campaign.house_rules import ALLOWANCE, ALONGSIDE, CONVOY_GOLD, HouseRules
from campaign.rulesets.campaign.rules.convoys import open_with_convoys
from campaign.rulesets.campaign.rules.supply import trace_supply
from campaign.rulesets.campaign.scenario.checks import check_world
from campaign.rulesets.campaign.scenario.first_fleets import launch, parted_from_fleets
from campaign.rulesets.campaign.scenario.owners import check_fleets, stock_of, with_owners
from campaign.rulesets.campaign.scenario.preset import with_preset
from campaign.rulesets.campaign.scenario.ship_list import MOST_CLASSES, read_ship_list
from campaign.rulesets.campaign.scenario.sketch import Berths, with_sketch
from campaign.rulesets.campaign.ships import Ship, ShipClass
from campaign.rulesets.campaign.shipyard.factions import faction_name
from campaign.rulesets.campaign.turn import Turn
from campaign.rulesets.campaign.world import Convoy, Island, LeftOutShip, Nation, World
from campaign.sea.coasts import points
from campaign.sea.plane import COMPASS, Point, distance, rounded
from campaign.sea.territory import neighbours
from grammar.campaign.orders import SailTo
from grammar.names import fault_in_name
from grammar.refusal import Refusal
from grammar.words import fold

_TABLES = ("classes", "nations", "islands", "rocks", "reefs", "ships", "convoys")
_KEYS = (
    *World.__struct_fields__,
    "ruleset",
    "shipyard",
    "awaiting",
    "preset",
    "gold",
    "fleet",
    "sketch",
    "key",
    "coins",
)
_HOMES = {
    "": {*_KEYS, *OFFICE_KEYS},
    "rules": keys_of(HouseRules),
    "nations.NAME": keys_of(Nation, "fleet", *SEAT_KEYS),
    "islands.NAME": keys_of(Island),
    "classes.NAME": keys_of(ShipClass),
    "ships.NAME": keys_of(Ship),
    "convoys.NAME": keys_of(Convoy),
    "rocks.NAME": keys_of(Hazard),
    "reefs.NAME": keys_of(Hazard),
}
_CANNONS = re.compile(r"[1-6][SL](-[1-6][SL]){0,29}")
_MOVE = re.compile(r"[SL](\+[SL]){0,7}")
# Stands for a default that is filled in once the rest has been checked.
_NO_HARBOUR = (-1e-9, -1e-9)


def load(scenario: Scenario, read_file: Callable[[str], bytes]) -> World:
    check_placed(scenario, _HOMES, {"shipyard": ' For a nation\'s own list, write ships = "FILE.csv".'})
    check_keys(scenario, _KEYS)
    check_numbers(scenario)
    scenario, fleets = parted_from_fleets(with_preset(scenario))
    scenario, berths = with_sketch(scenario)
    outline = {key: value for key, value in scenario.items() if key not in _TABLES}
    world = typed({"rules": {}, **outline, **{table: {} for table in _TABLES}}, World)
    check_name(world.name, "name")
    world.classes = _classes(world, scenario, read_file)
    scenario = with_owners(scenario, world, read_file, lambda file: _listed(world, scenario, file, read_file))
    kept = set(map(fold, world.classes))
    world.left_out = {name: row for name, row in world.left_out.items() if fold(name) not in kept}
    world.stock = stock_of(world) if world.rules.unique and not world.stock else world.stock
    world.nations = entries(scenario, "nations", Nation, MOST_NATIONS, {"harbour": _NO_HARBOUR})
    world.islands = entries(scenario, "islands", Island, MOST_LANDS)
    world.rocks = entries(scenario, "rocks", Hazard, MOST_LANDS)
    world.reefs = entries(scenario, "reefs", Hazard, MOST_LANDS)
    world.ships = entries(scenario, "ships", Ship, MOST_SHIPS, {"masts": 0, "damage": 0, "at": _NO_HARBOUR})
    world.convoys = entries(scenario, "convoys", Convoy, MOST_LANDS, {"gold": CONVOY_GOLD})
    check_unique({"nations": world.nations, "islands": world.islands, "ships": world.ships, "convoys": world.convoys})
    check_land(world.size, {name: island.coast for name, island in world.islands.items()}, world.rocks, world.reefs)

    _fill_in(world, scenario, berths)
    check_world(world)
    launch(world, fleets)
    check_fleets(world)
    _survey(world)
    if world.rules.convoys and "convoys" not in scenario:
        open_with_convoys(world)
    # Supply is traced as at the end of a turn.
    settled = Turn(world, {}, Dice.practice(world.name))
    trace_supply(settled)
    return settled.world


def dump(world: World) -> Scenario:
    scenario: Scenario = {"name": world.name, "ruleset": "campaign", **in_full(world)}
    for island in scenario["islands"].values():
        del island["neighbours"]
    for nation in scenario["nations"].values():
        nation |= {key: nation[key] or None for key in ("faction", "ships")}
    for name, ship in world.ships.items():
        if ship.plan:
            # A step needs its `type`, and its `name` is no key.
            scenario["ships"][name]["plan"] |= msgspec.json.decode(msgspec.json.encode(ship.plan))
    return scenario


def _classes(world: World, scenario: Scenario, read_file: Callable[[str], bytes]) -> dict[str, ShipClass]:
    classes = entries(scenario, "classes", ShipClass, MOST_CLASSES)
    if scenario.get("shipyard", False) is not False:
        file = typed(scenario["shipyard"], str, "shipyard")
        listed = read_ship_list(read_file(file), file, world.rules.abilities)
        world.unread_abilities |= listed.has_abilities and "abilities" not in scenario.get("rules", {})
        unusable = (each for each in listed.left_out if each.fault and not fault_in_name(each.name))
        world.left_out |= {each.name: LeftOutShip(each.row, *each.fault) for each in islice(unusable, MOST_CLASSES)}
        classes = entries({"shipyard": listed.classes}, "shipyard", ShipClass, MOST_CLASSES) | classes
    classes = classes or entries(bundled("shipyard.toml"), "classes", ShipClass, MOST_CLASSES)
    check_unique({"classes": classes})
    for name, each in classes.items():
        cannons, move = re.sub(r"[\s,–-]+", "-", each.cannons.strip().upper()), "".join(each.move.upper().split())
        fix = 'write a rank from 1 to 6 and S or L for each mast, like "2L-3S". A ship has at most 30.'
        require(_CANNONS.fullmatch(cannons), ["classes", name, "cannons"], fix)
        require(_MOVE.fullmatch(move), ["classes", name, "move"], 'write up to 8 legs, each S or L, like "S+L".')
        classes[name] = replace(
            each, cannons=cannons, move=move, faction=faction_name(each.faction), abilities=_abilities(each)
        )
    return classes


def _listed(world: World, scenario: Scenario, file: str, read_file: Callable[[str], bytes]) -> dict[str, ShipClass]:
    """A player's own list is read as the shipyard's is."""
    return _classes(world, scenario | {"shipyard": file, "classes": {}}, read_file)


def _abilities(built: ShipClass) -> tuple[str, ...]:
    """Each in its one spelling."""
    try:
        return tuple(str(read_ability(words)) for words in built.abilities)
    except Refusal as error:
        raise refuse(["classes", built.name, "abilities"], str(error)) from None


def _fill_in(world: World, scenario: dict[str, Any], berths: Berths) -> None:
    for nation in world.nations.values():
        check_known(nation.home, world.islands, "island", "nations", nation.name, "home")
        home = world.islands[nation.home]
        if not nation.out:
            home.owner = home.owner or nation.name
        if nation.harbour == _NO_HARBOUR:
            nation.harbour = _harbour(world, nation, berths.get(nation.home))
    for ship in world.ships.values():
        if ship.at == _NO_HARBOUR:
            check_known(ship.nation, world.nations, "nation", "ships", ship.name, "nation")
            ship.at = world.nations[ship.nation].harbour
        check_on_chart(ship.at, world.size, "ships", ship.name, "at")
        if "masts" not in scenario["ships"][ship.name] and ship.ship_class in world.classes:
            ship.masts = 0 if ship.prize else world.class_of(ship).masts
    for ship in world.ships.values():
        if ship.towing in world.ships:
            world.ships[ship.towing].at = ship.at
        # To edit `sailing_to` is enough to redirect a ship whose plan is only that voyage.
        if (
            ship.plan
            and ship.sailing_to
            and [type(step) for step in ship.plan.steps] == [SailTo]
            and not ship.plan.again
        ):
            ship.plan = replace(ship.plan, steps=(SailTo(ship.sailing_to.place, ship.sailing_to.explore),))


def _harbour(world: World, nation: Nation, sketched: list[Point] | None) -> Point:
    """Docked, on the side that faces the middle of the chart."""
    waters = world.waters
    berths = _berths(world, nation.home) if sketched is None else sketched
    ashore, docks = waters.land.under(berths), waters.docks(points(berths))
    docked = [berth for at, berth in enumerate(berths) if at not in ashore and docks[at] == [nation.home]]
    usable = [berth for berth in docked if on_chart(berth, world.size)]
    require(usable, ["nations", nation.name, "harbour"], f"{nation.home} has no open water for a harbour. Give one.")
    return rounded(usable[0])


def _berths(world: World, home: str) -> list[Point]:
    middle = world.size[0] / 2, world.size[1] / 2
    shores = [world.waters.islands.shore(home, middle), *world.islands[home].coast]
    berths = [
        (round(x + dx * offing, 2), round(y + dy * offing, 2))
        for offing in (ALONGSIDE / 2, ALONGSIDE / 10)
        for x, y in shores
        for dx, dy in COMPASS.values()
    ]
    return sorted(berths, key=lambda berth: distance(berth, middle))


def _survey(world: World) -> None:
    """Clause 7.1."""
    centroids = world.waters.islands.centroids
    seen: dict[Point, str] = {}
    for name, centroid in centroids.items():
        twin = seen.setdefault(centroid, name)
        require(twin == name, ["islands", name, "coast"], f"it has the same centre as {twin}, so it has no territory.")
    for name, around in neighbours(centroids, world.size, ALLOWANCE).items():
        world.islands[name].neighbours = around
