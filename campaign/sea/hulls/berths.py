"""Room for a hull that must be put down by hand."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

import numpy as np
import shapely

from campaign.sea.hulls.hull import OVERLAP, Hull, compass, direction, overlap
from campaign.sea.hulls.shores import Shores, edges_of
from campaign.sea.plane import Point, between, distance, rounded


def nearest_berth(shores: Shores, others: Collection[Hull], hull: Hull) -> Hull | None:
    """The hull shifted the least that frees her, with nothing between there and here, or None if she is wedged."""
    for limit in (hull.length / 10, hull.length / 2, hull.length * 2):
        radius = hull.reach + limit
        ships = [other for other in others if distance(other.at, hull.at) <= radius + other.reach]
        for spot in _spots(shores, ships, hull, limit):
            berth, path = hull._replace(at=spot), shapely.linestrings([hull.at, spot])
            crosses = shores.under(path) or any(path.intersects(ship.shape()) for ship in ships)
            if not crosses and is_free(shores, ships, berth):
                return berth
    return None


def berth_beside(shores: Shores, others: Collection[Hull], land: str, length: float, width: float) -> Hull | None:
    """A hull lying broadside on against a coast, at the first bearing clockwise from north that has room."""
    centre, shape = shores.centres[land], shores.shapes[shores.index[land]]
    offing = shores.radii[land] + length
    for bearing in range(0, 360, 15):
        east, north = direction(bearing)
        at = rounded((centre[0] + east * offing, centre[1] + north * offing))
        hull = Hull(at, compass(bearing + 90), length, width)
        # Stepping in by the gap that is left can never overlap the coast.
        for _ in range(30):
            gap = round(shape.distance(hull.shape()), 3)
            if gap <= 0.1:
                if is_free(shores, others, hull):
                    return hull
                break
            hull = hull.shifted((-east, -north), gap - 0.05)
    return None


def fouled(shores: Shores, others: Mapping[str, Hull], hull: Hull, depth: float = OVERLAP) -> str | None:
    """The land that a hull overlaps, or else the first by name of the others that she does."""
    return shores.aground(hull, depth) or overlapped(others, hull, depth)


def overlapped(others: Mapping[str, Hull], hull: Hull, depth: float) -> str | None:
    return min((name for name, other in others.items() if overlap(hull, other, depth)), default=None)


def is_free(shores: Shores, others: Collection[Hull], hull: Hull) -> bool:
    return not shores.aground(hull) and not any(overlap(hull, other) for other in others)


def _spots(shores: Shores, ships: Collection[Hull], hull: Hull, limit: float) -> Iterator[Point]:
    """Where her centre could be with her side against something, within `limit`: the nearest, then the foremost."""
    centre = shapely.points(hull.at)
    radius = hull.reach + limit
    lands = [shores.edges[index] for index in shores.near(centre, radius)]
    sides = np.concatenate([*lands, *(edges_of(ship.corners()) for ship in ships)]).reshape(-1, 2, 2)
    sides = sides[shapely.dwithin(shapely.linestrings(sides), hull.shape(), limit)]
    corners = np.array(hull._replace(at=(0, 0)).corners())
    # Her centre cannot be where a side, swept by her outline, is.
    swept = shapely.convex_hull(shapely.linestrings((sides[:, :, None, :] + corners).reshape(-1, 8, 2)))
    east, north = direction(hull.heading)
    found = set()
    for ring in shapely.get_rings(shapely.get_parts(shapely.union_all(swept))):
        points = shapely.get_coordinates(ring).tolist()
        for spot in (_nearest_on(a, b, hull.at) for a, b in pairwise(points)):
            if (shift := round(distance(spot, hull.at), 4)) <= limit:
                found.add((shift, -round(spot[0] * east + spot[1] * north, 4), spot))
    return (spot for _, _, spot in sorted(found))


def _nearest_on(a: Point, b: Point, point: Point) -> Point:
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    return rounded(between(a, b, min(max(share, 0), 1)))
