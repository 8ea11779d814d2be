"""Where the sea lies in the picture, and the graduated border round it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import sqrt

from msgspec import Struct

from campaign.core.chart import Chart
from campaign.render.image_chart.colours import INK, PAPER, SEPIA, tint
from campaign.render.image_chart.paths import Path, box, closed
from campaign.render.image_chart.shapes import Item, Shape, Words
from campaign.render.legends import round_length
from campaign.sea.plane import Point

MARGIN = 58
_TITLE = 128
_NARROWEST = 1000
_BAND = 6


class Frame(Struct, frozen=True):
    """The sea is `size` units, drawn `scale` pixels to each, with its north-west corner at `left`, `top`."""

    size: Point
    scale: float
    width: int
    left: float
    top: float

    @property
    def right(self) -> float:
        return self.left + self.size[0] * self.scale

    @property
    def bottom(self) -> float:
        return self.top + self.size[1] * self.scale

    def at(self, point: Point) -> Point:
        """A place in the picture. One that is far off it is brought near, so that no line is endless."""
        x, y = self.left + point[0] * self.scale, self.top + (self.size[1] - point[1]) * self.scale
        limit = 4 * self.width
        if -limit < x < limit and -limit < y < limit:
            return x, y
        return min(limit, max(-limit, x)), min(limit, max(-limit, y))

    def along(self, points: Iterable[Point]) -> Path:
        return tuple(map(self.at, points))


def frame_for(chart: Chart) -> Frame:
    """A chart with many islands gets a larger frame."""
    across, up = (min(max(side, 1e-3), 1e12) for side in chart.size)
    longest = min(max(200 * sqrt(len(chart.lands)), 1284), 1900)
    scale = longest / max(across, up * 1.15)
    width = round(max(across * scale + 2 * MARGIN, _NARROWEST))
    return Frame((across, up), scale, width, round((width - across * scale) / 2), _TITLE)


def quartered(items: Iterable[Item], frame: Frame) -> list[Sequence[Item]]:
    """A layer for each quarter of the sea, as a nation's chart seldom differs from an onlooker's in all four."""
    quarters: list[list[Item]] = [[], [], [], []]
    for item in items:
        x, y = item.points[0] if isinstance(item, Shape) else item.at
        quarters[(2 * x > frame.left + frame.right) + 2 * (2 * y > frame.top + frame.bottom)].append(item)
    return [*quarters]


def graticule(frame: Frame) -> list[Item]:
    colour = tint(SEPIA, 0.3)
    across, up = (_steps(side, _numbered(frame))[1:] for side in frame.size)
    lines = [((x, 0.0), (x, frame.size[1])) for x in across] + [((0.0, y), (frame.size[0], y)) for y in up]
    return [Shape(frame.along(line), stroke=colour, width=0.5) for line in lines]


def margins(frame: Frame, height: int) -> list[Item]:
    """They cover whatever was drawn past the sea's edge, and have a double rule round them."""
    left, top, right, bottom = frame.left, frame.top, frame.right, frame.bottom
    sides = (0, 0, frame.width, top), (0, bottom, frame.width, height), (0, 0, left, height)
    items: list[Item] = [Shape(box(*side), PAPER) for side in (*sides, (right, 0, frame.width, height))]
    for inset, width in (12, 3), (18, 1):
        items.append(Shape(closed(box(inset, inset, frame.width - inset, height - inset)), stroke=INK, width=width))
    return items


def border(frame: Frame) -> list[Item]:
    left, top, right, bottom = frame.left, frame.top, frame.right, frame.bottom
    items: list[Item] = []
    step = _numbered(frame)
    for start, end in list(pairwise([*_steps(frame.size[0], step / 5), frame.size[0]]))[::2]:
        x, to_x = frame.at((start, 0))[0], frame.at((end, 0))[0]
        items += [Shape(box(x, y, to_x, y + _BAND), SEPIA) for y in (top - _BAND, bottom)]
    for start, end in list(pairwise([*_steps(frame.size[1], step / 5), frame.size[1]]))[::2]:
        y, to_y = frame.at((0, start))[1], frame.at((0, end))[1]
        items += [Shape(box(x, y, x + _BAND, to_y), SEPIA) for x in (left - _BAND, right)]
    for out in 0, _BAND:
        items.append(Shape(closed(box(left - out, top - out, right + out, bottom + out)), stroke=INK))
    return items


def border_figures(frame: Frame) -> list[Words]:
    step = _numbered(frame)
    rows, sides = (frame.top - 16, frame.bottom + 17), (frame.left - 22, frame.right + 22)
    places = [(x, (frame.at((x, 0))[0], row)) for x in _steps(frame.size[0], step) for row in rows]
    places += [(y, (side, frame.at((0, y))[1])) for y in _steps(frame.size[1], step) for side in sides]
    return [Words(f"{value:g}", at, 15, colour=INK) for value, at in places]


def _numbered(frame: Frame) -> float:
    return round_length(75 / frame.scale)


def _steps(length: float, step: float) -> list[float]:
    return [each * step for each in range(int(length / step + 1e-9) + 1)]
