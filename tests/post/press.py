"""What the tests of letters and offers share."""

from campaign.post.ledger import Ledger
from tests.tools.commands import admiralty

OWN = "gm-at-home@example.net"
OFFER = "offer Spain: truce 3 turns, give 2 gold"


def assert_keeps_secrets(game, message):
    parts = [part.get_payload(decode=True) or b"" for part in message.walk()]
    whole = " ".join([*map(str, message.values()), *(part.decode(errors="replace") for part in parts)])
    for nation, seat in game.seats.items():
        if message["To"] not in (seat.email, *Ledger.of(game).aliases_of(seat)):
            assert not seat.email or seat.email not in whole
            assert game.password(nation) not in whole
    assert message["To"] == OWN or OWN not in whole


def to(address, mails):
    return [each for each in mails if each["To"] == address]


def sent_as(message, sender):
    message.replace_header("From", sender)
    return message


def reported(game, nation, kind="text"):
    return " ".join(admiralty("report", game, "--nation", nation, "--format", kind).stdout.split())
