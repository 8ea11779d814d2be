"""A chart as SVG."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from html import escape
from itertools import groupby
from operator import itemgetter, sub
from string import ascii_letters
from typing import NamedTuple
from urllib.parse import quote

from msgspec.structs import replace

from campaign.core.chart import Chart, CloseUp
from campaign.render.image_chart.close_up import close_up_picture
from campaign.render.image_chart.colours import BROWNING, PAPER
from campaign.render.image_chart.font import FAMILY, breadth, short
from campaign.render.image_chart.paths import Path, as_circle
from campaign.render.image_chart.picture import BaseLayer, picture
from campaign.render.image_chart.shapes import BASELINE, Item, Shape, Stamp, Symbol, Words

_FACES = {"bold": 'font-weight="bold"', "italic": 'font-style="italic"'}
_PAPER = f'<rect width="100%" height="100%" fill="{PAPER}"/>'
_AGE = f"""\
<defs><radialGradient id="age" r="0.71"><stop offset="0.45" stop-color="{BROWNING}" stop-opacity="0.04"/>
<stop offset="1" stop-color="{BROWNING}" stop-opacity="0.26"/></radialGradient></defs>
<rect width="100%" height="100%" fill="url(#age)"/>"""
# A number that starts with its point needs no space after one that has a point already.
_NEEDLESS_SPACE = re.compile(r" (?=\.)(?<=\.\d )")

# An element's opening, its style, and the rest of it.
_Element = tuple[str, str, str]


class Layer(NamedTuple):
    """A layer of a chart in a file of its own."""

    address: str
    size: tuple[int, int]
    svg: str


def chart_svg(chart: Chart, apart: Mapping[str, Layer] | None = None) -> str:
    """A layer that is among those kept `apart` is loaded from its own file."""
    base, labels = picture(chart)
    layers = [_loaded(apart[layer]) if apart and layer in apart else layer for layer in _layers(base)]
    layers.insert(len(base.ground_layers), _AGE)
    return _document(chart.title, base.size, [_PAPER, *layers, _drawing("_", labels)])


def layers_of(chart: Chart) -> dict[str, Layer]:
    """For `chart_svg` to keep apart. Each is named for what it holds, with a dot, which no nation's file has."""
    base, _ = picture(chart)
    files = {layer: _document("", base.size, [layer]) for layer in _layers(base) if layer}
    names = {layer: f"chart.{sha256(svg.encode()).hexdigest()[:12]}.svg" for layer, svg in files.items()}
    return {layer: Layer(names[layer], base.size, svg) for layer, svg in files.items()}


def _loaded(layer: Layer) -> str:
    return f'<image xlink:href="{layer.address}" width="{layer.size[0]}" height="{layer.size[1]}"/>'


def close_up_svg(close_up: CloseUp) -> str:
    base = close_up_picture(close_up)
    return _document(close_up.title, base.size, [_PAPER, _drawing("_", [*base.ground, *base.figures])])


def close_up_address(close_up: CloseUp) -> str:
    """The picture as a `data:` address, so that a page needs no file beside it. Base64 would be a third longer."""
    svg = close_up_svg(close_up).replace("\n", "")
    for letter in "%#?&":
        svg = svg.replace(letter, quote(letter))
    return "data:image/svg+xml," + svg.replace('"', "'")


def _document(title: str, size: tuple[int, int], parts: Iterable[str]) -> str:
    (width, height), body = size, "\n".join(parts)
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img"
 width="{width}" height="{height}" viewBox="0 0 {width} {height}" fill="none" stroke-linejoin="round"
 text-anchor="middle" font-family="{FAMILY}, Times New Roman, Times, Liberation Serif, serif">
<title>{escape(short(title, 100))}</title>
{body}
</svg>
"""


@lru_cache(1)
def _layers(base: BaseLayer) -> list[str]:
    return list(map(_drawing, ascii_letters, [*base.ground_layers, *base.figure_layers]))


def _drawing(prefix: str, items: Sequence[Item]) -> str:
    writer = _Writer(prefix)
    drawn = writer.items(items)
    return f"<defs>{''.join(writer.definitions)}</defs>\n{drawn}" if writer.definitions else drawn


class _Writer:
    """Writes items, and gathers a definition of each symbol that they use."""

    def __init__(self, prefix: str) -> None:
        self.definitions: list[str] = []
        self._prefix = prefix
        self._names: dict[Symbol, str] = {}

    def items(self, items: Sequence[Item]) -> str:
        """A run in one style says it once, and a run of lines is one path. Words go on top, gathered by style."""
        words = sorted([_text(item) for item in items if isinstance(item, Words)], key=itemgetter(1))
        drawn = [self._item(item) for item in items if not isinstance(item, Words)]
        written = []
        for style, run in groupby(drawn + words, itemgetter(1)):
            if len(alike := list(run)) > 1 and style:
                bare = "".join([opening + rest for opening, _, rest in alike])
                joined = bare if "fill" in style else bare.replace('"/><path d="', "")
                written.append(f"<g{style}>{joined}</g>")
            else:
                written += map("".join, alike)
        return "\n".join(written)

    def _item(self, item: Shape | Stamp) -> _Element:
        if isinstance(item, Stamp):
            return f'<use xlink:href="#{self._name(item.symbol)}" {_place(*item.at)}', "", "/>"
        return self._shape(item)

    def _shape(self, shape: Shape) -> _Element:
        fill = f"url(#{self._name(shape.fill, tiled=True)})" if isinstance(shape.fill, Symbol) else shape.fill
        style = f' fill="{fill}"' if fill else ""
        style += f' stroke="{shape.stroke}"' if shape.stroke else ""
        style += f' stroke-width="{shape.width:.2g}"' if shape.stroke and shape.width != 1 else ""
        style += f' stroke-dasharray="{shape.dash[0]} {shape.dash[1]}"' if shape.dash else ""
        return _outline(shape.points, bool(fill)), style, "/>"

    def _name(self, symbol: Symbol, tiled: bool = False) -> str:
        if symbol not in self._names:
            name = self._names[symbol] = f"{self._prefix}{len(self._names)}"
            parts, reach = self._parts(symbol), symbol.reach
            tile = f'width="{2 * reach}" height="{2 * reach}" viewBox="{-reach} {-reach} {2 * reach} {2 * reach}"'
            self.definitions.append(
                f'<pattern id="{name}" patternUnits="userSpaceOnUse" {tile}>{parts}</pattern>\n'
                if tiled
                else f'<g id="{name}">{parts}</g>\n'
            )
        return self._names[symbol]

    def _parts(self, symbol: Symbol) -> str:
        """Symbols that differ only in their ink and words share one drawing."""
        if symbol.ink is None:
            return self.items(symbol.parts)
        words = self.items([part for part in symbol.parts if isinstance(part, Words)])
        return f'<use xlink:href="#{self._name(_uncoloured(symbol))}" color="{symbol.ink}"/>{words}'


@lru_cache(1024)
def _uncoloured(symbol: Symbol) -> Symbol:
    shapes = [part for part in symbol.parts if isinstance(part, Shape)]
    shapes = [replace(each, fill="currentColor") if each.fill == symbol.ink else each for each in shapes]
    shapes = [replace(each, stroke="currentColor") if each.stroke == symbol.ink else each for each in shapes]
    return Symbol(tuple(shapes), symbol.reach)


# Symbols and frames recur from one picture to the next.
@lru_cache(1024)
def _outline(points: Path, filled: bool) -> str:
    if (filled or points[:1] == points[-1:]) and (found := as_circle(points)):
        (x, y), radius = found
        return f'<circle cx="{_tenths(x)}" cy="{_tenths(y)}" r="{_tenths(radius)}"'
    tenths = [round(10 * each) for point in points for each in point]
    start, steps = "".join(map(_step, tenths[:2])), "".join(map(_step, map(sub, tenths[2:], tenths)))
    line = f"M{start.lstrip()}l{steps.lstrip()}{'z' * filled}" if steps else ""
    return f'<path d="{_NEEDLESS_SPACE.sub("", line)}"'


def _place(x: float, y: float) -> str:
    return f'x="{_tenths(x)}" y="{_tenths(y)}"'


def _tenths(length: float) -> str:
    return f"{length:z.1f}".removesuffix(".0")


@lru_cache(8192)
def _step(tenths: int) -> str:
    """A step along a path, in as few characters as will part it from the one before. Most are short, and recur."""
    whole, part = divmod(abs(tenths), 10)
    return ("-" if tenths < 0 else " ") + (f"{whole or ''}.{part}" if part else str(whole))


@lru_cache(1024)
def _text(words: Words) -> _Element:
    """Its length is fixed, so that it keeps to its room in whatever face the reader has."""
    length = breadth(words.text, words.face, words.size)
    fitted = f' textLength="{length:.0f}" lengthAdjust="spacingAndGlyphs"' if len(words.text) > 3 else ""
    # Chromium heeds this only on the text itself.
    spaced = ' xml:space="preserve"' if "  " in words.text else ""
    halo = f' stroke="{PAPER}" stroke-width="3" stroke-opacity="0.75" paint-order="stroke"' if words.halo else ""
    place = _place(words.at[0], words.at[1] + words.size * BASELINE)
    style = f' font-size="{words.size:.3g}" {_FACES[words.face]} fill="{words.colour}"{halo}'
    return f"<text {place}{fitted}{spaced}", style, f">{escape(words.text)}</text>"
