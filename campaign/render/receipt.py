"""A receipt in words: first what needs mending, then each order as it was understood."""

from collections.abc import Sequence
from itertools import groupby

from campaign.core.page import Block, Bullets, Heading, Paragraph, Verbatim
from campaign.core.receipt import Note, Receipt
from campaign.render.widths import cell_len, flat
from grammar.lines import Line
from grammar.refusal import counted

UNDERSTOOD = Heading("Understood", 2)

# How much of a refused line is quoted, in columns.
_QUOTED = 56
# No one reads more refusals, or warnings, than this.
_MOST_SHOWN = 200


def receipt_blocks(receipt: Receipt, lines: Sequence[Line]) -> list[Block]:
    """`lines` are those that were checked, so that a refusal can point into its own."""
    written = {line.number: line.text for line in lines}
    notes = sorted(receipt.notes, key=lambda note: (note.line == 0, note.line, note.start))
    accepted, warned, refused = (
        [note for note in notes if note.verdict == verdict] for verdict in ("accepted", "warning", "refused")
    )
    blocks: list[Block] = [receipt_summary(receipt)]
    if refused:
        blocks.append(Heading("Refused", 2))
    for note in refused[:_MOST_SHOWN]:
        blocks.append(Bullets([Paragraph(_placed(note), "bad")]))
        if note.line in written:
            blocks.append(_quoted(note, written[note.line]))
    blocks += _more(refused)
    if warned:
        shown = [Paragraph(_placed(note), "warning") for note in warned[:_MOST_SHOWN]]
        blocks += [Heading("Warnings", 2), Bullets(shown), *_more(warned)]
    if accepted:
        blocks += [UNDERSTOOD, Bullets(_said_back(accepted))]
    return [*blocks, *receipt.forecast]


def receipt_summary(receipt: Receipt) -> Paragraph:
    """`3 orders accepted, 1 refused, 2 warnings.` Standing orders are on no line of the sheet, and count apart."""
    verdicts = [note.verdict for note in receipt.notes]
    refused, warned = verdicts.count("refused"), verdicts.count("warning")
    standing = sum(note.verdict == "accepted" and note.line == 0 for note in receipt.notes)
    parts = [f"{counted(verdicts.count('accepted') - standing, 'order')} accepted"]
    parts += [f"{refused} refused"] if refused else []
    parts += [counted(standing, "standing order")] if standing else []
    parts += [counted(warned, "warning")] if warned else []
    return Paragraph(", ".join(parts) + ".", "bad" if refused else "warning" if warned else "good")


def _more(notes: list[Note]) -> list[Block]:
    return [Paragraph(f"And {len(notes) - _MOST_SHOWN:,} more.", "quiet")] if len(notes) > _MOST_SHOWN else []


def _said_back(notes: list[Note]) -> list[Paragraph]:
    """One item for each line of the sheet."""
    return [
        Paragraph((f"{subject}: " if subject else "") + "; ".join(note.text for note in together))
        for (_, subject), together in groupby(notes, lambda note: (note.line, note.subject))
    ]


def _placed(note: Note) -> str:
    where = ", ".join(filter(None, [f"Line {note.line}" if note.line else "", note.subject]))
    said = " ".join(filter(None, [_stopped(note.text), _stopped(note.fix[:1].upper() + note.fix[1:])]))
    return f"{where}: {said}" if where else said[:1].upper() + said[1:]


def _stopped(text: str) -> str:
    return text if not text or text.endswith((".", "?", "!")) else text + "."


def _quoted(note: Note, text: str) -> Verbatim:
    """The line, or the part of a long one round the fault, with the fault marked beneath."""
    start = min(note.start, len(text))
    before, fault, after = (flat(part) for part in (text[:start], text[start : note.end], text[max(note.end, start) :]))
    if cell_len(before + fault + after) > _QUOTED:
        before = _clipped(before[::-1], _QUOTED // 3)[::-1]
        fault = _clipped(fault, _QUOTED - cell_len(before) - 3)
        after = _clipped(after, _QUOTED - cell_len(before + fault))
    number = str(note.line)
    marks = " " * cell_len(before) + "^" * max(cell_len(fault), 1)
    return Verbatim(f"  {number} | {before}{fault}{after}".rstrip() + f"\n  {' ' * len(number)} | {marks}")


def _clipped(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    text = text[:width]
    while text and cell_len(text) > width - 3:
        text = text[:-1]
    return text + "..."
