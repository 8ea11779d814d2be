"""Points on the chart. Stored positions lie on a fixed grid, so that a turn is the same on every machine."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, degrees, sqrt

Point = tuple[float, float]

PLACES = 6
GRID = 10.0**-PLACES
_STEPS = 10.0**PLACES

_HALF = sqrt(0.5)
COMPASS: dict[str, Point] = {
    "n": (0, 1),
    "ne": (_HALF, _HALF),
    "e": (1, 0),
    "se": (_HALF, -_HALF),
    "s": (0, -1),
    "sw": (-_HALF, -_HALF),
    "w": (-1, 0),
    "nw": (-_HALF, _HALF),
}


def distance(a: Point, b: Point) -> float:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return sqrt(dx * dx + dy * dy)


def between(a: Point, b: Point, share: float) -> Point:
    """The point that lies `share` of the way from `a` to `b`."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def gap_to_path(path: Sequence[Point], point: Point) -> float:
    """How near a run of straight legs comes to a point."""
    nearest = distance(path[0], point)
    for a, b in pairwise(path):
        dx, dy = b[0] - a[0], b[1] - a[1]
        share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
        nearest = min(nearest, distance(between(a, b, min(max(share, 0), 1)), point))
    return nearest


def rounded(point: Point) -> Point:
    x, y = point[0] * _STEPS, point[1] * _STEPS
    east, north = (x + 0.5) // 1, (y + 0.5) // 1
    # Rounding to places is slow, and differs only about halfway between two steps.
    if -0.49 < x - east < 0.49 and -0.49 < y - north < 0.49:
        return east / _STEPS, north / _STEPS
    # Adding zero turns -0.0 into 0.0.
    return round(point[0], PLACES) + 0.0, round(point[1], PLACES) + 0.0


def bearing(a: Point, b: Point) -> float:
    """Degrees clockwise from north. For drawing and advice: its last digit may differ between machines."""
    return degrees(atan2(b[0] - a[0], b[1] - a[1])) % 360


# Every nation's report gives the same places. This saves 0.1 s in 20 reports of 2,000 ships.
@lru_cache(maxsize=8192)
def spoken(point: Point) -> str:
    """A place as reports give it: `14.9, 20`."""
    return f"{round(point[0], 1) + 0.0:g}, {round(point[1], 1) + 0.0:g}"
