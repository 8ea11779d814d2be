"""Text is obeyed only when its writer plainly meant it, and what looks like an order is never passed over."""

import pytest

from campaign.office.reports.page import report_page
from campaign.render.text import page_text
from grammar.sheet.clients import REPLY_MARK
from tests.office.replies import BLANK, CLOSED, DOVER, OPEN, UNSTOPPED, read, reply, submit
from tests.post.players import WROTE, exchange, filled, held, outbox, phone, quoted, sheet, start_game
from tests.tools.commands import admiralty, said


@pytest.mark.parametrize(
    "text",
    [
        "Tom, what happens if I write this?\nresign",
        "What if I put this on the sheet?\nbuy sloop",
        "If I write\nDover: sail to Havana\nwill she explore it as well?",
        "Suppose that my next order is\nDover: Ee\nwould she run aground?",
        "Last turn I wrote:\nDover: Ee\nand it did not work. Why?",
        "Spain sent me this, is it a fair deal?\n\noffer Spain: give 10 gold",
        "Can I write the following?\n\nDover: Ee\n\nRevenge: see",
        "What does this mean?\naway 2 turns",
        "Would this work\nDover: Ee",
        "Last time I put\nDover: Ee\nand she ran aground.",
        "Next turn I plan to do this:\nbuy sloop",
        "The manual has this example:\nbuy sloop",
        "France keeps on telling me\nresign",
        "resign\n\nWould my ships vanish?",
        "Spain has some advice for me:\nresign",
    ],
)
def test_an_order_that_is_only_spoken_of_replaces_nothing(game, text):
    submit(game, sheet(DOVER))
    assert "speak of" in submit(game, reply(text), status=2)
    assert held(game) == [DOVER]


@pytest.mark.parametrize(
    ("above", "order", "below"),
    [
        ("Here are my orders:", DOVER, ""),
        ("Here are my orders, is this OK?", DOVER, ""),
        ("Is the deadline on Friday this week?", DOVER, ""),
        ("Thanks for running this. When is the deadline?", DOVER, ""),
        ("Could you use these instead?", DOVER, ""),
        ("Ignore what I sent", DOVER, ""),
        ("Same as last turn:", DOVER, ""),
        ("sorry i am late", DOVER, "are we playing next week?"),
        ("My orders:", "resign", ""),
        ("Last turn I had bad luck", DOVER, ""),
        ("hi tom", DOVER, "when is the deadline?"),
        ("", DOVER, "Is that allowed?"),
        ("Sorry all, I have no time for it any more.", "resign", "Thanks for the game!"),
    ],
)
def test_orders_beside_other_prose_are_taken(report, above, order, below):
    assert read(report, reply(f"{above}\n{order}\n{below}")) == ([order], 0)


@pytest.mark.parametrize("struck", ["".join(f"{each}\u0336" for each in "buy cutter"), "~~resign~~"])
def test_what_is_struck_out_in_plain_text_is_not_read(report, struck):
    assert read(report, reply(f"Dover: {struck} Nn\n{struck}"))[1] == 0
    assert read(report, reply(f"{DOVER}\n{struck}")) == ([DOVER], 0)


def test_a_signature_with_no_sign_off_is_not_held(game):
    submit(game, reply(f"{DOVER}\n\nAnn Lee\n\nSales | Dover Ltd\n\nDover: SW1 4AA\n\nT: 020 7946 0000"), status=1)
    assert held(game) == [DOVER]


def test_the_app_s_own_line_is_not_quoted_back(game):
    assert "iPhone" not in submit(game, reply("Got it\n\nSent from my iPhone"), status=2)


@pytest.mark.parametrize(
    "line",
    [
        "away 2 turns",
        "I am on holiday for the next 2 turns",
        "I am away for 2 turns, sorry",
        "Sorry, I'm away for two turns.",
    ],
)
def test_an_absence_is_said_back_and_shown_beside_a_sheet(game, line):
    submit(game, sheet(DOVER))
    assert "1 order accepted." in submit(game, reply(line))
    assert "received, then away for 2 turns" in " ".join(said("status", game).split())


ATTRIBUTIONS = [
    "On Mon, Jan 4, 2027 at 9:00 AM Admiralty (Cases) <\ngm@example.org> wrote:",
    "On Mon, Jan 4, 2027 at 9:00 AM Admiralty (Cases) <gm@example.org>\nwrote:",
    "On 1/4/27 9:00 AM, Admiralty (Cases) wrote:",
    "On Monday, January 4th, 2027 at\n09:00, Admiralty (Cases)\n<gm@example.org> wrote:",
    "Le lun. 4 janv. 2027 à 09:00, Admiralty (Cases) <gm@example.org> a\nécrit :",
    "Am 04.01.27 um 09:00 schrieb Admiralty\n(Cases):",
    "Admiralty (Cases) <gm@example.org> schrieb am Mo., 4. Jan.\n2027, 09:00:",
    "El lun, 4 ene 2027 a las 9:00, Admiralty (Cases)\n(<gm@example.org>) escribió:",
    "пн, 4 янв. 2027 г. в 09:00, Admiralty (Cases)\n<gm@example.org>:",
    "Admiralty (Cases) <gm@example.org> ezt írta (időpont: 2027. jan.\n4., H, 9:00):",
    "Admiralty <gm@example.org> 于2027年1月4日周一 09:00写道：",
    "4 Oca 2027 Pzt 09:00 tarihinde Admiralty şunu yazdı:",
    "---- On Mon, 04 Jan 2027 09:00:00 +0000 Admiralty <gm@example.org> wrote ---",
    "________________________________\nFrom: Admiralty (Cases) <gm@example.org>\nSent: Monday\nSubject: Cases",
    "________________________________\nDe : Admiralty\nEnvoyé : lundi 4 janvier 2027 09:00\nObjet : Cases",
    "________________________________\n보낸 사람: Admiralty\n제목: Cases",
    "От: Admiralty <gm@example.org>\nОтправлено: 4 января 2027 г. 9:00",
    "Gesendet: Montag, 04. Januar 2027 um 09:00 Uhr\nVon: Admiralty",
    "-------- Alkuperäinen viesti --------",
    "Sent from my iPhone",
    "Get Outlook for Android<https://aka.ms/AAb9ysg>",
    "-- \nAnn",
]


@pytest.mark.parametrize("quote", [quoted(BLANK), f"\n{quoted(BLANK)}", f"\n{BLANK}"], ids=["tight", "loose", "bare"])
@pytest.mark.parametrize("letter", [CLOSED, UNSTOPPED])
@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_a_letter_does_not_swallow_what_the_client_wrote(report, attribution, letter, quote):
    assert read(report, f"{DOVER}\n{letter}\n{attribution}\n{quote}") == ([DOVER, letter], 0)


@pytest.mark.parametrize("last", [CLOSED, DOVER])
def test_an_attribution_that_runs_on_from_the_last_order_is_cut_off(report, last):
    assert read(report, f"{last} {WROTE}\n{quoted(BLANK)}") == ([last], 0)


def test_an_order_under_a_bare_attribution_is_asked_about(report):
    assert read(report, reply(f"{DOVER}\nSpain wrote:\nresign")) == ([DOVER], 1)


def test_a_date_in_a_letter_is_no_attribution(report):
    tail = "meet us on 4/1/27 at 12:00"
    assert read(report, f"{OPEN}\n{tail}\n{WROTE}\n{quoted(BLANK)}") == ([f"{OPEN} {tail}"], 0)


@pytest.mark.parametrize(
    "signature",
    [
        "-- \nAnn\nDover, NE",
        "--\n\nHMS Dover: Ss",
        "\nKind regards,\nAnn Smith\n\nDover NE",
        "Cheers, Ann\nResign",
        "\nMit freundlichen Grüßen\nAnn\nDover, SW",
        "\nAnn Smith\nDover, NE",
        "\nYours in haste,\nThe Commodore\nDover NE",
        "________\nAnn Smith | Harbour Master\nDover, NE",
        "\nAnn Smith\n12 Quay Street\nDover NE",
        "\nSent from my iPhone\nBuy a frigate!",
        "\nThanks,\nAnn\n\nPS buy a sloop",
    ],
)
def test_a_line_of_a_signature_is_not_obeyed(report, signature):
    assert read(report, reply(f"Revenge: see\n{signature}")) == (["Revenge: see"], 1)


@pytest.mark.parametrize(
    "text",
    [
        "Thanks!\nDover Nn",
        "Thanks, Bob\nHere are my orders\nDover Nn",
        "Hi Bob,\nDover, N",
        "Northern Squadron\nDover Nn",
        "Sent from my iPhone\n\nDover Nn",
        "Cheers,\nAnn\n\nDover: Nn",
        "Dover Nn\n\nAll the best,\nAnn\nGovernor of Port Royal\nDover Castle, Kent",
        f"See below.\n-- \nAnn\n\n{WROTE}\n> Your orders\n\nDover Nn",
    ],
)
def test_greetings_and_plain_signatures_cost_no_order(report, text):
    lines, refused = read(report, text)
    assert (len(lines), refused) == (1, 0)


def test_thanks_with_a_signature_replaces_nothing(game):
    submit(game, sheet(DOVER))
    assert "signature" in submit(game, reply("Got it.\n\nRegards,\nAnn\nDover, NE"), status=2)
    assert held(game) == [DOVER]


@pytest.mark.parametrize(
    "line",
    [
        "hire helmsman for Dover",
        "Give Spain some gold",
        "please send a few coins to Spain",
        "Fortify Port Royal.",
        "besiege Havana",
        "ram Spanish Guard with Revenge",
        "declare war on France",
        "purchase sloop cheaply",
        "I want to buy a sloop cheaply",
        "Spain: truce",
        "2 sloops please",
        "let Dover wander about",
        "maybe send Dover home",
        "tell Spain and France goodbye",
    ],
)
def test_what_looks_like_an_order_is_refused(report, line):
    assert read(report, reply(f"{DOVER}\n{line}")) == ([DOVER], 1)


@pytest.mark.parametrize(
    "line",
    ["Good luck to Spain!", "Take care", "Greetings from Port Royal", "Will send more next turn", "Thanks England"],
)
def test_chat_is_passed_over(report, line):
    assert read(report, reply(f"{DOVER}\n\n{line}")) == ([DOVER], 0)


def answered(report, answers, gap):
    """The report quoted, with each answer typed under the first line that holds its key."""
    lines = quoted(f"{REPLY_MARK}\n{page_text(report_page(report))}").splitlines()
    for key, answer in answers.items():
        lines.insert(next(at for at, line in enumerate(lines) if key in line) + 1, f"{gap}{answer}{gap}")
    return "\n".join([WROTE, *lines])


@pytest.mark.parametrize("gap", ["", "\n"])
def test_orders_between_quoted_lines_make_one_sheet(report, gap):
    answers = {"HMS Dover:   #": "Nn\nhold fire", "Revenge:   #": "Hmm, not sure\nRevenge: see", "20 gold": "buy sloop"}
    lines, refused = read(report, f"English Guard: n\n\n{answered(report, answers, gap)}\n\nbuy cutter")
    assert (sorted(lines), refused) == (
        ["English Guard: n", "HMS Dover: Nn, hold fire", "Revenge: see", "buy cutter", "buy sloop"],
        0,
    )


def test_an_order_under_any_line_of_the_report_is_taken_or_refused(report):
    lines = quoted(f"{REPLY_MARK}\n{page_text(report_page(report))}").splitlines()
    for at in range(1, len(lines)):
        taken, refused = read(report, "\n".join([DOVER, *lines[:at], "buy sloop named Merlin", *lines[at:]]))
        assert (taken, refused) == ([DOVER, "buy sloop named Merlin"], 0), lines[at - 1]


def test_orders_above_a_sheet_that_is_filled_in_the_quote_join_it(report):
    text = reply("buy sloop", f"{REPLY_MARK}\n{filled(report.sheet(), DOVER)}")
    assert read(report, text) == (["buy sloop", DOVER], 0)


def test_orders_above_a_sheet_that_is_filled_in_an_unmarked_quote_do_not_silence_it(report):
    assert read(report, f"buy sloop\n\n{REPLY_MARK}\n{filled(report.sheet(), DOVER)}") == (["buy sloop"], 1)


def test_an_inline_reply_that_is_only_quoted_again_replaces_nothing(game, report):
    inline = f"buy sloop\n\n{reply('', report.sheet())}".replace("S+L\n", "S+L\n\nNn\n\n")
    submit(game, inline)
    assert held(game) == ["buy sloop", DOVER]
    submit(game, sheet("Dover: Ee"))
    assert "already had" in submit(game, reply("Did you get it?", inline), status=2)


def test_a_receipt_that_sets_an_order_straight_under_a_letter_replaces_nothing(game):
    lines = [DOVER, "say Spain: These are my terms:", "offer Spain: truce 5 turns"]
    submit(game, sheet("\n\n".join(lines)))
    submit(game, reply("Thanks", sheet("\n".join(lines))), status=2)
    assert held(game) == lines


def test_an_order_that_is_spoken_of_between_quoted_lines_is_not_obeyed(report):
    answers = {"HMS Dover:   #": "Nn", "Revenge:   #": "What happens if I write this?\nresign"}
    assert read(report, answered(report, answers, "")) == ([DOVER], 1)


@pytest.mark.parametrize("word", ["status", "wait", "help"])
def test_orders_in_a_reply_to_an_answer_are_taken(game, word):
    admiralty("run", game)
    (answer,) = exchange(game, phone(outbox(game, "england@example.org")[0], word))
    exchange(game, phone(answer, DOVER))
    assert held(game) == [DOVER]


@pytest.mark.parametrize("name", ["War; Game of Ships", "Tide; Turn 2", "Sea; Nation of Ships", "War; Turn of Tide"])
def test_a_game_whose_name_holds_a_word_of_the_header_takes_its_sheets(tmp_path, name):
    game = start_game(tmp_path, name=name)
    submit(game, sheet(DOVER, game=name))
    submit(game, reply("Dover: Ee", sheet("", game=name)))
    assert held(game) == ["Dover: Ee"]
