"""Why an order could not be read, and what was probably meant."""

from collections.abc import Sequence

from grammar.attempt import Attempt
from grammar.language import NATION, PIECE, Language
from grammar.lines import Problem
from grammar.names import Names, noun
from grammar.refusal import listed, nearest_word
from grammar.words import Word

_LONGEST_QUOTE = 40
_ENDS_A_NAME = (",", ":", "then")


def quoted(text: str, words: Sequence[Word]) -> str:
    typed = text[words[0].start : words[-1].end]
    return f'"{typed}"' if len(typed) <= _LONGEST_QUOTE else f'"{typed[:_LONGEST_QUOTE]}..."'


def explain(language: Language, names: Sequence[Names], text: str, attempts: Sequence[Attempt]) -> Problem:
    """The problem with the last attempt. Before it may come the order that its stray word may have belonged to."""
    attempt, first, words = attempts[-1], attempts[0].start, attempts[-1].words
    expected = frozenset(terminal for each in attempts for terminal in each.expected)
    rest = words[attempt.stop :]
    example = next((language.examples[word.key] for word in words[first:] if word.key in language.examples), "")
    show = f'Write it like "{example or language.examples[""]}".'
    if attempt.refusal:
        cause, fix = attempt.refusal, ""
    elif not rest:
        cause, fix = f"{quoted(text, words[first:])} is not a whole order.", show
    else:
        named, worded = _wrong_name(names, expected, text, rest), _wrong_word(language, expected, text, attempt)
        # Where either a name or a word would do, say whichever has something to suggest.
        cause, fix = named if named and (named[1] or not worded[1]) else worded
    if not attempt.refusal and not fix.startswith("Did you mean"):
        so_far = words[first : attempt.stop + 1]
        fix = next((language.advice[word.key] for word in so_far if word.key in language.advice), fix)
    column = rest[0].start if rest else words[first].start
    return Problem(words[first].start, words[-1].end, column, cause, fix or ("" if attempt.refusal else show))


def unknown_name(names: Names, kinds: frozenset[str], text: str, words: Sequence[Word]) -> tuple[str, str]:
    """The cause and the fix, where `words` should have been a name of one of these kinds."""
    match = names.spot(words, 0)
    if match and len(match.names) > 1:
        fits = sorted(match.names)
        shown = fits if len(fits) < 7 else [*fits[:5], f"{len(fits) - 5} others"]
        return f"{quoted(text, words[: match.stop])} could be {listed(shown, 'or')}.", "Write the name in full."
    if match and match.stop == len(words):
        name = match.names[0]
        return f"{name} is no {noun(kinds)}, but {_a(names.kind_of[name].lower())}.", ""
    among = names.of_kind(kinds)
    guesses = (names.near_miss(text[words[0].start : word.end], among) for word in reversed(words[:4]))
    meant = next(filter(None, guesses), None)
    choices = f"Choose {listed(sorted(among), 'or')}." if 0 < len(among) <= 10 and "SHIP" not in kinds else ""
    return f"There is no {noun(kinds)} called {quoted(text, words)}.", f"Did you mean {meant}?" if meant else choices


def _wrong_name(
    names: Sequence[Names], expected: frozenset[str], text: str, rest: Sequence[Word]
) -> tuple[str, str] | None:
    typed = rest[: next((at for at, word in enumerate(rest) if at and word.key in _ENDS_A_NAME), len(rest))]
    for each in names:
        if kinds := each.kinds & expected:
            return unknown_name(each, kinds, text, typed)
    return None


def _wrong_word(language: Language, expected: frozenset[str], text: str, attempt: Attempt) -> tuple[str, str]:
    word = attempt.words[attempt.stop]
    typed = quoted(text, [word])
    choices = language.words_for(expected)
    if not attempt.spans and language.begins(NATION, word.key) and not language.begins(PIECE, word.key):
        return f"{typed} is an order for the nation, not for a ship.", "Put it on a line of its own."
    if "NUMBER" in attempt.expected and any(map(str.isdigit, word.text)):
        return f"{typed} is not a number that fits here.", "Write it in plain digits, with no sign."
    cause = f"{typed} does not belong in this order." if attempt.spans else f"{typed} is not an order."
    if meant := nearest_word(word.key, choices):
        return cause, f'Did you mean "{meant}"?'
    return cause, f"Choose {listed(choices, 'or')}." if attempt.spans and 2 < len(choices) <= 8 else ""


def _a(thing: str) -> str:
    return f"an {thing}" if thing[0] in "aeiou" else f"a {thing}"
