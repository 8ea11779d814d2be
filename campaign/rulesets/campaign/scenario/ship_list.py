"""A collector's spreadsheet of ships, saved as CSV, read as classes for a scenario."""

import csv
import html
import io
import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import asdict

from campaign.rulesets.campaign.shipyard.factions import faction_name
from grammar.names import fault_in_name
from grammar.refusal import Refusal, counted, listed
from grammar.text import decode, plain, tidy
from grammar.words import fold

LIST_BYTES = 8_000_000
MOST_ROWS = 100_000
MOST_CLASSES = 5_000
_HEADER_WITHIN = 100

# Each column by the headings that it may have, the likeliest first. Only the first five are needed.
_HEADINGS = {
    "Name": ("name", "shipname", "ship", "class"),
    "Point Cost": ("pointcost", "points", "pointvalue", "cost", "pts"),
    "Cargo": ("cargo", "cargospace", "cargospaces", "cargohold", "hold"),
    "Base Move": ("basemove", "move", "movement", "speed"),
    "Cannons": ("cannons", "cannon", "guns"),
    "Masts": ("masts", "mast"),
    "Type": ("type", "cardtype"),
    "Faction": ("faction", "nationality", "nation", "affiliation", "country", "flag"),
}
# A list may have several such columns, and may number them.
_ABILITY = re.compile(r"(?:keywords?|(?:special|ship)?abilit(?:y|ies)(?:text)?|(?:rules|card|game)text)\d?")
_NEEDED = list(_HEADINGS)[:5]
_FIGURES = ("points", "cannons", "cargo", "move")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PARTING = re.compile(r"[\s,;./+()\u2010-\u2015\u2212-]+")
# Three decimals are not taken, since 1.000 may be a thousand.
_NUMBER = re.compile(r"\d{1,6}(?:[.,]\d\d?)?|\d(?:[.,]\d{1,9})?[eE]\+?0?[0-5]")
_UNIT = re.compile(r"(?i)(?<=\d) ?(?:pts?|points?|masts?|cargo|(?:cargo )?spaces?)\.?$")
# A list that was copied from a web page keeps some of its markup.
_TAG = re.compile(r"(?i)</?(?:b|i|em|strong|p|br ?/?)>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_CANNONS = re.compile(r"(?:[1-6][SL]){1,30}")
_MOVE = re.compile(r"[SL]{1,8}")
_ROW_OF_A_SHIP = re.compile(r"\n.*[,;\t|] *[SL](?:\+[SL])* *[,;\t|]")

ClassTable = dict[str, int | str | list[str]]


class LeftOut(Struct, frozen=True):
    """A ship that is not among the classes. `row` is as a spreadsheet numbers it. A `reprint` loses nothing.

    `fault` is the column and the cell that cannot be played.
    """

    row: int
    name: str
    cause: str
    reprint: bool = False
    fault: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"Row {self.row}, {self.name[:80] or 'no name'}: {self.cause}."


class ShipList(Struct):
    """`classes` is a scenario's table of that name. `others` counts the rows that are not ships."""

    classes: dict[str, ClassTable] = {}
    left_out: list[LeftOut] = []
    others: int = 0
    has_abilities: bool = False


class _Unusable(Exception):
    """Why one ship cannot be played, and in which column."""

    def __init__(self, cause: str, column: str = "Name") -> None:
        super().__init__(cause)
        self.column = column


def read_ship_list(data: bytes, what: str = "The list", abilities: bool = False) -> ShipList:
    """Of ships with one name, the first that can be played is kept. A list with none is refused.

    With `abilities`, a class has what her ability text comes to, if the list has such a column.
    """
    found = ShipList()
    firsts: dict[str, tuple[int, str]] = {}
    # Cards are slow to read, so a list that is past a limit is refused first.
    records = list(_records(_text(data, what)))
    if abilities and len(records) > MOST_CLASSES:
        read_ship_list(data, what)
    for row, cells in records:
        name = cells["Name"]
        if not _is_ship(cells):
            found.others += 1
            continue
        try:
            table = _class(cells)
        except _Unusable as cause:
            found.left_out.append(LeftOut(row, name, str(cause), fault=(cause.column, plain(cells[cause.column][:40]))))
            continue
        if "Faction" in cells:
            table["faction"] = faction_name(plain(cells["Faction"][:80]))
        found.has_abilities |= bool(cells.get("Ability"))
        if abilities and "Ability" in cells:
            table |= _card(cells["Ability"])
        first_row, first = firsts.setdefault(fold(name), (row, name))
        if first_row == row:
            found.classes[name] = table
        elif all(found.classes[first][key] == table[key] for key in _FIGURES):
            differs = any(found.classes[first].get(key) != table.get(key) for key in ("faction", "abilities"))
            reprint = f"a reprint of row {first_row}" + ", whose faction and abilities are kept" * differs
            found.left_out.append(LeftOut(row, name, reprint, reprint=True))
        else:
            found.left_out.append(LeftOut(row, name, f"row {first_row} has that name, with other figures"))
        if len(found.classes) > MOST_CLASSES:
            raise Refusal(f"Row {row}: a list may have at most {MOST_CLASSES:,} different ships.")
    if not found.classes:
        why = f" {found.left_out[0]}" if found.left_out else ""
        raise Refusal(f"The list has no ship that can be played.{why}")
    return found


def _text(data: bytes, what: str) -> str:
    if len(data) > LIST_BYTES:
        raise Refusal(f"The list is larger than the limit of {LIST_BYTES // 1000:,} kB. Is it the right file?")
    if data.startswith(_WORKBOOKS):
        raise Refusal("That is a spreadsheet program's own file. Save the list as CSV, and give that.")
    return decode(data, what)


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below the headings that has anything in it, by column. `beyond` is the cell after the cannons."""
    delimiter, header_row, header = _header(text)
    columns, texts = _columns(header), _ability_columns(header)
    for row, cells in islice(_rows(text, delimiter), header_row, None):
        if row > MOST_ROWS:
            raise Refusal(f"The list has more rows than the limit of {MOST_ROWS:,}.")
        if any(_ROW_OF_A_SHIP.search(cell[:2000]) for cell in cells if "\n" in cell):
            raise Refusal(f'Row {row} opens a quotation mark (") that it does not close, which hides the rows below.')
        places = {**columns, "beyond": columns["Cannons"] + 1}
        record = {name: _words(cells[at]) if at < len(cells) else "" for name, at in places.items()}
        if any(cell.strip().lower() in _HEADINGS["Cannons"] for cell in cells) and not _missing(
            again := _columns(cells)
        ):
            # Sheets that were pasted together repeat their headings, and not always in one order.
            header, columns, texts = cells, again, _ability_columns(cells)
        elif any(map(str.strip, cells)):
            yield row, record | ({"Ability": _ability(cells, texts, len(header), delimiter)} if texts else {})


def _words(cell: str) -> str:
    if "<" in cell or "&" in cell:
        cell = tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), _TAG.sub(" ", cell)))
    return " ".join(cell.split())


def _heading(cell: str) -> str:
    return fold(re.sub(r"(?i)[_:]|\((?:pts|points|spaces)\)", "", cell[:40]))


def _ability_columns(header: list[str]) -> list[int]:
    return [at for at, cell in enumerate(header) if _ABILITY.fullmatch(_heading(cell))]


def _ability(cells: list[str], columns: list[int], width: int, delimiter: str) -> str:
    """A row that is too long may have a comma outside quotation marks. The words after it must not be lost."""
    *others, last = columns
    spilt = f"{delimiter} ".join(filter(str.strip, cells[last : last + 1 + max(0, len(cells) - width)]))
    texts = [_words(text) for text in (*(cells[at] for at in others if at < len(cells)), spilt)]
    *most, final = [text for text in texts if fold(text) not in ("", "n/a", "na", "none", "noability")] or [""]
    return " ".join([*(text.removesuffix(".") + "." for text in most), final])


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    row = 0
    try:
        for row, cells in enumerate(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True), 1):
            yield row, cells
    except csv.Error as error:
        raise Refusal(f"Row {row + 1} cannot be read as CSV ({error}). Is a quotation mark left open?") from error


def _header(text: str) -> tuple[str, int, list[str]]:
    """The delimiter, and the number and cells of the row of headings, which may come below a title."""
    top = text[:100_000]
    tried = [
        (delimiter, row, cells) for delimiter in ",;\t|" for row, cells in islice(_rows(top, delimiter), _HEADER_WITHIN)
    ]
    best = min(tried, key=lambda each: len(_missing(_columns(each[2]))), default=(",", 0, []))
    missing = _missing(_columns(best[2]))
    if len(missing) > len(_NEEDED) - 2:
        raise Refusal(f"No row of headings was found. A ship list has the columns {listed(_NEEDED)}.")
    if missing:
        raise Refusal(f"Row {best[1]} has the headings, but no column is called {listed(missing, 'or')}.")
    headings = list(map(_heading, best[2]))
    for name, at in _columns(best[2]).items():
        if headings.count(headings[at]) > 1 and name != "Faction":
            raise Refusal(f"Row {best[1]} has two columns for {name}. Rename the one that is not to be read.")
    return best


def _columns(cells: list[str]) -> dict[str, int]:
    headings = list(map(_heading, cells))
    found = {name: [headings.index(each) for each in known if each in headings] for name, known in _HEADINGS.items()}
    return {name: places[0] for name, places in found.items() if places}


def _missing(columns: dict[str, int]) -> list[str]:
    return [name for name in _NEEDED if name not in columns]


def _is_ship(cells: dict[str, str]) -> bool:
    """Whatever sails and fires is taken for a ship, so that a slip in its type cannot hide it."""
    kind = fold(cells.get("Type", ""))
    sails, fires = (bool(_PARTING.sub("", cells[name]).upper().removeprefix("NA")) for name in ("Base Move", "Cannons"))
    return kind in ("ship", "ships") or (sails and fires) or (not kind and (sails or fires))


def _class(cells: dict[str, str]) -> ClassTable:
    if not cells["Name"]:
        raise _Unusable("she has no name")
    if fault := fault_in_name(cells["Name"]):
        raise _Unusable(f"her name {fault}")
    if "\ufffd" in cells["Name"]:
        raise _Unusable("her name has a letter that cannot be read; save the list as CSV in UTF-8")
    if fold(cells.get("Type", "")) not in ("", "ship", "ships"):
        raise _Unusable(f'her Type is "{cells["Type"][:40]}", and only a Ship is played', "Type")
    points, cargo = _number(cells, "Point Cost", 1), _number(cells, "Cargo", 0)
    move = _spelled(cells, "Base Move", _MOVE, "legs of S and L, such as S+L")
    guns = _spelled(cells, "Cannons", _CANNONS, "a rank from 1 to 6 and S or L for each mast, such as 2L-3S")
    cannons = re.findall("..", guns)
    if _CANNONS.fullmatch(cells["beyond"].upper()):
        raise _Unusable("her cannons run on into the next column; part them with hyphens", "Cannons")
    if cells.get("Masts") and (masts := _number(cells, "Masts", 1)) != len(cannons):
        raise _Unusable(
            f"she has {counted(masts, 'mast')} and {counted(len(cannons), 'cannon')}, not one to a mast", "Masts"
        )
    return {"points": points, "cannons": "-".join(cannons), "cargo": cargo, "move": "+".join(move)}


def _card(text: str) -> ClassTable:
    from campaign.rulesets.campaign.scenario.cards.text import read_card  # Its patterns take 50 ms to compile.

    return {key: list(items) for key, items in asdict(read_card(plain(text))).items()}


def _number(cells: dict[str, str], column: str, least: int) -> int:
    typed = _UNIT.sub("", cells[column].removeprefix("'"))
    value = float(typed.replace(",", ".")) if _NUMBER.fullmatch(typed) else -1.0
    if value < least or not value.is_integer():
        raise _unfit(cells, column, f"a whole number, {least} or more")
    return int(value)


def _spelled(cells: dict[str, str], column: str, pattern: re.Pattern[str], wanted: str) -> str:
    bare = _PARTING.sub("", cells[column]).upper().removeprefix("'")
    if not pattern.fullmatch(bare):
        raise _unfit(cells, column, wanted)
    return bare


def _unfit(cells: dict[str, str], column: str, wanted: str) -> _Unusable:
    found = f'"{cells[column][:40]}"' if cells[column] else "empty"
    return _Unusable(f"{column} is {found}, and must be {wanted}", column)
