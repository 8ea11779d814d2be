"""A table as lines of text. Rich shares out the width."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Literal

from campaign.core.page import Table
from campaign.render.widths import cell_len, flat, widest, wrapped

Part = Literal["head", "rule", "row", "total"]
Cells = tuple[str, ...]

_GAP = "  "
# A column that has to break words is of no use when narrower than this.
_NARROWEST = 8


def table_lines(table: Table, width: int, bullet: str) -> list[tuple[Part, str]]:
    """A table in columns or, if they cannot be made to fit, as a list with an item for each row."""
    every = enumerate(zip_longest(table.columns, *table.rows, fillvalue=""))
    columns = {index: _flattened(column) for index, column in every if any(column)}
    head, *rows = list(zip(*columns.values(), strict=True)) or [()]
    widths = _widths(list(columns.values()), width - len(_GAP) * (len(columns) - 1))
    if widths is None:
        return [("row", line) for row in rows for line in bulleted(_in_words(head, row), width, bullet)]
    right = tuple(index in table.numeric for index in columns)

    def drawn(part: Part, cells: Sequence[Cells]) -> list[tuple[Part, str]]:
        return [(part, line) for row in cells for line in _row_lines(row, widths, right)]

    rule: tuple[Part, str] = ("rule", _GAP.join("-" * each for each in widths))
    top = [*drawn("head", [head]), rule] if any(head) else []
    foot = [rule, *drawn("total", [rows.pop()])] if table.total and rows else []
    return [*top, *drawn("row", rows), *foot]


def bulleted(text: str, width: int, bullet: str) -> list[str]:
    first, *rest = wrapped(text, width - 2)
    return [f"{bullet} {first}", *(f"  {line}" for line in rest)]


def _flattened(column: Cells) -> Cells:
    return column if "".join(column).isprintable() else tuple(map(flat, column))


def _widths(columns: Sequence[Cells], room: int) -> tuple[int, ...] | None:
    """No word is broken if that can be helped."""
    wanted = [widest(column) for column in columns]
    if sum(wanted) <= room:
        return tuple(wanted)
    least = [widest(" ".join(set(column)).split() or [" "]) for column in columns]
    if sum(least) > room:
        least = [min(each, _NARROWEST) for each in wanted]
    from campaign.render import layout

    return layout.share(room, tuple(wanted), tuple(least)) if sum(least) <= room else None


@lru_cache(16384)
def _row_lines(row: Cells, widths: tuple[int, ...], right: tuple[bool, ...]) -> list[str]:
    cells = [
        (cell,) if cell_len(cell) <= width else wrapped(cell, width) for cell, width in zip(row, widths, strict=True)
    ]
    return [_GAP.join(map(_padded, line, widths, right)).rstrip() for line in zip_longest(*cells, fillvalue="")]


def _padded(text: str, width: int, right: bool) -> str:
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap


def _in_words(head: Cells, row: Cells) -> str:
    facts = "; ".join(f"{name.lower()} {cell}".strip() for name, cell in zip(head[1:], row[1:], strict=True) if cell)
    return f"{row[0]}: {facts}" if facts else row[0]
