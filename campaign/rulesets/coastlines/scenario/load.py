"""A scenario to a world, and back."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import shapely
from msgspec import Meta, Struct
from msgspec.structs import replace

from campaign.core import tables
from campaign.core.outlines import Hazard, check_land, check_on_chart
from campaign.core.ruleset import Scenario
from campaign.core.tables import Length, Positive, check_known, require, typed
from campaign.rulesets.coastlines.factions import COINS_PER_PLAYER, FactionName
from campaign.rulesets.coastlines.pages.outcomes import obstacle
from campaign.rulesets.coastlines.powers import POWERS
from campaign.rulesets.coastlines.rules.layout import usual_slots
from campaign.rulesets.coastlines.rules.setup import first_to_play
from campaign.rulesets.coastlines.rules.victory import in_play, scores
from campaign.rulesets.coastlines.rules.voyages import still_bound
from campaign.rulesets.coastlines.table import Table
from campaign.rulesets.coastlines.world import (
    Edge,
    Ending,
    Held,
    Island,
    Nation,
    Phase,
    Rules,
    Ship,
    UnplacedIsland,
    UnplacedShip,
    World,
)
from campaign.sea.hulls.berths import overlapped
from campaign.sea.hulls.hull import ALONGSIDE, compass
from campaign.sea.plane import Point, rounded
from grammar.coastlines.orders import Coin
from grammar.words import fold

MOST_SHIPS = 500
MOST_LANDS = 500
MOST_POINTS = 10_000
MOST_COINS = 10_000
MOST_UNPLACED_ISLANDS = 40

Coins = Annotated[tuple[Coin, ...], Meta(max_length=MOST_COINS)]
_TABLES = ("rules", "nations", "islands", "rocks", "reefs", "ships", "unplaced_islands", "unplaced_ships")


class _Top(Struct, forbid_unknown_fields=True):
    size: tuple[Length, Length]
    name: str = "Coastlines"
    ruleset: str = "coastlines"
    bag: Coins | None = None
    turn: Positive = 1
    round: Positive | None = None
    phase: Phase | None = None
    awaiting: tuple[str, ...] = ()
    flags_changed: bool = False
    adrift: bool = False
    votes: tuple[str, ...] = ()
    over: bool = False
    ending: Ending = "victory declared"
    winners: tuple[str, ...] = ()


class _Nation(Struct, forbid_unknown_fields=True):
    name: str
    faction: FactionName
    coins: Coins = ()
    team: str | None = None
    sunk: Annotated[tuple[str, ...], Meta(max_length=MOST_SHIPS)] = ()
    allies: tuple[str, ...] = ()
    offers: tuple[str, ...] = ()
    voyages: dict[str, str | Point] = {}
    resigned: bool = False
    edge: Edge | None = None
    # These are worked out, so what a scenario says of them is passed over.
    score: int = 0
    out: bool = False


class _Island(Struct, forbid_unknown_fields=True):
    name: str
    coast: tuple[Point, ...]
    slots: Annotated[tuple[float, ...], Meta(min_length=1, max_length=3)] | None = None
    owner: str | None = None
    restocked: Positive = 1


class _UnplacedIsland(Struct, forbid_unknown_fields=True):
    name: str
    coast: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=100)]


class _UnplacedShip(Struct, forbid_unknown_fields=True):
    name: str
    nation: str
    flagship: bool = False


class _Ship(Struct, forbid_unknown_fields=True):
    name: str
    nation: str
    at: Point
    heading: float
    hp: Positive | None = None
    faction: FactionName | None = None
    braced: bool = False
    flagship: bool = False
    chipped: bool = False
    landed: tuple[str, ...] | None = None


def load(scenario: Scenario, read_file: Callable[[str], bytes]) -> World:
    top_keys = *_Top.__struct_fields__, *_TABLES
    homes = {"": (*top_keys, *tables.OFFICE_KEYS), "rules": Rules.__struct_encode_fields__}
    homes["nations.NAME"] = (*tables.keys_of(_Nation), *tables.SEAT_KEYS)
    kinds: dict[str, type[Struct]] = {"islands": _Island, "ships": _Ship}
    kinds |= {"unplaced_islands": _UnplacedIsland, "unplaced_ships": _UnplacedShip}
    tables.check_placed(scenario, homes | {f"{name}.NAME": tables.keys_of(kind) for name, kind in kinds.items()}, {})
    tables.check_keys(scenario, top_keys)
    tables.check_numbers(scenario)
    top = typed({key: value for key, value in scenario.items() if key not in _TABLES}, _Top)
    rules = typed(scenario.get("rules", {}), Rules, "rules")
    require(rules.carry[0] <= rules.carry[1], ["rules", "carry"], "give the shortest carry first, then the longest.")
    nations = tables.entries(scenario, "nations", _Nation, tables.MOST_NATIONS)
    islands = tables.entries(scenario, "islands", _Island, MOST_LANDS)
    rocks, reefs = (tables.entries(scenario, table, Hazard, MOST_LANDS) for table in ("rocks", "reefs"))
    ships = tables.entries(scenario, "ships", _Ship, MOST_SHIPS)
    unplaced_islands = tables.entries(scenario, "unplaced_islands", _UnplacedIsland, MOST_UNPLACED_ISLANDS)
    unplaced_ships = tables.entries(scenario, "unplaced_ships", _UnplacedShip, MOST_SHIPS - len(ships))
    require(len(nations) >= 2, ["nations"], "a game needs at least two.")
    require(ships or unplaced_ships or top.over, ["ships"], "there are none. Give each nation a fleet.")
    require(not (ships and unplaced_islands), ["ships"], "islands are placed first. Move these to unplaced_ships.")
    names = {table: list(scenario.get(table, ())) for table in _TABLES if table != "rules"}
    tables.check_unique(names)
    _check_sunk(nations, [name for each in names.values() for name in each])
    check_land(top.size, {name: each.coast for name, each in islands.items()}, rocks, reefs, MOST_POINTS)
    world = World(
        top.name,
        top.size,
        rules,
        nations={name: _nation(each, nations) for name, each in nations.items()},
        islands={name: _island(each, nations, top.size) for name, each in islands.items()},
        rocks={name: each.outline for name, each in rocks.items()},
        reefs={name: each.outline for name, each in reefs.items()},
        ships={name: _ship(each, nations) for name, each in ships.items()},
        bag=(),
        unplaced_islands={name: _unplaced_island(each) for name, each in unplaced_islands.items()},
        unplaced_ships={name: _unplaced_ship(each, nations) for name, each in unplaced_ships.items()},
    )
    for name in world.fleets:
        require(not nations[name].resigned, ["nations", name, "resigned"], "she has ships. Remove them, or this key.")
    bag, table = _full_bag(world) if top.bag is None else top.bag, Table(world)
    # An amendment may have taken away a ship that was on a voyage, or the place that she was bound for.
    for name, nation in world.nations.items():
        world.nations[name] = replace(nation, voyages=still_bound(table, name, nation.voyages))
    return _under_way(replace(world, ships=_placed(table, ships), bag=tuple(sorted(bag))), top)


def dump(world: World) -> Scenario:
    state: Scenario = tables.in_full(world)
    points, playing = scores(world), in_play(world)
    for name, nation in state["nations"].items():
        nation |= {"score": points[name].total, "out": name not in playing}
    for table in ("rocks", "reefs"):
        state[table] = {name: {"outline": outline} for name, outline in state[table].items()}
    return {"name": world.name, "ruleset": "coastlines", **state, "over": world.over}


def _check_sunk(nations: Mapping[str, _Nation], others: Sequence[str]) -> None:
    taken = set(map(fold, others))
    for nation in nations.values():
        path = "nations", nation.name, "sunk"
        require(not nation.sunk or POWERS[nation.faction].returns, path, "only the Shadow Fleet's ships may return.")
        for name in nation.sunk:
            tables.check_name(name, *path)
            require(fold(name) not in taken, path, f'"{name}" is the name of something else. Rename one.')
            taken.add(fold(name))


def _nation(entry: _Nation, nations: Mapping[str, _Nation]) -> Nation:
    if entry.team is not None:
        tables.check_name(entry.team, "nations", entry.name, "team")
    for key, others in (("allies", entry.allies), ("offers", entry.offers)):
        path = "nations", entry.name, key
        for other in others:
            check_known(other, nations, "nation", *path)
            require(other != entry.name, path, "a nation cannot be her own ally.")
            require(not entry.team and not nations[other].team, path, "a nation in a team makes no alliance.")
    for other in entry.allies:
        require(entry.name in nations[other].allies, ["nations", other, "allies"], f"add {entry.name}, who names her.")
    allies, offers = (tuple(sorted(set(names))) for names in (entry.allies, entry.offers))
    coins, sunk = tuple(sorted(entry.coins)), tuple(sorted(entry.sunk))
    return Nation(entry.faction, coins, entry.team, sunk, allies, offers, entry.voyages, entry.resigned, entry.edge)


def _island(entry: _Island, nations: Mapping[str, Any], size: Point) -> Island:
    check_known(entry.owner, nations, "nation", "islands", entry.name, "owner")
    slots = usual_slots(entry.coast, size) if entry.slots is None else tuple(map(compass, entry.slots))
    return Island(entry.coast, slots, entry.owner, entry.restocked)


def _unplaced_island(entry: _UnplacedIsland) -> UnplacedIsland:
    shape, path = shapely.Polygon(entry.coast), ("unplaced_islands", entry.name, "coast")
    require(shape.is_valid, path, "the outline crosses itself or encloses nothing. List its points in order.")
    require(shape.envelope.intersects(shapely.Point(0, 0)), path, "draw it round 0, 0, the point that a player names.")
    return UnplacedIsland(entry.coast)


def _unplaced_ship(entry: _UnplacedShip, nations: Mapping[str, _Nation]) -> UnplacedShip:
    path = "unplaced_ships", entry.name
    check_known(entry.nation, nations, "nation", *path, "nation")
    stone = POWERS[nations[entry.nation].faction].stone_hull
    require(stone or not entry.flagship, [*path, "flagship"], "this is only for a Sun Fleet hull.")
    return UnplacedShip(entry.nation, entry.flagship)


def _ship(entry: _Ship, nations: Mapping[str, _Nation]) -> Ship:
    path = "ships", entry.name
    check_known(entry.nation, nations, "nation", *path, "nation")
    faction = entry.faction or nations[entry.nation].faction
    stone = POWERS[faction].stone_hull
    for key, given in (("flagship", entry.flagship), ("chipped", entry.chipped)):
        require(stone or not given, [*path, key], "this is only for a Sun Fleet hull.")
    at, heading = rounded(entry.at), compass(entry.heading)
    ship = Ship(entry.nation, at, heading, 1, faction, entry.braced, entry.flagship, entry.chipped)
    hp = entry.hp or ship.full_hp
    require(hp <= ship.full_hp, [*path, "hp"], f"this {ship.build.kind} has at most {ship.full_hp}.")
    return replace(ship, hp=hp)


def _placed(table: Table, entries: Mapping[str, _Ship]) -> dict[str, Ship]:
    """Every hull must lie on open water. Each starts as having landed at the islands that she touches."""
    ships: dict[str, Ship] = {}
    for name, hull in table.hulls.items():
        path = "ships", name, "at"
        check_on_chart(hull.at, table.world.size, *path)
        others = {other: table.hulls[other] for other in ships}
        if struck := table.shores.aground(hull) or overlapped(others, hull, ALONGSIDE):
            cause = f"her hull, {hull.length:g} by {hull.width:g}, overlaps {obstacle(struck)}. Move or turn her."
            raise tables.refuse(path, cause)
        landed = entries[name].landed
        landed = tuple(table.islands_touched(hull)) if landed is None else landed
        for island in landed:
            check_known(island, table.world.islands, "island", "ships", name, "landed")
        ships[name] = replace(table.world.ships[name], landed=landed)
    return ships


def _full_bag(world: World) -> list[Held]:
    bag = Counter[Held]({coin: count * len(world.nations) for coin, count in COINS_PER_PLAYER.items()})
    bag.subtract(coin for nation in world.nations.values() for coin in nation.coins)
    bag["brace for impact"] -= sum(ship.braced for ship in world.ships.values())
    return list(bag.elements())


def _under_way(world: World, top: _Top) -> World:
    """Where the game stands. What the scenario leaves out follows from `turn`."""
    for key, names in (("awaiting", top.awaiting), ("votes", top.votes), ("winners", top.winners)):
        for name in names:
            check_known(name, world.nations, "nation", key)
    seats, playing, mode = list(world.nations), in_play(world), world.rules.mode
    rounds, place = divmod(top.turn - 1, {"default": len(seats), "group": 1, "phases": 2}[mode])
    if world.setting_up:
        rounds, place = 0, (top.turn - 1) % len(seats)
    if world.unplaced_ships and not world.unplaced_islands:
        playing = first_to_play(world, playing)
    elif mode == "default" or world.setting_up:
        first = seats.index(top.awaiting[0]) if top.awaiting else place
        playing = [name for name in seats[first:] + seats[:first] if name in playing][:1]
    phase = (top.phase or ("action" if place and not world.setting_up else "movement")) if mode == "phases" else None
    world = replace(world, turn=top.turn, round=top.round or rounds + 1, phase=phase, flags_changed=top.flags_changed)
    world = replace(world, adrift=top.adrift, votes=top.votes)
    if top.over:
        return replace(world, ending=top.ending, winners=top.winners)
    return replace(world, awaiting=tuple(playing))
