"""What stands under a close-up: a compass, the lengths that the rules name, and a key to its lines and nations."""

from collections.abc import Iterator, Mapping

from campaign.core.chart import CloseUp, Pin
from campaign.render.image_chart.colours import ALARM, CANVAS, INK, SEPIA, tint
from campaign.render.image_chart.font import breadth, from_left, short
from campaign.render.image_chart.frame import Frame
from campaign.render.image_chart.legend import SPECIMEN
from campaign.render.image_chart.marks import LINES, PINS, line_shapes
from campaign.render.image_chart.paths import Path, path, placed, star, toward
from campaign.render.image_chart.shapes import Item, Shape, Stamp, Symbol, Words
from campaign.render.image_chart.symbols import bastion, counter, scaled
from campaign.render.legends import STATES
from campaign.render.palette import Livery
from campaign.sea.plane import Point

_SIZE, _ROW, _SIGN = 14, 19, 27
_COMPASS, _LEFT = 47, 104
_ZONES = {"guns": "Cannon range", "sail": "A turn's sail"}
_MOST_NATIONS = 8


def zone_line(kind: str, edge: Path, ink: str) -> Shape:
    return Shape(edge, None, tint(ink, 0.6), 0.8) if kind == "guns" else Shape(edge, None, ink, 1.1, (6, 4))


def key(close_up: CloseUp, frame: Frame, livery: Mapping[str, Livery]) -> tuple[list[Item], int]:
    """Its items, and the height of the whole picture."""
    top = frame.bottom + 22
    items: list[Item] = [*_compass((_COMPASS + 3, top + _COMPASS - 4))]
    x, y = float(_LEFT), top + 8
    for name, length in list(close_up.chart.scale.items())[:2]:
        end = x + length * frame.scale
        items.append(Shape(path(x, y - 4, x, y + 4, x, y, end, y, end, y - 4, end, y + 4), stroke=INK, width=1.5))
        items.append(from_left(f"{short(name, 12)} = {length:g} {close_up.chart.unit}", (end + 7, y), _SIZE, "bold"))
        y += _ROW
    for sign, text in _signs(close_up, livery):
        width = _SIGN + breadth(text, "italic", _SIZE) + 10
        if x + width > frame.width + 6:
            x, y = _LEFT, y + _ROW
        items += [Stamp(sign, (x + _SIGN / 2 - 2, y)), from_left(text, (x + _SIGN, y), _SIZE)]
        x += width
    return items, round(max(y + 14, top + 2 * _COMPASS - 2))


def _compass(at: Point) -> Iterator[Item]:
    yield Shape(placed(star(4, 18, 5, 45), at), CANVAS, SEPIA, 0.8)
    yield Shape(placed(star(4, 26, 6), at), SEPIA)
    for point, name in enumerate(("N", "NE", "E", "SE", "S", "SW", "W", "NW")):
        yield Words(name, toward(45 * point, 35, at), 11 if point % 2 else 14, "bold", INK if point else ALARM)


def _signs(close_up: CloseUp, livery: Mapping[str, Livery]) -> Iterator[tuple[Symbol, str]]:
    chart, line = close_up.chart, path(-11, 0, 11, 0)
    zones: set[str] = {zone.kind for zone in close_up.zones}
    if "guns" in zones:
        yield Symbol((Shape(star(12, 7, 7), tint(SEPIA, 0.2), SEPIA, 0.8),), 9), _ZONES["guns"]
    if "sail" in zones:
        yield Symbol((zone_line("sail", line, INK),), 13), _ZONES["sail"]
    kinds: set[str] = {mark.kind for mark in chart.marks}
    for kind, (_, _, text) in LINES.items():
        if text and kind in kinds:
            yield Symbol(tuple(line_shapes(kind, path(-11, 0, 6, 0), INK, 0.6)), 16), text
    pins = {mark.kind for mark in chart.marks if isinstance(mark, Pin)}
    yield from (sign for kind, sign in PINS.items() if kind in pins and sign[1])
    if any(land.fort is not None for land in chart.lands):
        yield scaled(bastion(4), 0.85), "Fort, cannons"
    for nation in list(dict.fromkeys(ship.nation for ship in chart.vessels))[:_MOST_NATIONS]:
        yield counter(livery[nation], "sound"), short(nation, 20)
    states = {ship.state for ship in chart.vessels if not ship.hull}
    for state, text in STATES.items():
        if state in states and state != "sound":
            yield counter(SPECIMEN, state), text.capitalize()
    if states:
        yield Symbol((Words("(3)", (0, 0), _SIZE, "bold"),), 12), "Masts"
