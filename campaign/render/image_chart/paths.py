"""Outlines, as points in pixels with y downward."""

from collections.abc import Iterable
from functools import cache
from itertools import repeat
from math import cos, dist, pi, radians, sin

from campaign.sea.plane import Point

Path = tuple[Point, ...]


def path(*numbers: float) -> Path:
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def box(left: float, top: float, right: float, bottom: float) -> Path:
    return path(left, top, right, top, right, bottom, left, bottom)


def closed(points: Path) -> Path:
    return points + points[:1]


def toward(bearing: float, length: float, start: Point = (0, 0)) -> Point:
    return start[0] + sin(radians(bearing)) * length, start[1] - cos(radians(bearing)) * length


def circle(radius: float, centre: Point = (0, 0)) -> Path:
    return tuple(
        [
            (centre[0] + x * radius, centre[1] + y * radius)
            for x, y in _round(min(int(12 + radius), 96) if radius > 2 else 6)
        ]
    )


# Every mast of every hull is a circle.
@cache
def _round(corners: int) -> Path:
    return tuple(toward(360 * corner / corners, 1) for corner in range(corners))


def as_circle(ring: Path) -> tuple[Point, float] | None:
    """The centre and radius, if it is a regular polygon that strays less than half a pixel from a circle."""
    corners = ring[:-1] if ring[:1] == ring[-1:] else ring
    if len(corners) < 6 or abs(dist(*corners[:2]) - dist(*corners[1:3])) > 0.01:
        return None
    xs, ys = zip(*corners, strict=True)
    centre = sum(xs) / len(xs), sum(ys) / len(ys)
    radius = dist(centre, corners[0])
    side = 2 * radius * sin(pi / len(corners))
    sides, radii = [side, *map(dist, corners, closed(corners)[1:])], [*map(dist, corners, repeat(centre))]
    regular = max(sides) - min(sides) < 0.01 and max(radii) - min(radii) < 0.01
    return (centre, radius) if regular and radius * (1 - cos(pi / len(corners))) < 0.5 else None


def star(rays: int, outer: float, inner: float, turned: float = 0) -> Path:
    return tuple(toward(turned + 180 * each / rays, inner if each % 2 else outer) for each in range(rays * 2))


def placed(points: Iterable[Point], at: Point = (0, 0), bearing: float = 0, scale: float = 1) -> Path:
    """Points scaled and turned clockwise about the origin, which then moves to `at`."""
    along, across = cos(radians(bearing)) * scale, sin(radians(bearing)) * scale
    return tuple((at[0] + x * along - y * across, at[1] + x * across + y * along) for x, y in points)
