"""What one mail does, and the answer that it gets."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from campaign.core import prose
from campaign.core.addresses import same_address
from campaign.core.page import Page, Paragraph
from campaign.office.press.redaction import without_passwords
from campaign.office.sheets.check import NoOrders, WrongPassword
from campaign.office.sheets.sender import NoSheet, whose
from campaign.office.storage.formats import Damaged
from campaign.office.storage.records import now
from campaign.office.submit import Late, Posted, take_sheet
from campaign.post import relevance
from campaign.post.commands.command import Request
from campaign.post.commands.finder import commands_in, without_commands
from campaign.post.commands.in_replies import is_only_commands
from campaign.post.commands.table import COMMANDS, usage
from campaign.post.incoming.arrival import Arrival
from campaign.post.incoming.bounces import bounce_words
from campaign.post.ledger import MOST_ANSWERS, MOST_RECEIPTS, Kind, Question
from campaign.post.letters.gm import keep_question
from campaign.post.letters.replies import take_reply
from campaign.post.onlookers import obey_stop
from campaign.post.outgoing import pages
from campaign.post.post_office import PostOffice
from campaign.post.questions import is_only_prose, question_among, question_in
from campaign.render.receipt import receipt_summary
from grammar.reader import Reader
from grammar.refusal import Refusal, listed
from grammar.sheet.finder import Source, headers_in
from grammar.text import plain

_LONGEST_QUESTION = 4_000
# What the GM is told, in place of words that are for the player, or that may quote an order.
_CAUSES: dict[type, str] = {
    NoOrders: "it holds no new order.",
    WrongPassword: "the nation and the password do not match.",
    NoSheet: (
        "it lacks the sheet's lines for game, nation, turn and password. "
        "`admiralty submit` with `--as` takes orders that have none."
    ),
    Late: "it came after the deadline.",
}


def answer(post: PostOffice, item: Arrival) -> str | None:
    """Give a mail its effect on the game, queue its answers, and return the nation whose sheet was taken, if any.

    One that cannot be read gets a `fault`.
    """
    mail = item.mail
    if mail.is_bounce:
        post.warn(bounce_words(item), keep=True)
    elif mail.is_automatic or relevance.is_own(mail):
        post.tell(f"Passed over an automatic or list mail from {mail.sender or 'no one'}.")
    elif not obey_stop(post, item):
        return _Answer(post, item).give()
    return None


class _Answer:
    def __init__(self, post: PostOffice, item: Arrival) -> None:
        self._post, self._game, self._item = post, post.game, item
        # Never Reply-To, which may be a list (RFC 3834, section 4).
        self._to = self._from = item.mail.sender
        # The nation whose password the mail gives.
        self._nation: str | None = None
        # What the next answer is to say first.
        self._preface: list[Paragraph] = []

    def give(self) -> str | None:
        try:
            if self._item.fault:
                raise Refusal(self._item.fault)
            headers = headers_in(self._item.sources)
        except Refusal as error:
            self._item.fault = str(error)
            self._reply("answer", pages.refusal(self._game, str(error), None, "Send the orders alone, as text."))
            return None
        if replied := take_reply(self._post, self._item, is_only_commands):
            self._answer_reply(*replied)
            return None
        with suppress(Refusal):
            self._nation = whose(self._game, headers)
            self._to = self._to or self._game.seats[self._nation].email
        named = [header.nation for header in headers[:1] if header.nation]
        asked = commands_in(self._item, self._game.name, lambda: self._reader)
        sources = without_commands(self._item.sources, asked) if asked else self._item.sources
        commands = [each.word for each in asked]
        if "try" in commands:
            taken, commands = None, [word for word in commands if not COMMANDS[word].acts]
        else:
            taken = self._take_sheet(sources, commands)
        # What follows `try` is an order, which is in `sources`.
        wanted = ((word, "" if word == "try" else argument) for word, argument, _ in asked if word in commands)
        for word, argument in dict.fromkeys(wanted):
            self._post.tell(f'{self._item.writer} wrote "{word}".')
            self._obey(word, argument, sources, named)
        return taken

    def _answer_reply(self, nation: str | None, page: Page | None) -> None:
        """It may end with her sheet, and a seat with no address has none that is known to be hers."""
        self._nation = nation
        if nation:
            own = self._game.seats[nation].email
            self._to = own and (self._from or own)
        if page:
            self._reply("receipt" if nation else "answer", page)

    @cached_property
    def _reader(self) -> Reader | None:
        """Made only for a mail that may hold a command: in a large game it takes longer than the rest of a receipt."""
        nation = next(iter(self._nations()), None)
        return self._game.ruleset.reader(self._game.view(nation)) if nation else None

    def _take_sheet(self, sources: Sequence[Source], commands: list[str]) -> str | None:
        """Take the mail's sheet, if it has one. A `wait` that belongs to the sheet is struck from `commands`."""
        item, game = self._item, self._game
        try:
            if self._nation in item.overtaken:
                raise Refusal(pages.OVERTAKEN)
            checked = take_sheet(game, sources, posted=Posted(item.written, item.arrived, item.mail.message_id))
        except Damaged:
            raise
        except Refusal as error:
            self._keep(question_in(game, item, sources, next(iter(self._nations()), None), bool(commands)))
            if not (commands and (isinstance(error, NoOrders | NoSheet) or "password" in commands)):
                self._refuse(error)
                commands[:] = [each for each in commands if each != "wait"]
            return None
        self._nation = checked.nation
        what = "sheet" if checked.is_sheet else "mail"
        summary = receipt_summary(checked.receipt).text
        self._post.tell(f"Took {prose.whose(checked.nation)} {what} for turn {game.turn}: {summary}")
        self._keep(question_among(checked.sheet.remarks))
        self._reply("receipt", pages.receipt(game, checked))
        self._warn_owner(checked.nation)
        if checked.sheet.wait:
            commands[:] = [each for each in commands if each != "wait"]
        return checked.nation if checked.is_sheet else None

    def _keep(self, words: str) -> None:
        post, item, nation = self._post, self._item, next(iter(self._nations()), None)
        if not words or not post.ledger.may_answer(item.writer, MOST_ANSWERS, f"question {self._nation}"):
            return
        text, subject = (
            plain(without_passwords(self._game, each))[:_LONGEST_QUESTION] for each in (words, item.mail.subject)
        )
        signed, thread = self._nation is not None, self._thread(self._from)
        keep_question(post, Question(now(), text, subject, self._from, nation, signed, self._game.turn, thread))
        self._preface = [Paragraph(pages.QUESTION_KEPT)]

    def _nations(self) -> list[str]:
        """Whose mail it is: by its password, or else by its address."""
        if self._nation:
            return [self._nation]
        seats = self._game.seats.values()
        return [seat.nation for seat in seats if not seat.computer and same_address(seat.email, self._from)]

    def _warn_owner(self, nation: str) -> None:
        """A player whose report has strayed would never know otherwise."""
        game, ledger, own = self._game, self._post.ledger, self._game.seats[nation].email
        strange = own and self._from and not same_address(own, self._from)
        if strange and self._from:
            ledger.add_alias(game.seats[nation], self._from)
        if own and strange and ledger.may_answer(own, 1, f"elsewhere {game.turn}"):
            self._post.queue("answer", pages.sent_from_elsewhere(game, nation, self._item.writer), own)

    def _refuse(self, error: Refusal) -> None:
        if isinstance(error, WrongPassword):
            self._nation = None
        documents = self._item.mail.documents[:3]
        if isinstance(error, NoOrders | NoSheet) and not documents and self._is_only_for_gm():
            self._reply("answer", pages.question_kept(self._game, self._nation))
            return
        hint = (
            f"{listed(documents)} cannot be read: put the orders in the mail, or in a .txt file." if documents else ""
        )
        cause = _CAUSES.get(type(error), error)
        self._post.tell(f"Took nothing from {self._item.writer}: {cause}")
        self._reply("answer", pages.refusal(self._game, str(error), self._nation, hint))

    def _is_only_for_gm(self) -> bool:
        nations = self._nations()
        return bool(self._preface and nations) and is_only_prose(self._game, self._item.sources, nations[0])

    def _obey(self, word: str, argument: str, sources: Sequence[Source], named: list[str]) -> None:
        game, nations = self._game, self._nations()
        if word == "help":
            self._reply("answer", pages.help_page(game, self._nation, usage(game.ruleset.name)))
            return
        if not nations:
            self._reply("answer", pages.unknown_writer(game))
            # Its owner may be writing from elsewhere, and loses nothing if it is not she who asks.
            with suppress(Refusal):
                nations = [game.nation(each) for each in named if word == "password"]
        for nation in nations:
            # Anyone can write any From, so without a password the answer goes to the seat's own address.
            own = game.seats[nation].email
            to = self._to if self._nation and (COMMANDS[word].to == "writer" or not own) else own
            if to or self._nation:
                self._obey_for(word, Request(self._post, nation, argument, sources, to, self._thread(to)))

    def _obey_for(self, word: str, request: Request) -> None:
        """The limit is tested before the work is done. A stranger cannot use up what her password allows her."""
        game, command, nation = self._game, COMMANDS[word], request.nation
        if self._nation:
            allowed = self._allowed(nation, command.daily, f"{word} {game.turn}")
            if not allowed and self._post.ledger.may_answer(nation, 1, f"no more {word} {game.turn}"):
                self._send("answer", pages.no_more_today(game, nation, word), request.to, nation)
        else:
            allowed = self._allowed(request.to, MOST_ANSWERS)
        if not allowed and not command.acts:
            return
        try:
            page = command.answer(request)
        except Damaged:
            raise
        except Refusal as error:
            page = pages.answer(game, nation, word, [Paragraph(str(error), "bad")])
        if page and allowed:
            self._send("answer", page, request.to, nation)

    def _reply(self, kind: Kind, page: Page) -> None:
        self._queue(kind, page, self._to, self._nation)

    def _queue(self, kind: Kind, page: Page, to: str | None, nation: str | None) -> None:
        # A stranger who forges a player's address cannot use up her receipts.
        purpose = f"{kind} {self._game.turn}" if self._nation else ""
        if self._allowed(to, MOST_RECEIPTS if kind == "receipt" else MOST_ANSWERS, purpose):
            self._send(kind, page, to, nation)

    def _send(self, kind: Kind, page: Page, to: str | None, nation: str | None) -> None:
        game, mail = self._game, self._item.mail
        subject, thread = "", self._thread(to)
        if mail.subject and same_address(to, self._from):
            subject = mail.subject if mail.subject.lower().startswith("re:") else f"Re: {mail.subject}"
            # A reply to the answer is known by the game's name in its subject.
            subject += "" if relevance.mentions(subject, game.name) else f" ({game.name})"
        self._post.queue(kind, replace(page, blocks=[*self._preface, *page.blocks]), to, nation, subject, thread)
        self._preface = []

    def _thread(self, to: str | None) -> list[str]:
        mail = self._item.mail
        return [*mail.references, mail.message_id] if mail.message_id and same_address(to, self._from) else []

    def _allowed(self, to: str | None, limit: int, purpose: str = "") -> bool:
        allowed = to is None or self._post.ledger.may_answer(to, limit, purpose)
        if not allowed:
            self._post.tell(f"{to} has had {limit} such answers today, and gets no more.")
        return allowed
