"""A sketch as a GM types it, made into even rows of marks. A fault is refused with its row and column."""

import unicodedata
from collections import Counter

from campaign.core.tables import refuse, require
from campaign.sea.tracing import REEF, ROCK, SEA
from grammar.refusal import Refusal
from grammar.text import plain, tidy

MOST_CELLS, LONGEST_SIDE = 250_000, 1_000
_MARKS = "A dot is sea, # is rock, ~ is reef, and a letter is an island."
# What an editor or a keyboard makes of dots and tildes.
_LOOKALIKES = str.maketrans({"…": SEA * 3, "·": SEA, "˜": REEF, "∼": REEF, "〜": REEF})


def fault_at(column: int, row: int, cause: str) -> Refusal:
    return refuse(["sketch"], f"{place(column, row)}: {cause}")


def place(column: int, row: int) -> str:
    return f"row {row + 1}, column {column + 1}"


def read_rows(sketch: object) -> list[str]:
    if isinstance(sketch, list | tuple) and all(isinstance(row, str) for row in sketch):
        sketch = "\n".join(sketch)
    if not isinstance(sketch, str):
        raise refuse(["sketch"], 'write its rows between two lines of """, or as a list of rows in quotes.')
    rows = [row.strip() for row in tidy(sketch).translate(_LOOKALIKES).strip().split("\n")]
    require(rows[0], ["sketch"], f"it is empty. {_MARKS}")
    # Pasted from a mail, it may be double-spaced.
    rows = rows if any(rows[1::2]) else rows[::2]
    # A sketch looks squarer with a space after each mark. Most rows settle it, so that a slip is found in its own row.
    if sum(2 * len(row.split()) > len("".join(row.split())) > 1 for row in rows) * 2 > len(rows):
        rows = ["".join(row.split()) for row in rows]
    width = Counter(len(row) for row in rows if row).most_common(1)[0][0]
    fits = max(width, len(rows)) <= LONGEST_SIDE and width * len(rows) <= MOST_CELLS
    limits = f"{LONGEST_SIDE:,} of either, and {MOST_CELLS:,} marks in all"
    require(fits, ["sketch"], f"it has {len(rows):,} rows and {width:,} columns. The limit is {limits}.")
    for number, row in enumerate(rows):
        _check_row(row, number, width)
    return rows


def _check_row(row: str, number: int, width: int) -> None:
    for column, mark in enumerate(row):
        if mark.isspace():
            raise fault_at(column, number, "there is a space. Write a dot for sea, or take it out.")
        if not (mark in (SEA, ROCK, REEF) or mark.isalpha()):
            shown = f'"{mark}"' if plain(mark).isprintable() and mark.isascii() else unicodedata.name(mark, "this")
            raise fault_at(column, number, f"{shown.lower()} is no mark of a sketch. {_MARKS}")
    if len(row) != width:
        fix = f"Add {width - len(row)}: dots, for sea" if len(row) < width else f"Take out {len(row) - width}"
        cause = f"this row has {len(row)} marks, and the sketch is {width} wide. {fix}."
        raise fault_at(min(len(row), width), number, cause if row else "this row is empty. Take it out, or fill it.")
