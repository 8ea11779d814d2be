"""Mail that is damaged, oddly encoded or hostile blocks nothing and loses no sheet."""

import re

import pytest

from tests.post.players import (
    ENGLAND,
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


def test_a_bad_mail_is_set_aside_and_blocks_nothing(game, invitation):
    nested = b"From: eve@example.net\n" + b"Content-Type: message/rfc822\n\n" * 5000
    (game / "inbox" / "orders.docx").write_bytes(b"PK")
    drop(game, nested, b"%PDF-1.4", mail(sheet("Dover: n")))
    problems = admiralty("run", game).stderr
    assert (problems.count("Set aside"), "orders.docx" in problems) == (2, True)
    assert len(list((game / "set-aside").iterdir())) == 2
    assert held(game) == ["Dover: n"]
    assert "nested beyond the limit" in words_of(outbox(game, STRANGER)[0])


@pytest.mark.parametrize("charset", ["utf-8", "koi8-r", "iso-8859-1", "us-ascii", None])
def test_a_part_is_read_in_its_charset_or_else_as_a_file_is(game, invitation, charset):
    letter = "say Spain: Мир" if charset == "koi8-r" else "say Spain: Señor’s peace"
    asked = mail("")
    asked.set_content(
        sheet(f"{letter}\npass").encode(charset if charset in ("utf-8", "koi8-r") else "cp1252"), "text", "plain"
    )
    if charset:
        asked.set_param("charset", charset)
    exchange(game, asked)
    assert held(game) == [letter, "pass"]


@pytest.mark.parametrize("charset", ["klingon", "punycode"])
def test_a_part_that_cannot_be_read_is_answered_with_the_cause(game, invitation, charset):
    asked = mail("")
    asked.set_content(sheet("say Spain: Señor").encode("cp1252"), "text", "plain", params={"charset": charset})
    (answer,) = exchange(game, asked)
    assert f'cannot be read as "{charset}"' in words_of(answer)
    assert (held(game), "Set aside" in said("status", game)) == (None, True)


def test_a_long_id_still_threads(game, invitation):
    long_id = f"<{'AM0PR07MB' * 12}@eurprd07.prod.outlook.example>"
    drop(game, f"From: {ENGLAND}\nMessage-ID: {long_id}\n\n{sheet('pass')}".encode())
    admiralty("run", game)
    assert f"In-Reply-To: {long_id}\r\n".encode() in next((game / "outbox").iterdir()).read_bytes()


def test_a_document_is_named_as_unreadable(game, invitation):
    asked = phone(invitation, "Attached.")
    asked.add_attachment(b"PK", "application", "octet-stream", filename="orders.docx")
    assert "orders.docx cannot be read" in words_of(exchange(game, asked)[0])


def test_no_one_s_text_adds_a_header_or_markup(game, invitation):
    subject = b"Subject: =?utf-8?q?Cases=0D=0ABcc:_eve@example.net_=3D=3Futf-8=3Fq=3F=3D0AX:_y=3F=3D?=\n"
    asked = b"From: england@example.org\n" + subject + b"\n" + sheet("say Spain: <script>\x1b[2J\n<b>x</b>").encode()
    sent = exchange(game, asked, *passes("Spain", "France"))
    for each in sent:
        assert not {"Bcc", "X"} & set(each.keys())
        assert "\n" not in each["Subject"]
        html = each.get_body(("html",)).get_content()
        assert not re.search("<script|<b>x|\x1b", html)
    assert sum("<script>" in text_of(each) for each in sent) >= 2


def test_one_stray_byte_does_not_lose_a_sheet(game, invitation):
    head = f"From: {ENGLAND}\nSubject: Cases\nContent-Type: text/plain; charset=utf-8\n\n"
    exchange(game, (head + sheet("Dover: n")).encode() + b"Zo\xeb\n")
    assert held(game) == ["Dover: n"]
