"""Lines that come close to an order which they do not mean. To refuse one is better than to obey a part of it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.lines import Unread
from grammar.slips import cause_and_fix
from tests.grammar.test_everyday import FILES, orders, reader, refusal

READERS = {game: reader(game) for game in FILES}
# `cast off Hulk` has no plain form with a name, as she has but one tow.
PHRASES = [
    (game, phrase)
    for game, file in sorted(FILES.items())
    for plain, phrases in file["said"].items()
    for phrase in phrases
    if "\n" not in phrase and "cast off" not in plain
]


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.sampled_from(PHRASES), st.sampled_from(["17", "seven", "Galga", "Tortuga", "southwest"]), st.integers(0, 12))
def test_no_number_name_or_direction_is_passed_over(said, extra, at):
    game, phrase = said
    read, words = READERS[game], phrase.split()
    at %= len(words) + 1
    before = orders(read, phrase)
    headed = before[0][0] or words[0].endswith(":")
    numbers_the_line = at == 0 and extra.isdecimal() and (headed or not read.read(phrase).reworded)
    if extra not in phrase and not numbers_the_line:
        assert orders(read, " ".join([*words[:at], extra, *words[at:]])) != before


@pytest.mark.parametrize(
    "line",
    [
        "swift: L north, S east",
        "Swift: sial north, east",
        "Swift: Nq, e",
        "Swift: north, 3",
        "Swift: explore Nevis, sial home",
        "Swift: sail to Nevs, explore",
        "Swift: sail to Nevis, explor",
        "buy sloop named Hare then sail -3 home",
        "buy 2 sloops then sail to Nevis then explor",
        "buy sloop named Hare then sial home",
        "buy sloop named To with helmsman",
        "buy sloop named To with a gunner then head for Nevis",
    ],
)
def test_nothing_is_done_of_a_course_or_purchase_that_is_read_in_part(line):
    assert {type(order) for _, order in orders(reader(), line)} == {Unread}


@pytest.mark.parametrize("slip", ["hold fier", "fire on Eastwind", "hire a cook", "tagret Galga"])
def test_a_slip_in_another_order_leaves_the_course(slip):
    assert orders(reader(), f"Swift: Nn, {slip}")[1:] == orders(reader(), "Swift: Nn")


@pytest.mark.parametrize(
    ("game", "line", "plain"),
    [
        ("campaign", "2 more sloops please", "buy 2 sloops"),
        ("campaign", "2 Swift heads north", "Swift: north"),
        ("campaign", "5 turn truce with Spain, they pay 3 gold", "offer Spain: truce 5 turns, ask 3 gold"),
        ("campaign", "Swift go north again", "Swift: north"),
        ("campaign", "Swift fire again", "Swift: fire at will"),
        ("campaign", "Swift stay at Nevis", "Swift: sail to Nevis then stay"),
        ("campaign", "Swift: bring the gold from Nevis home", "Swift: explore Nevis then sail home"),
        ("campaign", "buy sloop named Hare then head for Nevis", "buy sloop named Hare then sail to Nevis"),
        ("campaign", "buy sloop named Hare with a gunner", "buy sloop named Hare with cannoneer"),
        ("campaign", "Swift and Merlin retake Nevis", "Swift and Merlin: explore Nevis"),
        ("campaign", "sacrifice Dover's oarsman", "Dover: sacrifice oarsman"),
        ("campaign", "leave Osprey's cannoneer at the fort", "Osprey: land cannoneer"),
        ("campaign", "hull repairs for Victory please", "Victory: repair hull"),
        ("campaign", "put a new helmsman on victory", "Victory: hire helmsman"),
        ("campaign", "I'd like a sloop, name her Wren", "buy sloop named Wren"),
        ("campaign", "Let's get a fort up on Tortuga", "build fort Tortuga"),
        ("campaign", "Swift: go home and unload", "Swift: sail home"),
        ("campaign", "Swift: go home, drop off the treasure, repair", "Swift: sail home then repair"),
        ("campaign", "Swift: unload the gold at home", "Swift: sail home"),
        ("campaign", "Swift: unload on Galga", "Swift: target Galga"),
        ("campaign", "Swift: take the gold to Port Royal", "Swift: sail to Port Royal"),
        ("campaign", "Swift: wait at Nevis", "Swift: sail to Nevis then stay"),
        ("campaign", "buy a sloop called Black pearl please", "buy sloop named Black pearl"),
        ("campaign", "buy sloop named Black gold please, buy brig", "buy sloop named Black gold, buy brig"),
        ("campaign", "build a sloop called Black pearl with a gunner", "buy sloop named Black pearl with cannoneer"),
        ("campaign", "buy a sloop called Wren and build a fort on Nevis", "buy sloop named Wren, build fort Nevis"),
        ("campaign", "buy a sloop called Wasp and a brig called Bee", "buy sloop named Wasp, buy brig named Bee"),
        ("campaign", "buy sloop named Wasp to explore Nevis", "buy sloop named Wasp then explore Nevis"),
        ("campaign", "buy a sloop called Wasp and hire a helmsman", "buy sloop named Wasp with helmsman"),
        ("campaign", "buy a sloop named Bob, hire a helmsman", "buy sloop named Bob with helmsman"),
        ("campaign", "buy sloop named Search and rescue", 'buy sloop named "Search and rescue"'),
        ("campaign", "Swift attack Nina and board her", "Swift: target Nina, board Nina"),
        ("campaign", "Swift: sail to Nina then board her", "Swift: sail to Nina then board Nina"),
        ("campaign", "Swift: sail to Nina and shoot her", "Swift: sail to Nina, target Nina"),
        ("campaign", "Swift: attack Nina then sink her", "Swift: target Nina"),
        ("campaign", "Swift: sail to Hulk then tow her home", "Swift: sail to Hulk then tow Hulk, sail home"),
        ("campaign", "Swift: board Nina and take her gold", "Swift: board Nina"),
        ("campaign", "Swift: board Nina and take the gold", "Swift: board Nina"),
        ("campaign", "Swift: board Nina and loot her", "Swift: board Nina"),
        ("campaign", "Swift: board Nina and capture Galga", "Swift: board Nina, board Galga"),
        ("campaign", "Swift: grab Nevis and bring the gold home", "Swift: explore Nevis then sail home"),
        ("campaign", "Swift: take Nevis back", "Swift: explore Nevis"),
        ("coastlines", "Valiant: sail to Jackal and board her", "Valiant: sail to Jackal, board Jackal"),
        ("campaign", "buy sloop named Wasp. Send her to Nevis", "buy sloop named Wasp then sail to Nevis"),
        ("campaign", "buy sloop named St. George; send her to Nevis", "buy sloop named St. George then sail to Nevis"),
        ("campaign", "buy sloop named Wasp. Buy a brig", "buy sloop named Wasp, buy brig"),
        ("campaign", "buy sloop named Wasp (with helmsman)", "buy sloop named Wasp with helmsman"),
        ("campaign", "buy sloop named Wasp w/ helmsman", "buy sloop named Wasp with helmsman"),
        ("campaign", "buy sloop named Wasp + helmsman", "buy sloop named Wasp with helmsman"),
        ("campaign", "buy sloop named Back to Tortuga", 'buy sloop named "Back to Tortuga"'),
        ("campaign", 'buy 2 sloops named "Wasp" and "Wren"', "buy 2 sloops named Wasp and Wren"),
        ("campaign", "buy 2 sloops and send them to Nevis", "buy 2 sloops then sail to Nevis"),
        ("campaign", "Swift go to Hulk and tow her home", "Swift: sail to Hulk then tow Hulk, sail home"),
        ("campaign", "Swift: attack Nina, go to Nevis and explore it", "Swift: target Nina, explore Nevis"),
        ("campaign", "Swift: go home and repair her", "Swift: sail home then repair"),
        ("campaign", "@Spain Fair winds.", "say Spain: Fair winds."),
        ("coastlines", "valiant make your way over to Skull", "Valiant: sail to Skull"),
        ("coastlines", "roll Valiant once", "Valiant: roll 1"),
        ("coastlines", "Valiant keep going straight", "Valiant: roll"),
    ],
)
def test_a_phrase_means_all_that_it_says(game, line, plain):
    assert orders(READERS[game], line) == orders(READERS[game], plain)


@pytest.mark.parametrize(
    ("game", "line", "said"),
    [
        ("campaign", "Swift: S east", "Give each leg a length"),
        ("campaign", "Swift go south to Nevis", '"Swift: south then sail to Nevis"'),
        ("campaign", "Swift: hunt Nina and take her gold", '"Swift: hunt Nina, steal from Nina"'),
        ("campaign", "buy a sloop called Wasp next turn", 'cannot hang on "next turn"'),
        ("campaign", "buy sloop named Wasp when I can afford it", 'cannot hang on "when"'),
        ("campaign", "buy a sloop called Wasp maybe", '"maybe" leaves it in doubt'),
        ("campaign", "Victory tow Hulk home and repair her", '"her" may mean a ship that would not get'),
        ("campaign", "Victory: tow Hulk, go home and repair her hull", '"her" may mean'),
        ("campaign", "Hulk: board Nina and scuttle her", '"her" may mean'),
        ("campaign", "Dover: sail to Nina then board her then send her home", '"her" may mean'),
        ("campaign", "Dover: capture Nina and bring it home", '"it" may mean'),
        ("campaign", "buy a sloop and a brig and send them to Nevis", '"them" may mean'),
        ("campaign", 'buy sloop named "Wasp" and Swift sails to Nevis', "does not belong"),
        ("campaign", "Dover shot at Galga", '"shot" tells of what is past'),
        ("campaign", "Dover fired at Galga", '"fired" tells of what is past'),
        ("campaign", "Dover has stopped", '"stopped" tells of what is past'),
        ("campaign", "Swift short north, Merlin short north", "Give each ship a line"),
        ("campaign", "Swift: north, Merlin: stay, hold fire", "Give each ship a line"),
        ("coastlines", "Valiant keep going", "she sails on by herself"),
        ("coastlines", "Valiant: carry on, and fire", "she sails on by herself"),
        ("coastlines", "Valiant at 20 3", '"Valiant: place at 20, 3"'),
        ("coastlines", "Regent right then roll 1", '"SHIP: port 30, roll 1"'),
    ],
)
def test_a_refusal_points_the_right_way(game, line, said):
    assert said in refusal(line, game)


@pytest.mark.parametrize(
    "order", ["unload", "drop off the treasure", "unload at Nevis", "sail to Nevis then unload the gold"]
)
def test_to_unload_but_at_home_is_refused_with_its_cause(order):
    assert "Gold is unloaded by itself" in refusal(f"Swift: {order}")


def test_an_order_that_stands_is_not_quoted_with_one_that_is_refused():
    reading = reader().read("Swift: fire at Nina and board the")
    cause, fix = cause_and_fix(reading.problems[0].slip)
    assert (len(reading.clauses), cause, fix) == (1, '"board the" is not a whole order.', 'Write it like "board SHIP".')


def test_no_rival_s_name_cuts_a_new_name_short():
    ((_, bought),) = orders(reader(rivals=["Rescue"]), "buy sloop named Search and rescue")
    assert bought.name == "Search and rescue"


def test_a_courtesy_in_quotation_marks_is_part_of_the_name():
    ((_, bought),) = orders(reader(), 'buy sloop named "More gold please"')
    assert bought.name == "More gold please"


def test_a_name_is_not_taken_for_a_misspelled_word():
    (problem,) = reader("coastlines", rivals=["Bone"]).read("Valiant go forward Bone").problems
    assert '"one"' not in " ".join(cause_and_fix(problem.slip))


@pytest.mark.parametrize("name", ["A", "The", "Now"])
@pytest.mark.parametrize("line", ["Valiant: fire at {}", "Valiant: fire port at {}", "attack {} with Valiant"])
def test_a_ship_named_for_a_small_word_can_be_fired_at(name, line):
    read = reader("coastlines", rivals=[name])
    ((_, fire),) = orders(read, line.format(name))
    assert str(fire).endswith(f"at {name}")
    assert orders(read, "Valiant: fire at the Jackal") == orders(read, "Valiant: fire Jackal")


def test_a_plain_form_is_said_once_for_all_that_it_orders():
    assert [clause.plain for clause in reader().read("buy 2 more sloops").clauses] == ["buy 2 sloop", ""]
