"""The signs that stand on land and sea: ships, flags, forts, hills and the compass rose."""

from functools import cache, lru_cache

from msgspec.structs import replace

from campaign.render.image_chart.colours import ALARM, CANVAS, GOLD, INK, LAND, PAPER, SEPIA, tint
from campaign.render.image_chart.paths import box, circle, closed, path, placed, star, toward
from campaign.render.image_chart.shapes import Shape, Symbol, Words
from campaign.render.palette import Livery

_TIMBER = "#4a3420"
_MOST_PIPS = 6

_HULL = path(-15, 4, -9, 4.5, -8.5, 7, 9, 7, 14, 5, 11, 11.5, 8, 13.5, -10, 13.5, -13, 11)
_MAINSAIL = path(-6.5, -10, 6.5, -10, 8, -5, 8.2, 0, 7, 5, 0, 4, -6.5, 5, -5.4, 0, -5.4, -5)
_TORN = path(-6.5, -10, 6.5, -10, 7.6, -6, 5, -4, 8.2, -2, 7, 5, 4, 2.5, 2, 5, -1, 3, -4, 5.5, -5.4, 0, -5.4, -5)
_TOPSAIL = path(-4, -15, 4.4, -15, 5.8, -11.3, -5, -11.3)
_JIB = path(7, -12, 17.5, 2.5, 10, 4)
_SPANKER = path(-8.5, -7, -14, -10, -16, 2, -8.5, 2.5)
_STUMPS = Shape(path(-8, 6, -8, -3, -12, 0), stroke=INK, width=1.4), Shape(path(8, 7, 8, 2), stroke=INK, width=1.4)


def ship(livery: Livery, state: str, strength: int, westward: bool = False) -> Symbol:
    """Her sail bears her nation's letter, and she has a port for each point of strength."""
    if state == "sunk":
        parts = [
            Shape(path(-9, 8, 7, -3, 12, -4, 10, 3, 6, 8), _TIMBER),
            Shape(path(1, 2, -6, -10), stroke=INK, width=1.3),
            Shape(path(-6, -10, -13, -6, -4, -6), livery.ink),
            Shape(path(-15, 9, -11, 7, -7, 9, -3, 7, 1, 9, 5, 7, 9, 9, 13, 7), stroke=INK, width=1.2),
        ]
        return Symbol((*parts, Words(livery.letter, (-12, 1), 10, "bold", livery.ink)), 20)
    faded = state == "remembered"
    line = tint(INK, 0.55) if faded else INK
    parts = [
        *(_STUMPS if state == "disabled" else _rigging(livery, state, line)),
        Shape(_HULL, PAPER if faded else _TIMBER, line, 0.8, (2, 1.5) if faded else None),
        *(Shape(box(x - 1, 9, x + 1, 11.2), line if faded else CANVAS) for x in pips(strength, 3.4)),
    ]
    side, heel = -1 if westward else 1, -12 if state in ("damaged", "disabled") else 0
    parts = [replace(part, points=tuple((x * side, y) for x, y in part.points)) for part in parts]
    parts = [part.placed(bearing=heel * side) for part in parts]
    (at,) = placed([(side * (1.5 if state == "disabled" else 1.2), -2.6)], bearing=heel * side)
    colour = livery.ink if faded or state == "disabled" else CANVAS
    return Symbol((*parts, Words(livery.letter, at, 12.5, "bold", colour)), 20, livery.ink)


def pips(count: int, pitch: float) -> list[float]:
    """Where to put one mark for each point of strength, about a middle."""
    count = min(count, _MOST_PIPS)
    return [(each - (count - 1) / 2) * pitch for each in range(count)]


def _rigging(livery: Livery, state: str, line: str) -> list[Shape]:
    mast = Shape(path(0, 7, 0, -18), stroke=line)
    if state == "remembered":
        return [mast, Shape(_MAINSAIL, PAPER, line, 0.8, (2, 1.5))]
    if state == "damaged":
        return [Shape(path(0, 7, 0, -14, 5, -12), stroke=line), Shape(_TORN, livery.ink, line, 0.7)]
    return [
        mast,
        Shape(path(12, 6, 18.5, 2.5), stroke=line),
        Shape(path(-8.5, 6, -8.5, -9), stroke=line),
        Shape(path(0, -18.5, 7, -17.3, 0, -16), livery.ink),
        *(Shape(sail, CANVAS, line, 0.7) for sail in (_JIB, _SPANKER, _TOPSAIL)),
        Shape(_MAINSAIL, livery.ink, line, 0.7),
    ]


@cache
def counter(livery: Livery, state: str) -> Symbol:
    """A ship on a chart too crowded for sails: solid while she can fight, and hollow when she cannot."""
    solid = state in ("sound", "damaged")
    outline = star(2, 8.5, 8.5) if state == "damaged" else box(-6, -6, 6, 6) if state == "sunk" else circle(6.5)
    dash = (2, 1.5) if state == "remembered" else None
    disc = Shape(outline, livery.ink, CANVAS, 0.8) if solid else Shape(outline, CANVAS, livery.ink, 1, dash)
    return Symbol((disc, Words(livery.letter, (0, 0), 10.5, "bold", CANVAS if solid else livery.ink)), 9)


@lru_cache(1024)
def flag(livery: Livery, home: bool, cut_off: bool, fort: int | None, scale: float = 1) -> Symbol:
    """An island's owner. A home port flies a long ensign over an anchor, and a fort shows its cannons."""
    cloth = path(0, -27, 24, -27, 19, -20, 24, -13, 0, -13) if home else box(0, -26, 16, -13)
    foot: list[Shape | Words] = [Shape(circle(3.4), CANVAS, INK, 1.2)]
    if fort is not None:
        foot = list(bastion(fort).parts)
    elif home:
        foot = [Shape(circle(9), CANVAS, INK, 1.2), *_ANCHOR]
    parts = [
        Shape(path(0, 0, 0, -28), stroke=INK, width=1.3),
        Shape(cloth, CANVAS if cut_off else livery.ink, livery.ink if cut_off else INK, 0.9),
        Words(livery.letter, (8.5, -19.7), 12.5, "bold", livery.ink if cut_off else CANVAS),
        *foot,
        *([Shape(closed(circle(14)), None, ALARM, 2.2, (5, 3.8))] if cut_off else []),
    ]
    return scaled(Symbol(tuple(parts), 29, livery.ink), scale)


_ANCHOR = tuple(
    Shape(line, stroke=INK, width=1.3)
    for line in (path(0, -6, 0, 6), path(-3, -3, 3, -3), path(-5.5, 1, -4, 4, 0, 6, 4, 4, 5.5, 1))
)


# On an island whose loss would cut a chain.
KEY = Symbol((Shape(star(2, 10, 10), GOLD, INK, 1.3), Shape(star(2, 3.5, 3.5), INK)), 12)


def restorer(livery: Livery) -> Symbol:
    """On an island that would restore a chain of that nation's."""
    arms = (Shape(arm, stroke=livery.ink, width=2.6) for arm in (path(-5.5, 0, 5.5, 0), path(0, -5.5, 0, 5.5)))
    return Symbol((Shape(circle(9), CANVAS, livery.ink, 2), *arms), 12)


def bastion(cannons: int) -> Symbol:
    corner = path(-2.6, -7.5, -3.6, -10, -11, -11, -10, -3.6, -7.5, -2.6)
    walls = tuple(point for turn in range(4) for point in placed(corner, bearing=-90 * turn))
    ground, figure = (INK, CANVAS) if cannons else (CANVAS, INK)
    return Symbol((Shape(walls, ground, INK), Words(str(cannons)[:3], (0, 0), 13, "bold", figure)), 13)


# A close-up scales the same few counters for every ship.
@lru_cache(1024)
def scaled(symbol: Symbol, scale: float) -> Symbol:
    if scale == 1:
        return symbol
    parts = [
        part.placed(scale=scale)
        if isinstance(part, Shape)
        else replace(part, at=placed([part.at], scale=scale)[0], size=part.size * scale)
        for part in symbol.parts
    ]
    return Symbol(tuple(parts), int(symbol.reach * scale) + 1, symbol.ink)


_HILL = path(-9, 4, -5, -0.5, -1.5, -5.5, 0.5, -6, 4, -1, 9, 4)
HILL = Symbol(
    (
        Shape(_HILL, LAND),
        Shape(path(0, -6, 4, -1, 9, 4, 2.5, 4, 1.5, 0), tint(SEPIA, 0.42, LAND)),
        Shape(_HILL, stroke=tint(SEPIA, 0.9, LAND), width=0.9),
    ),
    10,
)
SHOAL = Symbol(tuple(Shape(line, stroke=SEPIA, width=0.9) for line in (path(-2, 0, 2, 0), path(0, -2, 0, 2))), 3)
SPOT = Symbol((Shape(circle(2.2), INK, CANVAS, 0.6),), 4)


def compass_rose(radius: int) -> Symbol:
    """Its eight long points are the eight that a course can take."""
    ring = radius * 0.66
    parts: list[Shape | Words] = [
        Shape(circle(ring), tint(GOLD, 0.22), SEPIA, 1.2),
        *(Shape((toward(a * 5.625, ring), toward(a * 5.625, ring * 0.93)), None, SEPIA, 0.7) for a in range(64)),
        Shape(circle(ring * 0.87), PAPER, SEPIA, 0.7),
    ]
    for first, step, length, dark in (22.5, 45, 0.5, GOLD), (45, 90, 0.66, ALARM), (0, 90, 0.8, INK):
        for bearing in (first + step * each for each in range(360 // step)):
            tip, width = toward(bearing, radius * length), radius * length * 0.2
            parts.append(Shape(((0, 0), toward(bearing - 45, width), tip), CANVAS, SEPIA, 0.6))
            parts.append(Shape(((0, 0), toward(bearing + 45, width), tip), tint(dark, 0.85), SEPIA, 0.6))
    parts.append(Shape(circle(radius * 0.05), GOLD, INK, 0.7))
    for quarter, letter in enumerate("NESW"):
        size, colour = (radius * 0.2, ALARM) if letter == "N" else (radius * 0.15, SEPIA)
        parts.append(Words(letter, toward(90 * quarter, radius * 0.91), round(max(size, 10)), "bold", colour))
    return Symbol(tuple(parts), radius + 4)
