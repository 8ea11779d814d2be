"""A close-up as a picture, laid out for the width of a phone. Every ship is drawn exactly where she lies."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from math import ceil, floor

import numpy as np
import shapely
from msgspec.structs import replace

from campaign.core.chart import CloseUp, Land, Mark, Pin, Stroke, Vessel, Zone
from campaign.render.image_chart.close_up_key import key, zone_line
from campaign.render.image_chart.colours import ALARM, CANVAS, FLAME, INK, LAND, PAPER, SEPIA, SHALLOWS, tint
from campaign.render.image_chart.font import breadth, short
from campaign.render.image_chart.frame import Frame
from campaign.render.image_chart.free_space import Box, FreeSpace, about, bounds
from campaign.render.image_chart.labels import Labels, Text
from campaign.render.image_chart.marks import PINS, mark_shapes
from campaign.render.image_chart.paths import Path, box, circle, closed
from campaign.render.image_chart.picture import BaseLayer
from campaign.render.image_chart.shapes import Item, Shape, Stamp, Words
from campaign.render.image_chart.ships import Ships, to_scale
from campaign.render.image_chart.symbols import bastion, counter, flag, scaled
from campaign.render.legends import round_length
from campaign.render.palette import Livery, chart_liveries
from campaign.sea.coasts import Shapes, as_array
from campaign.sea.plane import Point, between, distance

_WIDTH, _LEFT, _TOP, _SEA = 390, 26, 30, 358
_WATER, _ROCK = tint(SHALLOWS, 0.08, CANVAS), "#8a7a62"
_COUNTER = 17
# With more ships than this, each side's zones are drawn as one, and shots that missed are left out.
_ROOMY = 5
_MOST_NAMED = 14
# How far from a ship her name may go. A subject must be named, however thick the crowd.
_GAPS = (4, 12, 22, 36)
_FAR_GAPS = (*_GAPS, 52, 72, 96, 124)


class Window(Frame, frozen=True):
    """A frame whose south-west corner is at `corner` of the chart."""

    corner: Point

    def at(self, point: Point) -> Point:
        return self.along([point])[0]

    def along(self, points: Iterable[Point]) -> Path:
        """A place that is far off the picture is brought near, so that no line is endless."""
        scale, far = self.scale, 20.0 * self.width
        left, bottom = self.left - self.corner[0] * scale, self.bottom + self.corner[1] * scale
        places = [(left + x * scale, bottom - y * scale) for x, y in points]
        if all(-far < x < far and -far < y < far for x, y in places):
            return tuple(places)
        return tuple((min(far, max(-far, x)), min(far, max(-far, y))) for x, y in places)


def close_up_picture(close_up: CloseUp) -> BaseLayer:
    chart, side = close_up.chart, close_up.side
    frame = Window((side, side), _SEA / side, _WIDTH, _LEFT, _TOP, close_up.corner)
    livery = chart_liveries(chart.nations, chart.colours_of)
    if crowded := len(chart.vessels) > _ROOMY:
        chart = replace(chart, marks=[mark for mark in chart.marks if mark.kind != "miss"])
        close_up = replace(close_up, chart=chart)
    labels = Labels(FreeSpace(frame), FreeSpace(frame), 1)
    lines, figures = _grid(frame)
    washes, edges = _zones(close_up, frame, livery, crowded)
    ground: list[Item] = [Shape(box(frame.left, frame.top, frame.right, frame.bottom), _WATER), *washes, *lines, *edges]
    for land in chart.lands:
        ground += _land(land, frame, livery)
    ground += _marks(chart.marks, frame, livery)
    _keep_off_courses(chart.marks, frame, labels.busy)
    figures += _flags(chart.lands, frame, livery, labels.room)
    ships = _ships(close_up, frame, livery, labels.room)
    pins = [mark for mark in chart.marks if isinstance(mark, Pin) and _inside(frame, frame.at(mark.at))]
    figures += [*(Stamp(PINS[pin.kind][0], frame.at(pin.at)) for pin in pins if pin.kind != "note"), *ships.figures]
    ground += [*_off_the_chart(chart.size, frame), *ships.ground, *_name_ships(close_up, ships, livery, labels)]
    _name_the_rest([land for land in chart.lands if land.kind == "island" or not crowded], pins, frame, labels)

    signs, height = key(close_up, frame, livery)
    ground += [*_border(frame, height), *(each for each in signs if isinstance(each, Shape))]
    figures += [*labels.written, _title(close_up), *(each for each in signs if not isinstance(each, Shape))]
    flags = [*(ship.nation for ship in chart.vessels), *(land.owner for land in chart.lands if land.owner)]
    inks = [livery[nation].ink for nation in dict.fromkeys(flags)][:20]
    return BaseLayer((_WIDTH, height), [ground], [figures], [INK, SEPIA, ALARM, CANVAS, FLAME, *inks])


def _title(close_up: CloseUp) -> Words:
    text = short(close_up.title, 60)
    return Words(text, (_WIDTH / 2, 15), min(18, int(18 * _SEA / max(breadth(text, "bold", 18), 1))), "bold")


def _grid(frame: Window) -> tuple[list[Item], list[Item]]:
    """Lines at round coordinates, and their figures."""
    step, colour = round_length(40 / frame.scale), tint(SEPIA, 0.25, _WATER)
    xs, ys = (
        [each * step for each in range(ceil(start / step), floor((start + frame.size[0]) / step) + 1)]
        for start in frame.corner
    )
    across, up = [frame.at((x, frame.corner[1]))[0] for x in xs], [frame.at((frame.corner[0], y))[1] for y in ys]
    lines: list[Item] = [Shape(((x, frame.top), (x, frame.bottom)), None, colour, 0.5) for x in across]
    lines += [Shape(((frame.left, y), (frame.right, y)), None, colour, 0.5) for y in up]
    places = [*((min(x, _WIDTH - 12), frame.bottom + 10) for x in across), *((frame.left / 2, y) for y in up)]
    return lines, [Words(f"{value:g}", at, 13, "bold", SEPIA) for value, at in zip([*xs, *ys], places, strict=True)]


def _zones(
    close_up: CloseUp, frame: Window, livery: Mapping[str, Livery], crowded: bool
) -> tuple[list[Item], list[Item]]:
    """A wash under the guns of other nations, and the edge of every zone."""
    groups: dict[tuple[str, str, str], list[Zone]] = {}
    arcs = any(ship.hull for ship in close_up.chart.vessels)
    for zone in _that_matter(close_up) if arcs and crowded else close_up.zones:
        own = zone.nation == close_up.chart.viewer
        ink = livery[zone.nation].ink if zone.nation and (own or arcs or not crowded) else SEPIA
        apart = not crowded or (zone.of in close_up.subjects and len(close_up.subjects) <= 2)
        groups.setdefault((zone.kind, ink, zone.of if apart else ""), []).append(zone)
    washes: list[Item] = []
    edges: list[Item] = []
    # Danger is painted last, so that her own guns never hide it.
    for (kind, ink, _), zones in sorted(groups.items(), key=lambda each: each[1][0].nation != close_up.chart.viewer):
        outlines = [frame.along(zone.outline) for zone in zones]
        if kind == "guns":
            wash = tint(ink, 0.17 if arcs else 0.07 if zones[0].nation == close_up.chart.viewer else 0.14, _WATER)
            washes += [Shape(outline, wash) for outline in outlines]
        lines = [] if arcs and kind == "guns" else list(map(closed, outlines)) if arcs else _merged(outlines)
        edges += [zone_line(kind, line, ink) for line in lines]
    return washes, edges


def _that_matter(close_up: CloseUp) -> list[Zone]:
    """Arcs of fire are long and many. Of others' ships, only those that cross a subject's way are drawn.

    Their sailing is drawn for those ships, and for the nearest few.
    """
    ways = [zone.outline for zone in close_up.zones if zone.kind == "sail" and zone.of in close_up.subjects]
    ways += [ship.hull for ship in close_up.chart.vessels if ship.hull and ship.name in close_up.subjects]
    crossing = set(
        shapely.STRtree(_polygons(ways)).query(_polygons([z.outline for z in close_up.zones]), "intersects")[0]
    )
    dangerous = {close_up.zones[index].of for index in crossing}
    dangerous |= {ship.name for ship in _by_importance(close_up)[: len(close_up.subjects) + _ROOMY]}
    return [
        zone
        for index, zone in enumerate(close_up.zones)
        if zone.of in close_up.subjects or (zone.of in dangerous if zone.kind == "sail" else index in crossing)
    ]


def _merged(outlines: Sequence[Path]) -> list[Path]:
    if len(outlines) == 1:
        return [closed(outlines[0])]
    whole = shapely.union_all(shapely.make_valid(_polygons(outlines)))
    rings = shapely.get_rings(shapely.get_parts(whole))
    return [tuple((x, y) for x, y in shapely.get_coordinates(ring).tolist()) for ring in rings]


def _polygons(outlines: Sequence[Sequence[Point]]) -> Shapes:
    corners = as_array(chain.from_iterable(outlines))
    indices = np.repeat(np.arange(len(outlines)), [len(outline) for outline in outlines])
    return np.asarray(shapely.polygons(shapely.linearrings(corners, indices=indices)))


def _land(land: Land, frame: Window, livery: Mapping[str, Livery]) -> list[Shape]:
    coast = frame.along(land.outline)
    if land.kind == "reef":
        return [Shape(coast, tint(SHALLOWS, 0.5), INK, 1, (1.5, 2.5))]
    colour = _ROCK if land.kind == "rock" else tint(livery[land.owner].ink, 0.16, LAND) if land.owner else LAND
    return [Shape(coast, colour, INK, 1.2)]


def _marks(marks: Sequence[Mark], frame: Window, livery: Mapping[str, Livery]) -> Iterator[Shape]:
    ends: list[Shape] = []
    for mark in marks:
        if isinstance(mark, Stroke) and mark.kind == "option":
            ink, course = livery[mark.nation or ""].ink, frame.along(mark.points)
            yield Shape(course, None, tint(ink, 0.45, _WATER), 0.6)
            ends += (Shape(circle(1.8, end), ink) for end in course[1:])
        else:
            yield from mark_shapes(mark, frame, livery, 0.7 if mark.kind in ("track", "hit", "miss", "cannon") else 1)
    yield from ends


def _keep_off_courses(marks: Sequence[Mark], frame: Window, busy: FreeSpace) -> None:
    courses = (mark for mark in marks if isinstance(mark, Stroke) and mark.kind in ("course", "hit"))
    for start, end in (leg for course in courses for leg in pairwise(frame.along(course.points))):
        for step in range(steps := int(distance(start, end) / 6) + 1):
            busy.take(about(between(start, end, step / steps), (2, 2)))


def _flags(lands: Sequence[Land], frame: Window, livery: Mapping[str, Livery], room: FreeSpace) -> list[Stamp]:
    stamps = []
    for land in lands:
        x, y = at = frame.at(land.centre)
        if (land.owner or land.fort is not None) and _inside(frame, at, 20):
            sign = (
                flag(livery[land.owner], land.home, land.cut_off, land.fort) if land.owner else bastion(land.fort or 0)
            )
            stamps.append(Stamp(scaled(sign, 0.85), at))
            room.take((x - 9, y - 23, x + 16, y + 9))
    return stamps


def _ships(close_up: CloseUp, frame: Window, livery: Mapping[str, Livery], room: FreeSpace) -> Ships:
    """`boxes` follows `_by_importance`."""
    drawn = Ships()
    for ship in _by_importance(close_up):
        at, colours = frame.at(ship.at), livery[ship.nation]
        if ship.hull:
            drawn.boxes.append(to_scale(ship, at, frame.along(ship.hull), colours, drawn, room))
        else:
            drawn.figures.insert(0, Stamp(scaled(counter(colours, ship.state), 1.25), at))
            drawn.boxes.append(about(at, (_COUNTER, _COUNTER)))
            room.take(drawn.boxes[-1])
    return drawn


def _by_importance(close_up: CloseUp) -> list[Vessel]:
    """Its subjects, and then the ships nearest to the first of them."""
    ships, subjects = close_up.chart.vessels, close_up.subjects
    middle = close_up.corner[0] + close_up.side / 2, close_up.corner[1] + close_up.side / 2
    first = next((ship.at for ship in ships if ship.name in subjects[:1]), middle)
    return sorted(ships, key=lambda ship: (ship.state == "sunk", ship.name not in subjects, distance(ship.at, first)))


def _name_ships(close_up: CloseUp, drawn: Ships, livery: Mapping[str, Livery], labels: Labels) -> list[Shape]:
    """Each name in her nation's colour. Returns the lines that lead from a name to her, where it might be mistaken."""
    leaders = []
    for ship, place in list(zip(_by_importance(close_up), drawn.boxes, strict=True))[:_MOST_NAMED]:
        ink = livery[ship.nation].ink
        state = {"sunk": " (sunk)", "remembered": " (last seen)"}.get(ship.state, "")
        masts = "" if ship.hull or state else f" ({ship.strength})"
        text = Text(f"{short(ship.name, 22)}{state}{masts}", 14, "bold", ink)
        if written := labels.label(text, place, _FAR_GAPS if ship.name in close_up.subjects else _GAPS):
            x, y = _middle(place)
            end = min(max(x, written[0]), written[2]), min(max(y, written[1]), written[3])
            leaders.append(Shape(((x, y), end), stroke=ink, width=0.9))
    return leaders


def _name_the_rest(lands: Sequence[Land], pins: Sequence[Pin], frame: Window, labels: Labels) -> None:
    for pin in [pin for pin in pins if pin.text][:_MOST_NAMED]:
        colour = ALARM if pin.kind in ("aground", "danger") else INK
        labels.label(Text(short(pin.text, 22), 14, "italic", colour), about(frame.at(pin.at), (4, 4)), (4, 10))
    for land in sorted(lands, key=lambda land: land.kind != "island"):
        left, top, right, bottom = bounds(frame.along(land.outline))
        shown = max(left, frame.left), max(top, frame.top), min(right, frame.right), min(bottom, frame.bottom)
        if land.kind == "island":
            name = Text(short(land.name, 22).upper(), 13, "bold", INK)
            labels.label(name, about(_middle(shown), (2, 2)), (0, 12, 24, 40))
        else:
            labels.label(Text(short(land.name, 22), 13, "italic", SEPIA), shown)


def _off_the_chart(size: Point, frame: Window) -> list[Shape]:
    (left, bottom), (right, top), far = frame.at((0, 0)), frame.at(size), 2 * _WIDTH
    beyond = (-far, -far, left, far), (right, -far, far, far), (-far, -far, far, top), (-far, bottom, far, far)
    return [Shape(box(*each), tint(SEPIA, 0.6)) for each in beyond if each[0] < each[2] and each[1] < each[3]]


def _border(frame: Window, height: int) -> list[Shape]:
    """It covers whatever was drawn past the sea's edge."""
    left, top, right, bottom = frame.left, frame.top, frame.right, frame.bottom
    margins = (0, 0, _WIDTH, top), (0, bottom, _WIDTH, height), (0, 0, left, height), (right, 0, _WIDTH, height)
    return [*(Shape(box(*each), PAPER) for each in margins), Shape(closed(box(left, top, right, bottom)), stroke=INK)]


def _inside(frame: Window, at: Point, margin: float = 0) -> bool:
    return frame.left + margin <= at[0] <= frame.right - margin and frame.top + margin <= at[1] <= frame.bottom - margin


def _middle(place: Box) -> Point:
    return (place[0] + place[2]) / 2, (place[1] + place[3]) / 2
