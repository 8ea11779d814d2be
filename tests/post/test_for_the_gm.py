"""Questions and bounces, which the GM must come to know of."""

import pytest

from campaign.office.storage.game import read_game
from campaign.post.ledger import Ledger
from tests.post.players import (
    ENGLAND,
    PASSWORDS,
    drop,
    held,
    mail,
    outbox,
    outlook,
    phone,
    quoted,
    sheet,
    webmail,
    words_of,
)
from tests.tools.commands import admiralty, said

only_pymap = pytest.mark.parametrize("imap", ["pymap"], indirect=True)

QUESTION = "Could we have until Sunday? I am away."


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("write", "question"),
    [
        (phone, QUESTION),
        (outlook, "Dover was sunk last turn, and I cannot see why"),
        (webmail, "I shall be away next week."),
        (lambda _, text: mail(text), QUESTION),
        (lambda _, text: mail("", subject=text), "Cases: when is the deadline?"),
        (lambda _, text: mail(text, "friend@example.net"), "May I join?"),
        (lambda to, text: phone(to, f"Dover: Nn\n\n{text}"), QUESTION),
        (lambda to, text: phone(to, f"Dover: Nn\n\n{text}"), "I want to stop playing after this turn."),
        (lambda to, text: phone(to, f"Dover: Nn\n{text}"), "Thanks, but please use ann@example.net from now on"),
        (lambda to, text: phone(to, f"say Spain: Nn\n\n{text}"), "Tom, please give me two more days, I am ill."),
        (lambda _, text: mail(f"{text}\n\n{sheet('Dover: Nn')}"), "Please use my other address."),
        (lambda _, text: mail(f"{sheet('Dover: Nn')}\n{text}"), "Please use my other address."),
        (lambda to, text: phone(to, f"status\n\n{text}"), QUESTION),
    ],
)
def test_a_question_is_kept_shown_and_acknowledged(game, invitation, write, question):
    drop(game, asked := write(invitation, question))
    assert question in flat(said("run", game))
    status = flat(said("status", game))
    assert (question in status, "Nn" in status, "my phone" in status) == (True, False, False)
    (answer,) = outbox(game, asked["From"])
    assert "kept for the GM" in words_of(answer)
    (kept,) = Ledger.of(read_game(game)).questions
    assert (kept.sender, kept.references[-1]) == (asked["From"], asked["Message-ID"])


@only_pymap
def test_orders_letters_and_passwords_are_not_shown_as_questions(game, smtp, begun):
    invitation = begun[ENGLAND]
    smtp.imap.put(
        phone(invitation, "Dover: Nx"),
        phone(invitation, "say Spian: Peace?"),
        mail("Dover: Nn\nsay Spain: Peace?"),
        mail(sheet("say Spain: Peace?", turn=7)),
        phone(invitation, "Hi all,\n\nDover: Nn\n\nAnn"),
        phone(invitation, "status"),
        phone(invitation, "Hi Tom, here are my orders for this turn.\nDover: Nn\n\nThanks again,\nAnn Lee"),
        phone(invitation, "Dover to Havana or thereabouts, and Revenge after her"),
        phone(invitation, "I would like both ships to sail to Havana and then lurk"),
        phone(invitation, "Dover: sail to Havana?"),
        phone(invitation, "say Spian:\nShall we both attack France next turn?"),
        phone(invitation, "say Spian: let us attack France\n\nShe will never see it coming, will she?"),
        mail(f"Is {PASSWORDS['England']} still right?"),
    )
    admiralty("run", game)
    assert [each.text for each in Ledger.of(read_game(game)).questions] == ["Is [password] still right?"]


@only_pymap
def test_a_remark_between_the_lines_of_a_receipt_reaches_the_gm(game, smtp, begun):
    smtp.imap.put(mail(sheet("Dover: Nn")))
    admiralty("run", game)
    smtp.imap.put(mail(quoted(sheet("Dover: Nn")).replace("Nn\n", "Nn\nA bold stroke, no?\n")))
    assert "wrote to the GM: A bold stroke, no?" in flat(said("run", game))


def delivery_status(fields):
    return (
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n--b\n\nSorry.\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {ENGLAND}\n{fields}\n--b\nContent-Type: text/rfc822-headers\n\n"
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (delivery_status("Status: 5.2.2\nDiagnostic-Code: smtp; 552 Mailbox full"), "bounced: 552 Mailbox full."),
        (
            delivery_status("Diagnostic-Code: smtp; 550-5.1.1 There is no\n 550-5.1.1 such\n 550 5.1.1 account."),
            "bounced: 550 5.1.1 There is no such account.",
        ),
        (delivery_status("Diagnostic-Code: X-Postfix; Host\n    not found"), "bounced: Host not found."),
        (delivery_status("Action: delayed\nStatus: 4.4.1"), "is delayed: Undelivered 4.4.1."),
        (
            "Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n"
            f"This failed:\n\n  {ENGLAND}\n    host mx [192.0.2.1] said:\n    550 Bo=C3=AEte in=\nconnue\n\n",
            "bounced: 550 Boîte inconnue.",
        ),
    ],
)
@only_pymap
def test_a_bounce_is_shown_with_its_whole_reason_and_not_answered(game, smtp, begun, body, expected):
    returned = f"References: {begun[ENGLAND]['References']}\n"
    smtp.imap.put(f"From: MAILER-DAEMON@example.org\nSubject: Undelivered\n{body}{returned}".encode())
    admiralty("run", game)
    assert f"A mail to {ENGLAND} {expected}" in flat(said("status", game))
    assert (dict(smtp.mail), held(game)) == ({}, None)


def test_a_question_under_a_letter_goes_to_no_one_and_its_writer_is_told(game, invitation):
    drop(game, phone(invitation, "Dover: Nn\nsay all: Spain is winning\nCan you move the deadline to Sunday?"))
    assert "Sunday" not in said("run", game)
    (answer,) = outbox(game, ENGLAND)
    assert "it was sent to neither" in flat(words_of(answer))
