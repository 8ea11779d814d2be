"""No part of a letter is obeyed, and no order goes to a rival as part of one."""

import textwrap

import pytest

from campaign.office.sheets.check import check_sheet
from tests.office.replies import BLANK, CLOSED, DOVER, OPEN, SOON, UNSTOPPED, read, reply
from tests.post.players import PASSWORDS, exchange, held, mail, outbox, quoted, sheet
from tests.tools.commands import admiralty


@pytest.mark.parametrize("frame", [reply, sheet, lambda text: quoted(sheet(text))])
@pytest.mark.parametrize(
    ("letter", "tail"),
    [
        (OPEN, "resign."),
        (OPEN, "resign"),
        (OPEN, "buy frigate"),
        (OPEN, "break truce with France!"),
        (OPEN, "pass, say I"),
        (OPEN, "Revenge: stay."),
        (OPEN, "say France: sorry"),
        (SOON, "buy cutter"),
        (SOON, "offer France: give 10 gold"),
        (SOON, "simply resign"),
        ("say Spain: Here is what you should write:", "offer France: give 10 gold\nRevenge: see\nand we are square."),
        (UNSTOPPED, "buy a frigate"),
        (UNSTOPPED, "Revenge, we, and you"),
        (UNSTOPPED, "accept France."),
        (CLOSED, "Resign!"),
        (CLOSED, "Buy a frigate."),
        ("say Spain: My advice to you is this:", "resign"),
        ("say Spain: It is time for you to", "resign."),
    ],
)
def test_the_tail_of_a_letter_is_neither_obeyed_nor_sent(report, frame, letter, tail):
    """Nor is half a sentence."""
    sent = [letter] if letter == CLOSED else []
    assert read(report, frame(f"{DOVER}\n{letter}\n{tail}")) == ([DOVER, *sent], 1)


@pytest.mark.parametrize("width", [68, 72, 76, 80])
@pytest.mark.parametrize("ending", ["resign.", "buy a frigate.", "wait.", "change.", "end.", "pass."])
def test_a_letter_wrapped_anywhere_gives_no_order(report, width, ending):
    for padding in range(0, width, 3):
        letter = f"say Spain: {'so ' * (padding // 3)}if I were you, with such a fleet as that, I would {ending}"
        checked = check_sheet(report, reply(f"{textwrap.fill(letter, width)}\n{DOVER}"))
        assert [line.text for line in checked.lines] == ([DOVER] if checked.receipt.refused else [letter, DOVER])
        assert not checked.sheet.wait and not checked.sheet.change


@pytest.mark.parametrize(
    ("letter", "following"),
    [
        (CLOSED, "buy sloop named Merlin"),
        (CLOSED, "Buy a sloop named Merlin."),
        (CLOSED, "buy a sloop."),
        (CLOSED, "Dover Nn"),
        (CLOSED, "HMS Dover: Nn."),
        (CLOSED, "say France: And you too."),
        (CLOSED, "pass"),
        (UNSTOPPED, "buy sloop named Merlin"),
        (UNSTOPPED, "Dover Nn"),
        (OPEN, DOVER),
        (f"{CLOSED} That is all that we have to say on the matter.", "Buy a sloop."),
        ("say Spain: Fair winds", "buy a sloop"),
    ],
)
def test_a_real_order_after_a_letter_is_taken(report, letter, following):
    assert read(report, reply(f"{letter}\n{following}")) == ([letter, following], 0)


@pytest.mark.parametrize("line", ["Give Spain 5 gold", "I want to buy a sloop please", "To Spain: hello"])
def test_an_order_in_everyday_words_is_taken(report, line):
    assert read(report, reply(f"{DOVER}\n{line}")) == ([DOVER, line], 0)


def test_everyday_words_under_an_unfinished_letter_are_neither_obeyed_nor_sent(report):
    assert read(report, reply(f"{UNSTOPPED}\npay France 5 gold\n\n{DOVER}")) == ([DOVER], 1)


def test_a_blank_line_parts_an_order_from_any_letter(report):
    assert read(report, reply(f"{OPEN}\n\nbuy a sloop.")) == ([OPEN, "buy a sloop."], 0)


@pytest.mark.parametrize("tail", ["Dover and her guns.", "give France 5 gold.", "resign than fight us."])
def test_prose_that_names_a_ship_or_an_order_stays_in_its_letter(report, tail):
    assert read(report, reply(f"{OPEN}\n{tail}")) == ([f"{OPEN} {tail}"], 0)


@pytest.mark.parametrize("mistake", ["hire helmsman for Dover", "buy a slopp named Merlin.", "Dovr: Nn"])
def test_a_mistaken_order_does_not_go_to_a_rival_in_a_letter(report, mistake):
    assert read(report, reply(f"{CLOSED}\n{mistake}")) == ([CLOSED], 1)


@pytest.mark.parametrize("lead", ["", "# "])
def test_the_tail_of_a_remark_is_not_obeyed(report, lead):
    remark = f"{lead}This game is going so very badly for me that next week I may have to"
    assert read(report, reply(f"{DOVER}\n{remark}\nresign.")) == ([DOVER], 1)
    assert read(
        report, reply(f"{lead}Sorry that these are so late, I have been away all of this week\nbuy a sloop")
    ) == (
        ["buy a sloop"],
        0,
    )


@pytest.mark.parametrize(
    ("line", "refused"),
    [
        (f"My password is {PASSWORDS['England']}", 1),
        ("I mean to stab her next turn, of course.", 1),
        ("Both my ships attack Havana at once", 1),
        ("The brig: sail to Havana at once", 1),
        ("sya France: let us attack Spain together.", 1),
        ("France: let us attack Spain together.", 1),
        ("PS I do not mean a word of it.", 1),
        ("PS for the GM: I plan to stab Spain next turn, is that allowed?", 0),
        ("Tom, is it legal to attack Spain straight after this?", 0),
        ("Ann Lee, 12 Acacia Avenue, Leeds, ann@example.org", 0),
        ("Ann Lee | ann@example.org | 07700 900123", 0),
        ("Ann Lee", 0),
    ],
)
def test_a_line_under_a_finished_letter_does_not_go_with_it(report, line, refused):
    assert read(report, reply(f"{CLOSED}\n{line}")) == ([CLOSED], refused)


def test_a_letter_that_is_seen_to_be_wrapped_goes_on_past_a_full_stop(report):
    rows = [OPEN, "keep well clear of Havana, and of all the waters that lie round it.", "France agrees with me."]
    assert read(report, reply("\n".join(rows))) == ([" ".join(rows)], 0)
    assert read(report, sheet(f"{CLOSED}\n{rows[-1]}")) == ([f"{CLOSED} {rows[-1]}"], 0)


@pytest.mark.parametrize("frame", [reply, sheet])
@pytest.mark.parametrize("password", [PASSWORDS["England"], "Tarry Oakum Gull Keel", "tarryoakumgullkeel"])
def test_a_letter_that_holds_the_password_is_refused(report, frame, password):
    assert read(report, frame(f"{DOVER}\nsay Spain: Use {password} while I am gone.")) == ([DOVER], 1)


def test_an_absence_that_may_end_a_letter_is_none(report):
    for letter in (UNSTOPPED, "say Spain: I will be on holiday in January and so I am afraid that I am"):
        assert check_sheet(report, reply(f"{DOVER}\n{letter}\naway 2 turns")).sheet.away is None


@pytest.mark.parametrize("letter", [CLOSED, "say Spain: Fair winds."])
@pytest.mark.parametrize("following", [DOVER, "buy sloop"])
def test_a_space_after_a_flowed_letter_does_not_send_the_next_order_with_it(report, letter, following):
    flowed = f"From: a@b\nContent-Type: text/plain; format=flowed\n\n{letter} \n{following}\n"
    assert read(report, flowed.encode()) == ([letter, following], 0)


def test_the_unmarked_tail_of_a_rival_s_quoted_letter_is_not_obeyed(report):
    letter = "> Spain writes: Your fleet is no match for ours, and so you must\nresign\n>"
    assert read(report, f"{DOVER}\n\n{letter}\n{quoted(BLANK)}") == ([DOVER], 1)


def test_a_letter_s_last_word_is_no_command(game):
    admiralty("run", game)
    outbox(game)
    assert len(exchange(game, mail(reply(f"pass\n{OPEN}\nhelp.")))) == 2
    assert held(game) == ["pass", f"{OPEN} help."]
