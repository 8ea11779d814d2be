"""Words that read well, but are no order for this ship. As with a hedge, no part of their line is obeyed."""

from collections.abc import Collection, Iterator

from grammar.everyday.sentences import Sentence, last_ship
from grammar.everyday.terms import Terms
from grammar.lines import Reading
from grammar.slips import Cause, Fix

# A cause and its fix, and the words from one index to another.
Misfit = tuple[Cause, Fix, int, int]


def misfit_in(terms: Terms, plain: Reading) -> Misfit | None:
    """The first that stands where plain orders could be read no further."""
    columns = {column for each in plain.problems for column in (each.start, each.column)}
    places = (at for at, word in enumerate(terms.words) if word.start in columns)
    return next((misfit for at in places for misfit in _misfits(terms, at, plain.subject)), None)


def stray_pronoun(terms: Terms, sentence: Sentence, reflexive: Collection[str]) -> int | None:
    """Where a `her` seems to mean a ship named before it, or a `them` several new ships, and the order does not."""
    phrases = sentence.phrases
    for at, phrase in enumerate(phrases):
        pronouns = ["her", "it"] if last_ship(phrases[:at]) else []
        pronouns += ["them"] if sum(each.has("CLASS") for each in phrases[:at]) > 1 else []
        stop = phrases[at + 1].terms[0].start if phrases[at + 1 :] else len(terms.words)
        names = {place for term in phrase.terms if term.role == "name" for place in range(term.start, term.stop)}
        for place in range(phrase.terms[0].start, stop) if phrase.rule.data in reflexive else ():
            if terms.words[place].key in pronouns and place not in names:
                return place
    return None


def _misfits(terms: Terms, start: int, subject: str | None) -> Iterator[Misfit]:
    for at in terms.past(start, "AUXILIARY", "FILLER"):
        if terms.is_past(at):
            yield "Past", "OnlyOrders", at, at + 1
        for term in terms.at(at):
            if term.terminal == "CARRY_ON" and _ends_a_phrase(terms, term.stop):
                yield "CarriesOn", "RollOrNothing", at, term.stop
            elif term.terminal == "OWN" and subject not in (None, term.value) and _follows_a_link(terms, start):
                yield "SecondShip", "LinePerShip", at, term.stop


def _ends_a_phrase(terms: Terms, stop: int) -> bool:
    return any(at == len(terms.words) or terms.stops(at, "COMMA", "AND") for at in terms.past(stop, "FILLER"))


def _follows_a_link(terms: Terms, start: int) -> bool:
    return start > 0 and start in terms.stops(start - 1, "COMMA", "AND", "THEN", "BUT")
