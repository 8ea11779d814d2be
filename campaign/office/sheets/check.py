"""Checking a sheet against a report. Nothing is stored, and no game need be on the machine."""

import re
from collections.abc import Sequence
from typing import Any, NoReturn

from msgspec.structs import replace

from campaign.core.page import Block, Bullets, Heading, Page, Paragraph
from campaign.core.prose import whose
from campaign.core.receipt import Note, Receipt
from campaign.core.ruleset import AnyRuleset, Standing
from campaign.office.press.bans import without_banned
from campaign.office.reports.first_release import warned
from campaign.office.reports.report import AnyReport
from campaign.render.receipt import receipt_blocks
from grammar.lines import Line
from grammar.names import Names
from grammar.reader import Reader
from grammar.refusal import Refusal, counted, listed
from grammar.sheet.absence import MOST_TURNS_AWAY
from grammar.sheet.contents import Sheet
from grammar.sheet.finder import Finder, Source
from grammar.sheet.header import Header
from grammar.sheet.joiner import Doubt
from grammar.slips import cause_and_fix
from grammar.text import tidy
from grammar.words import fold

_MOST_LISTED = 12
_LONGEST_QUOTED = 120
_WAITS = 'The sheet says "wait", so the turn will not be resolved before its deadline.'
_ON_ITS_OWN = 'If it is an order, send it again after a blank line, under the line "change".'
_DOUBTS: dict[Doubt, tuple[str, str]] = {
    "comment": ("comes after a #, so it is only a comment.", "Write orders before the #."),
    "outside": ("stands outside the sheet, so it was not read.", 'Write orders between the header and "end".'),
    "tail": (
        "may belong to the words above it, so it was neither obeyed nor sent on.",
        f'{_ON_ITS_OWN} If it is for a rival, send it after "say" and her name.',
    ),
    "letter": (
        "may be one letter, or a letter and an order, so none of it was sent or obeyed.",
        "Put a blank line between a letter and an order, or word the letter so that no line of it is like one.",
    ),
    "password": ("holds your password, so it was not sent.", "Send the letter again without it."),
    "mention": (
        "seems to be an order that you speak of, and do not give, so it was not obeyed.",
        'To give it, send it with no other words, under the line "change".',
    ),
    "signature": ("seems to be part of your signature, so it was not obeyed.", "Write orders above the signature."),
    "quote": ("may be part of a quote, so it was not obeyed.", "If it is an order, write it at the top."),
    "away": (f"is not a number of turns, up to {MOST_TURNS_AWAY}.", 'Write it like "away 2 turns".'),
}


class NoOrders(Refusal):
    """The text holds no orders, or only quotes some that the game has had."""


class WrongPassword(Refusal):
    """It says the same whether or not there is such a nation."""

    def __init__(self) -> None:
        super().__init__("The nation and the password do not match. Copy both from the sheet in your latest report.")


class Checked:
    """The first of some `sheets`, and what the checker made of it. `orders` is the ruleset's own reading of `lines`.

    The notes of `receipt` give lines and columns of the text as it was written. `preface` is said before them.
    """

    def __init__(
        self, standing: Standing, nation: str, sheets: Sequence[Sheet], lines: list[Line], orders: Any, receipt: Receipt
    ) -> None:
        self.game, self.nation, self.turn = standing.name, nation, standing.turn
        self.sheet, self.lines, self.orders = sheets[0], lines, orders
        notes = [*_withheld(self.sheet), *_unsent(self.sheet), *_left_aside(sheets), *_absence(self.sheet)]
        self._of_joined_lines = replace(receipt, notes=[*receipt.notes, *notes])
        self.receipt = _placed(self._of_joined_lines, self.sheet)
        self.preface = [_WAITS] if self.sheet.wait else []

    @property
    def is_sheet(self) -> bool:
        """Letters alone are no sheet, and the rules have not read them."""
        return self.orders is not None

    @property
    def blocks(self) -> list[Block]:
        """The receipt in words."""
        summary, *rest = receipt_blocks(self._of_joined_lines, self.lines)
        rejoined = [each.line for each in self.sheet.written if len(each.rows) > 1]
        return [
            summary,
            *map(Paragraph, self.preface),
            *rest,
            *_listing("Wrapped lines, as they were rejoined", rejoined),
            *_listing("Passed over, as not being orders", self.sheet.passed_over),
        ]

    @property
    def page(self) -> Page:
        return Page(f"{self.game}, turn {self.turn}: receipt for {self.nation}", self.blocks)


def check_sheet(
    report: AnyReport, text: str | Sequence[Source], *, draft: bool = False, finder: Finder | None = None
) -> Checked:
    """The receipt that the game would give. The header may be left out.

    A `draft` is an editor's text: it may have no order yet, and none of its lines is passed over as a greeting.
    An editor that keeps the report's `finder` has only the lines that changed read again.
    """
    finder = finder or finder_for(report.rules, report.view)
    sheets = finder.sheets(sources_of(text), report.password, fenced=draft)
    sheet, standing = sheets[0], report.standing
    check_game(sheet.header, standing.name)
    check_nation(sheet.header, report.nation, standing)
    if sheet.header.turn not in (None, report.turn):
        raise Refusal(f"This sheet is for turn {sheet.header.turn}, and the report is for turn {report.turn}.")
    if sheet.header.password and report.password and not sheet.header.gives(report.password):
        raise WrongPassword
    if not draft:
        check_awaited(report.nation, standing)
        check_has_orders(sheet)
    if sheet.away is not None and not sheet.lines and not draft:
        return Checked(standing, report.nation, sheets, [], None, warned(report, sheet, Receipt([])))
    orders = report.rules.check(report.view, without_banned(report.press, report.rules.read(report.view, sheet.lines)))
    receipt = report.rules.receipt(report.view, orders)
    to_gm = [Note("accepted", "writes to the GM", line.number) for line in sheet.lines if finder.is_for_gm(line.text)]
    receipt = warned(report, sheet, replace(receipt, notes=[*receipt.notes, *to_gm]))
    return Checked(standing, report.nation, sheets, sheet.lines, orders, receipt)


def _absence(sheet: Sheet) -> list[Note]:
    if sheet.away is None:
        return []
    said = (
        f"You are away for the next {counted(sheet.away, 'turn')} that you send no sheet for."
        ' No one waits for you, your plans run, and a caretaker defends. A new sheet, or "I am back", ends that'
    )
    return [
        Note("accepted", said if sheet.away else "You are back, and each turn waits for your sheet", sheet.away_line)
    ]


def sources_of(text: str | Sequence[Source]) -> Sequence[Source]:
    return [Source(tidy(text))] if isinstance(text, str) else text or [Source("")]


def finder_for(ruleset: AnyRuleset, view: Any) -> Finder:
    return Finder(ruleset.reader(view), ruleset.blank_sheet(view))


def names_game(header: Header, name: str) -> bool:
    return header.game is not None and fold(header.game) == fold(name)


def check_game(header: Header, name: str) -> None:
    if header.game is not None and not names_game(header, name):
        raise Refusal(f'This sheet is for a game called "{header.game}", and this game is {name}.')


def check_nation(header: Header, nation: str, standing: Standing) -> None:
    if header.nation is not None and (meant := Names({"NATION": standing.nations}).find(header.nation)) != nation:
        raise Refusal(f"This sheet is {whose(meant)}, not {whose(nation)}.")


def check_awaited(nation: str, standing: Standing) -> None:
    if standing.over:
        raise Refusal(f"{standing.name} is over, and takes no more orders.")
    if nation in standing.out:
        raise Refusal(f"{nation} is out of the game, and gives no more orders.")
    if nation not in standing.awaiting:
        raise Refusal(f"Turn {standing.turn} is not {whose(nation)}. A report will come when it is her go.")


def check_has_orders(sheet: Sheet) -> None:
    if not sheet.has_orders:
        refuse_no_orders(sheet, "No order")


def refuse_no_orders(sheet: Sheet, none: str) -> NoReturn:
    unread = [] if sheet.has_orders else [*sheet.lines, *sheet.passed_over]
    hints = [f"{note.text} {note.fix}" for note in _withheld(sheet)] or [
        f'"{_short(each.text)}" is not one.' for each in unread[:3]
    ]
    fix = 'Write each ship\'s orders after her name, or "pass" if you have none to give.'
    raise NoOrders(" ".join([f"{none} was found, so nothing has changed.", *hints[:3], fix]))


def refuse_unread(sheet: Sheet, reader: Reader) -> NoReturn:
    faults = [(line, fault) for line in sheet.lines[:3] for fault in reader.read(line.text).problems[:1]]
    said = [f"Line {line.number}: {' '.join(cause_and_fix(fault.slip))}".strip() for line, fault in faults]
    said += [f"{note.text} {note.fix}" for note in _withheld(sheet)[:3]]
    raise NoOrders(" ".join(["No order could be read, so nothing has changed.", *said]))


def _withheld(sheet: Sheet) -> list[Note]:
    """Refusals of what the player may think was read, unless the sheet says the same."""
    read = _orders_in(sheet)
    doubted = [each for each in sheet.withheld if _bare(each.line.text) not in read][:_MOST_LISTED]
    return [
        Note(
            "refused", f'"{_short(each.line.text)}" {_DOUBTS[each.why][0]}', each.line.number, fix=_DOUBTS[each.why][1]
        )
        for each in doubted
    ]


def _unsent(sheet: Sheet) -> list[Note]:
    said = "comes after a letter, and may be for its reader or for the GM, so it was sent to neither."
    fix = 'Put it on the letter\'s line, or after "say GM:".'
    return [
        Note("warning", f'"{_short(each.text)}" {said}', each.number, fix=fix) for each in sheet.unsent[:_MOST_LISTED]
    ]


def _left_aside(sheets: Sequence[Sheet]) -> list[Note]:
    read = _orders_in(sheets[0])
    others = [line.text.partition("#")[0] for each in sheets[1:] if each.has_orders for line in each.lines]
    aside = [f'"{_short(text)}"' for text in dict.fromkeys(others) if _bare(text) not in read]
    text = f"only one sheet is read, so another here was left aside, with {listed(aside[:_MOST_LISTED])}"
    fix = 'If you meant those too, send them under the line "change"'
    # A blank sheet that was filled in where it is quoted was meant for this turn. Any other may be an old one.
    meant = any(each.quoted and each.on_blank and not _orders_in(each) <= read for each in sheets[1:])
    return [Note("refused" if meant else "warning", text, fix=fix)] if aside else []


def _orders_in(sheet: Sheet) -> set[str]:
    return {_bare(line.text) for line in sheet.lines}


def _bare(text: str) -> str:
    """A line less its comment and punctuation. Case is kept, since it tells a long leg from a short one."""
    return " ".join(re.findall(r"\w+", text.partition("#")[0]))


def _listing(title: str, lines: Sequence[Line]) -> list[Block]:
    items = [Paragraph(f"Line {line.number}: {_short(line.text)}", "quiet") for line in lines[:_MOST_LISTED]]
    if len(lines) > _MOST_LISTED:
        items.append(Paragraph(f"and {len(lines) - _MOST_LISTED} more", "quiet"))
    return [Heading(title, 2), Bullets(items)] if items else []


def _placed(receipt: Receipt, sheet: Sheet) -> Receipt:
    written = {each.line.number: each for each in sheet.written}
    notes = []
    for note in receipt.notes:
        if note.line in written:
            line, start, end = written[note.line].place(note.start, note.end)
            note = replace(note, line=line, start=start, end=end)
        notes.append(note)
    return replace(receipt, notes=notes)


def _short(text: str) -> str:
    text = " ".join(text.split())
    half = _LONGEST_QUOTED // 2
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:half]} ... {text[-half:]}"
