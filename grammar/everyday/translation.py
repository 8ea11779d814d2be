"""A sentence as plain orders, and the way back from their columns to those of the line that was typed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

from msgspec import Struct
from msgspec.structs import replace

from grammar.everyday.phrasebook import Phrasebook
from grammar.everyday.sentences import Phrase, Sentence
from grammar.everyday.vocabulary import Vocabulary
from grammar.language import NATION
from grammar.lines import Clause, Problem, Reading, Span
from grammar.words import Word

_MOST_MEANINGS = 4


class _Stretch(Struct, frozen=True):
    """A phrase, and the columns of its plain form."""

    phrase: Phrase
    start: int
    end: int


class PlainLine(Struct):
    text: str
    stretches: list[_Stretch] = []


def translations(vocabulary: Vocabulary, phrasebook: Phrasebook, sentence: Sentence) -> Iterator[list[PlainLine]]:
    """Each thing that it could mean: a ship's line, a line of the nation's orders, or one of each."""
    meanings = product(*(phrasebook.plain_orders(phrase.rule, sentence.who) for phrase in sentence.phrases))
    for orders in islice(meanings, _MOST_MEANINGS):
        hers, nations = PlainLine(f"{sentence.who}: "), PlainLine("")
        for phrase, order in zip(sentence.phrases, orders, strict=True):
            line = (
                hers if sentence.who and phrase.start != NATION and not phrasebook.names_her(phrase.rule) else nations
            )
            earlier = [each.phrase.rule.data for each in line.stretches]
            if earlier and _echoes(vocabulary, line.stretches[-1].phrase, phrase):
                order = ""
            elif earlier:
                sequel = any((rule, phrase.rule.data) in vocabulary.sequels for rule in earlier)
                line.text += " then " if sequel or phrase.link == "then" else ", "
            line.text += order
            line.stretches.append(_Stretch(phrase, len(line.text) - len(order), len(line.text)))
        yield [line for line in (hers, nations) if line.stretches]


def _echoes(vocabulary: Vocabulary, before: Phrase, phrase: Phrase) -> bool:
    """Whether it adds nothing, not even a name."""
    named = {term.value for term in phrase.terms if term.role == "name"}
    return (before.rule.data, phrase.rule.data) in vocabulary.echoes and named <= {term.value for term in before.terms}


def as_typed(
    sentence: Sentence, lines: Sequence[PlainLine], words: Sequence[Word], read: Callable[[str], Reading]
) -> Reading:
    """What the plain lines order, placed where the player wrote it."""
    readings = [read(line.text) for line in lines]
    subject = readings[0].subject or sentence.who or None
    clauses, problems = list[Clause](), list[Problem]()
    for line, reading in zip(lines, readings, strict=True):
        for clause in reading.clauses:
            start, end, plain = _place(line, words, clause)
            # One phrase may be several orders, and its plain form is said with the first.
            plain = "" if any(each.start == start for each in clauses) else plain
            clauses.append(Clause(clause.order, start, end, plain, national=bool(subject and not reading.subject)))
        for problem in reading.problems:
            start, end, _ = _place(line, words, problem)
            problems.append(Problem(start, end, start, problem.slip))
    terms = {*sentence.address, *(term for phrase in sentence.phrases for term in phrase.terms)}
    spans = {Span(words[term.start].start, words[term.stop - 1].end, term.role) for term in terms}
    return replace(
        readings[0],
        subject=subject,
        clauses=tuple(sorted(clauses, key=lambda clause: clause.start)),
        problems=tuple(problems),
        spans=tuple(sorted(spans, key=lambda span: span.start)),
        attempted=True,
    )


def _place(line: PlainLine, words: Sequence[Word], part: Clause | Problem) -> tuple[int, int, str]:
    """The columns of the phrases that this part came from, and their plain form."""
    touched = [each for each in line.stretches if each.end > part.start and each.start <= part.end] or line.stretches
    first = touched[0]
    start, stop = first.phrase.terms[0].start, touched[-1].phrase.terms[-1].stop
    return words[start].start, words[stop - 1].end, line.text[first.start : touched[-1].end]
