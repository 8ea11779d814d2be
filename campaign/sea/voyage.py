"""A point that moves in straight legs at a steady speed, over a turn that runs from time 0 to 1."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt

from campaign.sea.coasts import Outline, box_of, edges
from campaign.sea.plane import Point, distance

# Floating-point noise, in time or in distance.
NOISE = 1e-9


class Voyage:
    __slots__ = ("points", "speed", "times")

    def __init__(self, points: Sequence[Point], speed: float) -> None:
        self.points, self.times = [points[0]], [0.0]
        for a, b in pairwise(points):
            if a != b:
                self.points.append(b)
                self.times.append(self.times[-1] + distance(a, b) / speed)
        self.speed = speed if len(self.points) > 1 else 0.0

    def at(self, time: float) -> Point:
        times = self.times
        if time >= times[-1]:
            return self.points[-1]
        leg = bisect_right(times, time)
        (x, y), (u, v), start = self.points[leg - 1], self.points[leg], times[leg - 1]
        share = (time - start) / (times[leg] - start)
        return x + (u - x) * share, y + (v - y) * share

    def under_way(self, time: float) -> bool:
        return self.times[-1] > time + NOISE

    def stop(self, time: float) -> None:
        place, legs = self.at(time), bisect_right(self.times, time - NOISE) or 1
        self.points[legs:], self.times[legs:] = [place], [max(time, NOISE)]


def closings(a: Voyage, b: Voyage, radius: float, slack: float) -> Iterator[float]:
    """Each time that the gap falls to `radius`, from having been more than `radius + slack`."""
    outer = (radius + slack) ** 2
    (ax, ay), (bx, by) = a.points[0], b.points[0]
    start, x, y = 0.0, ax - bx, ay - by
    inside = x * x + y * y <= outer
    for end in sorted(a.times + b.times):
        if end == start:
            continue
        (ax, ay), (bx, by) = a.at(end), b.at(end)
        u, v = ax - bx, ay - by
        if not inside and (span := _within_circle(x, y, u - x, v - y, radius)):
            inside = True
            yield start + (end - start) * span[0]
        # On a straight leg the gap is widest at an end.
        inside = inside and u * u + v * v <= outer
        start, x, y = end, u, v


def closing_on_coast(voyage: Voyage, coast: Outline, radius: float, slack: float) -> float | None:
    """The first time that the distance to a coast falls to `radius`, from having been more than `radius + slack`."""
    spans = _near_coast(voyage, coast, radius)
    within = _first_leaves(spans, 0)
    starts = [start for start, _ in spans if start > within]
    if not starts:
        return None
    free = _first_leaves(_near_coast(voyage, coast, radius + slack), NOISE)
    return next((start for start in starts if start > free), None)


def _first_leaves(spans: Sequence[tuple[float, float]], noise: float) -> float:
    """When the unbroken run of spans from time 0 ends, or 0 if there is none."""
    time = 0.0
    for start, end in spans:
        if start > time + noise:
            break
        time = max(time, end)
    return time


def _near_coast(voyage: Voyage, coast: Outline, radius: float) -> list[tuple[float, float]]:
    """Spans of time in which she is within `radius` of a corner or a side, in order of their start."""
    spans, sides, reach = [], edges(coast), radius + NOISE
    for (start, end), (a, b) in zip(pairwise(voyage.times), pairwise(voyage.points), strict=True):
        west, south, east, north = box_of((a, b), reach)
        dx, dy = b[0] - a[0], b[1] - a[1]
        for (x, y), (u, v) in sides:
            if x < west > u or x > east < u or y < south > v or y > north < v:
                continue
            leg = a[0] - x, a[1] - y, dx, dy
            for span in (_within_circle(*leg, radius), _beside(*leg, u - x, v - y, radius)):
                if span:
                    spans.append((start + (end - start) * span[0], start + (end - start) * span[1]))
    return sorted(spans)


def _within_circle(x: float, y: float, dx: float, dy: float, radius: float) -> tuple[float, float] | None:
    """The shares of a run (dx, dy) from (x, y) between which it is within `radius` of the origin, or touches that."""
    squared = dx * dx + dy * dy
    if squared < NOISE * NOISE:
        return None
    nearest = -(x * dx + y * dy) / squared
    spare = radius * radius - (x + dx * nearest) ** 2 - (y + dy * nearest) ** 2
    if spare < -NOISE:
        return None
    half = sqrt(spare / squared) if spare > 0 else 0.0
    return _clipped(nearest - half, nearest + half)


def _beside(x: float, y: float, dx: float, dy: float, u: float, v: float, radius: float) -> tuple[float, float] | None:
    """The same, for the rectangle that reaches `radius` to either side of an edge from the origin to (u, v)."""
    length = sqrt(u * u + v * v)
    if not length:
        return None
    ux, uy = u / length, v / length
    first, last = -1.0, 2.0
    along = x * ux + y * uy, dx * ux + dy * uy, 0.0, length
    across = y * ux - x * uy, dy * ux - dx * uy, -radius, radius
    for place, rate, low, high in along, across:
        if abs(rate) > NOISE:
            enters, leaves = (low - place) / rate, (high - place) / rate
            if rate < 0:
                enters, leaves = leaves, enters
            first, last = enters if enters > first else first, leaves if leaves < last else last
            if first > last or first > 1 + NOISE or last < 0:
                return None
        elif not low - NOISE <= place <= high + NOISE:
            return None
    return _clipped(first, last)


def _clipped(first: float, last: float) -> tuple[float, float] | None:
    if first > 1 + NOISE or last < 0:
        return None
    return 1 if first > 1 else first if first > 0 else 0, 1 if last > 1 else last
