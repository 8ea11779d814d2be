"""Where a letter or a new ship's name begins and ends. Their words are the player's own, and are never reworded."""

from collections.abc import Iterator

from grammar.attempt import SMALL_WORDS
from grammar.everyday.hedges import HEDGES
from grammar.everyday.terms import Term, Terms
from grammar.patterns import deferred

VERBATIM = frozenset({"TEXT", "SPEECH", "LABEL", "QUOTED", "QUOTATION"})
_QUOTED = deferred(r"""[\s,:]*(?:["“„«]([^"“”„«»]+)["”“»]|['‘](.+?)['’](?!\w)|\((.+?)\))""")
_MOST_NAME_WORDS = 6


def verbatim(text: str, terms: Terms, start: int, expected: frozenset[str]) -> Iterator[Term]:
    """What could follow the word before `start`."""
    if start < len(terms.words) and "TEXT" in expected:
        yield from _letters(text, terms, start)
    if start < len(terms.words) and not expected.isdisjoint({"LABEL", "QUOTED"}):
        yield from _labels(text, terms, start)
    if "QUOTATION" in expected and (quoted := _QUOTED.match(text, terms.words[start - 1].end)) and quoted[1]:
        yield Term("QUOTATION", start, sum(word.start < quoted.end() for word in terms.words), quoted[1], "name")


def _letters(text: str, terms: Terms, start: int) -> Iterator[Term]:
    """TEXT follows a colon, or is in quotation marks. SPEECH has only a comma, `that` or a capital to show for it."""
    first, column, stop = terms.words[start], terms.words[start - 1].end, len(terms.words)
    quoted = _QUOTED.match(text, column)
    if quoted and not quoted[3] and not text[quoted.end() :].strip(" \t."):
        yield Term("TEXT", start, stop, quoted[1] or quoted[2], "text")
    elif first.text == ":" and start + 1 < stop:
        yield Term("TEXT", start, stop, text[first.end :].strip(), "text")
    elif any(word.text == ":" for word in terms.words[start:]) or terms.stops(start, "NATION"):
        return
    elif terms.stops(start, "COMMA", "THAT") and start + 1 < stop:
        yield Term("SPEECH", start, stop, text[first.end :].strip(), "text")
    elif (first.text[0].isupper() or terms.stops(start, "LETTER_OPENING")) and not terms.stops(start, *HEDGES):
        yield Term("SPEECH", start, stop, text[column:].strip(), "text")


def _labels(text: str, terms: Terms, start: int) -> Iterator[Term]:
    """LABEL follows `named`. QUOTED needs no such word, being in quotation marks, or no word that we know."""
    words = terms.words
    if quoted := _QUOTED.match(text, words[start - 1].end):
        stop = sum(word.start < quoted.end() for word in words)
        yield from (
            Term(each, start, stop, quoted[1] or quoted[2] or quoted[3], "name") for each in ("LABEL", "QUOTED")
        )
        return
    first = start + 1 if words[start].text == ":" and start + 1 < len(words) else start
    capitals = words[first].text[0].isupper()
    of_the_name = False
    for last in range(first, min(first + _MOST_NAME_WORDS, len(words))):
        word = words[last]
        if capitals:
            # A phone gives `Black pearl` one capital.
            of_the_name = not word.text[0].islower() or (of_the_name and not terms.at(last))
        else:
            of_the_name = last == first or not terms.at(last)
        if word.text in (",", ";", ":", "?") or not (of_the_name or word.key in SMALL_WORDS):
            return
        # `Wasp and Swift sails home` goes on to another ship's orders.
        if last > first and terms.stops(last, "WHO") and terms.stops(last - 1, "AND", "COMMA"):
            return
        if of_the_name and word.key:
            # The shortest name that leaves the rest readable is meant.
            name = Term("LABEL", start, last + 1, text[words[first].start : word.end], "name", cost=last - first)
            yield name
            if capitals and not terms.at(first) and not word.text[0].islower():
                yield Term("QUOTED", start, name.stop, name.value, "name", name.cost)
