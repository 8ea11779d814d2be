"""A rectangular hull, and how two of them meet."""

from functools import lru_cache
from math import cos, inf, radians, sin, sqrt
from typing import NamedTuple

import shapely

from campaign.sea.plane import PLACES, Point, distance, rounded

# Shapes that overlap by less than this only graze, so a hull can slide along what she lies against.
GRAZE = 1e-4
# Rounding never adds up to this, so a hull that is put down any deeper really overlaps.
OVERLAP = 10 * GRAZE
# A hull that catches another corner to corner by less than this slides on along her side, and may be left so.
ALONGSIDE = 2 * OVERLAP


# Few headings are in use, and each is asked for many times.
@lru_cache(maxsize=4096)
def direction(heading: float) -> Point:
    """The unit vector of a heading, rounded so that no machine's last digit of a sine shows."""
    angle = radians(heading)
    return round(sin(angle), 12) + 0.0, round(cos(angle), 12) + 0.0


def compass(heading: float) -> float:
    """A heading as it is stored: on the grid, from 0 to under 360."""
    return round(heading % 360, PLACES) % 360 + 0.0


def helm_for(heading: float, wanted: float) -> float:
    """The shorter turn from one heading to another: positive to starboard, and 180 for dead astern."""
    return 180 - compass(180 - wanted + heading)


class Hull(NamedTuple):
    at: Point
    heading: float
    length: float
    width: float

    @property
    def reach(self) -> float:
        """From her centre to a corner."""
        return sqrt(self.length * self.length + self.width * self.width) / 2

    def point(self, ahead: float, starboard: float = 0) -> Point:
        """A point given from her centre, in her own frame."""
        east, north = direction(self.heading)
        return self.at[0] + east * ahead + north * starboard, self.at[1] + north * ahead - east * starboard

    def corners(self, inset: float = 0) -> list[Point]:
        """Anticlockwise from the starboard bow."""
        ahead, abeam = self.length / 2 - inset, self.width / 2 - inset
        return [self.point(ahead * fore, abeam * side) for fore, side in ((1, 1), (1, -1), (-1, -1), (-1, 1))]

    def shape(self, inset: float = 0) -> shapely.Geometry:
        return shapely.polygons(self.corners(inset))

    def turned(self, helm: float) -> "Hull":
        return Hull(self.at, compass(self.heading + helm), self.length, self.width)

    def shifted(self, way: Point, share: float = 1) -> "Hull":
        at = rounded((self.at[0] + way[0] * share, self.at[1] + way[1] * share))
        return Hull(at, self.heading, self.length, self.width)

    def half_span(self, axis: Point) -> float:
        """Half the length of her shadow on a line."""
        east, north = direction(self.heading)
        along, across = abs(east * axis[0] + north * axis[1]), abs(north * axis[0] - east * axis[1])
        return (along * self.length + across * self.width) / 2


def _axes(a: Hull, b: Hull) -> list[tuple[Point, float, float]]:
    """Each line that could part two hulls, with how far apart their centres are on it and how far they must be."""
    axes = []
    for hull in (a, b):
        east, north = direction(hull.heading)
        for axis in ((east, north), (north, -east)):
            apart = (b.at[0] - a.at[0]) * axis[0] + (b.at[1] - a.at[1]) * axis[1]
            axes.append((axis, apart, a.half_span(axis) + b.half_span(axis)))
    return axes


def overlap(a: Hull, b: Hull, depth: float = OVERLAP) -> bool:
    if distance(a.at, b.at) > a.reach + b.reach:
        return False
    return all(abs(apart) < needed - depth for _, apart, needed in _axes(a, b))


def within(a: Hull, b: Hull, gap: float) -> bool:
    return distance(a.at, b.at) <= a.reach + b.reach + gap and bool(shapely.dwithin(a.shape(), b.shape(), gap))


def collision(a: Hull, b: Hull, way: Point) -> float | None:
    """The share of `way` that `a` makes good before she strikes `b`, or None if she passes clear or only grazes."""
    contact, deep_from, deep_until = 0.0, 0.0, inf
    for axis, apart, needed in _axes(a, b):
        rate = way[0] * axis[0] + way[1] * axis[1]
        closing = rate if apart > 0 else -rate
        gap = abs(apart) - needed
        if gap > -ALONGSIDE and closing < GRAZE / 10:
            return None
        if closing > 0:
            contact = max(contact, gap / closing)
            deep_from = max(deep_from, (gap + GRAZE) / closing)
            deep_until = min(deep_until, (abs(apart) + needed - GRAZE) / closing)
        elif closing < 0:
            deep_until = min(deep_until, (gap + GRAZE) / closing)
    return contact if deep_from < min(deep_until, 1) else None
