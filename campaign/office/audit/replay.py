"""Auditing a whole game: every turn is played again from its stored sheets."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from campaign.core.difference import difference
from campaign.core.prose import whose
from campaign.core.ruleset import play_turn
from campaign.office.audit.findings import Audit
from campaign.office.reports.notices import in_brief
from campaign.office.sheets.hold import ChangedSheet, orders_of, read_sheet, with_orders
from campaign.office.storage import format_1
from campaign.office.storage.formats import Damaged
from campaign.office.storage.game import Game, unchecked_game
from campaign.office.storage.records import Entry
from campaign.office.storage.saves import find_game
from campaign.office.storage.turn_files import Position
from campaign.office.undo import gms_ending
from grammar.lines import Given, Order, Unread
from grammar.refusal import counted

_WITHHELD = ("NoLetters", "OnlyPublicLetters", "TooManyLetters", "Declined")


def verify_game(name: str | Path, progress: Callable[[int, int], None] | None = None) -> Audit:
    game = unchecked_game(find_game(name))
    audit, replayed = Audit(), 0
    lost = _lost(game)
    before: Position | None = None
    for revision in range(1, game.revision + 1):
        if progress:
            progress(revision - 1, game.revision)
        if revision in lost:
            audit.notes.append(f"{game.log.path(revision).name} was given up as damaged, and the players were told.")
            continue
        try:
            position = game.log.read(revision)
            if before and not before.fits(position.entry.previous):
                audit.faults.append(f"{_named(before)}: the file has been changed.")
            faults = list(_faults(game, before, position))
            if before and position.entry.kind == "resolve":
                faults += _replay(game, before, position)
                audit.notes += _read_otherwise_today(before, position)
                replayed += 1
            audit.faults += [f"{_named(position)}: {fault}." for fault in faults]
        except Damaged as error:
            audit.faults.append(f"Turn {before.entry.turn}: {error}" if before else str(error))
            before = None
            continue
        audit.notes += _remarks(position)
        before = position
    if before and not before.fits(game.head.digest):
        audit.faults.append(f"{_named(before)}: the file has been changed.")
    withdrawn = ", counting those that were taken back" if before and before.entry.editions else ""
    audit.notes.insert(0, f"Replayed {counted(replayed, 'turn')} from the stored sheets{withdrawn}.")
    return audit


def _lost(game: Game) -> tuple[int, ...]:
    try:
        return game.position.entry.lost
    except Damaged:
        return ()


def _named(position: Position) -> str:
    entry = position.entry
    return f"Turn {entry.turn - (entry.kind == 'resolve')} (turns/{position.path.name})"


def _faults(game: Game, before: Position | None, position: Position) -> Iterator[str]:
    entry = position.entry
    if entry.commitment != game.secrets.turn_key(entry, entry.turn).commitment:
        yield f"the key that it promised for turn {entry.turn} is not the one in secrets.json"
    if before is None:
        return
    if entry.kind != "undo" and entry.editions != before.entry.editions:
        yield "its keys were changed, with no undo"
    if entry.kind in ("undo", "amend", "end") and not any(each not in before.entry.notices for each in entry.notices):
        yield f"the {entry.kind} was not announced"
    if entry.kind == "undo" and _differs(position.world, _taken_back_to(game, before, entry).world):
        yield "the undo did not restore the world as it was"
    if entry.kind == "end" and _differs(position.world, position.ruleset.end(before.world)):
        yield "the game was not scored as it stood when the GM ended it"
    if entry.format < before.entry.format:
        yield "it claims an older format than the turn before"


def _replay(game: Game, before: Position, position: Position) -> Iterator[str]:
    rules, entry = position.ruleset, position.entry
    if strangers := {sheet.nation for sheet in entry.sheets} - set(before.standing.nations):
        yield f"it has a sheet from {min(strangers)}, who is not in the game"
        return
    sheets = [with_orders(rules, before.world, sheet) for sheet in entry.sheets]
    try:
        orders = {sheet.nation: orders_of(rules, sheet) for sheet in sheets}
        world, events = play_turn(rules, before.world, orders, game.secrets.dice(before.entry))
    except ChangedSheet as error:
        yield f"its sheets and dice give no turn: {whose(error.nation)} orders were not read from the lines beside them"
        return
    if changes := _differs(position.world, world):
        yield f"its sheets and dice give another world ({changes})"
    elif _differs(rules.facts(position.events), rules.facts(format_1.as_kept(events) if entry.format == 1 else events)):
        yield "its sheets and dice give other events or rolls than are stored"


def _read_otherwise_today(before: Position, position: Position) -> Iterator[str]:
    """The grammar may have grown since, so this is no fault. But orders might be forged, so it is said."""
    rules = position.ruleset
    for sheet in position.entry.sheets:
        if sheet.orders is not None and sheet.nation in before.standing.nations:
            today = read_sheet(rules, rules.view(before.world, sheet.nation), sheet.nation, sheet.lines)
            with suppress(ChangedSheet):
                if _reads_otherwise(orders_of(rules, today), orders_of(rules, sheet)):
                    yield (
                        f"{_named(position)}: {whose(sheet.nation)} sheet would be read otherwise today. It was"
                        " replayed as it was read then, which her receipt should bear out."
                    )


def _reads_otherwise(today: list[Given[Order]], then: list[Given[Order]]) -> bool:
    """What the office itself withheld from the rules is no matter of reading."""
    withheld = {
        (each.line, each.start) for each in then if isinstance(each.order, Unread) and each.order.slip.type in _WITHHELD
    }
    return _understood(each for each in today if (each.line, each.start) not in withheld) != _understood(then)


def _understood(orders: Iterable[Given[Order]]) -> list[tuple[str, Order]]:
    return [(given.subject, given.order) for given in orders if not isinstance(given.order, Unread)]


def _taken_back_to(game: Game, before: Position, undo: Entry) -> Position:
    if undo.lost == before.entry.lost and (ending := gms_ending(game.log, before)):
        return game.log.read(ending.revision - 1)
    earlier = dict(enumerate(before.entry.line, before.entry.first_turn))
    return game.log.read(earlier[undo.turn]) if undo.turn in earlier else before


def _differs(stored: object, replayed: object) -> str:
    if msgspec.json.encode(stored) == msgspec.json.encode(replayed):
        return ""
    return "; ".join(difference(stored, replayed)[:3])


def _remarks(position: Position) -> Iterator[str]:
    entry = position.entry
    if entry.kind in ("undo", "amend", "end"):
        yield from map(in_brief, entry.notices[-1:])
