"""Where things lie from a nation's own ships and islands, in words: `4 leagues north-east of Dover`."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from campaign.core.chart import Chart, Vessel
from campaign.core.plot import Plot
from campaign.sea.coasts import as_array
from campaign.sea.plane import Point, bearing, distance

_POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
# So many places are measured at a time, to keep the table of distances small.
_BATCH = 200


class Fix(NamedTuple):
    """A place lies `gap` from the `landmark`, which is `at` a point."""

    gap: float
    landmark: str
    at: Point


def nearest(landmarks: Mapping[str, Point], places: Sequence[Point]) -> list[Fix]:
    """The landmark nearest to each place. There must be one, if there is any place."""
    marks, (gaps, indices) = list(landmarks.items()), _measured(landmarks, places)
    return [Fix(gap, *marks[index]) for gap, index in zip(gaps.tolist(), indices.tolist(), strict=True)]


def closest_ships(
    landmarks: Mapping[str, Point], ships: Sequence[Vessel], most: int | None = None, within: float = inf
) -> list[tuple[Fix, Vessel]]:
    """Those that are closest to any landmark, the closest first."""
    marks, (gaps, indices) = list(landmarks.items()), _measured(landmarks, [ship.at for ship in ships])
    ranked = np.argsort(gaps, kind="stable")[:most]
    return [(Fix(float(gaps[at]), *marks[indices[at]]), ships[at]) for at in ranked[gaps[ranked] <= within].tolist()]


def _measured(landmarks: Mapping[str, Point], places: Sequence[Point]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """For each place, how far the nearest landmark is, and its index. Of two as near, the first counts."""
    marks, spots = as_array(landmarks.values()), as_array(places)
    indices = np.zeros(len(spots), np.intp)
    for start in range(0, len(spots), _BATCH):
        batch = spots[start : start + _BATCH]
        squares = (batch[:, :1] - marks[:, 0]) ** 2 + (batch[:, 1:] - marks[:, 1]) ** 2
        indices[start : start + _BATCH] = squares.argmin(axis=1)
    return np.hypot(*(spots - marks[indices]).T), indices


def afloat(chart: Chart) -> list[Vessel]:
    return [vessel for vessel in chart.vessels if vessel.state not in ("sunk", "remembered")]


def islands(chart: Chart) -> dict[str, Point]:
    return {land.name: land.centre for land in chart.lands if land.kind == "island"}


def own_landmarks(chart: Chart) -> dict[str, Point]:
    """The viewer's ships, and the centres of her islands."""
    held = {land.name: land.centre for land in chart.lands if land.owner and land.owner == chart.viewer}
    return held | {vessel.name: vessel.at for vessel in afloat(chart) if vessel.nation == chart.viewer}


def course_to(plot: Plot, start: Point, place: Point) -> str:
    """`4.2 leagues north-east`, and the degrees too in a game that is steered by them."""
    gap, degrees = distance(start, place), bearing(start, place)
    length = round(gap, 1 if gap < 20 else None)
    if not length:
        return "in the same place"
    unit = plot.chart.unit
    if length == 1:
        unit = unit.removesuffix("es" if unit.endswith("ches") else "s")
    exact = f" ({round(degrees) % 360:03})" if plot.in_degrees else ""
    return f"{length:g} {unit} {_POINTS[round(degrees / 45) % 8]}{exact}"


def lies(plot: Plot, place: Point, fix: Fix) -> str:
    """`4.2 leagues north-east of Dover`."""
    return f"{course_to(plot, fix.at, place)} {'of' if round(fix.gap, 1) else 'as'} {fix.landmark}"
