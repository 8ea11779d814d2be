"""A page as plain text, for a mail's body and for a pipe."""

from collections.abc import Sequence
from functools import lru_cache

from campaign.core.chart import CloseUp
from campaign.core.page import Block, Bullets, ChartHere, Graph, Heading, Page, Paragraph, Quotation, Table, Verbatim
from campaign.render.graph_bars import last_turn, sparks
from campaign.render.table import bulleted, table_lines
from campaign.render.widths import cell_len, flat, wrapped
from grammar.text import plain

# Room for a quotation's bar, and for a reply's own marks, so that no mail client wraps a word out from behind it.
_QUOTED = 10


def page_text(page: Page, width: int = 72) -> str:
    """Every line fits `width` columns, but a `Verbatim` line is never broken."""
    title = _underlined(page.title, "=", width) if page.title else []
    subtitle = wrapped(flat(page.subtitle), width) if page.subtitle else ()
    parts = ["\n".join([*title[-1:], *title, *subtitle]), blocks_text(page.blocks, width)]
    return "\n\n".join(filter(None, parts)) + "\n"


def blocks_text(blocks: Sequence[Block], width: int = 72) -> str:
    """Blocks with no title above them, and no line feed at the end."""
    lines: list[str] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if drawn := _lines(block, width):
            lines += ["", *drawn] if lines and parted(before, block) else drawn
    return "\n".join(lines)


def parted(before: Block | None, block: Block) -> bool:
    """Whether a blank line comes between two blocks. None does under a subheading, or above what a list quotes."""
    if isinstance(before, Heading):
        return before.level == 1 or isinstance(block, Heading)
    return not (isinstance(before, Bullets) and isinstance(block, Verbatim) and block.text.startswith(" "))


def _lines(block: Block, width: int) -> list[str]:
    match block:
        case Heading(text, level):
            return _underlined(text, "=" if level == 1 else "-", width)
        case Paragraph(text):
            return list(wrapped(text, width))
        case Bullets(items):
            return [*_bulleted(tuple(items), width)]
        case Table():
            return [line for _, line in table_lines(block, width, "*")]
        case Verbatim(text):
            return verbatim_lines(text)
        case Quotation(caption, text):
            return [*wrapped(flat(caption), width), *(f"  | {line}" for line in wrapped(text, width - _QUOTED))]
        case Graph():
            rows = [(name, bars, str(last)) for name, bars, last in sparks(block, width // 2)]
            return _lines(Table(("", f"Turns {block.first_turn} to {last_turn(block)}", "Last"), rows, [2]), width)
        case ChartHere() | CloseUp():
            return []


# Most lists of one nation's report are in every other's too.
@lru_cache(1024)
def _bulleted(items: tuple[Paragraph, ...], width: int) -> list[str]:
    return [line for item in items for line in bulleted(item.text, width, "*")]


def verbatim_lines(text: str) -> list[str]:
    return plain(text).rstrip("\n").split("\n")


def _underlined(text: str, rule: str, width: int) -> list[str]:
    lines = wrapped(flat(text), width)
    return [*lines, rule * max(map(cell_len, lines))]
