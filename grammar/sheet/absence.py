"""The line `away 2 turns`, which is for the GM's office and not an order."""

import re

from grammar.patterns import deferred

MOST_TURNS_AWAY = 20

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LEAD = (
    r"""[\s*•"“'‘-]{0,6}(?:(?:sorry|apologies|btw|ps|also)[,.:!]? (?:but )?)?(?:i(?: am|['’]?m| will be|['’]ll be) )?"""
)
_GONE = "(?:away|on holiday|on vacation)"
# Most sheets have no such word, and are spared the compiling of the long patterns.
_MAY_BE_GONE = deferred(_GONE, re.I)
_AWAY = deferred(
    rf"{_LEAD}{_GONE}:? +(?:for )?(?:(?:the )?next )?(\d{{1,9}}|a|{'|'.join(_NUMBERS)})?(?(1)(?: ?turns?)?|turn)"
    r"""(?:[ ,.!;–—-]{1,3}(?:please|sorry(?: all| everyone)?|apologies|thanks|thank you|I(?: am|['’]?m) afraid))?"""
    r"""[\s.!*"”'’]*(?:#.*)?""",
    re.I,
)
_BACK = deferred(r"\s*i(?: am|['’]?m) back[\s.!]*", re.I)
_UNCLEAR = deferred(rf"{_LEAD}away\b(?::? +(?:for|until|till|\d).{{0,40}}|[\s.!]*)", re.I)


def turns_away(text: str) -> int | None:
    """How many turns the line says that its writer will be away, which is 0 if she is back."""
    if _BACK.fullmatch(text):
        return 0
    if not _MAY_BE_GONE.search(text) or not (match := _AWAY.fullmatch(text[:200])):
        return None
    count = (match[1] or "a").lower()
    return int(count) if count.isdecimal() else _NUMBERS.index("one" if count == "a" else count)


def is_about_absence(text: str) -> bool:
    """So is `away 2 weeks`, which says no number of turns."""
    return turns_away(text) is not None or ("away" in text.lower() and bool(_UNCLEAR.fullmatch(text)))
