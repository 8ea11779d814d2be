"""What one stretch of a text holds: its orders, what only may be orders, and the prose that is passed over."""

from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from grammar.lines import Line
from grammar.reader import Reader
from grammar.sheet.absence import MOST_TURNS_AWAY, is_about_absence, turns_away
from grammar.sheet.clients import is_rule
from grammar.sheet.header import Header, after_change, keyword
from grammar.sheet.joiner import Doubt, Joiner, Written
from grammar.sheet.lookalikes import is_letter, looks_like_order
from grammar.sheet.mentions import begins_as_change, mentioned
from grammar.sheet.paragraphs import with_paragraphs
from grammar.sheet.prose import asks, is_enquiry, is_postscript
from grammar.sheet.sections import Section
from grammar.sheet.signatures import begins_signature, is_contact, is_from_app, is_mark, is_name
from grammar.sheet.tails import is_formal

# How many lines under a name may give its address or telephone number.
_SIGNATURE_LINES = 5


class Withheld(Struct, frozen=True):
    """A line that reads as an order, and stands where it may not have been meant as one. Its writer is asked."""

    line: Line
    why: Doubt


class Sheet(Struct):
    """`written` is its lines of orders. `has_orders` is whether any is even attempted, and `readable` is read.

    It is `on_blank` if it keeps lines of the blank sheet that order nothing. A merged sheet has another fingerprint
    when a later mail quotes it. `remarks` is the prose that the GM may read, in the whole mail.
    `unsent` is the questions that she may not, as they may belong to a letter.
    """

    header: Header
    written: list[Written]
    quoted: bool = False
    headed: bool = False
    change: bool = False
    wait: bool = False
    away: int | None = None
    away_line: int = 0
    has_orders: bool = False
    readable: bool = False
    on_blank: bool = False
    fingerprint: str = ""
    fingerprint_as_quoted: str = ""
    passed_over: list[Line] = []
    remarks: list[Line] = []
    unsent: list[Line] = []
    withheld: list[Withheld] = []

    @property
    def lines(self) -> list[Line]:
        return [each.line for each in self.written]

    @property
    def texts(self) -> list[str]:
        """With the lines that are in doubt round a letter: a receipt quotes them with no blank line between."""
        doubted = [each.line for each in self.withheld if each.why in ("tail", "letter")]
        return [line.text for line in sorted([*self.lines, *doubted], key=lambda line: line.number)]


class SheetReader:
    def __init__(self, reader: Reader, joiner: Joiner) -> None:
        self._reader, self._joiner = reader, joiner

    def read(self, section: Section, fenced: bool) -> Sheet:
        """In a section that is `fenced`, by its `end` or by an editor, every line is meant as an order."""
        sheet = Sheet(section.header, [], section.quoted, section.headed)
        fenced = fenced or section.fenced
        lines = self._joiner.joined(section.rows, fenced)
        signature = set() if fenced else set(self._signature(section, lines))
        lines = with_paragraphs(self._reader, self._joiner, lines, signature)
        typed = [each for each in lines if not fenced or each.rows[0].depth < section.depth]
        body = [each for each in typed if each.line.number not in signature]
        spoken_of = set(mentioned(self._reader, body))
        sheet.change = begins_as_change(self._reader, body)
        for written in lines:
            reading = self._reader.read(written.text)
            word = None if reading.subject and ":" in written.text else keyword(written.text)
            if written.line.number in spoken_of:
                sheet.withheld.append(Withheld(written.line, "mention"))
            elif word in ("change", "wait"):
                setattr(sheet, word, True)
            elif written.doubt:
                sheet.withheld.append(Withheld(written.line, written.doubt))
            elif reading.subject is None and (is_from_app(written.text.strip()) or _is_bare_rule(written, fenced)):
                continue
            elif written.line.number in signature:
                self._add_from_signature(sheet, written)
            elif not reading.subject and is_about_absence(written.text):
                _add_absence(sheet, written)
            else:
                # Between the lines of a quoted sheet a player may chat, as she may above it.
                inline = written.rows[0].depth < section.depth
                self._add(sheet, self._without_change(sheet, written), fenced and not inline)
        sheet.remarks = list(self._remarks(sheet, lines, signature))
        return sheet

    def merge(self, sheet: Sheet, loose: Sheet) -> None:
        """Make one sheet of a quoted one that the player wrote in, and of what she typed round it."""
        written = sorted([*loose.written, *sheet.written], key=lambda each: each.line.number)
        typed = {slot for each in written if not each.rows[-1].quoted for slot in self._slots(each)}
        # In a receipt's sheet, a new course that is typed under the old one takes its place.
        stale = set() if sheet.on_blank else typed
        sheet.written = [each for each in written if not each.rows[-1].quoted or stale.isdisjoint(self._slots(each))]
        sheet.passed_over += loose.passed_over
        sheet.withheld += loose.withheld
        sheet.unsent += loose.unsent
        sheet.change, sheet.wait = sheet.change or loose.change, sheet.wait or loose.wait
        if loose.away is not None:
            sheet.away, sheet.away_line = loose.away, loose.away_line
            sheet.has_orders = sheet.readable = True

    def _remarks(self, sheet: Sheet, lines: Sequence[Written], signature: Collection[int]) -> Iterator[Line]:
        """The GM may be playing, so she is shown no attempt at an order, and nothing that may belong to a letter."""
        prose = {line.number for line in sheet.passed_over}
        unread = {line.number for line in sheet.lines if not self._reader.read(line.text).clauses}
        in_letter = False
        for written in lines:
            number, text = written.line.number, written.text.strip()
            for_gm = self._joiner.is_for_gm(text)
            if is_letter(self._reader, written.text):
                in_letter = True
            elif self._reader.read(written.text).clauses:
                in_letter = False
            elif not written.rows[0].quoted and (number in prose or (number in unread and is_enquiry(text))):
                in_letter = in_letter and not for_gm
                if not in_letter and (number not in signature or for_gm or asks(text) or is_postscript(text)):
                    yield written.line
                elif in_letter and asks(text):
                    sheet.unsent.append(written.line)

    def _add(self, sheet: Sheet, written: Written, fenced: bool) -> None:
        reading = self._reader.read(written.text)
        if not (fenced or reading.clauses) and is_enquiry(written.text) and self._joiner.is_for_gm(written.text):
            sheet.passed_over.append(written.line)
        elif reading.attempted or (reading.problems and (fenced or looks_like_order(self._reader, written.text))):
            sheet.written.append(written)
            sheet.has_orders |= reading.attempted
            sheet.readable |= bool(reading.clauses)
        elif reading.problems:
            sheet.passed_over.append(written.line)
        else:
            sheet.on_blank |= "#" in written.text or ":" in written.text
        typed = self._joiner.after_comment(written.text) if reading.subject else ""
        if typed and self._reader.read(f"{reading.subject}: {typed}").clauses:
            sheet.withheld.append(Withheld(Line(written.line.number, typed), "comment"))

    def _add_from_signature(self, sheet: Sheet, written: Written) -> None:
        reading = self._reader.read(written.text)
        if reading.clauses or self._is_mistaken_order(written.text) or turns_away(written.text):
            sheet.withheld.append(Withheld(written.line, "signature"))
        elif reading.problems:
            sheet.passed_over.append(written.line)

    def _is_mistaken_order(self, text: str) -> bool:
        """Such as `PS buy a sloop` or `Dovr: Nn`, but not `Dover Castle, Kent`."""
        reading = self._reader.read(text)
        if reading.attempted and (is_formal(text) or not reading.subject):
            return True
        return looks_like_order(self._reader, text)

    def _without_change(self, sheet: Sheet, written: Written) -> Written:
        """`change: Dover: Ee` is the word and an order."""
        column = after_change(written.text)
        if not column or self._reader.read(written.text).clauses:
            return written
        if not self._reader.read(written.text[column:]).attempted:
            return written
        sheet.change = True
        return Written(written.text[column:], written.rows, [start - column for start in written.starts])

    def _signature(self, section: Section, lines: Sequence[Written]) -> Iterator[int]:
        """The numbers of its lines. A quote ends it, and so does a paragraph of plain orders, unless under `--`."""
        new = {row.number for row in section.rows if not row.quoted}
        signed = marked = ordered = False
        above = 0
        for at, written in enumerate(lines):
            under = [each.text for each in lines[at + 1 : at + 1 + _SIGNATURE_LINES]]
            below = under[0] if under else ""
            number, text = written.line.number, written.text.strip()
            reading = self._reader.read(written.text)
            if not new.issuperset(range(above + 1, number + 1)):
                signed = marked = False
            elif number > above + 1 and reading.clauses and not reading.problems and is_formal(text):
                signed = False
            marked = marked or is_mark(text)
            if not (signed or reading.clauses or (reading.attempted and is_formal(text)) or "#" in text):
                below_is_prose = not self._reader.read(below).attempted
                signed = begins_signature(text, below.strip(), below_is_prose, ordered and not reading.attempted)
                signed = signed or (ordered and is_name(text) and self._gives_contact(under))
            if signed or marked:
                yield number
            ordered, above = ordered or bool(reading.clauses), written.rows[-1].number

    def _gives_contact(self, texts: Sequence[str]) -> bool:
        """Whether an address or a telephone number comes before the next sound order."""
        for text in texts:
            reading = self._reader.read(text)
            if reading.clauses and not reading.problems:
                break
            if is_contact(text.strip()):
                return True
        return False

    def _slots(self, written: Written) -> set[tuple[str | None, str]]:
        reading = self._reader.read(written.text)
        return {(reading.subject, each.order.slot) for each in reading.clauses if each.order.slot}


def _is_bare_rule(written: Written, fenced: bool) -> bool:
    return not fenced and is_rule(written.text.strip()) and not any(map(str.isalnum, written.text))


def _add_absence(sheet: Sheet, written: Written) -> None:
    turns = turns_away(written.text)
    if turns is None or turns > MOST_TURNS_AWAY:
        sheet.withheld.append(Withheld(written.line, "away"))
    else:
        sheet.away, sheet.away_line = turns, written.line.number
        sheet.has_orders = sheet.readable = True
