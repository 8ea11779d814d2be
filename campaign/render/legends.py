"""What every form of a chart's key shares: the words for a ship's state, round lengths, and entries set in rows."""

from collections.abc import Callable, Iterable
from math import floor, log10
from typing import TypeVar

T = TypeVar("T")

STATES = {"sound": "ship", "damaged": "damaged", "disabled": "crippled", "sunk": "sunk", "remembered": "last seen"}
GAP = "   "


def round_length(at_least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on."""
    power = 10.0 ** floor(log10(at_least))
    return next(each * power for each in (1, 2, 5, 10) if each * power >= at_least)


def flowed(entries: Iterable[T], columns: Callable[[T], int], width: int) -> list[list[T]]:
    """As many to a row as fit with a `GAP` between them."""
    rows: list[list[T]] = []
    room = 0
    for entry in entries:
        if (needed := columns(entry)) + len(GAP) <= room:
            rows[-1].append(entry)
            room -= needed + len(GAP)
        else:
            rows.append([entry])
            room = width - needed
    return rows
