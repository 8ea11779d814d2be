"""A scenario's tables, made into typed values. Whatever is wrong is refused with its key and the cause."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from json import dumps
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from grammar.names import fault_in_name
from grammar.refusal import Refusal, did_you_mean, listed
from grammar.words import fold

T = TypeVar("T")

LARGEST_NUMBER = 10**15
MOST_NATIONS = 100
MOST_SHIPS = 20_000
MOST_LANDS = 5_000
MOST_VERTICES = 100_000
_DEEPEST = 12
# The office takes these out of a scenario's top, and of each nation's table.
OFFICE_KEYS, SEAT_KEYS = ("secret", "format"), ("email", "password", "computer")

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Length = Annotated[float, Meta(ge=0.1, le=100_000)]

_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a table",
    "null": "nothing",
}


def key(*path: str) -> str:
    """A key as TOML spells it: `islands."Port Royal".coast`."""
    return ".".join(
        part if re.fullmatch(r"[\w\[\]-]+", part) else dumps(part[:80], ensure_ascii=False) for part in path
    )


def refuse(path: Iterable[str], cause: str) -> Refusal:
    return Refusal(f"{key(*path) or 'The scenario'}: {cause}")


def require(holds: object, path: Iterable[str], cause: str) -> None:
    if not holds:
        raise refuse(path, cause)


def typed(value: object, kind: type[T], *path: str) -> T:
    """`value` as a `kind`. Give the Struct `forbid_unknown_fields`."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
        inner = [part for part in place.rstrip("`").split(".") if part]
        raise refuse([*path, *inner], _in_words(cause, _field(kind, inner))) from None


def entries(
    scenario: Mapping[str, Any], table: str, kind: type[T], most: int, defaults: Mapping[str, Any] | None = None
) -> dict[str, T]:
    """A table of named things, such as `[ships.NAME]`. Each gets its key as its field `name`."""
    found = typed(scenario.get(table, {}), dict[str, Any], table)
    require(len(found) <= most, [table], f"there are {len(found):,}, and the limit is {most:,}.")
    for name, entry in found.items():
        check_name(name, table, name)
        require(isinstance(entry, dict), [table, name], "expected a table of keys.")
        require("name" not in entry, [table, name, "name"], "unknown key. The name is the table's own.")
    return {
        name: typed({**(defaults or {}), **entry, "name": name}, kind, table, name) for name, entry in found.items()
    }


def check_keys(table: Mapping[str, Any], known: Collection[str], *path: str) -> None:
    for name in table:
        require(name in known, [*path, name], f"unknown key.{_suggestion(name, known) if name not in known else ''}")


def check_placed(scenario: Mapping[str, Any], homes: Mapping[str, Collection[str]], hints: Mapping[str, str]) -> None:
    """In TOML a key belongs to the heading above it, which is easy to miss.

    `homes` has the keys of each place: "" for the top, a heading such as `rules`, or one such as `nations.NAME`.
    """
    tables: list[tuple[str, tuple[str, ...], Mapping[str, Any]]] = [("", (), scenario)]
    for name, table in scenario.items():
        if isinstance(table, dict):
            inner = table.items() if f"{name}.NAME" in homes else ()
            tables += [(name, (name,), table), *((f"{name}.NAME", (name, each), entry) for each, entry in inner)]
    for place, path, table in tables:
        for name, value in table.items() if isinstance(table, dict) else ():
            # `convoys` is a setting, and also a heading.
            heading = not place and f"{name}.NAME" in homes
            if not isinstance(value, dict) and (heading or name not in homes.get(place, ())):
                ways = [f"under [{each}]" for each, keys in homes.items() if each and name in keys]
                at_top = place and name in homes[""] and f"{name}.NAME" not in homes
                ways[:0] = ["to the top of the file, above every [heading]"] if at_top else []
                where = f"it is under the heading [{key(*path)}]" if path else "it is at the top of the file"
                require(not ways, [name], f"{where}. Move it {listed(ways, 'or')}.{hints.get(name, '')}")


def keys_of(kind: type[Struct], *more: str) -> set[str]:
    return {*kind.__struct_encode_fields__, *more} - {"name"}


def check_name(name: str, *path: str) -> None:
    if fault := fault_in_name(name):
        raise refuse(path, f"the name {fault}.")


def check_unique(tables: Mapping[str, Iterable[str]]) -> None:
    """No two things in these tables have names that a sheet could not tell apart."""
    seen: dict[str, tuple[str, str]] = {}
    for table, names in tables.items():
        for name in names:
            if (first := seen.setdefault(fold(name), (table, name))) != (table, name):
                raise refuse([table, name], f"{key(*first)} has the same name, ignoring case and accents. Rename one.")


def check_known(name: str | None, among: Collection[str], what: str, *path: str) -> None:
    """`name`, unless it is None, is one of `among`, which are `what`s."""
    if name is not None and name not in among:
        raise refuse(path, f'there is no {what} "{name[:80]}".{_suggestion(name, among)}')


def speller(among: Collection[str]) -> Callable[[Any], Any]:
    """What gives the one of `among` that a name is, in any case and punctuation, and leaves anything else as it is."""
    known = {fold(each): each for each in among}
    return lambda name: known.get(fold(name), name) if isinstance(name, str) else name


def check_numbers(scenario: object) -> None:
    """No NaN, infinity or absurdly large number anywhere."""
    for path, cause in _bad_numbers(scenario, ()):
        raise refuse(path, cause)


def in_full(value: Any) -> Any:
    """A value as plain tables and lists, with every default filled in, and without the `name` that is its key."""
    if isinstance(value, Struct):
        names = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        return {name: in_full(field) for name, field in names if name != "name"}
    if isinstance(value, dict):
        return {name: in_full(field) for name, field in value.items()}
    return [in_full(each) for each in value] if isinstance(value, list | tuple) else value


def _bad_numbers(value: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(value, float) and not math.isfinite(value):
        yield path, f"{value} is not a number that can be used."
    elif isinstance(value, int | float) and abs(value) > LARGEST_NUMBER:
        yield path, f"a number may be at most {LARGEST_NUMBER:,}."
    elif isinstance(value, dict | list | tuple):
        if len(path) > _DEEPEST:
            yield path[:3], "the tables are nested too deeply."
        for name, each in value.items() if isinstance(value, dict) else (("", each) for each in value):
            yield from ((tuple(filter(None, at)), cause) for at, cause in _bad_numbers(each, (*path, name)))


def _suggestion(name: str, known: Collection[str]) -> str:
    choices = f" Choose {listed(known, 'or')}." if 0 < len(known) <= 16 else ""
    return did_you_mean(name, known) or choices


def _field(kind: Any, path: list[str]) -> msgspec.inspect.Type:
    """The type that was expected at `path`."""
    found = msgspec.inspect.type_info(kind)
    for part in [*path, ""]:
        while inner := getattr(found, "item_type", None) or next(iter(getattr(found, "types", ())), None):
            found = inner
        name = part.partition("[")[0]
        found = next((each.type for each in getattr(found, "fields", ()) if each.encode_name == name), found)
    return found


def _in_words(cause: str, expected: msgspec.inspect.Type) -> str:
    if unknown := re.fullmatch("Object contains unknown field `(.*)`", cause, re.DOTALL):
        known = [each.encode_name for each in getattr(expected, "fields", ()) if each.name != "name"]
        return f'unknown key "{unknown[1][:80]}".{_suggestion(unknown[1], known)}'
    if missing := re.fullmatch("Object missing required field `(.*)`", cause):
        return f'the key "{missing[1]}" is missing.'
    if wrong := re.fullmatch("Invalid enum value (.*)", cause, re.DOTALL):
        choices = [str(each) for each in getattr(expected, "values", ())]
        return f"{wrong[1][:80]} is not allowed.{_suggestion(wrong[1].strip(chr(39)), choices)}"
    if "matching regex" in cause:
        return "it is not spelled as it should be."
    cause = re.sub(r"`(\w+)(?: \| null)?`", lambda match: _TYPES.get(match[1], match[1]), cause)
    cause = cause.replace(">=", "of at least").replace("<=", "of at most").replace(", got", ", but found")
    return f"{cause[0].lower()}{cause[1:]}."
