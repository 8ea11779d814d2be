"""A sheet is read once, when it is taken. Its turn is played, and replayed, from the orders as they were read."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace

from campaign.core.prose import whose
from campaign.core.ruleset import AnyRuleset
from campaign.office.storage import format_1
from campaign.office.storage.formats import Damaged
from campaign.office.storage.game import Game
from campaign.office.storage.records import Sheet
from grammar.lines import Given, Order, numbered


class ChangedSheet(Damaged):
    def __init__(self, nation: str) -> None:
        super().__init__(f"{whose(nation)} sheet has been changed or damaged since it was taken. Submit it again.")
        self.nation = nation


def read_sheet(rules: AnyRuleset, view: Any, nation: str, lines: Iterable[str]) -> Sheet:
    """A sheet to keep, read by today's grammar."""
    lines = tuple(lines)
    return Sheet(nation, lines, msgspec.to_builtins(rules.read(view, numbered(lines))), _digest(lines))


def hold(game: Game, nation: str, lines: Iterable[str]) -> None:
    """Put lines in hand as they are, with no header and no receipt."""
    game.put_sheet(read_sheet(game.ruleset, game.view(nation), nation, lines))


def hold_again(game: Game) -> None:
    """Read the sheets in hand afresh, since the names in play may have changed."""
    for nation, held in game.sheets.items():
        read = read_sheet(game.ruleset, game.view(nation), nation, held.lines)
        game.put_sheet(replace(held, orders=read.orders, read_from=read.read_from))


def with_orders(rules: AnyRuleset, world: Any, sheet: Sheet) -> Sheet:
    """The sheet, with its orders even if it is of format 1."""
    if sheet.orders is not None:
        return sheet
    orders = format_1.orders_in(rules.name, rules.view(world, sheet.nation), sheet.lines)
    return replace(sheet, orders=orders, read_from=_digest(sheet.lines))


def orders_of(rules: AnyRuleset, sheet: Sheet) -> list[Given[Order]]:
    try:
        given: list[Given[Order]] = msgspec.convert(sheet.orders, list[Given[rules.order_type]])  # type: ignore[name-defined]
    except msgspec.ValidationError as error:
        raise ChangedSheet(sheet.nation) from error
    if _digest(sheet.lines) != sheet.read_from or any(each.nation != sheet.nation for each in given):
        raise ChangedSheet(sheet.nation)
    return given


def _digest(lines: tuple[str, ...]) -> str:
    return sha256(msgspec.json.encode(lines)).hexdigest()
