"""A view as a chart: coasts and ships, and the layers for supply, ranges and tracks."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

import shapely
from msgspec.structs import replace

from campaign.core.chart import Chart, Land, Layer, Mark, Ring, Stroke, Territory, Vessel
from campaign.rulesets.campaign.events import Broadside, Sailed, Sank
from campaign.rulesets.campaign.fog import Lookout
from campaign.rulesets.campaign.pages.phrases import is_cut_off, those_true
from campaign.rulesets.campaign.pages.subjects import convoys
from campaign.rulesets.campaign.pages.subjects.supply import networks, supply_line
from campaign.rulesets.campaign.powers import powers
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.waters import Waters
from campaign.rulesets.campaign.world import Island, World
from campaign.sea.plane import Point, bearing
from campaign.sea.territory import territories


def chart(view: View, layers: Collection[Layer] | None = None) -> Chart:
    world = view.world
    if layers is None:
        layers = ["supply"]
    drawn = {"supply": _chains, "ranges": _ranges, "tracks": _tracks}
    islands = [_land(view, island) for island in world.islands.values()]
    return Chart(
        world.name,
        world.size,
        "leagues",
        {"S": world.rules.short, "L": world.rules.long},
        list(world.nations),
        [*(_supply_marked(view, islands) if "supply" in layers else islands), *_hazards(world)],
        view.once(vessels),
        _territories(view) if "supply" in layers else (),
        [
            *_fog(view),
            *convoys.marks(world),
            *(mark for layer, marks in drawn.items() if layer in layers for mark in marks(view)),
        ],
        view.nation,
        ", ".join(filter(None, [view.nation, "the end" if world.over else f"turn {world.turn}"])),
        _colours_of(view),
    )


def _colours_of(view: View) -> dict[str, str]:
    """Allies fly one colour, which on her own side is the reader's."""
    sides = (side for side in view.world.sides() if len(side) > 1)
    return {name: view.nation if view.nation in side else side[0] for side in sides for name in side}


def _vessel(ship: Ship, heading: float | None) -> Vessel:
    if not ship.masts:
        return Vessel(ship.name, ship.nation, ship.at, "disabled", 0, heading)
    return Vessel(ship.name, ship.nation, ship.at, "damaged" if ship.damage else "sound", ship.masts, heading)


def vessels(view: View) -> list[Vessel]:
    headings = _headings(tuple(view.told(Sailed)))
    wrecks = [event for event in view.told(Sank) if event.name not in view.world.ships]
    return [
        *(_vessel(ship, headings.get(name)) for name, ship in view.world.ships.items()),
        *(Vessel(name, seen.nation, seen.at, "remembered", seen.masts) for name, seen in view.remembered.items()),
        *(Vessel(wreck.name, wreck.nation, wreck.at, "sunk", 0) for wreck in wrecks),
    ]


# With no fog, every nation saw the same voyages and shots.
@lru_cache(1)
def _headings(voyages: tuple[Sailed, ...]) -> dict[str, float]:
    return {event.name: bearing(*event.points[-2:]) for event in voyages}


def _land(view: View, island: Island) -> Land:
    name, gold = island.name, sum(island.treasure)
    note = ", ".join(those_true({f"{gold} gold": gold, "castaways": island.marooned, "unseen": name in view.unseen}))
    centre, home = view.world.waters.islands.centroids[name], view.world.is_home(island)
    return Land(name, "island", island.coast, centre, island.owner, home, island.fort, is_cut_off(view, island), note)


def _hazards(world: World) -> Iterator[Land]:
    land = world.waters.land
    for key, each in world.waters.obstacles.items():
        if each.kind == "rock" or each.kind == "reef":
            yield Land(each.name, each.kind, land.outlines[key], land.centroids[key])


# Every nation's chart has the same territories, which take 2.5 ms to draw for every 80 islands.
@lru_cache(maxsize=4)
def _outlines(waters: Waters) -> dict[str, list[Point]]:
    return territories(waters.islands.centroids, waters.size)


def _territories(view: View) -> list[Territory]:
    outlines, islands = _outlines(view.world.waters), view.world.islands
    return [Territory(outlines[name], island.owner, is_cut_off(view, island)) for name, island in islands.items()]


def _chains(view: View) -> Iterator[Mark]:
    for nation, network in view.once(networks).items():
        for name, source in network.links.items():
            if source:
                yield Stroke("chain", supply_line(view.world, (source, name)), nation)
        # Of several ways to restore an island, one is drawn, and each island that would do is marked.
        routes = [remedies[0].route for remedies in network.remedies.values() if remedies]
        for link in dict.fromkeys(link for route in routes for link in pairwise(route)):
            if link[1] not in network.links:
                yield Stroke("broken chain", supply_line(view.world, link), nation)


def _supply_marked(view: View, lands: list[Land]) -> list[Land]:
    keys, restores = set[str](), dict[str, tuple[str, ...]]()
    for nation, network in view.once(networks).items():
        keys.update(network.keys)
        for name in {name for remedies in network.remedies.values() for way in remedies for name in way.needs}:
            restores[name] = (*restores.get(name, ()), nation)
    return [replace(land, key=land.name in keys, restores=restores.get(land.name, ())) for land in lands]


def _fog(view: View) -> list[Mark]:
    if view.world.rules.sight is None or view.nation is None or view.world.nations[view.nation].out:
        return []
    return [Stroke("sight", edge, view.nation) for edge in Lookout(view.world, view.nation).horizon(view.world.size)]


def gun_range(world: World, gunner: Ship | Island) -> list[Mark]:
    reach = powers(world, gunner).reach
    if not reach:
        return []
    if isinstance(gunner, Ship):
        return [
            Ring("range", gunner.at, each, gunner.nation) for each in sorted({reach, powers(world, gunner).farthest})
        ]
    edge = shapely.buffer(world.waters.islands.polygon[gunner.name], reach, quad_segs=6).exterior
    return [Stroke("range", [(x, y) for x, y in edge.coords], gunner.owner)]


def _ranges(view: View) -> Iterator[Mark]:
    gunners: list[Ship | Island] = [*view.world.ships.values(), *view.world.islands.values()]
    for gunner in gunners:
        yield from gun_range(view.world, gunner)


def shot(event: Broadside) -> Stroke:
    hit = any(each.damage for each in event.shots)
    return Stroke("hit" if hit else "miss", (event.at, event.target_at), event.nation)


def _tracks(view: View) -> Iterator[Mark]:
    yield from _strokes(tuple(view.told(Sailed)), tuple(view.told(Broadside)))


@lru_cache(1)
def _strokes(voyages: tuple[Sailed, ...], broadsides: tuple[Broadside, ...]) -> list[Stroke]:
    return [*(Stroke("track", event.points, event.nation) for event in voyages), *map(shot, broadsides)]
