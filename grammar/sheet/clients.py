"""The lines that a mail client writes above a quote, in the languages that clients speak."""

import re
from collections.abc import Sequence

from grammar.patterns import deferred

# Every mail that the game sends begins with this, so that a reply shows where the quote starts.
REPLY_MARK = "~ To reply, write above this line. ~"
# An attribution, such as `On Monday, Anne wrote:`, may be wrapped into this many rows.
ATTRIBUTION_ROWS = 3

_LONGEST = 250
_WROTE = r"wrote|writes|a écrit|schrieb|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti|napisał|писал|έγραψε"
_FROM = r"\*?(?:from|von|de|da|van|från|fra|od|от|lähettäjä|feladó|kimden|από|发件人|寄件者|差出人) ?[:：]"
_SEPARATOR = deferred(
    rf"""[-_\s]{{2,}}(?:original|forwarded|ursprüngliche|weitergeleitete|message|mensaje|mensagem|messaggio
        |oorspronkelijk)\b[^:]*[-_]{{2}}
    | begin\ forwarded\ message:
    | (?=.*:$)(?=.*[\d@]|\w+(?:\ \w+)?\ ?:)[^\#]*\b(?:{_WROTE})\b.*:
    | -{{2,}}.*@.*-{{2}}
    | .*\b20\d\d\b.*<\S+@\S+>\s*:
    | {_FROM}.*@.*""",
    re.I | re.X,
)
_FIELDS = deferred(
    rf"{_FROM}.*\n\*?(?:sent|date|to|gesendet|envoyé|enviado|inviato|verzonden|skickat|sendt|datum)\b.{{0,9}}:"
    rf"|\*?(?:sent|gesendet):.*\n{_FROM}",
    re.I,
)
_RULE = deferred(r"[-_=*—─]{5}|[-—_]{2,}$")
_DATE = deferred(r"(?<!\d)(?:\d{1,2}:\d\d|\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}|20\d\d)(?!\d)")
_ADDRESS = deferred(r"<[^\s@]{1,64}@|<$")
_ON_DATE = deferred(r"(?:On|Le|Am|El|Em|Il|Op|Den|Dne|W dniu) (?:[^\W\d]{1,12}\.?,? ){0,3}\d")
_ON_DAY = deferred(rf"On [^:]{{1,30}}, [^:]{{1,80}} (?:{_WROTE}) ?:")
_ORDER = deferred(r"\W{0,3}say\b|[^:@\d]{1,60}: ", re.I)


def opens_quote(text: str, following: str) -> bool:
    """Whether a line is one that a client puts above a quote, or the first of the quote."""
    if not text or len(text) > _LONGEST or text.lower().startswith("say "):
        return False
    # Every separator passes the first test, which spares a typed sheet the compiling of the pattern.
    separates = (text.endswith((":", "-", "_")) or "@" in text) and _SEPARATOR.fullmatch(text)
    return REPLY_MARK in text or bool(separates or _FIELDS.match(f"{text}\n{following}"))


def is_bare_attribution(text: str) -> bool:
    """Whether a line that opens a quote says only that someone wrote, with no date or address."""
    return bool(re.search(_WROTE, text, re.I)) and not ("@" in text or _DATE.search(text))


def is_rule(text: str) -> bool:
    """`________`, `--` or `----- Any words -----`."""
    return bool(_RULE.match(text))


def may_be_clients(text: str) -> bool:
    """Whether a line may begin what a client wrote. Only what comes after it can tell."""
    return is_rule(text) or opens_quote(text, "") or bool(_DATE.search(text) or _ADDRESS.search(text))


def attribution_rows(above: Sequence[str]) -> int:
    """How many of the last rows above a quote are its attribution. In any language it has a date or an address."""
    if not above[-1].endswith((":", "：")) or _ORDER.match(above[-1]):
        return 0
    if _ON_DAY.fullmatch(above[-1]):
        return 1
    count, sought = 0, {_DATE, _ADDRESS}
    for height, text in enumerate(reversed(above), 1):
        found = {mark for mark in sought if mark.search(text[:_LONGEST])}
        if _ON_DATE.match(text):
            return height
        if not text or _ORDER.match(text) or (text.endswith((".", "!", "?")) and _ADDRESS not in found):
            break
        if found:
            count, sought = height, sought - found
    return count


def before_attribution(text: str) -> str:
    """The last row above a quote, less an attribution that the client ran on from it."""
    starts = [match.start() for match in _ON_DATE.finditer(text, max(len(text) - _LONGEST, 0))]
    return text[: starts[-1]] if starts and starts[-1] and opens_quote(text[starts[-1] :].strip(), "") else text
