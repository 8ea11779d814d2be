"""Who is answered, and what she may learn: a player, a stranger, a forger or a machine."""

import re

import pytest

from campaign.office.storage.game import read_game
from campaign.post.ledger import MOST_ANSWERS, MOST_RECEIPTS
from tests.post.players import (
    ENGLAND,
    PASSWORDS,
    SPAIN,
    STRANGER,
    drop,
    exchange,
    held,
    mail,
    outbox,
    passes,
    phone,
    sheet,
    text_of,
    words_of,
)
from tests.tools.commands import admiralty, said


def test_the_seat_is_told_once_of_sheets_from_another_address(game, invitation):
    sent = exchange(game, mail(sheet("Dover: n"), STRANGER), mail(sheet("Dover: s"), STRANGER))
    (warning,) = [each for each in sent if each["To"] == ENGLAND]
    assert (len(sent), STRANGER in words_of(warning)) == (3, True)


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (mail("status"), "England not yet Spain in"),
        (mail("", subject="Cases: STATUS"), "England not yet Spain in"),
        (mail("Hi,\n\nHelp!\n\nAnn"), "how to play by mail"),
        (mail("resend"), "Your orders for turn 1"),
        (mail("I forgot my password"), PASSWORDS["England"]),
    ],
)
def test_a_player_can_ask_from_her_own_address(game, invitation, asked, expected):
    exchange(game, mail(sheet("Spanish Guard: w", "Spain"), SPAIN))
    (answer,) = exchange(game, asked)
    assert answer["To"] == ENGLAND
    assert expected in words_of(answer)
    assert held(game) is None


@pytest.mark.parametrize("text", ["resend", "status", "wait", "nation England\npassword", "help"])
def test_a_stranger_learns_nothing_and_changes_nothing(game, invitation, text):
    exchange(game, *passes("England"))
    answers = exchange(game, mail(text, STRANGER, Reply_To=ENGLAND))
    (hers,) = [words_of(each) for each in answers if each["To"] == STRANGER]
    assert not re.search("England|Spain|Dover|tarry|turn 1", hers)
    assert [each["To"] for each in answers if "tarry" in words_of(each)] == [ENGLAND] * ("password" in text)
    assert not read_game(game).sheets["England"].wait


def test_a_forged_sender_only_has_the_password_sent_to_its_owner(game, invitation):
    assert [each["To"] for each in exchange(game, mail("password", Reply_To=STRANGER))] == [ENGLAND]


def test_a_wrong_password_reveals_nothing(game, invitation):
    guesses = [
        sheet("Dovr: n", nation, password="guess", turn=turn) for nation in ("England", "Narnia") for turn in (1, 7)
    ]
    drop(game, *(mail(each) for each in guesses))
    assert "guess" not in said("run", game)
    (answer,) = {words_of(each) for each in outbox(game)}
    assert not re.search("England|Dover|tarry|turn 1", answer)


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied; owner-email=x"},
        {"Return_Path": "<>"},
        {"Precedence": "bulk"},
        {"List_Id": "<sailors.example.org>"},
        {"X_Autoreply": "yes"},
        {"sender": "sailors-request@example.org"},
        {"subject": "Automatic reply: Cases"},
    ],
)
def test_machines_and_lists_get_no_answer(game, invitation, headers):
    assert exchange(game, mail(sheet("Dover: n"), **headers)) == []
    assert held(game) is None


def test_answers_to_one_address_are_capped_and_sheets_still_count(game, invitation):
    assert len(exchange(game, *(mail("help") for _ in range(MOST_ANSWERS + 3)))) == MOST_ANSWERS
    sheets = [mail(sheet("Dover: n")) for _ in range(MOST_RECEIPTS + 3)]
    assert len(exchange(game, *sheets, mail(sheet("Dover: s")))) == MOST_RECEIPTS
    assert held(game) == ["Dover: s"]


def test_a_new_player_gets_a_new_password_and_the_old_one_gets_nothing(game, invitation):
    admiralty("seat", game, "england", "--email", STRANGER)
    (welcome,) = outbox(game, STRANGER)
    assert (welcome["To"], "Welcome" in text_of(welcome).title()) == (STRANGER, True)
    assert PASSWORDS["England"] not in text_of(welcome)
    answers = exchange(game, phone(invitation, "Dover s"), mail("resend"), phone(welcome, "Dover n"))
    assert [each["To"] for each in answers if "Dover" in text_of(each)] == [STRANGER]
    assert held(game) == ["Dover n"]
    admiralty("seat", game, "England", "--new-password")
    assert [each["Subject"] for each in outbox(game, STRANGER)] == ["Cases, turn 1: England"]
    assert "do not match" in words_of(exchange(game, phone(welcome, "Dover s"))[0])


def test_a_seat_at_another_s_address_is_warned_of(game):
    assert "also the address of Spain" in said("seat", game, "England", "--email", "Spain@example.org")
    assert "also" not in said("seat", game, "England", "--email", "ann@example.org")
