"""Every way to read a whole line as everyday phrases. No word may be left over."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from grammar.everyday.phrasebook import ADDRESS, BARE, Phrasebook, Rule
from grammar.everyday.terms import Term, Terms
from grammar.everyday.verbatim import VERBATIM, verbatim
from grammar.everyday.vocabulary import Vocabulary
from grammar.language import NATION, PIECE

# How a phrase follows the one before. With "none", it runs straight on: `go to Nevis explore`.
Link = Literal["first", "then", "and", "comma", "none"]
_LINKS = ("THEN", "AND", "COMMA", "BUT")
_SHIPS = ("SHIP", "OWN", "RIVAL")
_MOST_READINGS, _MOST_TERMS, _MOST_STEPS = 8, 40, 2_000


class _TooLongError(Exception):
    pass


class Phrase(Struct, frozen=True):
    """`start` is the start rule that made it."""

    start: str
    rule: Rule
    terms: tuple[Term, ...]
    link: Link

    def has(self, terminal: str) -> bool:
        return any(term.terminal == terminal for term in self.terms)


class Sentence(Struct, frozen=True):
    """`who` is the ships that it is for, whether they are named in an `address` or in a phrase."""

    address: tuple[Term, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    who: str = ""
    cost: int = 0


class Search:
    """It leaves `furthest`, the word that no reading got past, and the terminals that were `expected` there.

    `steps` is how much work it did.
    """

    def __init__(self, vocabulary: Vocabulary, phrasebook: Phrasebook, text: str, terms: Terms) -> None:
        self._vocabulary, self._phrasebook, self._text, self._terms = vocabulary, phrasebook, text, terms
        self.furthest = self.steps = 0
        self.expected: set[str] = set()

    def sentences(self) -> list[Sentence]:
        """Those that cost least: that have the fewest phrases, and pass over the fewest prepositions."""
        try:
            whole = self._whole()
        except _TooLongError:
            return []
        least = min((sentence.cost for sentence in whole), default=0)
        return [sentence for sentence in whole if sentence.cost == least]

    def _whole(self) -> list[Sentence]:
        begun: dict[int, list[Sentence]] = {0: [Sentence()]}
        for start in self._terms.past(0, "FILLER", "COMMA", "AND"):
            for _, terms in self._phrases(ADDRESS, start):
                begun.setdefault(terms[-1].stop, []).append(Sentence(terms, who=_who(terms)))
        whole: list[Sentence] = []
        for at in range(len(self._terms.words) + 1):
            for sentence in sorted(begun.get(at, ()), key=lambda each: each.cost)[:_MOST_READINGS]:
                if sentence.phrases and self._ends(sentence, at):
                    whole.append(sentence)
                for longer in self._longer(sentence, at):
                    same_length = begun.setdefault(longer.phrases[-1].terms[-1].stop, [])
                    if not any(_meaning(each) == _meaning(longer) for each in same_length):
                        same_length.append(longer)
        return whole

    def _ends(self, sentence: Sentence, at: int) -> bool:
        # `... and explore on arrival` needs a voyage before it.
        idle = ("FILLER", "COMMA", "ARRIVAL") if len(sentence.phrases) > 1 else ("FILLER", "COMMA")
        return len(self._terms.words) in self._terms.past(at, *idle) and _has_its_ship(sentence)

    def _longer(self, sentence: Sentence, at: int) -> Iterator[Sentence]:
        for link, start in self._links(sentence, at):
            for phrase in self._next_phrases(sentence, link, start):
                who = _who(phrase.terms) or sentence.who
                if sentence.who in ("", who):
                    cost = sentence.cost + sum(term.cost for term in phrase.terms) + (2 if link == "none" else 1)
                    yield Sentence(sentence.address, (*sentence.phrases, phrase), who, cost)

    def _links(self, sentence: Sentence, at: int) -> Iterator[tuple[Link, int]]:
        """Each place at which the next phrase could begin."""
        past, stops = self._terms.past, self._terms.stops
        if not sentence.phrases:
            opening = ("FILLER", "COMMA") if sentence.address else ("FILLER", "COMMA", "AND")
            yield from (("first", start) for start in past(at, *opening))
            return
        before, gap = sentence.phrases[-1], past(at, "FILLER", *_LINKS)
        for start in gap:
            passed = {
                terminal for terminal in _LINKS for each in gap if any(stop <= start for stop in stops(each, terminal))
            }
            if "THEN" in passed:
                yield "then", start
            elif passed == {"AND"} and before.has("NOT"):
                # `Don't attack and board Nina` may forbid both.
                continue
            elif passed:
                yield "comma" if "BUT" in passed else "and", start
            elif any(term.value and term.terminal != "WHO" for term in before.terms) and not before.has("NOT"):
                yield from (("none", each) for each in (start, *stops(start, "PURPOSE")))

    def _next_phrases(self, sentence: Sentence, link: Link, at: int) -> Iterator[Phrase]:
        starts = [PIECE] if sentence.address else [PIECE, NATION]
        her = self._last_ship(sentence)
        for start in [*starts, BARE] if link in ("first", "then") else starts:
            if sentence.phrases:
                self._reached(at, self._phrasebook.expected(start, ()))
            for rule, terms in self._phrases(start, at, her=her):
                if link != "none" or terms[0].terminal in self._vocabulary.verbs:
                    yield Phrase(start, rule, terms, link)
        if link in ("and", "then"):
            before = sentence.phrases[-1]
            verb = next((term for term in before.terms if term.terminal in self._vocabulary.lists), None)
            for again in self._terms.at(verb.start) if verb else ():
                if verb and again.stop == verb.stop and again.terminal in self._vocabulary.lists:
                    for start in starts:
                        found = self._phrases(start, at, (Term(again.terminal, verb.start, verb.stop),))
                        yield from (Phrase(start, rule, terms, link) for rule, terms in found)

    def _last_ship(self, sentence: Sentence) -> list[Term]:
        """As each terminal that she could be."""
        last = last_ship(sentence.phrases)
        return [replace(last, terminal=each) for each in self._terms.of_a_ship(last.value)] if last else []

    def _phrases(
        self, start: str, at: int, taken: tuple[Term, ...] = (), her: Sequence[Term] = ()
    ) -> Iterator[tuple[Rule, tuple[Term, ...]]]:
        """Each phrase of a start rule that begins with the terms already `taken`, and goes on from this word.

        `her` is what a pronoun stands for. That reading costs less than one which passes over it.
        """
        self.steps += 1
        if self.steps > _MOST_STEPS or len(taken) > _MOST_TERMS:
            raise _TooLongError
        expected = self._phrasebook.expected(start, tuple(term.terminal for term in taken))
        near = self._terms.past(at, "FILLER") if taken else [at]
        places = self._terms.past(at, "FILLER", "PREPOSITION") if taken and start != ADDRESS else near
        if taken and start != ADDRESS:
            self._reached(max(places), expected)
        found = [
            term if place in near else replace(term, cost=term.cost + 1)
            for place in reversed(places)
            for term in self._terms.at(place)
            if term.terminal in expected
        ]
        found += [
            Term(term.terminal, place, stop, term.value, "name", -1)
            for term in (her if taken else ())
            if term.terminal in expected
            for place in places
            for stop in self._terms.stops(place, "IT")
        ]
        if not VERBATIM.isdisjoint(expected):
            found += [term for term in verbatim(self._text, self._terms, at, expected) if term.terminal in expected]
        for term in {(term.terminal, term.value, term.stop): term for term in found}.values():
            terms = (*taken, term)
            if rule := self._phrasebook.rule(start, terms):
                yield rule, terms
            yield from self._phrases(start, term.stop, terms, her)

    def _reached(self, at: int, expected: frozenset[str]) -> None:
        if at > self.furthest:
            self.furthest, self.expected = at, set()
        if at == self.furthest:
            self.expected |= expected


def last_ship(phrases: Sequence[Phrase]) -> Term | None:
    """The last thing that they were aimed at by name, if that is a ship."""
    named = [term for phrase in phrases for term in phrase.terms if term.role == "name"]
    return named[-1] if named and named[-1].terminal in _SHIPS else None


def _who(terms: tuple[Term, ...]) -> str:
    return next((term.value for term in terms if term.terminal == "WHO"), "")


def _meaning(sentence: Sentence) -> object:
    phrases = [
        (each.rule.data, each.link, [term.value for term in each.terms if term.value]) for each in sentence.phrases
    ]
    return sentence.who, bool(sentence.address), sentence.cost, phrases


def _has_its_ship(sentence: Sentence) -> bool:
    """Among the nation's orders, one that names no ship can only be for a ship that has just been bought."""
    for_ships = [phrase for phrase in sentence.phrases if phrase.start != NATION]
    if not sentence.who:
        return sentence.phrases[0].start == NATION
    return len(for_ships) == len(sentence.phrases) or all(phrase.has("WHO") for phrase in for_ships)
