"""Orders in everyday words. The files of phrases/ have each under the plain order that it means."""

import logging
import tomllib
from pathlib import Path

import pytest
from lark import Lark

from grammar.campaign.builder import language as campaign
from grammar.coastlines.builder import language as coastlines
from grammar.everyday.phrasebook import STARTS, Phrasebook
from grammar.everyday.vocabulary import Vocabulary
from grammar.lines import Unread, numbered
from grammar.names import Names
from grammar.reader import Reader
from grammar.slips import cause_and_fix
from tests.tools.commands import admiralty, start

OWN = {
    "campaign": ["Swift", "Kestrel", "Petrel", "Victory", "Osprey", "Merlin", "Hulk", "Badger", "HMS Dover"],
    "coastlines": ["Valiant", "Regent", "Herald", "Warden", "Sentinel", "Wraith"],
}
RIVALS = ["Nina", "La Perla", "Galga", "Jackal"]
ISLANDS = ["Port Royal", "Nevis", "Tortuga", "Antigua", "Skull"]
NATIONS = ["England", "Spain", "France", "Holland", "Blue", "Green"]
CLASSES = Names({"CLASS": ["cutter", "sloop", "brig", "frigate"]}, plural=True)
FILES = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in Path(__file__).with_name("phrases").iterdir()}


def reader(game="campaign", own=(), rivals=()):
    own = [*OWN[game], *own]
    names = Names({"SHIP": [*own, *RIVALS, *rivals], "ISLAND": ISLANDS, "NATION": NATIONS})
    if game == "coastlines":
        return Reader(coastlines(False), names, own)
    return Reader(campaign(), names, [*own, "Antigua"], CLASSES)


def orders(reader, sheet):
    return [(each.subject, each.order) for each in reader.orders(numbered(sheet.split("\n")), "England")]


def refusal(line, game="campaign"):
    reading = reader(game).read(line)
    assert reading.clauses == ()
    (problem,) = reading.problems
    return " ".join(cause_and_fix(problem.slip))


def misread(reader, said):
    return [
        each for plain, phrases in said.items() for each in phrases if orders(reader, each) != orders(reader, plain)
    ]


@pytest.mark.parametrize("game", OWN)
def test_each_phrase_means_its_plain_order(game):
    said, read = FILES[game]["said"], reader(game)
    assert [plain for plain in said if any(isinstance(order, Unread) for _, order in orders(read, plain))] == []
    assert misread(read, said) == []


@pytest.mark.parametrize("game", OWN)
def test_what_is_no_order_is_never_obeyed(game):
    read = reader(game).read
    assert [line for line in FILES[game]["never"] if read(line).clauses] == []


@pytest.mark.parametrize("whose", ["own", "rivals"])
def test_ships_that_are_named_for_everyday_words_change_no_phrase(whose):
    names = ["Hunter", "Patrol", "Chase", "Escort", "Anchor", "Prize", "Treasure", "Peace", "Broadside", "Castaway"]
    assert misread(reader(**{whose: names}), FILES["campaign"]["said"]) == []


@pytest.mark.parametrize("name", ["Hunter", "Chase", "Escort", "Anchor", "Peace", "Maybe", "Now or Never", "Why Not"])
def test_a_ship_may_be_named_for_everyday_words_and_takes_orders_in_them(name):
    assert reader().read(f"buy sloop named {name}").problems == ()
    read = reader(own=[name])
    for line in (f"{name}: head for Nevis", f"send {name} to Nevis", f"{name} heads for Nevis"):
        assert orders(read, line) == orders(read, f"{name}: sail to Nevis")


@pytest.mark.parametrize("name", ["If", "Maybe", "Nevis And Come Home"])
def test_a_rival_s_name_neither_hides_a_doubt_nor_takes_an_order_over(name):
    read = reader(rivals=[name])
    assert not any(read.read(line).clauses for line in ("Swift: Nn, if safe", "Swift: Nn, maybe"))
    assert orders(read, "Swift: head for Nevis and come home") == orders(read, "Swift: sail to Nevis then sail home")


@pytest.mark.parametrize(
    ("line", "both"),
    [
        ("Swift: hold", '"Swift: stay" or "Swift: hold fire"'),
        ("Swift: return", '"Swift: sail home" or "Swift: return fire"'),
        ("Swift: invade Nevis", '"Swift: explore Nevis" or "Swift: target Nevis"'),
        ("Swift: scout Nevis", '"Swift: sail to Nevis" or "Swift: explore Nevis"'),
        ("Swift: repair the damage", '"Swift: repair" or "Swift: repair hull"'),
        ("Swift: pay for repairs", '"Swift: repair" or "Swift: repair hull"'),
        ("Swift: no orders", '"Swift: stay" or "Swift: resume"'),
        ("Swift: hold steady", '"Swift: stay" or "Swift: resume"'),
        ("Swift: wait for Merlin", '"Swift: stay" or "Swift: sail to Merlin"'),
        ("Swift: track Galga", '"Swift: follow Galga" or "Swift: hunt Galga"'),
        ("Swift: defend against Galga", '"Swift: return fire" or "Swift: target Galga"'),
        ("Swift: trade the gunner", '"Swift: exchange cannoneer" or "Swift: sacrifice cannoneer"'),
        ("Swift: assign a gunner", '"Swift: hire cannoneer" or "Swift: land cannoneer"'),
        ("Swift: pick up a gunner", '"Swift: embark cannoneer" or "Swift: hire cannoneer"'),
        ("Swift: head north and east", '"Swift: north then east" or "Swift: north east"'),
    ],
)
def test_a_phrase_with_two_readings_is_refused_with_both(line, both):
    assert both in refusal(line)


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("Swift: Nn, if it is safe", "if"),
        ("Swift: sail home then don't explore", "don't"),
        ("Swift: explore, hold fire?", "?"),
        ("do not accept Holland", "not"),
        ("ignore Holland", "ignore"),
        ("buy sloop, maybe", "maybe"),
    ],
)
def test_a_doubt_stops_its_whole_line_and_no_order_is_suggested(line, word):
    said = refusal(line)
    assert f'"{word}"' in said and said.count('"') == 2


@pytest.mark.parametrize(
    ("line", "opposite"),
    [("Swift: unembark musketeer", '"embark'), ("Swift: return hmoe", "return fire"), ("unaccept Holland", '"accept')],
)
def test_a_hint_never_suggests_the_opposite(line, opposite):
    assert opposite not in refusal(line)


def test_a_fault_is_placed_at_the_word_that_could_not_be_read():
    line = "Swift: head for Nevis and lod the treasure"
    (problem,) = reader().read(line).problems
    assert (line[problem.column : problem.end], problem.slip.meant) == ("lod the treasure", "load")


def test_orders_and_highlights_keep_the_columns_that_were_typed():
    line = "Please send the Swift to Nevis, but don't shoot  # gently"
    reading = reader().read(line)
    assert [(line[each.start : each.end], each.plain) for each in reading.clauses] == [
        ("to Nevis", "sail to Nevis"),
        ("don't shoot", "hold fire"),
    ]
    marked = [(line[span.start : span.end], span.role) for span in reading.spans if span.role != "word"]
    assert marked == [("Swift", "subject"), ("Nevis", "name"), ("# gently", "comment")]


def test_a_letter_and_a_new_name_are_never_reworded():
    letter = "Don't  head for Nevis, or we're #1?"
    ((_, said),) = orders(reader(), f"please tell Spain: {letter}")
    ((_, bought),) = orders(reader(), "build a sloop called Head for the Hills")
    assert (said.text, bought.name) == (letter, "Head for the Hills")
    assert reader().is_prose_order(f"To Spain: {letter}")


def test_a_coin_may_be_spent_on_a_ship_s_own_line():
    read = reader("coastlines")
    said = "Regent: use a gunner, shoot left and shoot right"
    assert orders(read, said) == orders(read, "spend skilled gunner on Regent\nRegent: fire port, fire starboard")


def test_completion_offers_only_plain_words():
    assert "ad" not in reader().complete("Swift: he")


@pytest.mark.parametrize("game", OWN)
def test_the_everyday_grammar_loses_no_phrase_to_a_conflict(game, caplog):
    vocabulary = Vocabulary(game)
    with caplog.at_level(logging.WARNING, "lark"):
        lark = Lark(Phrasebook(game, vocabulary).source, parser="lalr", lexer="basic", start=STARTS, debug=True)
    assert caplog.messages == []
    assert {rule for pair in vocabulary.sequels | vocabulary.echoes for rule in pair} <= {
        rule.origin.name for rule in lark.rules
    }


def test_a_doubt_stops_its_line_even_on_a_sheet_too_bad_to_search():
    bad = [f"Swift: {'head for Nevis and explore it, ' * 20} x{number}" for number in range(40)]
    *_, (_, last) = orders(reader(), "\n".join([*bad, "Swift: Nn, maybe"]))
    assert last.slip.type == "Maybe"


@pytest.mark.parametrize(
    ("ruleset", "line", "plain"),
    [("campaign", "Regent: don't shoot", "hold fire"), ("coastlines", "Regent turns 30 left", "port 30")],
)
def test_the_receipt_gives_the_plain_form(tmp_path, ruleset, line, plain):
    game = start(tmp_path, ruleset)
    receipts = [admiralty("submit", game, "-", "--as", "Red", input=each).stdout for each in (line, f"Regent: {plain}")]
    assert [f'(read as "{plain}")' in " ".join(each.split()) for each in receipts] == [True, False]


def test_a_cheerful_picture_may_end_a_line_and_no_other():
    assert misread(reader(), {"Swift: sail to Nevis": ["Swift: sail to Nevis ✅", "send Swift to Nevis 👍🏽 "]}) == []
    assert "is not an order" in refusal("Swift: hold fire ❌")
