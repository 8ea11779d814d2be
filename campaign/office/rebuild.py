"""Rebuilding a damaged `game.json`: from its spare copy if there is one, and otherwise from the turns."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from campaign.core.prose import whose
from campaign.office.storage.database import SPARE, STORE
from campaign.office.storage.disk import locked, write_whole
from campaign.office.storage.formats import Damaged
from campaign.office.storage.game import Game, unchecked_game
from campaign.office.storage.records import Head, RecordLost
from campaign.office.storage.saves import find_game
from campaign.office.storage.secrets import Secrets
from campaign.office.storage.turn_files import Log, Position
from campaign.office.undo import go_back
from grammar.refusal import Refusal


def rebuild(name: str | Path, check_tables: Callable[[Game], object]) -> list[str]:
    """Mend the game, and say what was kept and what was lost. The damaged files are kept too.

    `check_tables` raises `Damaged` if a table that is not the office's own is unsound.
    """
    folder = find_game(name)
    with locked(folder):
        secrets = Secrets.read(folder)
        stored, spare = (_readable(folder, file, check_tables) for file in (STORE, SPARE))
        if stored and _sound(stored):
            raise Refusal(f"{folder} is not damaged, so there is nothing to rebuild.")
        if spare and _sound(spare) and spare.revision >= (stored or spare).revision:
            game, told = spare, [f"{STORE} is restored from its spare copy, with the sheets in hand."]
        else:
            game = spare or stored or Game(folder, {}, secrets, writable=True)
            told = _from_turns(game, has_seats=bool(spare or stored))
        if (folder / STORE).exists():
            write_whole(folder / f"{STORE}.damaged", (folder / STORE).read_bytes(), private=True)
        game.commit(even_if_unchanged=True)
    return [*told, f"{game.name} is at turn {game.turn}."]


def _readable(folder: Path, file: str, check_tables: Callable[[Game], object]) -> Game | None:
    with suppress(Damaged):
        check_tables(game := unchecked_game(folder, file, writable=True))
        return game
    return None


def _sound(game: Game) -> bool:
    with suppress(Damaged):
        game.check_position()
        return True
    return False


def _from_turns(game: Game, *, has_seats: bool) -> list[str]:
    numbers = [int(path.stem) for path in game.log.folder.glob("*.json") if path.stem.isdecimal()]
    last = game.revision if has_seats else max(numbers, default=0)
    position = _last_sound(game.log, last, game.head.digest if has_seats else None)
    entry = position.entry
    if entry.commitment != game.secrets.turn_key(entry, entry.turn).commitment:
        raise Refusal("secrets.json is not the one that this game's turns were played with. Put back a copy.")
    game.head = Head(
        last, position.digest, game.calendar if has_seats else entry.calendar, game.head.pause if has_seats else None
    )
    seated = has_seats and list(game.seats) == [seat.nation for seat in entry.seats]
    told = [] if seated else _reseated(game, position)
    if lost := tuple(range(entry.revision + 1, last + 1)):
        # The keys of the lost turns may have been revealed.
        turns = range(entry.turn, entry.turn + len(lost) + 1)
        editions = {turn: entry.edition(turn) + len(lost) for turn in turns}
        latest = replace(entry, lost=(*entry.lost, *lost))
        go_back(game, position, latest, editions, True, RecordLost())
        told.append(f"The record after turn {entry.turn} is damaged, so the game goes back. Every player is told.")
    return told


def _last_sound(log: Log, last: int, digest: str | None) -> Position:
    for revision in range(last, 0, -1):
        try:
            position = log.read(revision)
            if (digest is None or position.fits(digest)) and position.standing.turn == position.entry.turn:
                return position
        except Damaged:
            pass
        digest = None
    raise Refusal(f"No turn in {log.folder} can be read, so the game cannot be rebuilt. Put back a copy.")


def _reseated(game: Game, position: Position) -> list[str]:
    told = [f"{STORE} is rebuilt from the turns. This turn's sheets and waiting mail are lost: ask for them again."]
    game.table("seats").truncate()
    for seat in position.entry.seats:
        newest = len(game.secrets.passwords.get(seat.nation, ())) - 1
        if newest > seat.password_number:
            # The seat may have changed hands, and the new password must not go to the old address.
            seat = replace(seat, password_number=newest, email=None, filed=False)
            told.append(
                f"{whose(seat.nation)} seat was changed this turn. Give its address again with `admiralty seat`."
            )
        game.put_seat(seat)
    return told
