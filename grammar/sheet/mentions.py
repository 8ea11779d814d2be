"""Orders that a mail only speaks of, as in `What happens if I write this?`, and the prose round them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from grammar.reader import Reader
from grammar.sheet.absence import turns_away
from grammar.sheet.header import keyword
from grammar.sheet.joiner import Written
from grammar.sheet.prose import announces_change, hesitates, is_unfinished, only_mentions
from grammar.sheet.tails import is_formal, resigns

# How much of the prose on each side of some orders can bear on them.
_NEAR = 200


def mentioned(reader: Reader, lines: Sequence[Written]) -> Iterator[int]:
    """The numbers of their lines. `resign` cannot be taken back, so any wavering in the mail counts against it."""
    runs = list(_runs(reader, lines))
    wavers = any(hesitates(f"{above} {below}") for above, _, below in runs)
    for above, orders, below in runs:
        spoken_of, unsure = only_mentions(above, below), wavers or is_unfinished(above)
        yield from (each.line.number for each in orders if spoken_of or (unsure and resigns(reader.read(each.text))))


def begins_as_change(reader: Reader, lines: Sequence[Written]) -> bool:
    """Whether the words above the first orders say that they only change the last sheet."""
    return any(announces_change(above) for above, _, _ in list(_runs(reader, lines))[:1])


def _runs(reader: Reader, lines: Sequence[Written]) -> Iterator[tuple[str, list[Written], str]]:
    """Each run of orders, between the prose above it and the prose below. A text with no prose has none."""
    typed = [each for each in lines if not each.text.lstrip().startswith("#")]
    groups = [(ordered, list(group)) for ordered, group in groupby(typed, lambda each: _is_order(reader, each.text))]
    prose = ["", *(" ".join(each.text.strip() for each in group) for _, group in groups), ""]
    for at, (ordered, group) in enumerate(groups):
        if ordered and len(groups) > 1:
            yield prose[at][-_NEAR:], group, prose[at + 2][:_NEAR]


def _is_order(reader: Reader, text: str) -> bool:
    reading = reader.read(text)
    formal = is_formal(text) and (reading.subject or (reading.attempted and not text.endswith(":")))
    return bool(reading.clauses or formal or keyword(text)) or turns_away(text) is not None
