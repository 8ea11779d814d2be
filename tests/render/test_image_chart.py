from io import BytesIO
from itertools import combinations
from random import Random
from typing import get_args, get_type_hints
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from campaign.core.chart import Chart, Land, Pin, Ring, Stroke, Territory, Vessel
from campaign.render.image_chart.font import breadth
from campaign.render.image_chart.frame import frame_for
from campaign.render.image_chart.hatching import hatch
from campaign.render.image_chart.paths import box
from campaign.render.image_chart.picture import picture
from campaign.render.image_chart.png import chart_png
from campaign.render.image_chart.shapes import Stamp, Words
from campaign.render.image_chart.svg import chart_svg
from campaign.render.image_chart.symbols import SPOT
from campaign.render.palette import liveries


def island(name, x, y, **more):
    return Land(name, "island", box(x - 2, y - 2, x + 2, y + 2), (x, y), **more)


CHART = Chart(
    "Leeward",
    (40, 16),
    "leagues",
    {"S": 2, "L": 3},
    ["England", "Spain"],
    [
        island("Port Royal", 5, 5, owner="England", home=True),
        island("Nevis", 15, 5, owner="England", fort=3, note="6 gold"),
        island("Tortuga", 35, 5, owner="Spain", cut_off=True),
        Land("Needle", "rock", box(24, 12, 25, 13), (24.5, 12.5)),
        Land("Cayes", "reef", box(4, 12, 6, 13), (5, 12.5)),
    ],
    [Vessel("Swift", "England", (10, 12)), Vessel("La Perla", "Spain", (30, 12), "damaged")],
    [Territory(box(0, 0, 20, 16), "England"), Territory(box(20, 0, 40, 16), "Spain", cut_off=True)],
    [Stroke("chain", [(5, 5), (15, 5)], "England")],
    "England",
    "England, turn 3",
)


def words(chart):
    return [each.text for each in ElementTree.fromstring(chart_svg(chart)).findall(".//{*}text")]


def painted(chart):
    return Image.open(BytesIO(chart_png(chart))).convert("RGB")


def kinds(struct, field="kind"):
    return get_args(get_type_hints(struct)[field])


def test_the_supply_map_has_its_names_rose_scale_and_legend():
    names = "PORT ROYAL", "Nevis", "6 gold", "Tortuga", "cut off", "Needle", "Swift", "La Perla", "England, turn 3"
    key = "England", "Spain", "Home port", "Fort, cannons", "Cut off", "Supply chain", "Damaged", "Rock", "Reef"
    assert set(words(CHART)) >= {*names, *key, *"NESW", "3", "Scale of leagues", "S = 2", "L = 3"}
    assert "Sunk" not in words(CHART)


def test_the_png_has_each_thing_in_its_place():
    image, sheet = painted(CHART), frame_for(CHART)

    def colour(x, y):
        left, top = sheet.at((x, y))
        return image.crop((left - 1, top - 1, left + 2, top + 2)).resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))

    (_, chain, _), (_, held, _), (_, cut_off, _) = colour(10, 5), colour(11, 1.5), colour(28.5, 1.5)
    assert chain < 160 < held < cut_off
    assert max(colour(24.5, 12.5)) < 160


def test_a_nations_picture_holds_nothing_of_the_one_drawn_before():
    theirs = replace(CHART, viewer="Spain", lands=[replace(land, note="") for land in CHART.lands])
    alone = chart_png(theirs), chart_svg(theirs)
    assert chart_png(CHART) != alone[0]
    assert "6 gold" in chart_svg(CHART)
    assert (chart_png(theirs), chart_svg(theirs)) == alone


def test_every_kind_of_mark_and_ship_changes_the_sea():
    marks = [Stroke(kind, [(10, 9), (13, 10)], "England") for kind in kinds(Stroke)]
    marks += [Ring(kind, (10, 9), 3) for kind in kinds(Ring)] + [Pin(kind, (10, 9)) for kind in kinds(Pin)]
    ships = [
        Vessel("Kestrel", "Spain", (10, 9), state, 2, 90, hull)
        for state in kinds(Vessel, "state")
        for hull in (None, box(7.5, 8.3, 12.5, 9.7))
    ]
    charts = [replace(CHART, marks=[mark]) for mark in marks] + [replace(CHART, vessels=[ship]) for ship in ships]
    assert len(set(map(chart_svg, charts))) == len(charts)
    busy = painted(replace(CHART, marks=marks, vessels=ships))
    assert ImageChops.difference(busy, painted(CHART)).crop((0, 0, busy.width, frame_for(CHART).bottom)).getbbox()


def test_a_hull_is_drawn_to_scale():
    ship = Vessel("Valiant", "England", (25, 8), strength=0, heading=90, hull=box(22.5, 7.3, 27.5, 8.7))
    chart = replace(CHART, lands=[], territories=[], marks=[], vessels=[ship])
    sheet = frame_for(chart)
    row = painted(chart).crop((0, y := round(sheet.at((0, 8))[1]), sheet.width, y + 1))
    red = [x for x in range(round(sheet.at((20, 0))[0]), sheet.width - 70) if row.getpixel((x, 0))[1] < 70]
    red = [x for x in red if x < sheet.at((30, 0))[0]]
    assert (red[-1] - red[0]) / sheet.scale == pytest.approx(5, abs=0.15)


@pytest.mark.parametrize("count", [12, 100, 600])
def test_labels_never_overprint_and_every_ship_is_drawn(count):
    chance = Random(count)
    places = [(10, 12)] * 6 + [(chance.uniform(0, 40), chance.uniform(0, 16)) for _ in range(count - 6)]
    ships = [Vessel(f"Ship {n}", CHART.nations[n % 2], at) for n, at in enumerate(places)]
    base, own = picture(replace(CHART, vessels=ships))
    labels = [each for each in base.figures + own if isinstance(each, Words) and each.halo]
    for one, other in combinations(labels, 2):
        widths = breadth(one.text, one.face, one.size) + breadth(other.text, other.face, other.size)
        assert abs(one.at[0] - other.at[0]) >= widths / 2 or abs(one.at[1] - other.at[1]) >= (one.size + other.size) / 2
    assert {"PORT ROYAL", "Nevis", "Tortuga"} <= {label.text for label in labels}
    sheet = frame_for(CHART)
    assert {each.at for each in base.figures if isinstance(each, Stamp)} >= set(sheet.along(places))


def test_ships_in_one_spot_are_drawn_apart_and_named():
    ships = [Vessel(f"Ship {n}", "Spain", (10, 12)) for n in range(5)]
    base, _ = picture(chart := replace(CHART, vessels=ships))
    after_spots = [
        b.at for a, b in zip(base.figures, base.figures[1:], strict=False) if getattr(a, "symbol", 0) is SPOT
    ]
    assert len(set(after_spots)) == 5
    assert {ship.name for ship in chart.vessels} <= set(words(chart))


def test_the_rose_moves_to_the_legend_when_ships_lie_on_it():
    def rose(chart):
        base, _ = picture(chart)
        stamps = [each for each in base.ground + base.figures if isinstance(each, Stamp)]
        (found,) = [each for each in stamps if any(getattr(part, "text", "") == "N" for part in each.symbol.parts)]
        return found.at

    sheet = frame_for(CHART)
    x, y = rose(empty := replace(CHART, vessels=[]))
    at = (x - sheet.left) / sheet.scale, (sheet.bottom - y) / sheet.scale
    assert y < sheet.bottom < rose(replace(empty, vessels=[Vessel(name, "Spain", at) for name in "AB"]))[1]
    assert sheet.bottom < rose(replace(empty, marks=[Pin("convoy", at, "Spice")]))[1]


def test_twenty_hatchings_differ_with_no_colour():
    worn = liveries([f"Nation {n}" for n in range(20)]).values()
    assert len({tuple(part.points for part in hatch(livery).parts) for livery in worn}) == 20


def test_a_name_stays_text():
    name = "</text><a>&\x1b海賊Ω"
    chart = replace(CHART, title=name, nations=[name], vessels=[Vessel(name, name, (25, 9))])
    assert name.replace("\x1b", "\ufffd") in words(chart)
    assert ElementTree.fromstring(chart_svg(chart)).find(".//{*}a") is None
    assert painted(chart).width == frame_for(chart).width


ODD = {
    "empty": {"lands": [], "vessels": [], "territories": [], "nations": [], "title": "", "scale": {}},
    "a ribbon": {"size": (100_000, 0.1)},
    "a speck": {"size": (0, 0)},
    "crossed and flat coasts": {
        "lands": [Land("Bow", "island", [(0, 0), (9, 9), (9, 0), (0, 9)], (4, 4)), Land("Nil", "reef", [], (1, 1))]
    },
    "far away": {
        "marks": [Stroke("miss", [(-1e300, 0), (1e300, 9)]), Ring("range", (5, 5), 1e30), Stroke("hit", [])],
        "vessels": [Vessel("Lost", "Nowhere", (1e20, -1e20), strength=10**9, hull=box(-1e9, -1e9, 1e9, 1e9))],
    },
}


@pytest.mark.parametrize("odd", ODD)
def test_a_chart_of_any_shape_makes_a_picture_of_modest_size(odd):
    assert max(painted(replace(CHART, **ODD[odd])).size) < 2000


def test_a_run_of_spaces_is_kept_on_the_text_itself_where_chromium_heeds_it():
    texts = ElementTree.fromstring(chart_svg(replace(CHART, title="Long War"))).findall(".//{*}text")
    kept = [each.text for each in texts if each.get("{http://www.w3.org/XML/1998/namespace}space") == "preserve"]
    assert kept == ["L O N G   W A R"]
