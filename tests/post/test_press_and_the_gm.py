"""Letters to the GM and from her."""

import pytest

from campaign.office.storage.game import read_game
from campaign.post.ledger import Ledger
from tests.post.players import ADDRESSES, ENGLAND, SPAIN, exchange, held, mail, outbox, phone, text_of, words_of
from tests.post.press import OWN, reported, sent_as, to
from tests.tools.commands import admiralty, refusal, said

pytestmark = pytest.mark.usefixtures("no_mail_has_anothers_secret")


@pytest.mark.parametrize("text", ["say GM: May we have until Sunday?", "May we have until Sunday?"])
def test_the_gm_is_forwarded_what_is_written_to_her_and_answers_by_reply(game, invitation, text):
    admiralty("press", game, "--gm-email", OWN)
    mails = exchange(game, phone(invitation, text))
    (forward,) = to(OWN, mails)
    assert "From England: | May we have until Sunday?" in words_of(forward)
    assert "GM" in words_of(to(ENGLAND, mails)[0]) and held(game) is None
    assert said("status", game).count("until Sunday?") == 1
    assert to(ENGLAND, exchange(game, sent_as(phone(forward, "No."), SPAIN))) == []
    (answer,) = exchange(game, phone(forward, f"Yes. Mine is {OWN}"))
    assert (answer["To"], "From the GM, to you: | Yes." in words_of(answer)) == (ENGLAND, True)


def test_a_flood_of_strangers_is_not_all_forwarded(game, invitation):
    admiralty("press", game, "--gm-email", OWN)
    mails = exchange(game, *(mail("I should like to play too.", f"{number}@example.com") for number in range(22)))
    assert len(to(OWN, mails)) == 20


def test_an_announcement_goes_to_everyone_and_a_reply_to_the_gm(game, invitation):
    admiralty("press", game, "none")
    outbox(game)
    admiralty("announce", game, "No turn at Easter.")
    mails = outbox(game)
    assert sorted(each["To"] for each in mails if "| No turn at Easter." in text_of(each)) == sorted(ADDRESSES.values())
    exchange(game, phone(to(SPAIN, mails)[0], "That suits me."))
    assert "Spain wrote to the GM: That suits me." in said("status", game)
    assert "From the GM, to all: | No turn at Easter." in reported(game, "France")
    assert "nothing to send" in refusal("announce", game, " ")


def test_an_aside_to_the_gm_and_a_signature_are_not_forwarded(game, letter):
    asides = ["\n\nGM: secret", " Tell the GM a secret.", "\n\nKind regards,\nBo Berg\n\nP.S. for the GM\nsecret"]
    texts = [f"The GM is slow, {number} days.{aside}" for number, aside in enumerate(asides)]
    mails = to(ENGLAND, exchange(game, *(phone(letter, text) for text in texts)))
    assert ["days. Reply" in words_of(each) for each in mails] == [True] * 3
    assert ["secret" in each.text for each in Ledger.of(read_game(game)).questions] == [True] * 3


def test_letters_with_the_gm_stay_with_the_player_who_leaves(game, letter):
    exchange(game, phone(letter, "say GM: Is she cheating?"))
    admiralty("announce", game, "--to", "Spain", "No one is cheating.")
    assert reported(game, "Spain", "json").count("cheating") == 2
    admiralty("seat", game, "Spain", "--email", "new@example.org")
    report = reported(game, "Spain", "json")
    assert ("cheating" in report, "Shall we talk?" in report) == (False, True)


def test_a_question_is_not_answered_as_a_mistaken_order(game, invitation):
    (answer,) = exchange(game, phone(invitation, "How does supply work?\n\n-- \nAnn Lee"))
    assert ("your message to the GM" in words_of(answer), "Ann Lee" in words_of(answer)) == (True, False)
