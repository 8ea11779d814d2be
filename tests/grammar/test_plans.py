"""Plans, groups and new ships, as a line is read."""

import pytest

from campaign.rulesets.campaign.pages.phrases import written
from grammar.campaign.builder import language
from grammar.coastlines import builder as coastlines
from grammar.lines import Unread, numbered
from grammar.names import Names
from grammar.reader import Reader
from grammar.slips import cause_and_fix

OWN = ["Swift", "Merlin", "Salt and Pepper", "Salt"]
NAMES = Names({"SHIP": [*OWN, "Perla", "All Ships"], "ISLAND": ["Nevis", "Saba"], "NATION": ["Spain", "England"]})
READER = Reader(language(), NAMES, OWN, Names({"CLASS": ["sloop", "man-of-war"]}, plural=True))


def orders(*lines, reader=READER):
    return [(given.subject, given.order) for given in reader.orders(numbered(lines), "England")]


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("explore Nevis, then sail home and then repeat", ["sail to Nevis then explore then sail to home then repeat"]),
        ("sail to Nevis then explore Nevis", ["sail to Nevis then explore"]),
        ("sail home then repair, repair hull, hold fire", ["sail to home then repair then repair hull", "hold fire"]),
        ("sail to Nevis then explore, rescue", ["sail to Nevis then explore then rescue"]),
        ("Nn then hold fire", ["Nn", "hold fire"]),
        ("hold fire then target Perla", ["hold fire", "target Perla"]),
        ("Nn then hold fire then Ss", ["Nn then hold fire then Ss"]),
        ("sail to Nevis then always hold fire", ["sail to Nevis then always hold fire"]),
        ("hunt Perla, always retreat at one mast", ["hunt Perla", "always retreat at 1 mast"]),
        ("patrol between Nevis and 30, 12 and home", ["patrol Nevis and 30, 12 and home"]),
        ("resume then north-east", ["resume then north-east"]),
    ],
)
def test_which_orders_are_steps(line, plain):
    read = orders(f"Swift: {line}")
    assert [written(order) for _, order in read] == plain
    assert orders(f"Swift: {', '.join(plain)}") == read


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Swift: repeat", "only after the last step"),
        ("Swift: n then repeat then s", "only after the last step"),
        ("Swift: n then resume", "only before the first"),
        ("Swift: sail to Nevis then explore then sial home", "none of it"),
        ("Swift: sial to Nevis, then explore", "none of it"),
        ("Swift and Perla: n", "not all ships of yours"),
        ("buy 0 sloops", "from 1 to 20"),
        ("buy 21 sloops", "from 1 to 20"),
        ("buy 2 sloops named Wren", "Name each"),
    ],
)
def test_nothing_of_a_bad_plan_is_obeyed(line, cause):
    read = [order for _, order in orders(line)]
    assert all(isinstance(order, Unread) for order in read)
    assert any(cause in " ".join(cause_and_fix(order.slip)) for order in read)


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("buy two men-of-war", ["buy man-of-war"] * 2),
        ("buy sloop named Gone with the Wind", ["buy sloop named Gone with the Wind"]),
        ("buy sloop named As you please", ["buy sloop named As you please"]),
        ("buy sloop named Now and Then", ["buy sloop named Now and Then"]),
        ("buy sloop named Wren with a captain and an oarsman", ["buy sloop named Wren with captain and oarsman"]),
        ("buy sloop named Wren and then sail to Saba", ["buy sloop named Wren then sail to Saba"]),
        ("buy sloop named Wren then buy sloop", ["buy sloop named Wren", "buy sloop"]),
        ("buy sloop, then hunt Perla, buy sloop", ["buy sloop then hunt Perla", "buy sloop"]),
    ],
)
def test_a_new_ship_s_name_crew_and_plan(line, plain):
    assert [written(order) for _, order in orders(line)] == plain


def test_quotation_marks_keep_a_name_whole():
    ((_, order),) = orders('buy sloop named "Tea with the Captain" with helmsman')
    assert (order.name, order.crew) == ("Tea with the Captain", ("helmsman",))


@pytest.mark.parametrize(
    ("line", "ships"),
    [
        ("Swift and Merlin: n", ["Swift", "Merlin"]),
        ("Swift, Merlin & Salt: n", ["Swift", "Merlin", "Salt"]),
        ("Salt and Pepper: n", ["Salt and Pepper"]),
        ("Salt and Pepper and Swift n", ["Salt and Pepper", "Swift"]),
        ("All ships: n", OWN),
    ],
)
def test_a_line_for_several(line, ships):
    assert [subject for subject, _ in orders(line)] == ships


def test_groups_serve_cannons_and_coastlines_too():
    reader = Reader(coastlines.language(False), NAMES, OWN[:2])
    read = orders("all ships: roll 1", "Merlin: stay", "Swift and Merlin: fire", reader=reader)
    assert [f"{ship}: {order}" for ship, order in read] == [
        "Swift: roll 1",
        "Merlin: stay",
        "Swift: fire",
        "Merlin: fire",
    ]
