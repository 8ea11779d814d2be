"""A game's everyday words, from common.toml and its own file.

Each list is one terminal of the everyday grammar, and a phrase may be in several. `verbs`, `nouns` and `values` take
the `endings`, and `words` are matched as they stand. Filler may come inside any phrase, so `hold fire` covers `hold
your fire`.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from msgspec import Struct, toml

FOLDER = Path(__file__).parent


class _Pairs(Struct, forbid_unknown_fields=True):
    """Rules of the grammar that `come`, `after` others."""

    after: str
    come: str


class _File(Struct, forbid_unknown_fields=True):
    verbs: dict[str, str]
    nouns: dict[str, str]
    words: dict[str, str]
    values: dict[str, dict[str, str]]
    plain: dict[str, str | list[str]]
    endings: dict[str, list[str]] = {}
    lists: list[str] = []
    reflexive: list[str] = []
    sequels: list[_Pairs] = []
    echoes: list[_Pairs] = []


class Entry(Struct, frozen=True):
    """What a phrase of the vocabulary is. Only those of `values` have a `value`."""

    terminal: str
    value: str
    takes_endings: bool


class _Branch(Struct):
    """The phrases that begin with the same words: those that end here, and those that go on."""

    entries: list[Entry] = []
    onward: dict[str, Any] = {}


class Vocabulary:
    """`plain` has the plain orders of each rule, and `lists` the verbs that may be left out of a later phrase.

    `sequels` are the pairs of rules that have an unwritten `then`, and `echoes` those whose second adds nothing.
    The `reflexive` rules are what a ship does to herself.
    """

    def __init__(self, game: str) -> None:
        common, own = (_read(FOLDER / f"{name}.toml") for name in ("common", game))
        self.verbs = frozenset(common.verbs | own.verbs)
        self.lists, self.reflexive = frozenset(own.lists), frozenset(own.reflexive)
        self.plain = {
            rule: [each] if isinstance(each, str) else each for rule, each in (common.plain | own.plain).items()
        }
        self.sequels, self.echoes = _pairs(own.sequels), _pairs(own.echoes)
        self._single_words: dict[str, list[str]] = {}
        self._endings, self._root = common.endings, _Branch()
        for file in (common, own):
            for terminal, phrases in (*file.verbs.items(), *file.nouns.items()):
                self._add(phrases, Entry(terminal, "", True))
            for terminal, phrases in file.words.items():
                self._add(phrases, Entry(terminal, "", False))
            for terminal, values in file.values.items():
                for value, phrases in values.items():
                    self._add(phrases, Entry(terminal, value, True))
        self.terminals = frozenset(self._single_words)
        self._filler = frozenset(self._single_words["FILLER"])

    def has(self, terminal: str, key: str) -> bool:
        """Whether a word is, by itself, in that list."""
        return key in self._single_words.get(terminal, ())

    def is_verb(self, key: str) -> bool:
        return any(entry.terminal in self.verbs for entry, _ in self.phrases_at([key], 0))

    def is_past(self, key: str) -> bool:
        """`fired`, `stopped`, `went`."""
        stems = (key[:-1], key[:-2], key[:-3]) if key.endswith("ed") and not self.is_verb(key) else ()
        return self.has("PAST", key) or any(map(self.is_verb, stems))

    def knows(self, key: str) -> bool:
        return key in self._root.onward

    def single_words(self, terminals: frozenset[str]) -> list[str]:
        return [word for terminal in sorted(terminals) for word in self._single_words.get(terminal, ())]

    def phrases_at(self, keys: Sequence[str], start: int) -> Iterator[tuple[Entry, int]]:
        """Every phrase that begins at `keys[start]`, and the index after it."""
        branches = [(self._root, False)]
        for at in range(start, len(keys)):
            stems = self._stems(keys[at])
            reached = [
                (branch.onward[key], inflected or key != keys[at])
                for branch, inflected in branches
                for key in (keys[at], *stems)
                if key in branch.onward
            ]
            for branch, inflected in reached:
                yield from ((entry, at + 1) for entry in branch.entries if entry.takes_endings or not inflected)
            branches = reached + branches if at > start and keys[at] in self._filler else reached
            if not branches:
                return

    def _stems(self, key: str) -> list[str]:
        endings = [(ending, stems) for ending, stems in self._endings.items() if key.endswith(ending)]
        return [key.removesuffix(ending) + stem for ending, stems in endings for stem in stems if key != ending or stem]

    def _add(self, phrases: str, entry: Entry) -> None:
        items = _items(phrases)
        self._single_words.setdefault(entry.terminal, []).extend(filter(str.isalpha, items))
        for phrase in items:
            for keys in product(*([word] if word == "/" else word.split("/") for word in phrase.split())):
                branch = self._root
                for key in keys:
                    branch = branch.onward.setdefault(key, _Branch())
                branch.entries.append(entry)


def _read(path: Path) -> _File:
    return toml.decode(path.read_bytes(), type=_File)


def _pairs(tables: Sequence[_Pairs]) -> set[tuple[str, str]]:
    return {pair for each in tables for pair in product(_items(each.after), _items(each.come))}


def _items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",")]
