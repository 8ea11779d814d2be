"""The chronicle, attached to the last mails of a game."""

from collections.abc import Callable, Iterator, Sequence
from email.message import EmailMessage

from campaign.core.page import Block, Paragraph
from campaign.office.history.final import chronicle_name, final_chronicle
from campaign.office.storage.game import Game
from campaign.post.outgoing.report_parts import zipped

MOST_MAIL_BYTES = 1_500_000

_WHAT = "The chronicle of the whole war, with its charts, its turning points and its secrets,"


def with_chronicle(game: Game, make: Callable[[Sequence[Block]], EmailMessage]) -> EmailMessage:
    """The mail that `make` gives, under a note of the chronicle, which is attached in the first form that fits."""
    for name, kind, content, how in _forms(game):
        if len(content) < MOST_MAIL_BYTES:
            message = make([Paragraph(f"{_WHAT} is attached as {name}. {how}", "good")])
            message.add_attachment(content, *kind.split("/"), filename=name)
            if len(bytes(message)) < MOST_MAIL_BYTES:
                return message
    how = 'Ask the GM for it: "admiralty chronicle" makes it.'
    return make([Paragraph(f"{_WHAT} could not go with this mail. {how}")])


def _forms(game: Game) -> Iterator[tuple[str, str, bytes, str]]:
    if page := final_chronicle(game):
        name = chronicle_name(game)
        yield name, "text/html", page, "Open it in a browser."
        yield name.removesuffix("html") + "zip", "application/zip", zipped({name: page}), "Unzip it for a browser."
