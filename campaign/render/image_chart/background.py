"""What lies under the ships: territory, the rose with its rhumb lines, and the coasts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from math import dist
from random import Random

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from campaign.core.chart import Chart, Pin, Territory
from campaign.render.image_chart.colours import INK, LAND, SEPIA, SHALLOWS, tint
from campaign.render.image_chart.frame import Frame, graticule, quartered
from campaign.render.image_chart.free_space import Box, bounds
from campaign.render.image_chart.hatching import hatch
from campaign.render.image_chart.paths import Path, closed, toward
from campaign.render.image_chart.shapes import Item, Shape, Stamp
from campaign.render.image_chart.symbols import HILL, SHOAL, compass_rose
from campaign.render.palette import Livery
from campaign.sea.plane import Point

_WATER_LINE, _ROCK = "#3f7078", "#8a7a62"
# How far each water line lies off a coast, as a share of the farthest, and how strong its wash is.
_WATER_LINES = ((1, 0.16), (0.56, 0.3), (0.24, 0.48))
_SMALLEST_ROSE, _LARGEST_ROSE = 48, 104


class Shore(Struct):
    """A land in the picture: its coast, what lies inside the coloured edge, its hills or shoals, and its bounds."""

    coast: Path
    inland: list[Path]
    features: list[Stamp]
    bounds: Box


class Background(Struct):
    """All that never changes in a game. `rose` is None where no water is open enough for one.

    The rhumb lines spread from `hub`, which is where the rose lies when it is there.
    """

    shores: list[Shore]
    shallows: list[Shape]
    rose: Stamp | None
    hub: Point | None


def survey(chart: Chart, frame: Frame) -> Background:
    background = _survey(frame, tuple((land.kind, frame.along(land.outline) or ((0, 0),)) for land in chart.lands))
    if rose := background.rose:
        # A battle or a convoy cannot be read on top of it, so it goes beside the legend.
        covering = sum(dist(frame.at(vessel.at), rose.at) < rose.symbol.reach * 0.7 for vessel in chart.vessels)
        convoys = (mark.at for mark in chart.marks if isinstance(mark, Pin) and mark.kind == "convoy")
        hidden = any(dist(frame.at(at), rose.at) < rose.symbol.reach for at in convoys)
        return replace(background, rose=None) if covering > 1 or hidden else background
    return background


def sea_layers(
    chart: Chart, frame: Frame, livery: Mapping[str, Livery], background: Background
) -> list[Sequence[Item]]:
    """The washes and the islands' edges depend on who holds what, and the rose on where the ships lie."""
    outlines = [frame.along(area.outline) for area in chart.territories]
    lands = list(zip(chart.lands, background.shores, strict=True))
    islands = [(land.owner, shore.coast) for land, shore in lands if land.kind == "island"]
    return [
        list(_territory(chart.territories, outlines, livery)),
        [*_borders(outlines), *graticule(frame)],
        list(_rhumbs(frame, background)),
        [*background.shallows, *(Shape(coast, tint(SEPIA, 0.3, LAND)) for _, coast in islands)],
        *quartered((Shape(coast, tint(livery[owner].ink, 0.55, LAND)) for owner, coast in islands if owner), frame),
        [item for land, shore in lands for item in _land(land.kind, shore)],
    ]


def _territory(waters: Sequence[Territory], outlines: Sequence[Path], livery: Mapping[str, Livery]) -> Iterator[Item]:
    """A wash for each owner, with a stronger band inside the edge of all that it holds in supply."""
    realms: dict[Livery, list[BaseGeometry]] = {}
    for area, outline in zip(waters, outlines, strict=True):
        if colours := livery.get(area.owner or ""):
            yield Shape(outline, hatch(colours, area.cut_off))
            if not area.cut_off:
                realms.setdefault(colours, []).append(_polygon(outline))
    for colours, cells in realms.items():
        whole = shapely.union_all(shapely.buffer(cells, 0.5, join_style="mitre")).buffer(-3.5, join_style="mitre")
        for ring in shapely.get_rings(shapely.get_parts(whole)):
            yield Shape(_path(ring), stroke=tint(colours.ink, 0.4), width=5)


def _borders(outlines: Sequence[Path]) -> Iterator[Item]:
    edges = {
        tuple(sorted([(round(a[0]), round(a[1])), (round(b[0]), round(b[1]))])): None
        for outline in outlines
        for a, b in zip(outline, closed(outline)[1:], strict=True)
    }
    yield from (Shape(edge, None, tint(SEPIA, 0.85), 1, (5, 4)) for edge in edges)


def _rhumbs(frame: Frame, background: Background) -> Iterator[Item]:
    if background.hub is None:
        return
    clear = background.rose.symbol.reach if background.rose else 0
    for point in range(32):
        colour = SEPIA if point % 4 == 0 else tint("#2f6b4f" if point % 2 == 0 else "#a53a28", 0.6)
        ends = toward(point * 11.25, clear, background.hub), toward(point * 11.25, 2 * frame.width, background.hub)
        yield Shape(ends, stroke=colour, width=0.5)
    if background.rose:
        yield background.rose


def _land(kind: str, shore: Shore) -> list[Item]:
    if kind == "reef":
        return [Shape(shore.coast, tint(LAND, 0.5, tint(SHALLOWS, 0.45)), INK, 1, (1.5, 2.5)), *shore.features]
    if kind == "rock":
        return [Shape(shore.coast, _ROCK, INK, 1.5)]
    coast = Shape(closed(shore.coast), stroke=INK, width=1.5)
    return [*(Shape(each, LAND) for each in shore.inland), coast, *shore.features]


# The coasts are the same on every chart of a game, even in fog.
@lru_cache(1)
def _survey(frame: Frame, lands: tuple[tuple[str, Path], ...]) -> Background:
    polygons = np.array([_polygon(coast) for _, coast in lands], dtype=object)
    farthest = min(max(float(np.sqrt(shapely.area(polygons).max(initial=0))) / 6, 4), 17)
    reach = np.array([farthest if kind == "island" else farthest * 0.6 for kind, _ in lands])
    rough = shapely.simplify(polygons, 1)
    shallows = [
        Shape(outline, tint(SHALLOWS, strength), tint(_WATER_LINE, strength + 0.3), 0.5)
        for share, strength in (_WATER_LINES if farthest > 8 else [(1, 0.4)])
        for outline in _outlines(shapely.buffer(rough, reach * share, quad_segs=3))
    ]
    insides = shapely.buffer(polygons, -min(farthest / 4, 3.5), quad_segs=1)
    shores = []
    for (kind, coast), polygon, inside in zip(lands, rough, insides, strict=True):
        shores.append(Shore(coast, _outlines(inside), _features(kind, polygon), bounds(coast)))
    rose = _rose(frame, rough)
    return Background(shores, shallows, rose, rose.at if rose else None)


def _features(kind: str, polygon: BaseGeometry) -> list[Stamp]:
    """Hills on an island, clear of the flag at its middle, and crosses on a reef."""
    symbol, inset, apart = (SHOAL, 2.5, 8) if kind == "reef" else (HILL, 11, 16)
    if kind == "rock" or polygon.area < 6 * inset**2 or (inside := polygon.buffer(-inset, quad_segs=2)).is_empty:
        return []
    left, top, right, bottom = inside.bounds
    chance = Random(round(left + top))
    tries = [(chance.uniform(left, right), chance.uniform(top, bottom)) for _ in range(min(int(inside.area / 25), 100))]
    x, y = polygon.centroid.coords[0]
    kept: list[Point] = [(x, y), (x + 8, y - 16), (x - 8, y), (x + 8, y)] if kind == "island" else []
    reserved = len(kept)
    for spot in compress(tries, shapely.contains_xy(inside, np.reshape(tries, (-1, 2)))):
        if all(dist(spot, other) > apart for other in kept):
            kept.append(spot)
    return [Stamp(symbol, spot) for spot in sorted(kept[reserved:], key=lambda spot: spot[1])]


def _rose(frame: Frame, polygons: np.ndarray) -> Stamp | None:
    """In open water, and as far from the middle as it can be with little loss of size."""
    spans = np.linspace(frame.left, frame.right, 29), np.linspace(frame.top, frame.bottom, 29)
    xs, ys = (each.ravel() for each in np.meshgrid(*spans))
    room = np.minimum.reduce([xs - frame.left, frame.right - xs, ys - frame.top, frame.bottom - ys])
    (spots, _), gaps = shapely.STRtree(polygons).query_nearest(
        shapely.points(xs, ys), return_distance=True, all_matches=False
    )
    room[spots] = np.minimum(room[spots], gaps)
    outward = np.hypot(xs - xs.mean(), ys - ys.mean())
    best = int(np.where(room >= min(room.max() * 0.86, _LARGEST_ROSE + 16), outward, -1).argmax())
    radius = int(min(room[best] - 6, _LARGEST_ROSE))
    return Stamp(compass_rose(radius), (round(xs[best]), round(ys[best]))) if radius >= _SMALLEST_ROSE else None


def _polygon(outline: Path) -> BaseGeometry:
    polygon = shapely.Polygon(outline if len(outline) > 2 else None)
    return polygon if polygon.is_valid else polygon.buffer(0)


def _outlines(areas: BaseGeometry | np.ndarray) -> list[Path]:
    rings = shapely.get_exterior_ring(shapely.get_parts(shapely.simplify(areas, 0.3, preserve_topology=False)))
    return [_path(ring) for ring in rings if not ring.is_empty]


def _path(ring: BaseGeometry) -> Path:
    return tuple((x, y) for x, y in shapely.get_coordinates(ring).tolist())
