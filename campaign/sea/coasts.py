"""Land as polygons: what is near a point, and where a line first enters it."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, compress, pairwise, product
from typing import Any

import numpy as np
import shapely

from campaign.sea.plane import COMPASS, GRID, Point, between, distance, rounded

Outline = Sequence[Point]
Segment = tuple[Point, Point]
# West, south, east and north.
Box = Sequence[float]
Shapes = np.ndarray[Any, Any]

# A line that goes no deeper than this runs along the coast or grazes it. It is well above the grid's rounding.
_GRAZE = 10 * GRID


def points(places: Sequence[Point]) -> Shapes:
    return np.asarray(shapely.points(as_array(places)))


def as_array(places: Iterable[Point]) -> Shapes:
    """Three times as quick as `np.array`, which must first find the shape."""
    return np.fromiter(chain.from_iterable(places), float).reshape(-1, 2)


def lines(paths: Sequence[Sequence[Point]]) -> Shapes:
    """A line for each path, or a point where the path is only one."""
    shapes = points([path[0] for path in paths])
    long = [at for at, path in enumerate(paths) if path.count(path[0]) < len(path)]
    if long:
        owners = np.array(long).repeat([len(paths[at]) for at in long])
        shapely.linestrings(as_array(point for at in long for point in paths[at]), indices=owners, out=shapes)
    return shapes


def strokes(paths: Sequence[Sequence[Point]]) -> Shapes:
    """As `lines`, and quicker, but each is padded with its last point. So they are only fit for measuring."""
    most = max(2, max(map(len, paths), default=0))
    padded = ([*path, *[path[-1]] * (most - len(path))] for path in paths)
    return np.asarray(shapely.linestrings(as_array(chain.from_iterable(padded)).reshape(-1, most, 2)))


def box_of(path: Sequence[Point], margin: float = 0) -> Box:
    across, up = zip(*path, strict=True)
    return min(across) - margin, min(up) - margin, max(across) + margin, max(up) + margin


def boxes_meet(boxes: Iterable[Box], box: Box) -> list[bool]:
    west, south, east, north = box
    return [left <= east and right >= west and low <= north and high >= south for left, low, right, high in boxes]


class Coasts:
    """Named polygons in an STRtree. No answer depends on the order in which the tree gives its results."""

    def __init__(self, outlines: Mapping[str, Outline]) -> None:
        self.outlines = dict(outlines)
        self.names = list(outlines)
        self.polygons: Shapes = np.empty(0, dtype=object)
        if outlines:
            owners = np.repeat(np.arange(len(outlines)), [len(outline) for outline in outlines.values()])
            corners = as_array(chain.from_iterable(outlines.values()))
            self.polygons = np.asarray(shapely.polygons(shapely.linearrings(corners, indices=owners)))
        self.tree = shapely.STRtree(self.polygons)
        self.bounds: list[list[float]] = shapely.bounds(self.polygons).tolist()
        self._from_west = sorted(self.bounds)
        self._wests = [box[0] for box in self._from_west]
        self._widest = max((east - west for west, _, east, _ in self.bounds), default=0) + GRID
        self.polygon: dict[str, shapely.Polygon] = dict(zip(self.names, self.polygons, strict=True))
        centres = shapely.get_coordinates(shapely.centroid(self.polygons)).tolist()
        self.centroids = {name: rounded(centre) for name, centre in zip(self.names, centres, strict=True)}

    def distance(self, name: str, point: Point) -> float:
        return float(shapely.distance(self.polygon[name], shapely.points(point)))

    def shore(self, name: str, point: Point) -> Point:
        """The point of that coast nearest to `point`."""
        line = shapely.shortest_line(self.polygon[name].exterior, shapely.points(point))
        return rounded(shapely.get_coordinates(line).tolist()[0])

    def near(self, shapes: Shapes, reach: float, among: Sequence[str] = ()) -> list[list[tuple[float, str]]]:
        """For each shape, (distance, name) of all the land within `reach`, or of that `among` some, nearest first."""
        found: list[list[tuple[float, str]]] = [[] for _ in range(len(shapes))]
        if not found:
            return found
        names = among or self.names
        tree = shapely.STRtree(np.fromiter(map(self.polygon.get, among), object)) if among else self.tree
        asked, lands = tree.query(shapes, "dwithin", reach)
        gaps = shapely.distance(shapes[asked], tree.geometries[lands])
        for at, land, gap in zip(asked.tolist(), lands.tolist(), gaps.tolist(), strict=True):
            insort(found[at], (gap, names[land]))
        return found

    def nearest(self, point: Point, margin: float = 0) -> list[tuple[float, str]]:
        """(distance, name) of the nearest land, and of any that is within `margin` of being as near."""
        _, gaps = self.tree.query_nearest(shapely.points(point), return_distance=True)
        return self.near(points([point]), float(gaps[0]) + margin + GRID)[0] if len(gaps) else []

    def under(self, places: Sequence[Point]) -> dict[int, str]:
        """The land that each place is on, by its index. A place on a coast is at sea."""
        asked, lands = self.tree.query(points(places), "within")
        return {at: self.names[land] for at, land in sorted(zip(asked.tolist(), lands.tolist(), strict=True))}

    def afloat(self, places: Sequence[Point]) -> list[Point]:
        """The places on the grid. One that rounding has put just ashore is pushed off again."""
        moored = [rounded(place) for place in places]
        ashore = list(self.under(moored))
        for step, (dx, dy) in product([GRID * 2**power for power in range(8)], COMPASS.values()) if ashore else ():
            tried = [rounded((moored[at][0] + dx * step, moored[at][1] + dy * step)) for at in ashore]
            still = self.under(tried)
            for index, at in enumerate(ashore):
                if index not in still:
                    moored[at] = tried[index]
            if not (ashore := [ashore[index] for index in still]):
                break
        return moored

    def entries(self, segments: Sequence[Segment]) -> dict[int, tuple[float, str]]:
        """For each segment that enters land, by its index: the share of its length before it does, and which land."""
        if not segments or not self.names:
            return {}
        found: dict[int, tuple[float, str]] = {}
        ends = as_array(chain.from_iterable(segments)).reshape(-1, 2, 2)
        asked, lands = self.tree.query(np.asarray(shapely.linestrings(ends)), "intersects")
        # The crossings are plain arithmetic, as constructed geometry differs between versions of GEOS.
        stretches = [
            (at, land, start, between(segments[at][0], segments[at][1], (start + end) / 2))
            for at, land in zip(asked.tolist(), lands.tolist(), strict=True)
            for start, end in pairwise(sorted({0.0, 1.0, *_crossings(self.outlines[self.names[land]], *segments[at])}))
        ]
        if not stretches:
            return found
        polygons, middles = self.polygons[[each[1] for each in stretches]], as_array(each[3] for each in stretches)
        deep = shapely.contains_xy(polygons, middles)
        deep[deep] = shapely.distance(shapely.get_exterior_ring(polygons[deep]), shapely.points(middles[deep])) > _GRAZE
        for at, land, share, _ in compress(stretches, deep.tolist()):
            found[at] = min(found.get(at, (2, "")), (share, self.names[land]))
        return found

    def blocks(self, a: Point, b: Point) -> bool:
        # Most shots pass far from land, which is quicker to see than to ask.
        west, east = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
        south, north = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
        abreast = self._from_west[bisect_left(self._wests, west - self._widest) : bisect_right(self._wests, east)]
        for _, low, right, high in abreast:
            if low <= north and high >= south and right >= west:
                return bool(self.entries([(a, b)]))
        return False


def edges(outline: Outline) -> list[Segment]:
    return list(pairwise([*outline, outline[0]]))


def _crossings(outline: Outline, a: Point, b: Point) -> list[float]:
    (ax, ay), dx, dy = a, b[0] - a[0], b[1] - a[1]
    length = distance(a, b)
    if not length:
        return []
    # How far each corner lies to the left of the line. Few need to be measured along it too.
    asides, along = [((y - ay) * dx - (x - ax) * dy) / length for x, y in outline], []

    def ahead(corner: int) -> float:
        return ((outline[corner][0] - ax) * dx + (outline[corner][1] - ay) * dy) / length

    last = asides[-1]
    for at, aside in enumerate(asides):
        if -_GRAZE <= aside <= _GRAZE:
            along.append(ahead(at))
        if last * aside < 0:
            along.append(ahead(at - 1) + (ahead(at) - ahead(at - 1)) * last / (last - aside))
        last = aside
    return [each / length for each in along if 0 < each < length]
