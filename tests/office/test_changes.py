"""A reply that changes the sheet in hand, or adds to it."""

import pytest

from campaign.office.sheets.check import check_sheet
from campaign.office.storage.game import read_game
from tests.office.replies import CLOSED, DOVER, read, reply, submit
from tests.post.players import filled, held, quoted, sheet


def test_a_course_typed_under_the_old_one_takes_its_place(report):
    text = quoted(sheet(f"{DOVER}\nRevenge: see")).replace("Nn\n", "Nn\nDover: Ee\n")
    assert read(report, text) == (["Dover: Ee", "Revenge: see"], 0)


@pytest.mark.parametrize(
    ("old", "typed", "new"),
    [
        ("HMS Dover: sail to Havana", "Ee", "HMS Dover: Ee"),
        ("HMS Dover: Nn, hold fire", "Ee", "HMS Dover: hold fire, Ee"),
        (DOVER, "hold fire", "HMS Dover: Nn, hold fire"),
    ],
)
def test_orders_typed_under_a_ship_s_line_of_a_receipt_are_hers(report, old, typed, new):
    text = quoted(sheet(f"{old}\nRevenge: see")).replace(f"{old}\n", f"{old}\n{typed}\n")
    assert read(report, text) == ([new, "Revenge: see"], 0)


@pytest.mark.parametrize(
    ("words", "change"),
    [
        ("Sorry, one small change:", True),
        ("Correction:", True),
        ("A change of plan:", False),
        ("One change, so here is the whole sheet again:", False),
    ],
)
def test_change_in_a_player_s_own_words(report, words, change):
    assert check_sheet(report, reply(f"{words}\n{DOVER}")).sheet.change == change


@pytest.mark.parametrize(
    "word",
    ['"change"', "“Change”", "'change'", "„change“", "« change »", '"change".', "Changes:", "change my orders please"],
)
def test_change_as_people_type_it(report, word):
    checked = check_sheet(report, reply(f"{word}\n{DOVER}"))
    assert checked.sheet.change and [line.text for line in checked.lines] == [DOVER]


@pytest.mark.parametrize("line", [f"change: {DOVER}", f'"Change" {DOVER}'])
def test_change_on_the_line_of_an_order(report, line):
    checked = check_sheet(report, reply(line))
    assert checked.sheet.change and [line.text for line in checked.lines] == [DOVER]


def test_a_change_sent_twice_buys_once_and_a_new_one_buys_again(game):
    first = f"{DOVER}\nbuy cutter"
    submit(game, sheet(first))
    change = reply("change\nbuy cutter", sheet(first))
    submit(game, change)
    assert "taken before" in submit(game, change.replace("\n", "\r\n"))
    assert held(game) == [DOVER, "buy cutter", "buy cutter"]
    submit(game, reply("change\nbuy cutter", sheet(f"{first}\nbuy cutter")))
    assert held(game).count("buy cutter") == 3


def test_a_change_that_cannot_be_read_keeps_the_ship_s_orders(game):
    submit(game, sheet(DOVER))
    submit(game, reply("change\nDover: Nx\nbuy sloop"), status=1)
    assert held(game)[0] == DOVER


@pytest.mark.parametrize("frame", [reply, sheet])
def test_a_letter_alone_is_added_to_the_sheet_in_hand(game, frame):
    submit(game, sheet(f"{DOVER}\nwait"))
    submit(game, frame(CLOSED))
    submit(game, frame(f"{CLOSED}\nsay France: Hello."))
    assert (held(game), read_game(game).sheets["England"].wait) == ([DOVER, CLOSED, "say France: Hello."], True)


def test_the_whole_blank_sheet_with_only_a_letter_replaces_the_last(game, report):
    submit(game, sheet(DOVER))
    submit(game, filled(report.sheet(), CLOSED))
    assert held(game) == [CLOSED]
