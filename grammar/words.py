"""A line cut into words, and the spelling by which names are matched."""

import re
import unicodedata

from msgspec import Struct

QUOTES = '"“”„«»'
# People put these between words, and mean nothing by them.
_GAPS = rf"\s{QUOTES}+*.!…•◦▪‣·\-\u2010-\u2015\u2212"
_APOSTROPHES = "'`´‘’‚‛ʼ′"
_WORD = re.compile(
    # `n-e` may be one leg or two, so it stays whole, to be refused. So do `-3` and `1.5`.
    r"[nsewNSEW]{1,2}(?:[-.][nsewNSEW]{1,2})+(?![\w'’])"
    rf"|(?:(?<![^\s,:])[-\u2013\u2212.](?=\d))?(?:[^{_GAPS},:;#]|(?<=\d)\.(?=\d))+"
    r"|[,:;#]"
)
_IGNORED = re.compile(rf"[{_GAPS};{_APOSTROPHES}\u200c\u200d\ufe0f]+")
_BETWEEN_DIGITS = re.compile(rf"(?<=\d)[{_GAPS}]+(?=\d)")
_NO_APOSTROPHES = str.maketrans("", "", _APOSTROPHES)
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
_END_OF_GREEK = "\u03ff"


class Word(Struct, frozen=True):
    text: str
    key: str
    start: int
    end: int


def words_of(text: str) -> list[Word]:
    return [Word(match[0], fold(match[0]), *match.span()) for match in _WORD.finditer(text)]


def fold(name: str) -> str:
    """A name without case, Latin or Greek accents, spacing or punctuation. `1 11` and `11 1` still differ."""
    if not name.isascii():
        name = _unaccented(name.translate(_NO_APOSTROPHES))
    elif name.isalnum():  # As most words are. This saves a thirtieth of the time to answer a mail.
        return name.lower()
    return _IGNORED.sub("", _BETWEEN_DIGITS.sub(",", name.lower()))


def look_of(name: str) -> str:
    """The same for names that look alike, such as `Dover` with a Latin o, a Cyrillic one or a zero."""
    # These take no room, or show as a blank.
    name = "".join(each for each in name if unicodedata.category(each) != "Cf" and each not in _BLANKS)
    if not fold(name).isascii():
        from confusable_homoglyphs.confusables import confusables_data  # Its tables take 30 ms to load.

        def latin(letter: str) -> str:
            twins = () if letter.isascii() else confusables_data.get(letter, ())
            return next((twin["c"] for twin in twins if twin["c"].isascii()), letter)

        name = "".join(map(latin, unicodedata.normalize("NFD", name)))
    # A capital I passes for an l only among small letters.
    key = fold(re.sub(r"(?<=[a-z])I|[1|]", "l", name))
    return key.replace("0", "o").replace("rn", "m").replace("vv", "w")


def joined(key: str, following: str) -> str:
    """The `fold` of two words together, from the fold of each."""
    return f"{key},{following}" if key[-1:].isdecimal() and following[:1].isdecimal() else key + following


def _unaccented(name: str) -> str:
    kept: list[str] = []
    for letter in unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold()):
        # In other scripts a mark makes a different letter.
        if not (unicodedata.combining(letter) and kept and kept[-1] <= _END_OF_GREEK):
            kept.append(letter)
    return "".join(kept).translate(_STROKED)
