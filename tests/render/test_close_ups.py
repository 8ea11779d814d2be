"""Close-ups, bearings and news of who is near, in both games."""

import re
from html.parser import HTMLParser
from io import BytesIO
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image, ImageColor

from campaign.core.chart import CloseUp, Pin
from campaign.core.close_ups import close_up_of, pictures_of_orders
from campaign.core.lookout import MOST_CLOSE_UPS
from campaign.core.page import Page
from campaign.office.storage.game import read_game
from campaign.render.html import for_browser, page_html
from campaign.render.image_chart.close_up import close_up_picture
from campaign.render.image_chart.png import close_up_png
from campaign.render.image_chart.shapes import Words
from campaign.render.image_chart.svg import close_up_address, close_up_svg
from campaign.render.palette import liveries
from grammar.refusal import Refusal
from tests.rulesets.campaign.positions import position
from tests.rulesets.coastlines.positions import duel, melee
from tests.tools.commands import admiralty, start
from tests.tools.table import Table


def brig(nation, x, y, **more):
    return {"nation": nation, "class": "brig", "at": [x, y], **more}


def meeting(x, y, **world):
    """Dover lies at 50, 50. A brig sails 5 and fires 3."""
    ships = {"Dover": brig("England", 50, 50), "Perla": brig("Spain", x, y)} | world.pop("ships", {})
    return Table(ships=ships, **world)


def close_ups(game, nation="England"):
    return [block for block in game.rules.report(game.view(nation)) if isinstance(block, CloseUp)]


def words(game, nation="England"):
    return " ".join(game.report(nation).split())


@pytest.mark.parametrize(("east", "wanted"), [(62.9, [("Dover",)]), (63.1, [])])
def test_there_is_a_close_up_where_two_ships_could_sail_into_range(east, wanted):
    assert [each.subjects for each in close_ups(meeting(east, 50))] == wanted


def test_a_truce_needs_no_close_up_and_a_fort_does():
    assert not close_ups(meeting(53, 50, truces=[{"nations": ["England", "Spain"], "turns": 3}]))
    fort = {"Morro": {"coast": [[57, 48], [61, 48], [61, 52], [57, 52]], "owner": "Spain", "fort": 2}}
    (picture,) = close_ups(meeting(90, 90, islands=fort))
    assert ("guns", "Morro") in [(zone.kind, zone.of) for zone in picture.zones]


def test_each_fight_has_a_close_up_and_those_past_the_limit_are_named():
    fights = [(20 + 30 * (at % 3), 20 + 30 * (at // 3)) for at in range(MOST_CLOSE_UPS + 1)]
    ships = {f"Ours {at}": brig("England", x, y) for at, (x, y) in enumerate(fights)}
    ships |= {f"Theirs {at}": brig("Spain", x + 1 + at / 2, y) for at, (x, y) in enumerate(fights)}
    game = Table(ships=ships)
    assert [each.subjects for each in close_ups(game)] == [(f"Ours {at}",) for at in range(MOST_CLOSE_UPS)]
    assert f"The enemy is also near Ours {MOST_CLOSE_UPS}." in words(game)


def test_ships_are_drawn_where_they_lie_however_close():
    (picture,) = close_ups(meeting(50.9, 50.4))
    image, inks = Image.open(BytesIO(close_up_png(picture))).convert("RGB"), liveries(picture.chart.nations)
    for nation, (x, y) in ("England", (50, 50)), ("Spain", (50.9, 50.4)):
        across, up = (x - picture.corner[0]) / picture.side, (y - picture.corner[1]) / picture.side
        # The sea is 358 wide, from 26, 30. Her letter is in the middle of her counter, so look just above it.
        pixel = image.getpixel((round(2 * (26 + 358 * across)), round(2 * (30 + 358 * (1 - up) - 6.5))))
        assert pixel == pytest.approx(ImageColor.getrgb(inks[nation].ink), abs=25)


def test_a_course_on_a_close_up_ends_where_that_order_takes_her():
    (picture,) = close_ups(meeting(60, 50))
    ends = [mark for mark in picture.chart.marks if isinstance(mark, Pin)]
    assert len(ends) == 8
    for end in ends:
        game = meeting(90, 90).play(England=f"Dover: {end.text}")
        assert game.world.ships["Dover"].at == pytest.approx(end.at, abs=1e-5)


@pytest.mark.parametrize("world", [position(1), position(2, sight=4), melee(1, "group")], ids=["melee", "fog", "table"])
def test_a_close_up_is_legible_on_a_phone(world):
    game = Table(world)
    nation = game.rules.standing(game.world).nations[0]
    pictures = close_ups(game, nation)
    assert pictures
    for picture in pictures:
        base = close_up_picture(picture)
        written = [each for each in base.figures if isinstance(each, Words) and len(each.text) > 2]
        assert base.size[0] == 390
        assert min(each.size for each in written) >= 13
        assert all(any(each.text.startswith(name) for each in written) for name in picture.subjects)
        assert ElementTree.fromstring(close_up_svg(picture)).get("width") == "390"


def test_a_close_up_comes_out_of_a_page_as_it_went_in():
    picture = replace(close_ups(meeting(53, 50))[0], title="""#1 %41 "É" 海's &amp; </td>?""")
    addresses, parser = [], HTMLParser()
    parser.handle_starttag = lambda _, attributes: addresses.extend(value for key, value in attributes if key == "src")
    parser.feed(for_browser(page_html(Page("Turn 1", [picture]), None, close_up_address)))
    (address,) = addresses
    with urlopen(address) as file:
        assert ElementTree.canonicalize(file.read()) == ElementTree.canonicalize(
            close_up_svg(picture).replace("\n", "")
        )


def test_a_range_is_drawn_as_a_circle_and_a_turns_sail_is_not():
    (picture,) = close_ups(meeting(60, 50))
    radii = [float(each.get("r")) for each in ElementTree.fromstring(close_up_svg(picture)).findall(".//{*}circle")]
    assert max(radii) == pytest.approx(3 * 358 / picture.side, abs=0.1)


def test_a_receipt_draws_the_course():
    game = meeting(56, 50)
    marks = game.receipt("England", "Dover: Ee").marks
    (picture,), more = pictures_of_orders(game.rules.plot(game.view("England")), marks, 3)
    assert ({mark.kind for mark in picture.chart.marks}, more) == ({"course", "end", "danger"}, 0)


def test_a_ship_in_the_fog_is_refused_as_one_that_never_was():
    game = meeting(70, 50, rules={"sight": 6})
    with pytest.raises(Refusal, match=r'no ship or island called "Perla"\.$'):
        close_up_of(game.rules.plot(game.view("England")), "Perla")


def test_bearings_are_from_her_own_ships_and_islands():
    assert "Perla (Spain), 5 leagues north-east of Dover." in words(meeting(53, 54))
    assert "Perla (Spain), 1 league south of Dover." in words(meeting(50, 49))
    assert "Perla (Spain), 6 leagues north of Port Royal." in words(meeting(10, 16))
    assert "Jackal (Blue), 10 inches east (090) of Valiant." in words(duel(), "Red")


def test_a_fleet_is_news_when_it_comes_near_and_not_again():
    game = meeting(65, 50, ships={"Luz": brig("Spain", 66, 50)}).play(Spain="Perla: Ww\nLuz: Ww")
    assert "2 ships of Spain are near. The nearest is Perla, 10 leagues east of Dover." in words(game)
    assert "of Spain are near" not in words(game.play(Spain="Perla: w"))


def test_a_ship_out_of_the_fog_is_news():
    game = meeting(60, 50, rules={"sight": 6}).play(Spain="Perla: Ww")
    assert "A ship of Spain is near: Perla, 5 leagues east of Dover." in words(game)
    assert "is near" not in words(game.play())


def test_a_ship_that_lies_still_in_the_fog_is_news_when_she_is_found():
    game = meeting(60, 50, rules={"sight": 6}).play(England="Dover: Ee")
    assert "A ship of Spain is near: Perla, 5 leagues east of Dover." in words(game)


def test_a_new_fort_is_news_to_those_near_it():
    isle = {"Morro": {"coast": [[57, 48], [61, 48], [61, 52], [57, 52]], "owner": "Spain"}}
    game = meeting(61.5, 50, islands=isle).play(Spain="build fort on Morro")
    assert "Spain built a fort on Morro, 9 leagues east of Dover." in words(game)
    assert "built a fort" not in words(game.play())


@pytest.mark.parametrize("ruleset", ["campaign", "coastlines"])
def test_map_takes_a_name(tmp_path, ruleset):
    game = start(tmp_path, ruleset)
    ship = re.search(r"^(.+?): +#", admiralty("sheet", game, "--nation", _first(game)).output, re.M)[1]
    assert f"From {ship}:" in admiralty("map", game, *ship.split()).output
    admiralty("map", game, ship, "--nation", _first(game), "-o", tmp_path / "close.png")
    assert Image.open(tmp_path / "close.png").width == 780
    assert "no ship or island" in admiralty("map", game, "Atlantis", status=2).output


def test_the_report_file_has_its_close_ups(tmp_path, drawing):
    drawing()
    game = start(tmp_path, "coastlines")
    page = next((game / "reports").glob(f"*/{_first(game)}.html")).read_text("utf-8")
    assert '<img src="data:image/svg+xml,<svg ' in page


def _first(game):
    return read_game(game).standing.awaiting[0]


def test_the_key_has_the_signs_that_are_drawn_and_no_others():
    def key(game):
        texts = {each.text for each in ElementTree.fromstring(close_up_svg(close_ups(game)[0])).findall(".//{*}text")}
        return texts & {"Damaged", "Crippled", "Sunk", "Convoy (turn due)"}

    ships = {"Luna": brig("Spain", 52, 53, masts=2, damage=3), "Hulk": brig("Spain", 53, 48, masts=0)}
    crowd = meeting(55, 50, ships=ships, convoys={"Silver Convoy": {"at": [51, 48], "turn": 3}})
    assert key(crowd) == {"Damaged", "Crippled", "Convoy (turn due)"}
    assert key(meeting(55, 50)) == set()


def test_an_island_alone_keeps_its_flag_s_colour_and_says_that_it_is_unseen():
    game = meeting(20, 50, rules={"sight": 8})
    picture = close_up_of(game.rules.plot(game.view("England")), "Havana")
    assert picture.title == "Havana (unseen)" and not picture.chart.vessels
    printed = {colour for _, colour in Image.open(BytesIO(close_up_png(picture))).convert("RGB").getcolors()}
    assert ImageColor.getrgb(liveries(picture.chart.nations)["Spain"].ink) in printed
