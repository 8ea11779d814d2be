"""What the post remembers. It is kept in `game.json`, so that it is committed with the sheets and the turn."""

import hmac
import re
from datetime import datetime, timedelta
from secrets import token_hex
from typing import Literal

import msgspec
from msgspec import Struct, field

from campaign.core.chart import CloseUp
from campaign.core.page import Block, Bullets, Heading, Paragraph
from campaign.core.times import spoken
from campaign.office.press.letters import GM, Record, records
from campaign.office.storage.database import STORE, rebuild_hint
from campaign.office.storage.formats import Damaged
from campaign.office.storage.game import Game
from campaign.office.storage.records import Pause, Seat, now
from grammar.messages import in_paragraphs
from grammar.refusal import counted

# Answers to one address in a day: to sheets that were taken, for each turn, and to everything else.
MOST_RECEIPTS = 40
MOST_ANSWERS = 10

TAG = re.compile(r"admiralty-[0-9a-f]{6}(?=@)")
TAG_HEADER = "X-Admiralty-Game"

_TABLE = "post"
_MOST_SEEN = 20_000
_MOST_TROUBLES = 20
_MOST_KEPT = 300
_MOST_ALIASES = 3
_SHOWN_FOR = timedelta(days=14)

Kind = Literal["report", "invitation", "receipt", "answer", "notice", "gazette", "letter"]


class QueuedMail(Struct, omit_defaults=True):
    """A mail that is waiting to go. A report is made only as it goes, from its `nation`, `turn` and `edition`.

    The `text` and `html` of any other have `id` where that nation's password number `password_number` belongs.
    Its `close_ups`, and the nation's `chart` if it shows that, are drawn as it goes.
    A gazette too is made as it goes, and tells what has happened `since` that revision.
    """

    kind: Kind
    made: datetime
    id: str = field(default_factory=lambda: token_hex(10))
    to: str | None = None
    nation: str | None = None
    turn: int = 0
    edition: int = 0
    password_number: int = 0
    subject: str = ""
    text: str = ""
    html: str = ""
    references: list[str] = []
    close_ups: list[CloseUp] = []
    chart: bool = False
    since: int = 0

    @property
    def is_report(self) -> bool:
        return self.kind in ("report", "invitation")

    @property
    def is_reply(self) -> bool:
        return self.kind in ("receipt", "answer")


class Withheld(Struct):
    """A mail that the server will not give. It is `suspect` unless its sender and subject show it to be no one's sheet.

    `overtaken` is the nations whose later sheets have been taken, and `told` whether anyone has been told of it.
    """

    since: datetime
    sender: str | None
    suspect: bool
    overtaken: list[str] = []
    told: bool = False


class Bookmark(Struct):
    """The last UID that was dealt with, in one numbering of one mailbox. `backlog` is the last at the first look."""

    numbering: str = ""
    uid: int = 0
    backlog: int = 0
    withheld: dict[int, Withheld] = {}


class Question(Struct, frozen=True):
    """Prose for the GM. Anyone can write any `sender`, so only a `signed` one is sure to be the nation's.

    `references` is its thread, ending with its own id. `letter` is the id of the `say GM` that it came from, and
    `forward` that of the mail which took it to the GM's own address.
    """

    at: datetime
    text: str
    subject: str
    sender: str | None
    nation: str | None
    signed: bool
    turn: int
    references: list[str]
    letter: str = ""
    forward: str = ""

    @property
    def writer(self) -> str:
        both = f"{self.nation} ({self.sender})"
        return both if self.nation and self.sender else self.nation or self.sender or "Someone"

    @property
    def words(self) -> str:
        return f"{self.writer} wrote to the GM: {' '.join(self.text.split())}"


def question_of(record: Record) -> Question:
    letter = record.letter
    return Question(record.at, in_paragraphs(letter.text), "", None, letter.sender, True, letter.turn, [], record.id)


class Told(Struct):
    """What a seat was last sent. `player` changes with the person, and `reminded` is a deadline."""

    player: str = ""
    route: str = ""
    revision: int = 0
    deadline: datetime | None = None
    reminded: datetime | None = None
    pause: Pause | None = None


class Subscriber(Struct):
    """Gets the gazette, as an onlooker or for a `nation` that is out. `revision` is the last that she was told of."""

    address: str | None
    nation: str | None = None
    revision: int = 0
    stopped: bool = False


class Trouble(Struct, frozen=True):
    at: datetime
    text: str


class Ledger(Struct):
    """`seen` has the identity of each mail that has taken effect, and `answers` counts those given on `day`.

    `grace` is the minutes that a turn waits after its last sheet, so that the writer can mend it.
    """

    waiting: list[QueuedMail] = []
    in_outbox: list[QueuedMail] = []
    seen: list[str] = []
    bookmark: Bookmark = field(default_factory=Bookmark)
    told: dict[str, Told] = {}
    subscribers: list[Subscriber] = []
    day: str = ""
    answers: dict[str, int] = {}
    troubles: list[Trouble] = []
    questions: list[Question] = []
    aliases: dict[str, list[str]] = {}
    grace: int = 0

    @classmethod
    def of(cls, game: Game) -> "Ledger":
        try:
            return msgspec.convert(next(iter(game.table(_TABLE)), {}), cls, str_keys=True)
        except msgspec.ValidationError as error:
            raise Damaged(
                f"{game.folder / STORE} is damaged (in post: {error}). {rebuild_hint(game.folder)}"
            ) from error

    def store(self, game: Game) -> None:
        del self.seen[:-_MOST_SEEN], self.troubles[:-_MOST_TROUBLES]
        del self.in_outbox[:-_MOST_KEPT], self.questions[:-_MOST_KEPT]
        game.table(_TABLE).truncate()
        game.table(_TABLE).insert(msgspec.to_builtins(self))

    def aliases_of(self, seat: Seat) -> list[str]:
        """The last few other addresses from which the seat's password has come."""
        return self.aliases.get(f"{seat.password_number} {seat.nation}", [])

    def add_alias(self, seat: Seat, address: str) -> None:
        others = [each for each in self.aliases_of(seat) if each != address]
        self.aliases[f"{seat.password_number} {seat.nation}"] = [*others, address][-_MOST_ALIASES:]

    def may_answer(self, address: str, limit: int, purpose: str = "") -> bool:
        """Count one more answer to an address, unless it has had its fill today."""
        if (today := now().date().isoformat()) != self.day:
            self.day, self.answers = today, {}
        key = f"{purpose} {address.lower()}"
        self.answers[key] = min(self.answers.get(key, 0) + 1, limit + 1)
        return self.answers[key] <= limit


def has_post(game: Game) -> bool:
    seats = game.seats.values()
    return (game.folder / "mail.toml").exists() or any(seat.email for seat in seats) or bool(len(game.table(_TABLE)))


def game_tag(game: Game) -> str:
    """Goes in the ids of each mail, so that a reply or a bounce shows its game even where two have one name."""
    return "admiralty-" + hmac.digest(game.secrets.game_key(0), f"post {game.name}".encode(), "sha256").hex()[:6]


def questions(game: Game, ledger: Ledger) -> list[Question]:
    """With those on sheets that have come by hand since the last round."""
    fresh = (each for each in records(game) if each.letter.to == GM and GM not in each.copies)
    return [*ledger.questions, *map(question_of, fresh)]


def grace_ends(game: Game, ledger: Ledger) -> datetime | None:
    """Until when the last sheet may be mended, in a game that has a grace."""
    received = [sheet.received for nation, sheet in game.sheets.items() if nation in game.people and sheet.received]
    return max(received) + timedelta(minutes=ledger.grace) if ledger.grace and received else None


def grace_note(game: Game) -> str | None:
    """For the GM, when nothing else holds the turn up."""
    ends = grace_ends(game, Ledger.of(game))
    if ends is None or game.without_orders or game.pause or any(sheet.holds_turn for sheet in game.sheets.values()):
        return None
    ends = min(ends, game.deadline or ends)
    if ends <= now():
        return None
    return f"Every sheet is in. `run` waits until {spoken(ends, game.calendar.zone)}, so that the last can be mended."


def post_blocks(game: Game) -> list[Block]:
    """For the GM: questions, mail that is waiting, and what has lately bounced or been set aside."""
    ledger = Ledger.of(game)
    notes = [(each.at, each.words) for each in questions(game, ledger)]
    notes += [(each.at, each.text) for each in ledger.troubles]
    lately = [(at, text) for at, text in notes if now() - at < _SHOWN_FOR]
    items = [Paragraph(f"{spoken(at, game.calendar.zone)}: {text}", "warning") for at, text in lately]
    if note := grace_note(game):
        items.append(Paragraph(note))
    if ledger.waiting:
        items.append(
            Paragraph(f"Waiting for `admiralty run` to send: {counted(len(ledger.waiting), 'mail')}.", "warning")
        )
    return [Heading("The post", 2), Bullets(items)] if items else []
