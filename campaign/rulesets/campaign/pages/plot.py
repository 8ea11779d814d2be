"""A view as close-ups and bearings need it: how far each ship sails and fires, and where her courses end."""

from collections.abc import Iterable
from math import cos, sin, tau

import shapely

from campaign.core.chart import Mark, Pin, Stroke, Zone
from campaign.rulesets.campaign.pages.chart import chart
from campaign.rulesets.campaign.powers import Powers, powers, waters_for
from campaign.rulesets.campaign.view import View
from campaign.sea.plane import COMPASS, Point
from grammar.campaign.courses import notation
from grammar.campaign.orders import Leg

_CIRCLE = [(sin(tau * step / 36), cos(tau * step / 36)) for step in range(36)]


class CampaignPlot:
    """A stranger's crew is secret, so a helmsman or musketeer may take her farther than is shown."""

    in_degrees = False

    def __init__(self, view: View) -> None:
        world = self._world = view.world
        self.chart = chart(view, ["tracks"])
        self.hostile = {nation for nation in world.nations if world.hostile(nation, view.nation)}
        leg = max(world.rules.long, world.rules.short)
        self.sides = 4 * leg, 6 * leg
        self._known: dict[str, Powers] = {}

    def sail(self, name: str) -> float:
        move, rules = self._powers(name).move, self._world.rules
        return move.long * rules.long + move.short * rules.short

    def range(self, name: str) -> float:
        return self._powers(name).farthest

    def zones(self, name: str) -> list[Zone]:
        ship = self._world.ships.get(name)
        nation = ship.nation if ship else self._world.islands[name].owner
        zones = []
        if (guns := self.range(name)) and ship:
            zones.append(Zone("guns", name, nation, _round(ship.at, guns, _CIRCLE)))
        elif guns:
            edge = shapely.buffer(self._world.waters.islands.polygon[name], guns, quad_segs=6).exterior
            zones.append(Zone("guns", name, nation, [(x, y) for x, y in shapely.get_coordinates(edge).tolist()]))
        if ship and (sail := self.sail(name)):
            # Legs lie on eight points, so every course ends within an octagon.
            zones.append(Zone("sail", name, nation, _round(ship.at, sail, COMPASS.values())))
        return zones

    def courses(self, name: str) -> list[Mark]:
        """Her whole move on each point of the compass, as far as the land lets her go."""
        ship, move = self._world.ships[name], self._powers(name).move
        lengths = [*(True for _ in range(move.long)), *(False for _ in range(move.short))]
        courses = [[Leg(point, long) for long in lengths] for point in COMPASS if move]
        tracks = waters_for(self._world, ship).plot([(ship.at, legs) for legs in courses], self._world.rules)
        marks: list[Mark] = []
        for legs, track in zip(courses, tracks, strict=True):
            marks.append(Stroke("option", track.points, ship.nation))
            marks += [] if track.aground else [Pin("note", track.points[-1], notation(legs))]
        return marks

    def _powers(self, name: str) -> Powers:
        if name not in self._known:
            self._known[name] = powers(self._world, self._world.ships.get(name) or self._world.islands[name])
        return self._known[name]


def _round(centre: Point, radius: float, directions: Iterable[Point]) -> list[Point]:
    return [(centre[0] + east * radius, centre[1] + north * radius) for east, north in directions]
