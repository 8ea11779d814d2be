"""What a picture is made of. Lengths are pixels, with y downward. All of it is hashable, so that work can be kept."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from campaign.render.image_chart.colours import INK
from campaign.render.image_chart.paths import Path, placed
from campaign.sea.plane import Point

Face = Literal["bold", "italic"]
# How far the baseline of words lies below their middle, as a share of their size.
BASELINE = 0.33


class Shape(Struct, frozen=True):
    """A polygon if it has a `fill`, and otherwise a line. `dash` is the length of a dash and of the gap after it."""

    points: Path
    fill: "str | Symbol | None" = None
    stroke: str | None = None
    width: float = 1
    dash: Point | None = None

    def placed(self, at: Point = (0, 0), bearing: float = 0, scale: float = 1) -> "Shape":
        return replace(self, points=placed(self.points, at, bearing, scale), width=self.width * scale)


class Words(Struct, frozen=True):
    """One line of text, centred on `at`. A `halo` clears the paper round it."""

    text: str
    at: Point
    size: float
    face: Face = "italic"
    colour: str = INK
    halo: bool = False


class Symbol(Struct, frozen=True, cache_hash=True):
    """A small drawing within `reach` of its origin, made once and stamped or tiled many times.

    One that every nation has in her own colour names that `ink`.
    """

    parts: tuple[Shape | Words, ...]
    reach: int
    ink: str | None = None


class Stamp(Struct, frozen=True):
    symbol: Symbol
    at: Point


Item = Shape | Words | Stamp
