"""A line that is not all plain orders: taken if it has one everyday reading, and otherwise refused with the reason."""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from grammar.everyday.hedges import hedge_in
from grammar.everyday.misfits import misfit_in, stray_pronoun
from grammar.everyday.phrasebook import Phrasebook
from grammar.everyday.sentences import Search
from grammar.everyday.terms import NAMES, InPlay, Terms, finer
from grammar.everyday.translation import as_typed, translations
from grammar.everyday.vocabulary import Vocabulary
from grammar.language import Language
from grammar.lines import Problem, Reading, Span
from grammar.problems import excerpt, meant_word, unknown_name
from grammar.slips import Slip
from grammar.words import Word

# The slips of plain orders that come only of words which they do not know. Any other is the better account.
_OF_STRANGE_WORDS = ("NotAnOrder", "StrayWord", "StrayOpening", "UnknownName", "Unfinished")
_GUESSES = ("Example", "ExampleOrComment", "MeantWord", "MeantName", "Choose", "WriteOnly")
# A file that needs more than this is no order sheet. It is about half a second's work.
_MOST_WASTED_STEPS = 12_000


class Interpreter:
    """`read` reads a line of plain orders."""

    def __init__(self, language: Language, in_play: InPlay, read: Callable[[str], Reading]) -> None:
        self._language, self._in_play, self._read = language, in_play, read
        self.begin_sheet()

    def begin_sheet(self) -> None:
        """Each sheet has its own allowance of steps that lead to no order."""
        self._allowance = _MOST_WASTED_STEPS

    def reading(self, text: str, words: Sequence[Word], plain: Reading) -> Reading:
        """`plain` is what was made of the line as plain orders."""
        if self._allowance < 0 and not plain.clauses:
            return plain
        vocabulary, phrasebook = _wording(self._language.name)
        terms = Terms(vocabulary, self._in_play, finer(text, words) or words)
        search = Search(vocabulary, phrasebook, text, terms)
        sentences = search.sentences() if self._allowance >= 0 else []
        for sentence in sentences:
            if (at := stray_pronoun(terms, sentence, vocabulary.reflexive)) is not None:
                self._allowance -= search.steps
                return _refused(
                    plain, words, Slip("Pronoun", terms.words[at].text, "HerOwnLine"), terms.words[at].start
                )
        readings = {
            "; ".join(line.text for line in lines): as_typed(sentence, lines, terms.words, self._read)
            for sentence in sentences
            if not sentence.who or _headed_by(text, plain) in (None, sentence.who)
            for lines in translations(vocabulary, phrasebook, sentence)
        }
        sound = {_orders(each): written for written, each in readings.items() if not (each.problems or each.clashes)}
        if len(sound) == 1:
            return _with_its_end(readings[next(iter(sound.values()))], text)
        self._allowance -= search.steps
        # A new name that runs on into everyday words is not kept whole just because they are refused.
        if not plain.problems and (plain.clashes or not readings):
            return plain
        if sound:
            return _refused(plain, words, Slip("TwoWays", excerpt(text, words), "OneOf", choices=tuple(sound.values())))
        if reading := next(iter(readings.values()), None):
            two_courses = Slip("TwoCourses", excerpt(text, words), "ThenBetween")
            return _refused(reading, words, reading.problems[0].slip if reading.problems else two_courses)
        return self._unread(text, terms, search, plain)

    def _unread(self, text: str, terms: Terms, search: Search, plain: Reading) -> Reading:
        plain = replace(plain, attempted=plain.attempted or terms.opens_as_an_order())
        if (hedge := hedge_in(terms, plain.problems)) and (plain.attempted or terms.has_a_name()):
            cause, start, end = hedge
            refused = _refused(plain, terms.words, Slip(cause, text[start:end], "OnlyOrders"), start)
            return replace(refused, attempted=plain.attempted)
        if plain.attempted and (misfit := misfit_in(terms, plain)):
            cause, fix, start, stop = misfit
            words = terms.words[start:stop]
            return _refused(plain, terms.words, Slip(cause, excerpt(text, words), fix), words[0].start)
        return self._explained(text, terms.words, search, plain) if search.furthest else plain

    def _explained(self, text: str, words: Sequence[Word], search: Search, plain: Reading) -> Reading:
        """Where everyday words read further than plain ones, the fault is at the word that stopped them."""
        first, rest = plain.problems[0], words[search.furthest :]
        column = rest[0].start if rest else words[-1].end
        if column < first.column or (column == first.column and first.slip.meant):
            return plain
        expected = frozenset(search.expected)
        if column > first.end:
            return _refused(plain, words, self._slip(text, words, rest, expected), column)
        # The orders before this one stand, so they are not quoted with it.
        slip = self._slip(text, [word for word in words if word.end > first.start], rest, expected)
        vague = first.slip.type in _OF_STRANGE_WORDS and first.slip.fix in _GUESSES
        if not (vague and (slip.meant or column > first.column)):
            return plain
        problem = replace(first, column=column if rest else first.column, slip=slip)
        return replace(plain, problems=(problem, *plain.problems[1:]))

    def _slip(self, text: str, words: Sequence[Word], rest: Sequence[Word], expected: frozenset[str]) -> Slip:
        vocabulary, _ = _wording(self._language.name)
        unfinished = Slip("Unfinished", excerpt(text, words), "Example", example=self._language.example(words))
        if not rest:
            return unfinished
        stray = replace(unfinished, type="StrayWord", typed=excerpt(text, rest[:1]))
        if vocabulary.knows(rest[0].key) or any(names.spot(rest, 0) for names in self._in_play.names):
            return stray
        for names in self._in_play.names:
            kinds = names.kinds & {NAMES[terminal] for terminal in expected if terminal in NAMES}
            if kinds and (slip := unknown_name(names, kinds, text, rest)).fix in ("MeantName", "FullName"):
                return slip
        meant = meant_word(rest[0].key, vocabulary.single_words(expected), 0.8)
        return replace(stray, fix="MeantWord", meant=meant) if meant else stray


@cache
def _wording(game: str) -> tuple[Vocabulary, Phrasebook]:
    """It takes 50 ms to load, which a sheet of plain orders is spared."""
    vocabulary = Vocabulary(game)
    return vocabulary, Phrasebook(game, vocabulary)


def _headed_by(text: str, plain: Reading) -> str | None:
    """The ship whose name and colon begin the line. It is hers, even if her name is a word to pass over."""
    if plain.subject and text[plain.spans[0].end :].startswith(":") and not plain.group:
        return plain.subject
    return None


def _orders(reading: Reading) -> object:
    return reading.subject, tuple(clause.order for clause in reading.clauses)


def _refused(reading: Reading, words: Sequence[Word], slip: Slip, column: int = 0) -> Reading:
    """The whole line, since what was read of it may hang on what was not."""
    problem = Problem(words[0].start, words[-1].end, min(max(column, words[0].start), words[-1].start), slip)
    return replace(reading, clauses=(), problems=(problem,), attempted=True)


def _with_its_end(reading: Reading, text: str) -> Reading:
    """A letter runs to the end of its line, and any other line may end in a comment."""
    last = reading.spans[-1]
    if last.role == "text":
        return replace(reading, spans=(*reading.spans[:-1], Span(last.start, len(text), "text")))
    column = text.find("#", last.end)
    return replace(reading, spans=(*reading.spans, Span(column, len(text), "comment"))) if column > 0 else reading
