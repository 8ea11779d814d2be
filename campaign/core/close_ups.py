"""Which squares of the chart a nation needs to see closely, and what shows in each."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from math import dist
from typing import NamedTuple, TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from campaign.core.bearings import afloat, islands, nearest
from campaign.core.chart import Chart, CloseUp, Mark, Pin, Ring, Stroke
from campaign.core.plot import Plot
from campaign.sea.coasts import as_array
from campaign.sea.extent import Extent
from campaign.sea.plane import Point, distance
from grammar.names import Names
from grammar.refusal import listed

T = TypeVar("T")

# The water left round what a close-up is of, and the most that it shows past the chart's edge, as shares of its side.
_MARGIN, _PAST_THE_EDGE = 0.07, 0.03
# A close-up tries to take in so many of the enemies nearest to a ship.
_NEAREST = 6


class Place(NamedTuple):
    """Some water that is worth a close-up, for the sake of these ships."""

    extent: Extent
    subjects: tuple[str, ...]


def places_of_action(plot: Plot) -> list[Place]:
    """Where the viewer's ships have just fought, or could be under fire next turn. The closest fight is first."""
    own = [ship for ship in plot.chart.vessels if ship.nation == plot.chart.viewer]
    threats = list(_threats(plot)) if own else []
    xs, ys, their_sail, their_guns = np.fromiter(chain.from_iterable(threats), float).reshape(-1, 4).T.copy()
    found = []
    for ship in own:
        sail, guns = (0, 0) if ship.state == "sunk" else (plot.sail(ship.name), plot.range(ship.name))
        gaps = np.sqrt((xs - ship.at[0]) ** 2 + (ys - ship.at[1]) ** 2)
        (near,) = np.nonzero(gaps <= sail + their_sail + np.maximum(their_guns, guns))
        if len(near) or ship.state == "sunk":
            closest = [threats[index][:2] for index in near[np.argsort(gaps[near], kind="stable")[:_NEAREST]]]
            extent = _grown(Extent.of([ship.at], sail), closest, plot.sides[1])
            found.append((distance(ship.at, closest[0]) if closest else 0, Place(extent, (ship.name,))))
    return _gathered([place for _, place in sorted(found)], plot.sides[1])


def _threats(plot: Plot) -> Iterator[tuple[float, float, float, float]]:
    """Where an enemy lies, how far she sails and how far she fires. A coast is taken point by point."""
    chart = plot.chart
    for ship in afloat(chart):
        if ship.nation in plot.hostile:
            yield *ship.at, plot.sail(ship.name), plot.range(ship.name)
    for land in chart.lands:
        if land.owner in plot.hostile and (guns := plot.range(land.name)):
            yield from ((x, y, 0, guns) for x, y in land.outline)
    for mark in chart.marks:
        if isinstance(mark, Stroke) and mark.kind == "hit" and mark.nation == chart.viewer:
            yield *mark.points[-1], 0, 0


def _grown(extent: Extent, points: Sequence[Point], most: float) -> Extent:
    """It takes in the first point, however far, and then each of the rest that fits."""
    for index, point in enumerate(points):
        if extent.west <= point[0] <= extent.east and extent.south <= point[1] <= extent.north:
            continue
        wider = extent.joined(Extent(*point, *point))
        if index == 0 or wider.side <= max(most, extent.side):
            extent = wider
    return extent


def _gathered(places: Sequence[Place], most: float) -> list[Place]:
    """Each place joins the first before it with which it fits in one picture."""
    gathered: list[Place] = []
    for place in places:
        for index, other in enumerate(gathered):
            (west, south, _, _), (to_west, to_south, _, _) = other.extent, place.extent
            if abs(west - to_west) > 2 * most or abs(south - to_south) > 2 * most:
                continue
            if (both := other.extent.joined(place.extent)).side <= max(most, other.extent.side, place.extent.side):
                gathered[index] = Place(both, tuple(dict.fromkeys(other.subjects + place.subjects)))
                break
        else:
            gathered.append(place)
    return gathered


def close_up_of(plot: Plot, typed: str) -> CloseUp:
    """Of the ship, island or convoy that a player names. One that she cannot see is refused as unknown."""
    chart = plot.chart
    ships = {ship.name: ship for ship in reversed(chart.vessels)}
    coasts = {land.name: land.outline for land in sorted(chart.lands, key=lambda land: land.kind == "island")}
    convoys = {mark.name: mark.at for mark in chart.marks if isinstance(mark, Pin) and mark.name}
    name = Names({"SHIP": [*convoys, *ships], "ISLAND": coasts}).find(typed)
    if name in convoys:
        extent = Extent.of([convoys[name]], plot.sides[0] / 3)
    elif name not in ships:
        extent = Extent.of(coasts[name], plot.sides[0] / 3)
    elif ships[name] in afloat(chart):
        extent = Extent.of([ships[name].at], max(plot.sail(name), plot.range(name)))
    else:
        extent = Extent.of([ships[name].at])
    return close_ups(plot, [Place(extent, (name,))])[0]


def close_ups(plot: Plot, places: Sequence[Place]) -> list[CloseUp]:
    squares = [_square(plot, place.extent) for place in places]
    return [_close_up(plot, *each) for each in zip(places, squares, _parts(plot.chart, squares), strict=True)]


def _close_up(plot: Plot, place: Place, square: Extent, chart: Chart) -> CloseUp:
    ships = afloat(chart)
    own = [ship.name for ship in ships if ship.nation == chart.viewer]
    if len(place.subjects) == 1 and place.subjects[0] in own:
        chart = replace(chart, marks=[*chart.marks, *plot.courses(place.subjects[0])])
    armed = [land.name for land in chart.lands if land.owner and plot.range(land.name)]
    zones = [zone for name in (*(ship.name for ship in ships), *armed) for zone in plot.zones(name)]
    return CloseUp(_title(plot.chart, place), chart, square[:2], square.side, place.subjects, zones)


def pictures_of_orders(plot: Plot, marks: Sequence[Mark], most: int) -> tuple[list[CloseUp], int]:
    """Up to `most` close-ups of what a receipt draws, and how many more it would take to show it all."""
    chart = plot.chart
    own = {ship.name: ship.at for ship in afloat(chart) if ship.nation == chart.viewer}
    drawn = [mark.points for mark in marks if isinstance(mark, Stroke) and mark.kind != "route"]
    subjects: Sequence[tuple[str, ...]] = (
        [(fix.landmark,) for fix in nearest(own, [each[0] for each in drawn])] if own else [()] * len(drawn)
    )
    places = [Place(Extent.of(points), names) for points, names in zip(drawn, subjects, strict=True)]
    # With no course to draw, it shows where her ships will lie.
    places = _gathered(places or [Place(Extent.of([at]), (name,)) for name, at in own.items()], plot.sides[1])
    standing = [mark for mark in chart.marks if mark.kind not in ("track", "hit", "miss")]
    squares = [_square(plot, place.extent) for place in places[:most]]
    parts = _parts(replace(chart, marks=[*standing, *marks]), squares)
    pictures = []
    for place, square, shown in zip(places, squares, parts, strict=False):
        hostile = [ship.name for ship in afloat(shown) if ship.nation in plot.hostile]
        hostile += [land.name for land in shown.lands if land.owner in plot.hostile]
        zones = [zone for name in hostile for zone in plot.zones(name) if zone.kind == "guns"]
        title = ": ".join(filter(None, ["Your orders", _title(chart, place)]))
        pictures.append(CloseUp(title, shown, square[:2], square.side, place.subjects, zones))
    return pictures, max(len(places) - most, 0)


def _square(plot: Plot, extent: Extent) -> Extent:
    """Round the extent, and moved so as to waste little on what is off the chart."""
    side = max(min(extent.side, max(plot.chart.size)) * (1 + 2 * _MARGIN), plot.sides[0])
    spare = side * _PAST_THE_EDGE
    west, south = (
        min(max(middle - side / 2, -spare), length + spare - side) if side < length else (length - side) / 2
        for middle, length in zip(extent.middle, plot.chart.size, strict=True)
    )
    return Extent(west, south, west + side, south + side)


def _parts(chart: Chart, squares: Sequence[Extent]) -> Iterator[Chart]:
    """What shows in each square."""
    if not squares:
        return
    lands = _extents(tuple([tuple(land.outline or [land.centre]) for land in chart.lands]))
    ships = _extents(tuple([(ship.at,) for ship in chart.vessels]))
    marks = _extents(tuple([tuple(_points_of(mark)) for mark in chart.marks]))
    for square in squares:
        yield replace(
            chart,
            lands=_meeting(square, chart.lands, lands),
            vessels=_meeting(square, chart.vessels, ships),
            marks=_meeting(square, chart.marks, marks),
            territories=(),
        )


def _meeting(square: Extent, things: Sequence[T], extents: NDArray[np.float64]) -> list[T]:
    west, south, east, north = extents.T
    meets = (west <= square.east) & (south <= square.north) & (east >= square.west) & (north >= square.south)
    return [things[index] for index in np.flatnonzero(meets).tolist()]


# With no fog, every nation's chart has the same coasts, ships and tracks.
@lru_cache(3)
def _extents(things: tuple[tuple[Point, ...], ...]) -> NDArray[np.float64]:
    """West, south, east and north of each."""
    points = as_array(chain.from_iterable(things))
    starts = np.cumsum([0, *map(len, things)])[:-1]
    return np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])


def _points_of(mark: Mark) -> Sequence[Point]:
    if isinstance(mark, Ring):
        (x, y), radius = mark.centre, mark.radius
        return (x - radius, y - radius), (x + radius, y + radius)
    return [mark.at] if isinstance(mark, Pin) else mark.points


def _title(chart: Chart, place: Place) -> str:
    """`Swift and 2 more, off Tortuga`."""
    centres, names = islands(chart), place.subjects
    who = listed(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} more"
    if who in centres or not centres:
        # Empty water round an island that is `unseen` must not pass for safe.
        return next((f"{who} ({land.note})" for land in chart.lands if land.name == who and land.note), who)
    at = next((ship.at for ship in chart.vessels if ship.name in names[:1]), place.extent.middle)
    return ", ".join(filter(None, [who, f"off {min(centres, key=lambda name: dist(at, centres[name]))}"]))
