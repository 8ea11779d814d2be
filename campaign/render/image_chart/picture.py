"""A chart put together as a picture: a base layer that every nation may share, and one nation's own labels."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise

from msgspec import Struct
from msgspec.structs import replace

from campaign.core.chart import Chart, Pin, Stroke, Vessel
from campaign.render.image_chart.background import Background, sea_layers, survey
from campaign.render.image_chart.colours import ALARM, CANVAS, FLAME, GOLD, INK, SEPIA, SHALLOWS
from campaign.render.image_chart.font import short
from campaign.render.image_chart.frame import Frame, border, border_figures, frame_for, margins, quartered
from campaign.render.image_chart.free_space import Box, FreeSpace, about
from campaign.render.image_chart.labels import Labels, Text
from campaign.render.image_chart.legend import legend, title
from campaign.render.image_chart.marks import PINS, mark_shapes
from campaign.render.image_chart.paths import toward
from campaign.render.image_chart.shapes import Item, Stamp
from campaign.render.image_chart.ships import fleet, under_sail
from campaign.render.image_chart.symbols import KEY, bastion, flag, restorer, scaled
from campaign.render.palette import Livery, chart_liveries
from campaign.sea.plane import between, distance

# With more lands than this, signs and names are drawn small.
_ROOMY = 90
_MOST_NAMED = 200


class BaseLayer(Struct, eq=False):
    """`figures` go on top of the `ground`. `inks` are colours that must print true.

    Each comes in layers, which keep what differs from one nation's chart to another's apart from what does not.
    """

    size: tuple[int, int]
    ground_layers: list[Sequence[Item]]
    figure_layers: list[Sequence[Item]]
    inks: list[str]

    @property
    def ground(self) -> list[Item]:
        return list(chain(*self.ground_layers))

    @property
    def figures(self) -> list[Item]:
        return list(chain(*self.figure_layers))


class _Layout(Struct):
    """A base, and what is needed to label it further: where each land's name went, and each ship still unnamed."""

    base: BaseLayer
    frame: Frame
    labels: Labels
    names: dict[str, Box | None]
    ships: list[tuple[Vessel, Box]]


class _Public(Struct):
    """A chart with nothing of its viewer. It holds lists, so a cache must know it by equality alone."""

    chart: Chart

    def __hash__(self) -> int:
        return 0


def picture(chart: Chart) -> tuple[BaseLayer, list[Item]]:
    lands = [replace(land, note="") for land in chart.lands]
    layout = _layout(_Public(replace(chart, title="", subtitle="", viewer=None, lands=lands)))
    return layout.base, [*_own_labels(chart, layout).written, *title(chart, layout.frame)]


# With no fog, nations' charts differ only in their own labels. This and the renderers' caches draw the rest once.
@lru_cache(1)
def _layout(public: _Public) -> _Layout:
    chart = public.chart
    frame = frame_for(chart)
    named = [*chart.nations, *(v.nation for v in chart.vessels), *(land.owner for land in chart.lands if land.owner)]
    livery = chart_liveries(list(dict.fromkeys(named)), chart.colours_of)
    scale = 1 if len(chart.lands) <= _ROOMY else 0.72
    background, room = survey(chart, frame), FreeSpace(frame)
    flags = _flags(chart, frame, livery, room, scale)
    busy = FreeSpace(frame)
    busy.take_polygons(outline for shore in background.shores for outline in shore.inland)
    ships = fleet(chart.vessels, frame, livery, room, busy)
    pins = [Stamp(PINS[mark.kind][0], frame.at(mark.at)) for mark in chart.marks if isinstance(mark, Pin)]
    for pin in pins:
        room.take(about(pin.at, (10, 10)))
    _keep_clear(room, busy, chart, frame, background)

    labels = Labels(room, busy, scale)
    names = {
        land.name: labels.island(land, shore.bounds, about(frame.at(land.centre), (24, 24)))
        for land, shore in sorted(zip(chart.lands, background.shores, strict=True), key=lambda each: not each[0].home)
        if land.kind == "island"
    }
    # Other labels had better leave room for a note under each name.
    for left, _, right, bottom in filter(None, names.values()):
        busy.take((left, bottom, right, bottom + 18 * scale))
    unnamed = _label_the_rest(chart, frame, background, labels, list(zip(chart.vessels, ships.boxes, strict=True)))

    marks = [shape for mark in chart.marks for shape in mark_shapes(mark, frame, livery, scale**2)]
    key = legend(chart, frame, livery, with_rose=background.rose is None)
    base = BaseLayer(
        (frame.width, key.height),
        [
            *sea_layers(chart, frame, livery, background),
            [*marks, *ships.ground, *margins(frame, key.height)],
            [*border(frame), *key.scale],
            key.swatches,
        ],
        [
            *quartered(flags, frame),
            [*ships.figures, *pins],
            *quartered(labels.written, frame),
            border_figures(frame),
            key.nations,
            key.signs,
        ],
        [INK, SEPIA, ALARM, CANVAS, SHALLOWS, FLAME, GOLD, *(colours.ink for colours in list(livery.values())[:20])],
    )
    return _Layout(base, frame, labels, names, unnamed)


def _label_the_rest(
    chart: Chart, frame: Frame, background: Background, labels: Labels, ships: list[tuple[Vessel, Box]]
) -> list[tuple[Vessel, Box]]:
    """Pins, ships and hazards. Unless every ship can be named, they are returned, so that the viewer's come first."""
    for pin in [mark for mark in chart.marks if isinstance(mark, Pin) and mark.text][:_MOST_NAMED]:
        colour = ALARM if pin.kind in ("aground", "danger") else INK
        labels.label(Text(short(pin.text), 15, "italic", colour), about(frame.at(pin.at), (12, 12)), (4, 10))
    if under_sail(chart.vessels):
        trial = labels.afresh()
        if all(trial.ship(vessel, box) for vessel, box in ships):
            labels.adopt(trial)
            ships = []
    else:
        # Counters are too many to keep islands' names clear of, but ships' names must be.
        for _, box in ships:
            labels.room.take(box)
    for land, shore in zip(chart.lands, background.shores, strict=True):
        if land.kind != "island" and not ships:
            labels.hazard(land, shore.bounds)
    return ships


def _own_labels(chart: Chart, layout: _Layout) -> Labels:
    labels = layout.labels.afresh()
    for land in chart.lands:
        if land.note and (name := layout.names.get(land.name)):
            labels.note(Text(short(land.note), 15), name)
    own = [each for each in layout.ships if each[0].nation == chart.viewer][:_MOST_NAMED]
    others = [each for each in layout.ships if each[0].nation != chart.viewer] if under_sail(chart.vessels) else []
    for vessel, box in own + others:
        labels.ship(vessel, box)
    return labels


def _flags(chart: Chart, frame: Frame, livery: Mapping[str, Livery], room: FreeSpace, scale: float) -> list[Stamp]:
    stamps = []
    for land in chart.lands:
        x, y = at = frame.at(land.centre)
        if land.owner:
            stamps.append(Stamp(flag(livery[land.owner], land.home, land.cut_off, land.fort, scale), at))
            room.take((x, y - 27 * scale, x + (24 if land.home else 16) * scale, y))
        elif land.fort is not None:
            stamps.append(Stamp(scaled(bastion(land.fort), scale), at))
        if land.owner or land.fort is not None:
            foot = (22 if land.home or land.cut_off or land.fort is not None else 8) * scale
            room.take(about(at, (foot, foot)))
        # Badges stand in a row, west of the flagstaff.
        badges = [restorer(livery[nation]) for nation in land.restores]
        for place, badge in enumerate([KEY, *badges] if land.key else badges):
            spot = x - (13 + 21 * place) * scale, y - 20 * scale
            stamps.append(Stamp(scaled(badge, scale), spot))
            room.take(about(spot, (11 * scale, 11 * scale)))
    return stamps


def _keep_clear(room: FreeSpace, busy: FreeSpace, chart: Chart, frame: Frame, background: Background) -> None:
    """A name must not cover the rose's letters, and had better not its face, nor the lines of a chart with few."""
    if background.rose:
        reach = background.rose.symbol.reach
        busy.take(about(background.rose.at, (1.3 * reach, 1.3 * reach)))
        for quarter in range(4):
            room.take(about(toward(90 * quarter, reach * 0.87, background.rose.at), (16, 16)))
    strokes = [mark for mark in chart.marks if isinstance(mark, Stroke)]
    for stroke in strokes if len(strokes) <= _ROOMY else ():
        for start, end in pairwise(frame.along(stroke.points[:50])):
            steps = int(distance(start, end) / 9) + 1
            for step in range(steps):
                busy.take(about(between(start, end, step / steps), (1, 1)))
