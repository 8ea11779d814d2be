"""Why an order could not be read, and what was probably meant."""

from collections.abc import Sequence

from msgspec.structs import replace

from grammar.attempt import Attempt
from grammar.language import NATION, PIECE, Language
from grammar.lines import Problem
from grammar.names import Names
from grammar.refusal import nearest_word
from grammar.slips import LONGEST_QUOTE, NEEDLESS, Slip
from grammar.words import Word

_OPPOSITES = ("un", "dis", "de", "non", "anti", "off")
_ENDS_A_NAME = (",", ":", "then")


def excerpt(text: str, words: Sequence[Word]) -> str:
    """The words as they were typed, to one character past what is quoted, which shows that there was more."""
    return text[words[0].start : words[-1].end][: LONGEST_QUOTE + 1]


def meant_word(typed: str, known: Sequence[str], cutoff: float = 0.7) -> str | None:
    """What a misspelled word was probably meant to be. `disembark` is no slip for `embark`, nor `fired` for `fire`."""
    meant = nearest_word(typed, known, cutoff)
    if meant and typed.startswith(meant) and typed.endswith("ed"):
        return None
    reversed_by = (each for each in _OPPOSITES if meant and typed.startswith(each) != meant.startswith(each))
    return None if any(reversed_by) else meant


def explain(language: Language, names: Sequence[Names], text: str, attempts: Sequence[Attempt]) -> Problem:
    """The problem with the last attempt. Before it may come the order that its stray word may have belonged to."""
    attempt, first, words = attempts[-1], attempts[0].start, attempts[-1].words
    expected = frozenset(terminal for each in attempts for terminal in each.expected)
    rest = words[attempt.stop :]
    place = words[first].start, words[-1].end, rest[0].start if rest else words[first].start
    if attempt.slip:
        return Problem(*place, attempt.slip)
    if (example := language.example(rest[:1])) in NEEDLESS:
        return Problem(*place, Slip("NotAnOrder", example[1], "Example", example=example))
    if rest:
        named, worded = _wrong_name(names, expected, text, rest), _wrong_word(language, expected, text, attempt)
        # Where either a name or a word would do, say whichever has something to suggest.
        slip = named if named and (named.fix or not worded.fix) else worded
    else:
        slip = Slip("Unfinished", excerpt(text, words[first:]))
    advice = [language.advice[word.key] for word in words[first : attempt.stop + 1] if word.key in language.advice]
    if advice and not slip.meant:
        slip = replace(slip, fix=advice[0])
    return Problem(*place, slip if slip.fix else replace(slip, fix="Example", example=language.example(words[first:])))


def unknown_name(names: Names, kinds: frozenset[str], text: str, words: Sequence[Word]) -> Slip:
    """The slip where `words` should have been a name of one of these kinds."""
    match = names.spot(words, 0)
    if match and len(match.names) > 1:
        fits, typed = tuple(sorted(match.names)), excerpt(text, words[: match.stop])
        shown = fits if len(fits) < 7 else fits[:5]
        return Slip("AmbiguousName", typed, "FullName", choices=shown, more=len(fits) - len(shown))
    if match and match.stop == len(words):
        return Slip("WrongKind", name=match.names[0], kind=names.kind_of[match.names[0]], kinds=tuple(sorted(kinds)))
    slip, among = Slip("UnknownName", excerpt(text, words), kinds=tuple(sorted(kinds))), names.of_kind(kinds)
    guesses = (names.near_miss(text[words[0].start : word.end], among) for word in reversed(words[:4]))
    if meant := next(filter(None, guesses), None):
        return replace(slip, fix="MeantName", meant=meant)
    if "CLASS" in kinds and len(among) > 10:
        return replace(slip, fix="Search")
    few = 0 < len(among) <= 10 and "SHIP" not in kinds
    return replace(slip, fix="Choose", choices=tuple(sorted(among))) if few else slip


def _wrong_name(names: Sequence[Names], expected: frozenset[str], text: str, rest: Sequence[Word]) -> Slip | None:
    typed = rest[: next((at for at, word in enumerate(rest) if at and word.key in _ENDS_A_NAME), len(rest))]
    for each in names:
        if kinds := each.kinds & expected:
            return unknown_name(each, kinds, text, typed)
    return None


def _wrong_word(language: Language, expected: frozenset[str], text: str, attempt: Attempt) -> Slip:
    word = attempt.words[attempt.stop]
    typed = excerpt(text, [word])
    choices = language.words_for(expected)
    if not attempt.spans and language.begins(NATION, word.key) and not language.begins(PIECE, word.key):
        return Slip("NationOrder", typed, "OwnLine")
    if "NUMBER" in attempt.expected and any(map(str.isdigit, word.text)):
        return Slip("BadNumber", typed, "Digits")
    slip = Slip("StrayWord" if attempt.spans else "NotAnOrder", typed)
    if meant := meant_word(word.key, choices):
        return replace(slip, fix="MeantWord", meant=meant)
    return replace(slip, fix="Choose", choices=tuple(choices)) if attempt.spans and 2 < len(choices) <= 8 else slip
