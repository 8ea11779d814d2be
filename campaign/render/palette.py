"""How each nation is shown. Its pattern and its letter tell it apart where there is no colour."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count
from string import ascii_uppercase
from typing import Literal, get_args
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

Pattern = Literal[
    "rising", "dots", "level", "falling", "upright", "crosses", "lattice", "waves", "rings", "grid",
    "dashes", "chevrons", "squares", "saltires", "triangles", "rain", "diamonds", "bricks", "scales", "stars",
]  # fmt: skip
_PATTERNS: tuple[Pattern, ...] = get_args(Pattern)

# For each pattern in turn: ink on paper, a colour for a dark screen, the nearest of 16 colours, and a character.
_COLOURS = (
    ("#b3261e", "#ff6b5e", "bright_red", "/"),
    ("#a86f00", "#ffd24d", "bright_yellow", "."),
    ("#1f4e9c", "#6ea8ff", "bright_blue", "-"),
    ("#1e7145", "#5fd38d", "bright_green", "\\"),
    ("#7b2d8e", "#d98cf0", "bright_magenta", "|"),
    ("#00767f", "#4fd8e0", "bright_cyan", "+"),
    ("#c4500e", "#ff9f45", "red", "×"),
    ("#33383f", "#e4e7ec", "bright_white", "~"),
    ("#c2286f", "#ff8fc0", "magenta", "°"),
    ("#637500", "#c3dc4a", "green", "#"),
    ("#6e4420", "#cf9f72", "yellow", "="),
    ("#4b3fb5", "#a59cff", "blue", "^"),
    ("#1a7fb8", "#a3dcff", "cyan", "▫"),
    ("#701830", "#d9627f", "red", '"'),
    ("#3f8f1c", "#9af07a", "bright_green", "▵"),
    ("#5f6f80", "#9fb0c2", "white", "'"),
    ("#a8489c", "#f3c0ec", "bright_magenta", "◇"),
    ("#0f4a44", "#3fae9c", "cyan", "┴"),
    ("#7d6c3a", "#e6d9a8", "yellow", "‿"),
    ("#14264f", "#6f86d6", "blue", "*"),
)
# A nation that is named for a colour wears it.
_NAMED = {
    "red": 0, "yellow": 1, "gold": 1, "blue": 2, "green": 3, "purple": 4, "teal": 5, "cyan": 5, "orange": 6, "black": 7,
    "pink": 8, "olive": 9, "brown": 10, "indigo": 11, "azure": 12, "maroon": 13, "crimson": 13, "lime": 14, "grey": 15,
    "gray": 15, "silver": 15, "violet": 16, "navy": 19,
}  # fmt: skip


class Livery(Struct, frozen=True):
    """`ink` is for paper, `glow` for a dark screen, and `ansi` is Rich's name for one of the 16 colours.

    `pattern` hatches the nation's territory, and `hatch` is the same as one character. No two share a `letter`.
    """

    ink: str
    glow: str
    ansi: str
    pattern: Pattern
    hatch: str
    letter: str


def liveries(nations: Sequence[str]) -> dict[str, Livery]:
    """Each nation's livery, by its place in the list. Past 20, colours come round again with other patterns."""
    found = {}
    letters = _letters(tuple(nations))
    named = {_NAMED[nation.lower()]: nation for nation in letters if nation.lower() in _NAMED}
    places = {nation: place for place, nation in named.items()}
    free = (place for place in count() if place not in named)
    for nation, letter in letters.items():
        lap, colour = divmod(places[nation] if nation in places else next(free), len(_COLOURS))
        pattern = (colour + lap) % len(_PATTERNS)
        ink, glow, ansi, _ = _COLOURS[colour]
        found[nation] = Livery(ink, glow, ansi, _PATTERNS[pattern], _COLOURS[pattern][3], letter)
    return found


def chart_liveries(nations: Sequence[str], colours_of: Mapping[str, str]) -> dict[str, Livery]:
    """Friends share a colour, and each keeps her own letter and pattern."""
    found = liveries(nations)
    for nation, friend in colours_of.items():
        flag = found[friend]
        found[nation] = replace(found[nation], ink=flag.ink, glow=flag.glow, ansi=flag.ansi)
    return found


@lru_cache(8)
def _letters(nations: tuple[str, ...]) -> dict[str, str]:
    """Initials go first, so that Spain's second choice never takes Portugal's P."""
    holders: dict[str, str] = {}
    for nation in nations:
        holders.setdefault(next(_candidates(nation)), nation)
    letters = {nation: letter for letter, nation in holders.items()}
    for nation in nations:
        if nation not in letters:
            letters[nation] = next(letter for letter in _candidates(nation) if letter not in holders)
            holders[letters[nation]] = nation
    return {nation: letters[nation] for nation in nations}


def _candidates(nation: str) -> Iterator[str]:
    own = (letter for letter in normalize("NFD", nation.upper().removeprefix("THE ")) if letter in ascii_uppercase)
    return chain(own, ascii_uppercase, map(str, count(1)))
