"""The house rule `sight`: what a nation can see, and what it remembers."""

from collections.abc import Sequence

import shapely

from campaign.rulesets.campaign.abilities import read_ability
from campaign.rulesets.campaign.events import Broadside, Ceded, Claimed, Event, Feat, Sank, Sighted, Witnessed
from campaign.rulesets.campaign.house_rules import ALLOWANCE
from campaign.rulesets.campaign.world import Sighting, Survey, World
from campaign.sea.coasts import Shapes, points
from campaign.sea.plane import Point


class Lookout:
    """What is in sight of one nation's ships and islands, and of her allies'."""

    def __init__(self, world: World, nation: str | None) -> None:
        self.side = side = world.side(nation) if nation else []
        own = [world.waters.islands.polygon[island.name] for each in side for island in world.held(each)]
        self._eyes = shapely.STRtree([*points([ship.at for each in side for ship in world.fleet(each)]), *own])
        self._sight = (world.rules.sight or 0) + ALLOWANCE
        self.ships = self._seen(list(world.ships), points([ship.at for ship in world.ships.values()]))
        self.islands = self._seen(world.waters.islands.names, world.waters.islands.polygons)

    def witnesses(self, event: Witnessed) -> bool:
        """She sees what is done by or to her own side, and what happens wholly in sight."""
        if event.nation in self.side or event.other in self.side:
            return True
        return len(self._in_sight(points(event.places))) == len(event.places)

    def horizon(self, size: Point) -> list[list[Point]]:
        """The edge of what is in sight, for drawing."""
        seen = shapely.union_all(shapely.buffer(self._eyes.geometries, self._sight, quad_segs=8))
        edges = shapely.get_parts(shapely.clip_by_rect(shapely.boundary(seen), 0, 0, *size))
        return [[(x, y) for x, y in edge.coords] for edge in edges]

    def _seen(self, names: Sequence[str], shapes: Shapes) -> set[str]:
        return {names[at] for at in self._in_sight(shapes)}

    def _in_sight(self, shapes: Shapes) -> set[int]:
        return set(self._eyes.query(shapes, "dwithin", self._sight)[0].tolist())


def remember(before: World, after: World, events: list[Event]) -> None:
    """Keep in each nation's memory what it saw as the turn began, but not a ship that it knows to be gone.

    It is told which ships are newly in sight, since nothing in the world says so.
    """
    if before.rules.sight is None:
        return
    for _, nation in sorted(after.nations.items()):
        then, now = Lookout(before, nation.name), Lookout(after, nation.name)
        if new := sorted(name for name in now.ships - then.ships if after.ships[name].nation not in now.side):
            events.append(Sighted(nation.name, tuple(new)))
        sightings = nation.sightings | {
            name: Sighting(ship.nation, ship.ship_class, ship.at, ship.masts, ship.damage, before.turn)
            for name, ship in before.ships.items()
            if name in then.ships and ship.nation != nation.name
        }
        sightings |= _met(before, after, events, now) if before.rules.abilities else {}
        gone = {event.name for event in events if isinstance(event, Sank) and now.witnesses(event)}
        # A name in sight again may be a new ship's, so the old sighting goes.
        gone |= now.ships
        nation.sightings = {
            name: seen
            for name, seen in sorted(sightings.items())
            if name not in gone and seen.nation not in now.side and not after.nations[seen.nation].out
        }
        surveys = nation.surveys | {
            name: Survey(before.turn, island.owner, island.fort)
            for name, island in before.islands.items()
            if name in then.islands
        }
        for event in events:
            if isinstance(event, Claimed | Ceded) and event.other in now.side:
                fort = before.islands[event.name].fort
                surveys[event.name] = Survey(
                    before.turn, event.nation, fort if isinstance(event, Ceded) else fort and 0
                )
        # She sees all of an ally's islands, so one that is out of sight is his no longer.
        nation.surveys = {
            name: survey
            for name, survey in sorted(surveys.items())
            if name not in now.islands and not after.allied(nation.name, survey.owner)
        }


def _met(before: World, after: World, events: Sequence[Event], now: Lookout) -> dict[str, Sighting]:
    """Clause 11.9: a stranger that a report names is sighted, where she fought or where her ability sent her."""
    places, sent = dict[str, Point](), set[str]()
    for event in (each for each in events if isinstance(each, Broadside | Feat) and now.witnesses(each)):
        places |= {event.name: event.at, event.target: event.target_at or event.at}
        if isinstance(event, Feat) and read_ability(event.ability).kind in ("returns home", "prizes go home"):
            sent |= {event.name, event.target}
            places |= dict.fromkeys((event.name, event.target), before.nations[event.nation].harbour)
    # What else befell her out of sight is not told, so she is as she began the turn unless she was seen to go home.
    ships = ((after if name in sent else before).ships.get(name) for name in places)
    return {
        ship.name: Sighting(ship.nation, ship.ship_class, places[ship.name], ship.masts, ship.damage, before.turn)
        for ship in filter(None, ships)
    }
