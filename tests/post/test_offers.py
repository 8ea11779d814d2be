"""Offers between turns, and the replies that accept, counter or decline them."""

import json

import pytest

from campaign.office.storage.game import read_game
from tests.post.players import ENGLAND, FRANCE, SPAIN, exchange, held, mail, outbox, phone, reply, sheet, words_of
from tests.post.press import OFFER, reported, to
from tests.tools.commands import admiralty, order, said, start, state

pytestmark = pytest.mark.usefixtures("no_mail_has_anothers_secret")


def test_accept_closes_an_offer_this_turn_and_outlasts_her_sheet(game, offer):
    assert "a truce of 3 turns; you get 2 gold" in words_of(offer)
    order(game, "France", "pass")
    mails = exchange(game, phone(offer, "I accept."))
    assert "Spain accepted your offer" in words_of(to(ENGLAND, mails)[0])
    assert "awaits orders from Spain" in said("status", game)
    exchange(game, mail(sheet("Spanish Guard: w", "Spain"), SPAIN))
    assert (read_game(game).turn, len(state(game)["truces"])) == (2, 1)
    admiralty("verify", game)


@pytest.mark.parametrize("first", ["say France: Hello.", "Spanish Guard: w"])
def test_a_reply_to_the_answer_to_accept_brings_back_no_sheet(game, offer, first):
    exchange(game, mail(sheet(first, "Spain"), SPAIN))
    (answer,) = to(SPAIN, exchange(game, phone(offer, "accept")))
    exchange(game, phone(offer, "decline"))
    before = held(game, "Spain")
    exchange(game, phone(answer, "Thanks!"))
    assert held(game, "Spain") == before == (None if first.startswith("say") else [first])


def test_a_polite_acceptance_under_a_heading_with_no_date_forwards_no_letter(game, offer):
    text = "Yes please, I accept\n\nOn Monday, GM wrote:\n> Spain, here is an offer."
    mails = exchange(game, reply(offer, text))
    (told,) = to(ENGLAND, mails)
    assert "Spain accepted your offer" in words_of(told) and "On Monday" not in words_of(told)
    assert "made by reply are kept" in words_of(to(SPAIN, mails)[0])


def test_a_player_who_is_away_may_accept_and_keeps_her_caretaker(game, offer):
    exchange(game, mail(sheet("away 2 turns", "Spain"), SPAIN), phone(offer, "accept"))
    exchange(game, mail(sheet("pass", "France"), FRANCE))
    assert len(state(game)["truces"]) == 1
    assert json.loads(reported(game, "Spain", "json"))["written_by"] == "caretaker"


def test_accept_is_never_for_terms_that_were_not_delivered(game, invitation, offer):
    mails = exchange(game, phone(invitation, "offer Spain: truce 3 turns, ask 20 gold"), phone(offer, "accept"))
    assert any("changed or withdrawn" in words_of(each) for each in to(SPAIN, mails))
    (withdrawn,) = to(SPAIN, exchange(game, phone(invitation, "Dover: s")))
    assert ("England withdrew the offer" in words_of(withdrawn), held(game, "Spain")) == (True, None)


def test_an_offer_may_be_countered_or_declined(game, offer):
    (counter,) = to(ENGLAND, exchange(game, phone(offer, "offer truce 5 turns")))
    assert "Spain offered you: a truce of 5 turns" in words_of(counter)
    (declined,) = to(ENGLAND, exchange(game, phone(offer, "decline")))
    assert ("Spain declined" in words_of(declined), held(game, "Spain")) == (True, None)


@pytest.mark.parametrize(
    ("answers", "offers", "truces"),
    [
        (["decline"], [], 0),
        (["decline\noffer truce 5 turns"], ["Spain"], 0),
        (["decline", "accept"], [], 1),
        (["offer truce 5 turns"], ["England", "Spain"], 0),
    ],
)
def test_an_offer_that_is_declined_in_its_own_turn_does_not_stand(game, offer, answers, offers, truces):
    for answer in answers:
        exchange(game, phone(offer, answer))
    admiralty("resolve", game, "--force")
    assert ([each["from"] for each in state(game)["offers"]], len(state(game)["truces"])) == (offers, truces)
    told = "Spain has declined this offer" in said("report", game, "--nation", "England")
    assert told == answers[-1].startswith("decline")
    assert "otherwise" not in said("verify", game)


def test_to_decline_last_turns_offer_by_reply_is_the_order_and_the_later_answer_stands(game, offer):
    admiralty("resolve", game, "--force")
    for answer, line in (("I refuse", "decline"), ("accept", "accept"), ("decline", "decline")):
        exchange(game, phone(offer, answer))
        assert held(game, "Spain") == [f"{line} England"]
    admiralty("resolve", game, "--force")
    assert "Spain declined your offer" in said("report", game, "--nation", "England")


def test_an_alliance_is_offered_and_closed_by_reply(game, offer):
    edited = game / "edited.toml"
    edited.write_text(admiralty("state", game).stdout.replace("alliances = false", "alliances = true"))
    admiralty("amend", game, edited)
    (counter,) = [each for each in to(ENGLAND, exchange(game, phone(offer, "ally"))) if "an offer" in each["Subject"]]
    assert "Spain offered you: an alliance" in words_of(counter)
    exchange(game, phone(counter, "accept"))
    admiralty("resolve", game, "--force")
    assert state(game)["nations"]["England"]["allies"] == ["Spain"]


def test_an_undo_sends_no_letter_again_and_voids_an_offers_mail(game, invitation):
    mails = to(SPAIN, exchange(game, phone(invitation, f"{OFFER}\nsay Spain: Sign.")))
    old = next(each for each in mails if "an offer" in each["Subject"])
    admiralty("resolve", game, "--force")
    admiralty("undo", game, "--yes")
    (new,) = [each for each in outbox(game, SPAIN) if "from England" in each["Subject"]]
    assert "taken back" in words_of(exchange(game, phone(old, "accept"))[0])
    exchange(game, phone(new, "accept"))
    assert held(game, "Spain") == ["offer England: truce 3 turns, ask 2 gold"]


def test_where_players_take_turns_an_alliance_is_accepted_out_of_turn(tmp_path):
    game = start(tmp_path, "coastlines", "--email", f"Red={ENGLAND}", "--email", f"Blue={SPAIN}")
    (report,) = to(ENGLAND, exchange(game))
    (offer,) = to(SPAIN, exchange(game, phone(report, "ally Blue\nwait")))
    assert len(to(ENGLAND, exchange(game, phone(offer, "accept\nWith pleasure.")))) == 2
    admiralty("resolve", game)
    (report,) = outbox(game, SPAIN)
    exchange(game, phone(report, "pass"))
    assert state(game)["nations"]["Red"]["allies"] == ["Blue"]
    admiralty("verify", game)
