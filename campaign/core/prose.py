"""Turns of phrase for telling a story."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, cycle, islice, repeat
from zlib import crc32

from grammar.refusal import listed

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_MOST_NAMED = 5


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else f"{count:,}"


def several(count: int, noun: str) -> str:
    """`one ship`, `three ships`, `40 ships`."""
    return f"{number(count)} {noun}" if count == 1 else f"{number(count)} {noun}s"


def named(names: Iterable[str]) -> str:
    """Each name once, and of a long list only the first few."""
    each = list(dict.fromkeys(names))
    if len(each) <= _MOST_NAMED + 1:
        return listed(each)
    return listed([*each[:_MOST_NAMED], several(len(each) - _MOST_NAMED, "other")])


def whose(name: str) -> str:
    """`Spain's`, `The Pirates'`."""
    return f"{name}'" if name.endswith(("s", "S")) else f"{name}'s"


def by_nation(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """From pairs of a nation and a name, each nation's names, once each."""
    groups: dict[str, list[str]] = {}
    for nation, name in dict.fromkeys(pairs):
        groups.setdefault(nation, []).append(name)
    return groups


def clauses(parts: Iterable[str]) -> str:
    """Join parts that may each hold an `and`: `a, b, and c`."""
    *most, last = parts
    return f"{', '.join(most)}, and {last}" if most else last


def each_did(names: Mapping[str, Sequence[str]], verb: str) -> str:
    """`England laid claim to Nevis, and Spain to Saba`. The verb's last word is the one that is repeated."""
    verbs = chain([verb], repeat(verb.split()[-1]))
    return clauses(f"{nation} {next(verbs)} {named(each)}" for nation, each in names.items())


def sentences(*parts: str) -> str:
    """Each part that is not empty, with its capital and its full stop."""
    return " ".join(f"{capital(part)}." for part in parts if part)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def one_of(turn: int, *wordings: str) -> str:
    """One way of saying a thing. It varies with the turn and the names, and is the same at every telling."""
    return wordings[(turn + crc32(wordings[0].encode(errors="replace"))) % len(wordings)]


def in_turn(turn: int, wordings: Sequence[str]) -> Iterator[str]:
    """One wording after another, for a run of like sentences."""
    return islice(cycle(wordings), turn % len(wordings), None)
