"""The title above the sea, and below it the scale and a key to just those signs that the chart uses."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple

from campaign.core.chart import Chart, Pin
from campaign.render.image_chart.colours import INK, LAND, PAPER, SEPIA, tint
from campaign.render.image_chart.font import breadth, from_left, short
from campaign.render.image_chart.frame import MARGIN, Frame
from campaign.render.image_chart.hatching import hatch
from campaign.render.image_chart.marks import LINES, PINS, line_shapes
from campaign.render.image_chart.paths import box, path, placed, star
from campaign.render.image_chart.shapes import Item, Shape, Stamp, Symbol, Words
from campaign.render.image_chart.ships import hull_parts, under_sail
from campaign.render.image_chart.symbols import KEY, SHOAL, bastion, compass_rose, counter, flag, restorer, scaled, ship
from campaign.render.legends import STATES, round_length
from campaign.render.palette import Livery
from campaign.sea.plane import Point

SPECIMEN = Livery(SEPIA, SEPIA, "", "rising", "", "")
_BLOT = path(-13, 1, -9, -6, -2, -5, 4, -8, 12, -3, 13, 4, 5, 7, -3, 5, -9, 7)
_ROW, _SIGN, _SIZE = 36, 46, 17
_SCALE_WIDTH, _ROSE = 270, 58
_MOST_NATIONS = 60


def title(chart: Chart, frame: Frame) -> list[Words | Stamp]:
    middle, room = frame.width / 2, frame.width - 2 * MARGIN
    text = " ".join(short(chart.title, 60).upper())
    size = min(34, int(34 * room / max(breadth(text, "bold", 34), 1)))
    y = 53 if chart.subtitle else 62
    figures: list[Words | Stamp] = [Words(text, (middle, y), size, "bold")]
    if chart.subtitle:
        figures.append(Words(short(chart.subtitle, 100), (middle, 86), 19))
    out = breadth(text, "bold", size) / 2 + 90
    if out + 70 < room / 2:
        figures += [Stamp(_flourish(side), (middle + side * out, y)) for side in (-1, 1)]
    return figures


def _flourish(side: int) -> Symbol:
    rule = Shape(path(-50 * side, -1.4, 68 * side, 0, -50 * side, 1.4), SEPIA)
    return Symbol((rule, Shape(placed(star(4, 8, 2.6), (-60 * side, 0)), SEPIA)), 70)


class Legend(NamedTuple):
    """The `scale` and the nations' `swatches` go on the ground, and the rest on top. `height` is the picture's."""

    scale: list[Item]
    swatches: list[Item]
    nations: list[Item]
    signs: list[Item]
    height: int


def legend(chart: Chart, frame: Frame, livery: Mapping[str, Livery], with_rose: bool) -> Legend:
    top = frame.bottom + 58
    longest = max(chart.scale.values(), default=0) * frame.scale
    right = frame.width - MARGIN - max(_SCALE_WIDTH, min(round(longest) + 130, frame.width * 0.42))
    left = MARGIN + (2 * _ROSE + 24 if with_rose else 0)
    scale, scale_bottom = _scale(chart, frame, (right + 30, top))
    swatches, counters, figures, words = list[Item](), list[Item](), list[Item](), list[Item]()
    if with_rose:
        figures.append(Stamp(compass_rose(_ROSE), (MARGIN + _ROSE, top + _ROSE - 18)))

    nations = list(livery.items())[:_MOST_NATIONS]
    names = [short(nation, 24) for nation, _ in nations]
    places, y = _grid([breadth(name, "bold", _SIZE) for name in names], (left, right), top)
    for name, (_, colours), (x, row) in zip(names, nations, places, strict=True):
        swatches.append(Shape(box(x, row - 13, x + _SIGN - 6, row + 13), hatch(colours), colours.ink, 1.5))
        counters.append(Stamp(counter(colours, "sound"), (x + 10, row)))
        words.append(from_left(name, (x + _SIGN + 2, row), _SIZE, "bold"))

    signs = list(_signs(chart))
    places, y = _grid([breadth(text, "italic", _SIZE) for _, text in signs], (left, right), y)
    for (symbol, text), (x, row) in zip(signs, places, strict=True):
        figures += [Stamp(symbol, (x + _SIGN / 2 - 3, row)), from_left(text, (x + _SIGN + 2, row), _SIZE)]
    height = round(max(y, scale_bottom, top + 2 * _ROSE if with_rose else 0) + 14)
    return Legend(scale, swatches, [*counters, *words], figures, height)


def _grid(widths: list[float], span: Point, top: float) -> tuple[list[Point], float]:
    """Where each entry starts, and where the next row would."""
    across = max(int((span[1] - span[0]) / (_SIGN + max([110, *widths]) + 12)), 1)
    pitch = (span[1] - span[0]) // across
    places = [(span[0] + each % across * pitch, top + each // across * _ROW) for each in range(len(widths))]
    return places, top + ceil(len(widths) / across) * _ROW


def _signs(chart: Chart) -> Iterator[tuple[Symbol, str]]:
    lands = chart.lands
    if any(land.home for land in lands):
        yield _lowered(flag(SPECIMEN, True, False, None, 0.8)), "Home port"
    if any(land.owner and not land.home for land in lands):
        yield _lowered(flag(SPECIMEN, False, False, None, 0.8)), "Island held"
    if any(land.cut_off for land in lands):
        yield _lowered(flag(SPECIMEN, False, True, None, 0.8)), "Cut off"
    if any(land.key for land in lands):
        yield KEY, "Its loss cuts a chain"
    if any(land.restores for land in lands):
        yield restorer(SPECIMEN), "Would restore a chain"
    if any(land.fort is not None for land in lands):
        yield bastion(4), "Fort, cannons"
    if any(land.kind == "rock" for land in lands):
        yield Symbol((Shape(placed(_BLOT, scale=0.8), tint(SEPIA, 0.8), INK, 1.5),), 16), "Rock"
    if any(land.kind == "reef" for land in lands):
        yield Symbol((Shape(_BLOT, tint(LAND, 0.5), SEPIA, 1, (1.5, 2.5)), *SHOAL.parts), 16), "Reef"
    states = {vessel.state for vessel in chart.vessels}
    yield from ((_vessel(chart, state), text.capitalize()) for state, text in STATES.items() if state in states)
    kinds: set[str] = {mark.kind for mark in chart.marks}
    for kind, (_, _, text) in LINES.items():
        if text and kind in kinds:
            yield Symbol(tuple(line_shapes(kind, path(-19, 0, 14, 0), INK, 0.7 if kind == "hit" else 1)), 24), text
    pins = {mark.kind for mark in chart.marks if isinstance(mark, Pin)}
    yield from (sign for kind, sign in PINS.items() if kind in pins and sign[1])


def _vessel(chart: Chart, state: str) -> Symbol:
    strength = 0 if state in ("disabled", "sunk") else 2 if state == "damaged" else 3
    if any(vessel.hull for vessel in chart.vessels):
        return Symbol(tuple(hull_parts(SPECIMEN, state, strength, (7, 20), (0, 0), 90)), 22)
    return scaled(ship(SPECIMEN, state, strength), 0.85) if under_sail(chart.vessels) else counter(SPECIMEN, state)


def _lowered(symbol: Symbol) -> Symbol:
    """A flag's origin is at its foot, and a sign's is at its middle."""
    return Symbol(tuple(part.placed((-2, 6)) for part in symbol.parts if isinstance(part, Shape)), 24)


def _scale(chart: Chart, frame: Frame, corner: Point) -> tuple[list[Item], float]:
    """A graduated bar, and under it each length that the rules name."""
    (x, y), room = corner, frame.width - MARGIN - corner[0]
    step = round_length(room / 12 / frame.scale)
    count = int(room / (step * frame.scale))
    count -= count % 2
    pitch = step * frame.scale
    items: list[Item] = [from_left(f"Scale of {short(chart.unit, 20)}", (x, y - 4), _SIZE, "bold")]
    for each in range(count):
        bar = box(x + each * pitch, y + 12, x + (each + 1) * pitch, y + 18)
        items.append(Shape(bar, PAPER if each % 2 else SEPIA, INK))
    items += [Words(f"{each * step:g}", (x + each * pitch, y + 30), 14) for each in range(0, count + 1, 2)]
    y += 52
    for name, length in list(chart.scale.items())[:4]:
        text = f"{short(name, 12)} = {length:g}"
        end = x + length * frame.scale
        if x < end <= x + room - breadth(text, "bold", 15):
            items.append(Shape(path(x, y - 4, x, y + 4, x, y, end, y, end, y - 4, end, y + 4), stroke=INK, width=1.5))
            items.append(from_left(text, (end + 8, y), 15, "bold"))
        else:
            items.append(from_left(text, (x, y), 15, "bold"))
        y += 19
    return items, y + 8
