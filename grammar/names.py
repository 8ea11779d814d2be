"""The names in play, and how a player's spelling is matched to one."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, reduce

from msgspec import Struct

from grammar.refusal import Refusal, listed, nearest_word
from grammar.slips import noun
from grammar.text import plain
from grammar.words import Word, fold, joined, look_of, words_of

LONGEST_NAME = 60
_NOT_IN_NAMES = {":": "a colon", ",": "a comma", "#": "a #", '"': "a quotation mark"}
# Looking for near misses is slow, and a file that needs more than this is not an order sheet.
_COMPARISONS = 150_000
_POSSESSIVE = re.compile("['’]s(?= )|(?<=s)['’](?= )")


class Match(Struct, frozen=True):
    """The names that fit the words before index `stop`. There are several only if a shortened name is ambiguous."""

    names: Sequence[str]
    stop: int
    whole: bool


def fault_in_name(name: str) -> str | None:
    """Why `name` cannot be a name, as the end of a sentence, or None."""
    if len(name) > LONGEST_NAME:
        return f"is longer than {LONGEST_NAME} characters"
    if held := [called for mark, called in _NOT_IN_NAMES.items() if mark in name]:
        return f"holds {listed(held)}, which a name may not"
    if plain(name) != name or "\n" in name or "\t" in name:
        return "holds a control character"
    if not fold(name):
        return "has no letter or digit"
    return None


class Names:
    """Names by kind. A kind is a terminal that a grammar declares, such as SHIP."""

    def __init__(self, by_kind: Mapping[str, Iterable[str]], plural: bool = False, aside: Collection[str] = ()) -> None:
        """With `plural`, `sloops` will do for `sloop`. Those set `aside` are not suggested, and yield endings."""
        self._aside = frozenset(aside)
        self.kinds = frozenset(by_kind)
        self.kind_of = {name: kind for kind, names in by_kind.items() for name in names}
        self._whole = {fold(name): name for name in self.kind_of}
        if plural:
            self._whole = {form: name for key, name in self._whole.items() for form in _plurals(key)} | self._whole
        self._longest = max(map(len, self._whole), default=0)
        self._comparisons = _COMPARISONS
        self._of_kinds: dict[frozenset[str], list[str]] = {}

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._whole

    def begin_sheet(self) -> None:
        """Each sheet has its own allowance of near misses."""
        self._comparisons = _COMPARISONS

    def of_kind(self, kinds: Collection[str]) -> Sequence[str]:
        """Each wrong name on a sheet asks. Keeping the answer saves 2 s on the longest, among 1,500 ships."""
        if (key := frozenset(kinds)) not in self._of_kinds:
            self._of_kinds[key] = [
                name for name, kind in self.kind_of.items() if kind in key and name not in self._aside
            ]
        return self._of_kinds[key]

    def spot(self, words: Sequence[Word], start: int) -> Match | None:
        """The longest name, or ending of one, that begins at `words[start]`."""
        for stop, key in reversed(list(self._keys(words, start))):
            if key in self._whole:
                return Match((self._whole[key],), stop, True)
            if key in self._endings:
                return Match(self._endings[key], stop, False)
        return None

    def find(self, typed: str, kinds: Collection[str] = ()) -> str:
        """The full name that a person means. A misspelled one is refused with a suggestion, and never guessed."""
        kinds = kinds or self.kinds
        key = fold(typed)
        fits = [self._whole[key]] if key in self._whole else self._endings.get(key, [])
        if len(fits) > 1:
            raise Refusal(f'"{typed}" could be {listed(sorted(fits), "or")}. Write the name in full.')
        if not fits or self.kind_of[fits[0]] not in kinds:
            meant = self.near_miss(typed, self.of_kind(kinds))
            fix = f" Did you mean {meant}?" if meant else ""
            raise Refusal(f'There is no {noun(kinds)} called "{typed}".{fix}')
        return fits[0]

    def near_miss(self, typed: str, among: Sequence[str], cutoff: float = 0.7) -> str | None:
        """The name among these that `typed` nearly is, or nearly ends."""
        self._comparisons -= len(among) + 10
        if self._comparisons < 0:
            return None
        spellings = {key: name for name in among for key in self._spellings[name]}
        key = fold(typed[: 2 * LONGEST_NAME])
        meant = nearest_word(key, spellings, cutoff)
        if meant is None and cutoff < 0.8 and len(key) > 3:
            meant = next((whole for whole in spellings if whole.startswith(key)), None)
        return spellings[meant] if meant else None

    def ending_in(self, name: str) -> list[str]:
        """The others that this name would do for, if it were not whole itself."""
        return self._endings.get(fold(name), [])

    def lookalike(self, name: str) -> str | None:
        """The name in play, if any, that this one ends, or could be mistaken for on a page."""
        return self._by_look.get(look_of(name))

    def _keys(self, words: Sequence[Word], start: int) -> Iterator[tuple[int, str]]:
        key = ""
        for index in range(start, len(words)):
            word = words[index]
            key = joined(key, word.key)
            if word.text in ",:#" or len(key) > self._longest:
                return
            if word.key:
                yield index + 1, key

    @cached_property
    def _spellings(self) -> dict[str, list[str]]:
        """Each name's other forms, and then the whole. It takes 25 ms for 2,000 names, and the rules never ask."""
        return {name: [*_forms_of(name), fold(name)] for name in self.kind_of}

    @cached_property
    def _endings(self) -> dict[str, list[str]]:
        endings: dict[str, list[str]] = {}
        for name, spellings in self._spellings.items():
            for key in spellings[:-1]:
                endings.setdefault(key, []).append(name)
        return {key: [each for each in names if each not in self._aside] or names for key, names in endings.items()}

    @cached_property
    def _by_look(self) -> dict[str, str]:
        return {look_of(name[word.start :]): name for name in self.kind_of for word in words_of(name) if word.key}


def _plurals(key: str) -> tuple[str, ...]:
    return f"{key}s", f"{key}es", key.replace("man", "men")


def _forms_of(name: str) -> list[str]:
    """Its endings. `Pirates's Nomad`, `Pirates' Nomad` and `Pirates Nomad` also do for each other."""
    if not _POSSESSIVE.search(name):
        return _endings_of(name)
    spellings = (name, _POSSESSIVE.sub("", name), _POSSESSIVE.sub("'s", name))
    forms = dict.fromkeys(key for each in spellings for key in (*_endings_of(each), fold(each)))
    return [key for key in forms if key != fold(name)]


def _endings_of(name: str) -> list[str]:
    keys = [word.key for word in words_of(name) if word.key]
    return [reduce(joined, keys[first:]) for first in range(1, len(keys))]
