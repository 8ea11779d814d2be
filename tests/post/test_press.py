"""Letters between players, and the press that rules them."""

import json

import pytest

from campaign.office.storage.game import read_game
from campaign.post import round as rounds
from tests.post.players import (
    ENGLAND,
    FRANCE,
    PASSWORDS,
    SPAIN,
    bare,
    drop,
    exchange,
    held,
    mail,
    outbox,
    outlook,
    phone,
    quoted,
    reply,
    sheet,
    text_of,
    webmail,
    words_of,
)
from tests.post.press import reported, sent_as, to
from tests.tools.commands import admiralty, order, said, start

pytestmark = pytest.mark.usefixtures("no_mail_has_anothers_secret")


def test_a_letter_goes_once_however_often_its_sheet_is_sent(game, invitation):
    orders = "Dover: n\nsay Spain, France: Peace."
    first = exchange(game, phone(invitation, "say Spain: Paece.\nDover: n"), phone(invitation, orders))
    assert sorted(each["To"] for each in first if "| Peace." in text_of(each)) == [FRANCE, SPAIN]
    assert "Paece" not in words_of(to(SPAIN, first)[0]) and "France" not in words_of(to(SPAIN, first)[0])
    assert [each["To"] for each in exchange(game, outlook(invitation, orders))] == [ENGLAND]
    mails = exchange(game, phone(invitation, "Dover: n\nsay Spain: War."))
    assert "| War." in text_of(*to(SPAIN, mails)) and "cannot be taken back" in words_of(*to(ENGLAND, mails))
    admiralty("resolve", game, "--force")
    assert [reported(game, "Spain").count(words) for words in ("| Peace.", "| War.")] == [1, 1]
    admiralty("verify", game)


def test_letters_alone_are_no_sheet_and_may_run_to_paragraphs(game, invitation):
    mails = exchange(game, phone(invitation, "say Spain: Dear Philip,\n\nDover is no threat to you.\n\nWill you talk?"))
    assert "| Dear Philip,\n  | \n  | Dover is no threat to you.\n  | \n  | Will you talk?" in text_of(
        to(SPAIN, mails)[0]
    )
    assert "still awaits your orders" in words_of(to(ENGLAND, mails)[0])
    assert held(game) is None
    exchange(game, phone(invitation, "Dover: n"), mail(sheet("say France: And you?")))
    assert held(game) == ["Dover: n"]


def test_beside_orders_only_a_letter_that_opens_like_one_takes_paragraphs(game, invitation):
    orders = (
        "say Spain:\nFirst of all.\n\nAnd then this.\n\nDover: n\nsay France: Hello.\n\nI mean to sink her, you know."
    )
    mails = exchange(game, phone(invitation, orders))
    assert "| First of all. | | And then this." in words_of(to(SPAIN, mails)[0])
    assert "sink" not in words_of(to(FRANCE, mails)[0])
    assert "Dover: n" in held(game)


@pytest.mark.parametrize("client", [phone, outlook, webmail, bare], ids=lambda client: client.__name__)
def test_a_reply_goes_back_to_the_writer_without_its_quote(game, letter, client):
    (answer,) = exchange(game, client(letter, "Gladly. Dover may pass in peace.\n\nWhat do you offer?"))
    assert (answer["To"], answer["Subject"]) == (ENGLAND, f"Re: {letter['Subject']}")
    assert "| Gladly. Dover may pass in peace. | | What do you offer?" in words_of(answer)
    assert not any(each in words_of(answer) for each in ("Shall we", "wrote", "Sent from", "England writes"))
    assert held(game, "Spain") is None


def test_a_thread_holds_and_shows_no_one_anothers_ids(game, invitation):
    first = phone(invitation, "Dover: n\nsay Spain: Shall we talk?")
    (letter,) = to(SPAIN, exchange(game, first))
    second = phone(letter, "Yes.")
    second.replace_header("Message-ID", f"<1.{SPAIN}>")
    second.replace_header("Subject", f"{SPAIN} {PASSWORDS['Spain']}")
    (answer,) = exchange(game, second)
    (again,) = exchange(game, phone(answer, "Good."))
    assert (answer["In-Reply-To"], again["In-Reply-To"]) == (first["Message-ID"], second["Message-ID"])
    assert letter["Message-ID"] in again["References"] and letter["Message-ID"] not in answer["References"]
    admiralty("resolve", game, "--force")
    assert "From England, to you: | Good." in reported(game, "Spain")
    assert "Yes." not in reported(game, "France", "json")


def test_a_reply_is_known_by_its_quote_where_a_server_rewrote_the_id(game, letter):
    answer = phone(letter, "Yes.")
    answer.replace_header("In-Reply-To", "<rewritten@outlook.example>")
    assert [each["To"] for each in exchange(game, answer)] == [ENGLAND]


def test_addresses_passwords_and_signatures_are_not_relayed(game, letter, invitation):
    text = f"Write to {SPAIN}. It is {PASSWORDS['France'].upper().replace('-', ' ')}!\n\nRegards,\nPhil\n1 High Street"
    (answer,) = exchange(game, phone(letter, f"{text}\n-- \nphil@work.example"))
    assert "Write to [address]. It is [password]! Reply" in words_of(answer)
    exchange(game, phone(invitation, f"Dover: n\nsay all: I am {ENGLAND}."))
    admiralty("resolve", game, "--force")
    assert "I am [address]." in reported(game, "France")


def test_a_reply_that_holds_its_writer_s_password_is_refused(game, letter):
    (answer,) = exchange(game, phone(letter, f"While I am gone, use {PASSWORDS['Spain']}."))
    assert (answer["To"], "It holds your password" in words_of(answer)) == (SPAIN, True)


@pytest.mark.parametrize(
    "text",
    [
        "Agreed.\nSpanish Guard: w",
        "Agreed.\nSpanish Guard: wx",
        "accept\nbuy sloop",
        "Agreed.\n\nCheers,\nPhil\nSpanish Guard: w",
        f"Agreed.\n\n{sheet('pass', 'Spain')}",
        f"Agreed.\n\n{quoted(sheet('Spanish Guard: w', 'Spain'))}",
        "I have thought for a long time about these terms of yours, and I cannot\naccept",
    ],
)
def test_a_reply_with_orders_or_a_sheet_is_neither_forwarded_nor_obeyed(game, offer, text):
    (answer,) = exchange(game, phone(offer, text))
    assert (answer["To"], held(game, "Spain")) == (SPAIN, None)
    assert "neither forwarded nor obeyed" in words_of(answer)
    exchange(game, phone(answer, "Spanish Guard: w"))
    assert held(game, "Spain") == ["Spanish Guard: w"]


def test_talk_of_ships_and_gold_is_no_order(game, letter):
    lines = ["Let us attack France together.", "Port Royal is yours.", "Send me five gold.", "I offer you a truce."]
    (answer,) = exchange(game, phone(letter, "\n".join(lines)))
    assert (answer["To"], all(line in words_of(answer) for line in lines)) == (ENGLAND, True)


def test_no_one_but_its_reader_can_answer_a_letter(game, offer):
    forged = mail("accept", SPAIN, f"Re: {offer['Subject']}")
    guessed = mail("accept", SPAIN, "Cases", In_Reply_To=offer["Message-ID"].replace("letter-", "letter-0"))
    shown = sent_as(phone(offer, "accept\nWe agree."), FRANCE)
    robot = phone(offer, "accept")
    robot["Auto-Submitted"] = "auto-replied"
    assert to(ENGLAND, exchange(game, forged, guessed, shown, robot)) == []
    assert (held(game, "Spain"), held(game, "France")) == (None, None)


def test_she_may_answer_from_an_address_that_has_sent_her_password(game, letter):
    exchange(game, mail(sheet("pass", "Spain"), "phil@work.example"))
    assert [each["To"] for each in exchange(game, sent_as(phone(letter, "Yes."), "phil@work.example"))] == [ENGLAND]


def test_the_limit_on_letters_covers_replies_and_sheets_together(game, letter):
    mails = exchange(game, *(reply(letter, f"{number} " + "word " * 1_500) for number in range(3)))
    assert (len(to(ENGLAND, mails)), "20,000 characters" in words_of(to(SPAIN, mails)[0])) == (2, True)
    mails = exchange(game, mail(sheet(f"pass\nsay England: 1{'x' * 2_600}", "Spain"), SPAIN))
    mails += exchange(game, mail(sheet(f"pass\nsay England: 2{'x' * 2_600}", "Spain"), SPAIN))
    assert (len(to(ENGLAND, mails)), "1 refused" in words_of(to(SPAIN, mails)[-1])) == (1, True)


def test_a_change_of_player_is_announced_and_the_last_player_is_silenced(game, offer):
    admiralty("seat", game, "Spain", "--email", "new@example.org")
    mails = outbox(game)
    assert all("Spain is now played by a new player" in words_of(to(each, mails)[0]) for each in (ENGLAND, FRANCE))
    assert [each["To"] for each in exchange(game, phone(offer, "accept"))] == [SPAIN]
    assert held(game, "Spain") is None
    exchange(game, phone(next(each for each in mails if "an offer" in each["Subject"]), "accept"))
    assert held(game, "Spain")


def test_a_computer_and_a_nation_that_is_out_get_no_letters(game, invitation, letter):
    admiralty("seat", game, "France", "--computer")
    order(game, "Spain", "resign")
    admiralty("resolve", game, "--force")
    outbox(game)
    mails = exchange(game, phone(invitation, "say France: Hello.\nsay Spain: Sorry."), phone(letter, "Avenge me."))
    assert sorted(each["To"] for each in mails) == [ENGLAND, SPAIN]
    assert all("Spain is out of the game" in words_of(each) for each in mails)
    assert "reads no letters" in words_of(to(ENGLAND, mails)[0])


def test_a_kill_between_the_commit_and_the_sending_loses_and_repeats_nothing(game, letter, monkeypatch):
    def kill(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as killed:
        killed.setattr(rounds, "send_all", kill)
        drop(game, phone(letter, "Yes."))
        admiralty("run", game, status=None)
    assert outbox(game) == []
    assert ([each["To"] for each in exchange(game)], exchange(game)) == ([ENGLAND], [])


@pytest.mark.parametrize(
    ("press", "at_once", "in_report"),
    [("instant", 2, ["One.", "All."]), ("turn", 0, ["One.", "All."]), ("public", 1, ["All."]), ("none", 0, [])],
)
def test_the_press_rules_a_submitted_sheet(game, press, at_once, in_report):
    admiralty("press", game, press)
    exchange(game)
    lines = "say Spain: One.\nsay all: All.\nsay GM: Help me."
    admiralty("submit", game, "-", "--as", "England", input=lines, status=int(len(in_report) < 2))
    assert "England wrote to the GM: Help me." in said("status", game)
    assert len(to(SPAIN, exchange(game))) == at_once
    admiralty("resolve", game, "--force")
    report = json.loads(reported(game, "Spain", "json"))
    assert [each["text"] for each in report["view"]["events"] if "sender" in each] == in_report
    assert [each["text"] for each in report["letters"]] == in_report
    admiralty("verify", game)


def test_a_reply_obeys_the_press_as_it_then_is(game, letter):
    admiralty("press", game, "public")
    assert all("Only letters to all" in words_of(each) for each in outbox(game))
    assert [each["To"] for each in exchange(game, phone(letter, "Secretly, yes."))] == [SPAIN]
    admiralty("press", game, "turn")
    outbox(game)
    assert [each["To"] for each in exchange(game, phone(letter, "Later, yes."))] == [SPAIN]
    assert "Later" not in reported(game, "England", "json")
    admiralty("resolve", game, "--force")
    assert "| Later, yes." in reported(game, "England")


def test_a_game_that_has_stored_no_press_keeps_turn(game):
    tables = json.loads((game / "game.json").read_text())
    assert tables.pop("press")
    (game / "game.json").write_text(json.dumps(tables))
    assert '"turn"' in said("press", game)


def test_a_player_who_waits_for_her_go_writes_by_replying_to_her_report_or_receipt(tmp_path):
    game = start(tmp_path, "coastlines", "--email", f"Red={ENGLAND}", "--email", f"Blue={SPAIN}")
    (last,) = to(SPAIN, exchange(game))
    assert "ends with your order sheet" not in words_of(last)
    for text in ("Hello.", "Again."):
        mails = exchange(game, phone(last, f"say Red: {text}"))
        assert f"| {text}" in words_of(*to(ENGLAND, mails))
        (last,) = to(SPAIN, mails)


def test_a_command_in_reply_to_a_letter_is_answered_and_prose_like_one_is_forwarded(game, letter):
    commands = [phone(letter, "rules supply"), phone(letter, "resend 1"), outlook(letter, "map Spanish Guard")]
    prose = ["why not?", "why bother", "Why France?", "Rules are rules."]
    mails = exchange(game, *commands, phone(letter, "why Dover"), *(phone(letter, text) for text in prose))
    assert [sum(f"| {text}" in words_of(each) for each in to(ENGLAND, mails)) for text in prose] == [1] * 4
    assert (len(to(ENGLAND, mails)), len(to(SPAIN, mails))) == (4, 4)
    assert not any("reads as an order" in words_of(each) for each in mails)


@pytest.mark.parametrize("ruleset", ["campaign", "coastlines"])
def test_a_letter_goes_to_each_of_its_readers(tmp_path, ruleset):
    game = start(tmp_path, ruleset)
    writer = read_game(game).standing.awaiting[0]
    readers = [each for each in read_game(game).seats if each != writer]
    order(game, writer, f"say {', '.join(readers * 2)}: Keep the peace.")
    admiralty("resolve", game, "--force")
    assert all("Keep the peace." in said("report", game, "--nation", each) for each in readers)
