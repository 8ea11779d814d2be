"""Everything that each word of a line could be. `Chase` may be a verb and a ship, and the grammar then decides."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from grammar.everyday.vocabulary import Vocabulary
from grammar.groups import ALL_SHIPS
from grammar.lines import Role
from grammar.names import Names
from grammar.patterns import deferred
from grammar.words import Word, fold

# The terminals that are found here, and are no list of the vocabulary. WHO is one or more of the nation's own.
NAMES = {"SHIP": "SHIP", "OWN": "SHIP", "RIVAL": "SHIP", "WHO": "SHIP", "PLACE": "ISLAND", "ISLAND": "ISLAND",
         "NATION": "NATION", "CLASS": "CLASS", "CONVOY": "SHIP", "RIVAL_PORT": "ISLAND"}  # fmt: skip
FOUND = frozenset(
    {*NAMES, "SPOT", "COUNT", "COURSE", "COMPASS", "COMMA", "TEXT", "SPEECH", "LABEL", "QUOTED", "QUOTATION"}
)

# These two are compiled when they are first used, which saves a sheet of plain orders 5 ms.
_PIECE = r"['’`][sS]\b|[>→?¿()/&=×°º@]|-?[\d.]+|(?:(?!['’`][sS]\b)[^>→?¿()/&=×°º@\d])+"
# Plain orders make nothing of a stop or a dash, but here it parts one phrase from the next.
_STOP = r"\+|[.!…]+(?=\s|$)|(?<=\s)[-–]+(?=\s)|—"
_DIGITS = deferred(r"[0-9]{1,10}(\.[0-9]+)?")
_COURSE = deferred("[NSEWnsew]{1,8}")
_COMPASS = deferred("[nsew]|[ns][ew]|n?n[ew]|s?s[ew]|e[ns]e|w[ns]w")
_TITLES = {"SHIP_TITLE": "SHIP", "CLASS": "SHIP", "NATION": "SHIP", "ISLAND_TITLE": "ISLAND"}
_BEFORE_A_VERB = ("FILLER", "OPENER", "MAYBE", "LETTER_OPENING")
_MOST_COUNTED = 12
_COST_OF_A_NAMESAKE, _COST_OF_A_RIVAL = 10, 100


class Term(Struct, frozen=True):
    """The words from `start` to `stop`, as one terminal. Of two readings, that whose terms `cost` less is meant."""

    terminal: str
    start: int
    stop: int
    value: str = ""
    role: Role = "word"
    cost: int = 0


class InPlay(Struct, frozen=True):
    """All the names, those that no rival chose, and the ships and forts that take this nation's orders.

    `sorts` has a terminal for each name that gives some words another sense: to plunder a RIVAL_PORT is to raid it.
    """

    names: Sequence[Names]
    familiar: Names
    own: Sequence[str]
    sorts: Mapping[str, str]


def finer(text: str, words: Sequence[Word]) -> list[Word]:
    """The words, with `Swift's`, `5g` and `Swift->Nevis` cut up, and with the stops between them."""
    pieces = [
        Word(piece[0], "'s" if piece[0].lower() in ("'s", "’s", "`s") else fold(piece[0]), *piece.span())
        for word in words
        for piece in re.compile(_PIECE).finditer(text, word.start, word.end)
        if piece[0] != "="
    ]
    stops = [
        Word(stop[0], "+" if stop[0] == "+" else "", *stop.span())
        for before, after in pairwise(words)
        for stop in re.compile(_STOP).finditer(text, before.end, after.start)
    ]
    return sorted([*pieces, *stops], key=lambda word: word.start)


class Terms:
    def __init__(self, vocabulary: Vocabulary, in_play: InPlay, words: Sequence[Word]) -> None:
        self.words, self._vocabulary, self._in_play = words, vocabulary, in_play
        self._keys = [word.key for word in words]
        self._for_names = [replace(word, key=fold(word.key)) if word.key in ("'s", "+") else word for word in words]
        self._found: dict[int, list[Term]] = {}

    def at(self, start: int) -> list[Term]:
        if start not in self._found:
            self._found[start] = list(dict.fromkeys(self._find(start))) if start < len(self.words) else []
        return self._found[start]

    def stops(self, start: int, *terminals: str) -> list[int]:
        """Where each term of these kinds that begins here ends."""
        return [term.stop for term in self.at(start) if term.terminal in terminals]

    def past(self, start: int, *terminals: str) -> list[int]:
        """Here, and every place that is reached by passing over such terms."""
        places = [start]
        for place in places:
            places += {stop for stop in self.stops(place, *terminals) if stop not in places}
        return places

    def of_a_ship(self, name: str) -> list[str]:
        """The terminals that her name may be."""
        return ["SHIP", "OWN" if name in self._in_play.own else "RIVAL"]

    def has_a_name(self) -> bool:
        return any(term.role == "name" for at in range(len(self.words)) for term in self.at(at))

    def is_past(self, at: int) -> bool:
        return at < len(self.words) and self._vocabulary.is_past(self._keys[at])

    def opens_as_an_order(self) -> bool:
        """`Let Swift wander` does, and `Let Spain wait` does not."""
        verbs = [term for at in self.past(0, *_BEFORE_A_VERB) for term in self.at(at)]
        return any(
            name.role == "subject" or (name.role == "name" and verb.terminal != "CAUSE")
            for verb in verbs
            if verb.terminal in self._vocabulary.verbs
            for at in self.past(verb.stop, "FILLER", "PREPOSITION")
            for name in self.at(at)
        )

    def _find(self, start: int) -> list[Term]:
        found = [*self.listed(start), *self._figures(start), *self._names(start)]
        if any(self._is_aimed_at(term) for term in found):
            found = [term for term in found if term.terminal != "FILLER"]
        for derived in (self._titled, self._numbers, self._spots, self._groups):
            found += list(derived(found))
        return found

    def listed(self, start: int) -> Iterator[Term]:
        """Those of the vocabulary alone."""
        for entry, stop in self._vocabulary.phrases_at(self._keys, start):
            if entry.terminal == "PEOPLE" and entry.value in self._in_play.familiar.kind_of:
                yield Term("NATION", start, stop, entry.value, "name")
            elif entry.terminal == "BEING" and "".join(self._keys[stop : stop + 1]).endswith("ing"):
                # `Swift is heading home` is an order, but `Swift is home` is none.
                yield Term("FILLER", start, stop)
            else:
                yield Term(entry.terminal, start, stop, entry.value, "number" if entry.value.isdecimal() else "word")

    def _figures(self, start: int) -> Iterator[Term]:
        word = self.words[start]
        if word.key in (",", ""):
            yield Term("COMMA", start, start + 1)
        if _DIGITS.fullmatch(word.text):
            yield Term("NUMBER", start, start + 1, word.text, "number")
        if _COURSE.fullmatch(word.text) and not self._vocabulary.has("NO_COURSE", word.key):
            yield Term("COURSE", start, start + 1, word.text, "course")
        if _COMPASS.fullmatch(word.key):
            yield Term("COMPASS", start, start + 1, word.text.upper(), "course")

    def _names(self, start: int) -> Iterator[Term]:
        for names in (self._in_play.familiar, *self._in_play.names) if self._for_names[start].key else ():
            match = names.spot(self._for_names, start)
            # `Sloop 2` ends in a number, which is more likely to be gold or degrees.
            if match is None or len(match.names) > 1 or (self._keys[start].isdecimal() and not match.whole):
                continue
            name, own = match.names[0], match.names[0] in self._in_play.own
            kind = names.kind_of[name]
            terminals = {"SHIP": self.of_a_ship(name), "ISLAND": ["ISLAND", "PLACE"]}.get(kind, [kind])
            # An order's own words come first, then the names that a player knows, and last those that a rival chose.
            cost = _COST_OF_A_RIVAL if "RIVAL" in terminals else 0
            if "OWN" in terminals and match.stop == start + 1 and self._vocabulary.knows(self._keys[start]):
                cost = _COST_OF_A_NAMESAKE
            yield from (Term(terminal, start, match.stop, name, "name", cost) for terminal in terminals)
            if sort := self._in_play.sorts.get(name):
                yield Term(sort, start, match.stop, name, "name", cost - 1)
            if own:
                yield Term("WHO", start, match.stop, name, "subject")

    def _titled(self, found: Sequence[Term]) -> Iterator[Term]:
        """`the Spanish frigate Galga`, `Fort Antigua`, `Nevis island`."""
        kind_of = self._in_play.names[0].kind_of
        for first in found:
            if kind_of.get(first.value) == "ISLAND":
                yield from (replace(first, stop=stop) for stop in self.stops(first.stop, "ISLE"))
            for name in self.at(self._after(first, "'s")) if first.terminal in _TITLES else ():
                # In `give Spain Swift` the nation is no title, nor if there is a ship called `Spain's Galga`.
                named = any(each.terminal == "SHIP" and each.stop == name.stop for each in found)
                apart = first.terminal == "NATION" and (named or name.value in self._in_play.own)
                if kind_of.get(name.value) == _TITLES[first.terminal] and not apart:
                    yield replace(name, start=first.start)

    def _numbers(self, found: Sequence[Term]) -> Iterator[Term]:
        """`forty-five`, and the small numbers that can count things."""
        for number in (term for term in found if term.terminal == "NUMBER" and term.value.isdecimal()):
            value = int(number.value)
            if 0 < value <= _MOST_COUNTED:
                yield replace(number, terminal="COUNT")
            if value >= 20 and self._keys[number.start].isalpha():
                for less in self.at(number.stop):
                    spelled = less.terminal == "NUMBER" and self._keys[less.start].isalpha()
                    if spelled and len(less.value) < len(number.value):
                        yield replace(number, stop=less.stop, value=str(value + int(less.value)))

    def _spots(self, found: Sequence[Term]) -> Iterator[Term]:
        """`to 30, 12` is a place, but `move 30, 12` may be a distance."""
        for first in found:
            if first.terminal == "SPOT_TITLE":
                places = (term for at in self.past(first.stop, "FILLER") for term in self.at(at))
                yield from (replace(term, start=first.start) for term in places if term.terminal in ("SPOT", "PLACE"))
            elif first.terminal == "NUMBER" and not self._follows_a_verb(first):
                second = self._after(first, ",")
                figures = [word.text for word in (self.words[first.start], *self.words[second : second + 1])]
                if len(figures) == 2 and all(map(_DIGITS.fullmatch, figures)):
                    spot = Term("SPOT", first.start, second + 1, ", ".join(figures), "number")
                    yield from (spot, replace(spot, terminal="PLACE"))

    def _groups(self, found: Sequence[Term]) -> Iterator[Term]:
        """`Swift and Merlin`, `the whole fleet`."""
        for first in found:
            if first.terminal == "ALL_SHIPS" or (first.terminal == "ALL" and not self._may_greet(first)):
                yield Term("WHO", first.start, first.stop, ALL_SHIPS, "subject")
            for rest in self._listed_after(first) if first.terminal == "WHO" else ():
                between = ", " if " and " in rest.value else " and "
                yield replace(rest, start=first.start, value=first.value + between + rest.value)

    def _listed_after(self, first: Term) -> list[Term]:
        places = [at for stop in self.stops(first.stop, "AND", "COMMA") for at in self.past(stop, "AND", "FILLER")]
        return [term for at in places for term in self.at(at) if term.terminal == "WHO" and term.value != ALL_SHIPS]

    def _is_aimed_at(self, term: Term) -> bool:
        """In `attack A`, a ship's name is no filler."""
        as_named = term.terminal == "SHIP" and self.words[term.start].text == term.value
        return as_named and (self._follows_a_verb(term) or self._keys[term.start - 1 : term.start] == ["at"])

    def _may_greet(self, term: Term) -> bool:
        return bool(self.stops(term.stop, "COMMA")) or not (term.start == 0 or self._follows_a_verb(term))

    def _follows_a_verb(self, term: Term) -> bool:
        return term.start > 0 and self._vocabulary.is_verb(self._keys[term.start - 1])

    def _after(self, term: Term, key: str) -> int:
        """The end of a term, or of this word if it comes next."""
        return term.stop + 1 if key in self._keys[term.stop : term.stop + 1] else term.stop
