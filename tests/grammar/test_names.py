"""A name that one player chooses never changes what another player's orders mean."""

import pytest

from grammar.campaign.builder import language as campaign
from grammar.coastlines.builder import language as coastlines
from grammar.lines import Unread, numbered
from grammar.names import Names
from grammar.reader import Reader

OWN = ["HMS Dover", "Swift"]
SHEETS = {
    "campaign": """Dover: Nn, hold fire
        the Swift: sail home, fire at will
        1. Swift sail to 30, 12
        Swift: sail to Dover
        Dover Nn
        Swift: sail Nn
        Swift: go to Royal then explore
        Swift: sail to the Nevis, tow the Dover
        Swift: sail to La Perla, fire at La Perla, board Perla
        Swift: sail long north, short east
        offer Spain: truce 5 turns, give 3 gold, ask prisoner captain, give ship Dover
        say Spain: stay
        build fort on Nevis
        buy sloop, pass
        resign""",
    "coastlines": """Dover: fire
        Swift: fire port aft at La Perla
        Swift: fire from island 30
        Swift: fire bow
        Swift: scuttle Dover
        spend full sail on Dover
        spend 2 brace to raise Swift at Royal
        say all: stay
        pass""",
}
RIVALS = """Home, To, At, The, And, Will, 30, 12, 1, 3, 2, Nn, Dover, Black Dover, Royal, Long, Long North,
Ship, Captain, Prisoner, Spain Truce, Spain Stay, Royal Then Explore, Say Spain, Offer Spain,
At Will, To Nevis, To 30, The Swift, The Dover, Dover Nn, 1 Swift, Swift Sail,
Resign, Pass, Buy Sloop, Build Fort, Port, Port Aft, Aft, Bow, Island, From Island, On, On Dover, Spend, All"""


def reader(game="campaign", own=(), rivals=()):
    own = [*OWN, *own]
    names = {"SHIP": [*own, "La Perla", *rivals], "ISLAND": ["Nevis", "Port Royal"], "NATION": ["England", "Spain"]}
    return Reader(
        campaign() if game == "campaign" else coastlines(True), Names(names), own, Names({"CLASS": ["sloop"]})
    )


def understood(reader, sheet):
    given = reader.orders(numbered(line.strip() for line in sheet.split("\n")), "England")
    return [(each.line, each.subject, each.order) for each in given if not isinstance(each.order, Unread)]


@pytest.mark.parametrize("game", SHEETS)
def test_no_rival_s_name_changes_a_sheet(game):
    sheet = SHEETS[game]
    meant = understood(reader(game), sheet)
    assert len({line for line, _, _ in meant}) == sheet.count("\n") + 1
    changed = [name for name in RIVALS.split(",") if understood(reader(game, rivals=[name.strip()]), sheet) != meant]
    assert changed == []


@pytest.mark.parametrize("name", ["Home", "To", "At", "Will", "At Will", "30", "Nn", "Resign", "Pass", "To Nevis"])
def test_nor_does_a_prize_s(name):
    assert understood(reader(own=[name]), SHEETS["campaign"]) == understood(reader(), SHEETS["campaign"])


@pytest.mark.parametrize("name", ["Home", "To", "Will", "30", "Dover", "The Swift", "At Will", "Nn", "Resign"])
def test_a_ship_of_any_name_can_be_fought(name):
    orders = understood(reader(rivals=[name]), f"Swift: target {name}, board {name}")
    assert [order.name for _, _, order in orders] == [name, name]


@pytest.mark.parametrize("name", ["News", "Dover Castle", "Long Tom", "The Hind"])
def test_and_sailed_to(name):
    ((_, _, order),) = understood(reader(rivals=[name]), f"Swift: sail to {name}")
    assert order.steps[0].place == name


@pytest.mark.parametrize("name", ["Resign", "HMS Resign", "Pass", "Buy Sloop", "Say Spain", "Accept Spain"])
def test_a_prize_s_blank_line_is_no_order_and_she_takes_orders(name):
    short = name.removeprefix("HMS ")
    assert understood(reader(own=[name]), f"{short}:   # cutter at 30, 30") == []
    assert [subject for _, subject, _ in understood(reader(own=[name]), f"{short}: stay")] == [name]


@pytest.mark.parametrize("name", ["The Pirates's Nomad", "The Pirates' Nomad"])
@pytest.mark.parametrize("typed", ["the Pirates' Nomad", "Pirates’s Nomad", "the pirates nomad", "Nomad"])
def test_either_possessive_or_none_finds_a_ship(name, typed):
    read = reader(own=[name])
    assert read.names.find(typed) == name
    for line in ("{}: board Perla", "send {} home", "Swift: follow {}"):
        assert understood(read, line.format(typed)) == understood(read, line.format(name)) != []


@pytest.mark.parametrize("line", ["Swift: hunt Spain Nina", "Swift: chase Spain's Nina"])
def test_a_flagged_name_is_not_taken_for_the_bare_one(line):
    ((_, _, plan),) = understood(reader(rivals=["Nina", "Spain's Nina"]), line)
    assert plan.steps[0].name == "Spain's Nina"


def fault_in(name):
    return [problem.slip.type for problem in reader().read(f"buy sloop named {name}").problems]


@pytest.mark.parametrize(
    "name", ["Resign", "home", "To", "Will", "30", "Nn", "Hold Fire", "Say Spain", "End", "To Nevis", "The Swift"]
)
def test_a_name_that_reads_as_an_order_is_refused(name):
    assert fault_in(name) == ["NameIsOrder"]


@pytest.mark.parametrize(
    "name", ["HMS Dоver", "НМS Dover", "HMS D0ver", "Dover", "Svvift", "La PerIa", "Sw\u2062ift", "Νevis", "Ѕраіn"]
)
def test_a_name_that_looks_like_another_is_refused(name):
    assert fault_in(name) == ["LikeAnother"]


@pytest.mark.parametrize(
    "name", ["News", "Explorer", "Gone with the Wind", "Black Swift", "Чайка", "Sloop 2", "Sweet Home", "Long Tom"]
)
def test_other_names_are_taken(name):
    assert fault_in(name) == []


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize(("letter", "sent"), [("Ahoy", 40), ("x" * 4_000, 5)], ids=["many", "long"])
def test_letters_past_the_limit_are_refused(game, letter, sent):
    orders = understood(reader(game), "\n".join([f"say Spain: {letter}"] * 45 + ["pass"]))
    assert [line for line, _, _ in orders] == [*range(1, sent + 1), 46]
