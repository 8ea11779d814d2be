"""A round of `run`, with two folders for a post office: sheets in, the turn when it is due, and mail out."""

import os
import re
import shutil
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from campaign.office.storage.game import open_game, read_game
from tests.post.players import (
    ADDRESSES,
    CLIENTS,
    ENGLAND,
    FRANCE,
    PASSWORDS,
    SPAIN,
    STRANGER,
    attachments,
    drop,
    exchange,
    header,
    held,
    in_the_quote,
    mail,
    outbox,
    outlook,
    passes,
    phone,
    sheet,
    start_game,
    text_of,
    webmail,
    words_of,
)
from tests.tools.commands import admiralty, order, refusal, said, start


@pytest.mark.parametrize("client", CLIENTS)
def test_a_reply_to_the_invitation_is_understood(game, invitation, client):
    orders = ["HMS Dover: Nn, hold fire", "Queen Anne's Revenge: see", "buy sloop named Merlin"]
    (receipt,) = exchange(game, asked := client(invitation, "\n".join(orders)))
    assert held(game) == orders
    assert "long north, short north" in words_of(receipt)
    assert (receipt["To"], receipt["Subject"]) == (ENGLAND, asked["Subject"])
    assert receipt["References"].split() == [invitation["Message-ID"], asked["Message-ID"]]
    assert receipt["Auto-Submitted"] == "auto-replied"


@pytest.mark.parametrize("client", [phone, outlook, webmail])
def test_thanks_for_a_report_or_a_receipt_changes_nothing(game, invitation, client):
    (receipt,) = exchange(game, phone(invitation, "Dover Nn"))
    exchange(game, phone(invitation, "Dover Ss"))
    answers = exchange(game, client(invitation, "Thanks, see you Friday!"), client(receipt, "Dover looks fine to me"))
    assert held(game) == ["Dover Ss"]
    assert ["nothing has changed" in words_of(each) for each in answers] == [True, True]


def test_a_reply_to_the_receipt_changes_one_ship(game, invitation):
    (receipt,) = exchange(game, phone(invitation, "Dover Nn\nRevenge Nw\nbuy sloop"))
    assert "nw" in words_of(receipt)
    (receipt,) = exchange(game, phone(receipt, "Change\nRevenge nw"))
    assert held(game) == ["Dover Nn", "buy sloop", "Revenge nw"]
    exchange(game, in_the_quote(receipt, "English Guard: n"))
    assert held(game) == ["Dover Nn", "buy sloop", "Revenge nw", "English Guard: n"]


def test_a_mistyped_change_is_explained_and_leaves_the_sheet(game, invitation):
    (receipt,) = exchange(game, phone(invitation, "Dover Nn"))
    assert "Did you mean HMS Dover?" in words_of(exchange(game, phone(receipt, "change\nDovr Ss"))[0])
    assert "left aside" not in words_of(exchange(game, phone(receipt, "change\nRevenge e"))[0])
    assert held(game) == ["Dover Nn", "Revenge e"]


def test_chat_that_looks_like_an_order_does_not_count_as_a_sheet(game, invitation):
    exchange(game, *passes("Spain", "France"), phone(invitation, "Dover needs some thought"))
    assert read_game(game).missing == ["England"]


def test_no_mail_goes_before_the_first_round_and_that_round_answers_all(game):
    admiralty("seat", game, "Spain", "--email", STRANGER)
    admiralty("deadline", game, "+9d")
    assert outbox(game) == []
    assert sorted(each["To"] for each in exchange(game, mail("status"))) == [ENGLAND, ENGLAND, STRANGER, FRANCE]


def test_the_turn_is_resolved_when_every_sheet_is_in(game, invitation):
    assert len(exchange(game, *passes("England", "Spain"))) == 2
    sent = exchange(game, sheet("pass", "France"))
    assert sorted(each["To"] for each in sent) == [ENGLAND, FRANCE, FRANCE, SPAIN]
    assert read_game(game).turn == 2
    assert list((game / "inbox").iterdir()) == []
    assert "turn 1, which has been resolved" in words_of(exchange(game, *passes("Spain"))[0])


@pytest.mark.parametrize(
    "waits",
    [[mail(sheet("pass\nwait"))], [mail(sheet("pass")), mail("Wait please")], [mail(header() + "pass\nPlease wait")]],
)
def test_wait_holds_the_turn_until_another_sheet_or_the_deadline(game, invitation, waits):
    exchange(game, *waits, *passes("Spain", "France"))
    assert read_game(game).turn == 1
    exchange(game, *passes("England"))
    exchange(game, mail(sheet("pass\nwait", turn=2)), *passes("Spain", "France", turn=2))
    assert read_game(game).turn == 2
    admiralty("deadline", game, "now")
    admiralty("run", game)
    assert read_game(game).turn == 3


def test_the_last_receipt_says_that_the_turn_has_been_played(game, invitation):
    first, _ = exchange(game, *passes("Spain", "France"))
    (last,) = [each for each in exchange(game, *passes("England")) if each["In-Reply-To"]]
    assert ["has now been played" in words_of(each) for each in (first, last)] == [False, True]


def test_grace_leaves_time_to_mend_the_last_sheet(game, invitation, monkeypatch):
    admiralty("deadline", game, "--grace", 30)
    exchange(game, *passes(*ADDRESSES))
    assert read_game(game).turn == 1
    for command in ("run", "status"):
        assert "Every sheet is in. `run` waits until" in said(command, game)
    monkeypatch.setattr("campaign.post.round.now", lambda: datetime.now(UTC) + timedelta(minutes=31))
    admiralty("run", game)
    assert read_game(game).turn == 2


def test_a_mail_takes_effect_once(game, invitation):
    first, second = mail(sheet("Dover: n")), mail(sheet("Dover: s"))
    assert len(exchange(game, first, second, first)) == 2
    assert exchange(game, b"Received: by relay; Mon, 4 Jan 2027 10:00:00 +0000\r\n" + bytes(first)) == []
    assert held(game) == ["Dover: s"]


def test_saved_mails_count_in_the_order_that_they_were_sent(game, invitation):
    then = datetime.now(UTC) - timedelta(hours=2)
    exchange(game, mail(sheet("Dover: n"), Date=then), mail(sheet("Dover: s"), Date=then - timedelta(hours=1)))
    assert held(game) == ["Dover: n"]


def test_a_saved_mail_is_late_only_if_the_server_got_it_late(game, invitation):
    admiralty("deadline", game, "2020-01-03 20:00")
    early = mail(sheet("Dover: Nn"), Received="by mx.example.org; Fri, 3 Jan 2020 20:59:00 +0100")
    os.utime(drop(game, sheet("pass", "France")), (1_500_000_000, 1_500_000_000))
    answers = exchange(game, early, mail(sheet("pass", "Spain"), SPAIN, Date="Thu, 2 Jan 2020 10:00:00 +0000"))
    assert [each["To"] for each in answers if "is late" in words_of(each)] == [SPAIN]
    assert {nation: seat.missed for nation, seat in read_game(game).seats.items() if seat.missed} == {"Spain": 1}


def test_no_one_is_reminded_while_her_sheet_lies_unread(game):
    drop(game, *passes("Spain"))
    admiralty("deadline", game, (datetime.now(UTC) + timedelta(hours=5)).isoformat())
    admiralty("run", game)
    assert {each["To"] for each in outbox(game) if "No sheet has come" in words_of(each)} == {ENGLAND, FRANCE}


def test_the_late_are_reminded_once_and_can_reply_to_it(game, invitation):
    exchange(game, *passes("Spain"))
    admiralty("deadline", game, "+3d")
    assert ["changed the deadline" in words_of(each) for each in outbox(game)] == [True] * 3
    admiralty("deadline", game, (datetime.now(UTC) + timedelta(hours=5)).isoformat())
    admiralty("run", game)
    reminders = {each["To"]: each for each in outbox(game)}
    assert set(reminders) == {ENGLAND, FRANCE}
    assert "in 5 hours" in words_of(reminders[ENGLAND])
    assert len(exchange(game, phone(reminders[ENGLAND], "Dover n"))) == 1
    assert held(game) == ["Dover n"]


def test_a_schedule_gives_each_turn_its_deadline(game, invitation):
    assert "After that: Friday 20:00" in said("deadline", game, "Friday", "8pm", "--zone", "tokyo")
    outbox(game)
    sent = exchange(game, *passes(*ADDRESSES))
    assert sum(bool(re.search("due by Friday .* 20:00 JST", words_of(each))) for each in sent) == 3


def test_a_command_above_the_quoted_report_is_no_order(game, invitation):
    (answer,) = exchange(game, phone(invitation, "Resend"))
    assert attachments(answer)[".json"] == attachments(invitation)[".json"]
    assert held(game) is None


def test_the_computer_takes_a_seat_and_is_not_waited_for(game, invitation):
    assert "computer" in said("seat", game, "Spain", "--computer")
    assert SPAIN not in [each["To"] for each in exchange(game, *passes("England", "France"))]
    assert read_game(game).turn == 2
    assert "not a mail address" in refusal("seat", game, "Spain", "--email", "a@b\nBcc: c@d")
    assert "--email" in refusal("seat", game, "Spain")


def test_a_sheet_for_a_turn_that_was_taken_back_is_not_a_new_one(game, invitation):
    old = next(each for each in exchange(game, *passes(*ADDRESSES)) if each["Subject"] == "Cases, turn 2: England")
    admiralty("undo", game)
    stale = mail(sheet("Dover: s"), Date=datetime.now(UTC) - timedelta(hours=1))
    assert any("before the GM took back" in words_of(each) for each in exchange(game, stale))
    assert (read_game(game).turn, held(game)) == (1, ["pass"])
    admiralty("resolve", game)
    (new,) = outbox(game, ENGLAND)
    assert "before the GM took back" in words_of(exchange(game, phone(old, "Dover s"))[0])
    assert held(game) is None
    exchange(game, phone(new, "Dover n"))
    assert held(game) == ["Dover n"]


def test_the_outbox_holds_drafts_and_none_that_is_void(game, invitation):
    def left():
        return sorted(re.sub(r"^\d+-\d+-|-\w+\.eml", "", path.name) for path in (game / "outbox").iterdir())

    assert invitation["X-Unsent"] == "1"
    drop(game, *passes(*ADDRESSES))
    admiralty("run", game)
    assert "report-Spain-turn-2" in left()
    assert "no longer true" in said("undo", game)
    corrected = [f"report-{nation}-turn-1-edition-2" for nation in sorted(ADDRESSES)]
    assert [name for name in left() if name.startswith("report")] == corrected
    admiralty("seat", game, "Spain", "--email", STRANGER)
    assert [name for name in left() if "Spain-turn" in name] == ["invitation-Spain-turn-1-edition-2"]


def test_void_reports_leave_the_outbox_of_a_game_with_no_addresses(tmp_path):
    game = start(tmp_path)
    admiralty("resolve", game, "--force")
    admiralty("run", game)
    assert len(list((game / "outbox").iterdir())) == 2
    admiralty("undo", game)
    assert outbox(game) == []


def test_where_players_take_turns_only_the_next_is_written_to(tmp_path):
    game = start(tmp_path, "coastlines", nations={"Red": {"email": ENGLAND}, "Blue": {"email": SPAIN}})
    admiralty("run", game)
    first = {each["To"]: each for each in outbox(game)}
    sent = exchange(game, phone(first[ENGLAND], "Valiant: roll 1"))
    assert [each["To"] for each in sent if ".json" in attachments(each)] == [SPAIN]


def test_every_client_s_reply_is_understood_in_the_other_game(tmp_path):
    game = start(tmp_path, "coastlines", name="Cases", nations={"Red": {"email": ENGLAND}})
    admiralty("run", game)
    (invitation,) = outbox(game, ENGLAND)
    for helm, client in enumerate(CLIENTS, 1):
        orders = [f"Valiant: port {helm}, roll 1", "Regent: fire port"]
        admiralty("submit", game, "-", input=bytes(client(invitation, "\n".join(orders))))
        assert held(game, "Red") == orders


def test_a_seat_with_no_address_gets_a_report_to_pass_on(tmp_path):
    game = start(tmp_path)
    admiralty("run", game)
    assert sorted(str(each["To"]) for each in outbox(game)) == ["Blue:;", "Red:;"]


def test_mail_that_the_first_release_left_waiting_is_sent(game):
    waiting = {"kind": "receipt", "made": "2026-01-05T10:00:00Z", "id": "f00d", "to": STRANGER, "nation": "England"}
    waiting |= {"turn": 1, "edition": 1, "subject": "Re: Cases", "text": "password f00d", "html": "<body>f00d</body>"}
    with open_game(game) as opened:
        opened.table("post").insert({"waiting": [waiting], "seen": [], "bookmark": {"numbering": "", "uid": 0}})
    admiralty("run", game)
    assert f"password {PASSWORDS['England']}" in text_of(outbox(game, STRANGER)[0])


def test_a_round_that_dies_at_any_rename_is_finished_by_the_next(tmp_path, monkeypatch):
    original, real = start_game(tmp_path, nations={"France": {"computer": True}}), os.replace
    admiralty("run", original)
    outbox(original)
    drop(original, *passes("England", "Spain"))
    for place in range(100):
        game, calls = shutil.copytree(original, tmp_path / str(place)), count()

        def failing(*args, calls=calls, place=place, **more):
            if next(calls) >= place:
                raise OSError(28, "No space left on device")
            return real(*args, **more)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", failing)
            admiralty("run", game, status=None)
        admiralty("run", game)
        assert read_game(game).turn == 2
        assert sorted(each["To"] for each in outbox(game)) == [ENGLAND, ENGLAND, SPAIN, SPAIN]
        if next(calls) <= place:
            break
    assert 3 < place < 99


@pytest.mark.usefixtures("no_mail_has_anothers_secret")
def test_a_vote_is_added_to_the_sheet_and_the_last_mails_are_true(game, invitation):
    admiralty("resolve", game, "--force")
    admiralty("undo", game, "--yes")
    report = outbox(game, ENGLAND)[-1]
    exchange(game, phone(report, "Dover: n"), phone(report, "vote end"), phone(report, "Vote to end the game."))
    assert held(game) == ["Dover: n", "Vote to end the game."]
    order(game, "France", "vote end")
    mails = exchange(game, mail(sheet("say GM: Bye.", "Spain"), SPAIN), mail(sheet("vote end", "Spain"), SPAIN))
    assert sum(each["Subject"].endswith("final report: Spain") for each in mails) == 1
    assert not any("still awaits" in words_of(each) for each in mails)
