"""The mail that the game sends unasked: reports, letters, gazettes, reminders, and word of a new deadline."""

from contextlib import suppress
from datetime import timedelta

from campaign.core.times import read_schedule
from campaign.office.storage.disk import remove
from campaign.office.storage.game import Game
from campaign.office.storage.records import Seat, now
from campaign.post.ledger import QueuedMail, Told
from campaign.post.letters.delivery import queue_letters
from campaign.post.onlookers import queue_gazettes
from campaign.post.outgoing import pages
from campaign.post.post_office import PostOffice
from campaign.post.transport.outbox import file_of

_REMIND_WITHIN = timedelta(days=1)


def queue_notices(post: PostOffice, *, addressless: bool, reminders: bool = True) -> None:
    """A seat with no address is written to only if `addressless`. Without `reminders`, those wait for a later call."""
    game, ledger, route = post.game, post.ledger, post.address
    for nation, seat in game.seats.items():
        told = ledger.told.setdefault(nation, Told())
        player = f"{seat.email} {seat.password_number}"
        if seat.computer or not (seat.email or addressless):
            continue
        if (told.player, told.route, told.revision) != (player, route, seat.revision):
            invited = told.player.split()[:1] != player.split()[:1] or (told.route != route and seat.revision == 1)
            _withdraw(post, [each for each in ledger.in_outbox if _is_latest_report(game, each, nation)])
            queue_report(post, nation, invited)
            ledger.told[nation] = told = Told(player, route, seat.revision, game.deadline, told.reminded, game.pause)
            if route and not seat.email:
                post.warn(f"{nation} has no address, so her report is in outbox/. `admiralty seat` gives her one.")
        if told.pause != game.pause and nation not in game.standing.out:
            post.queue("notice", pages.paused_or_resumed(game, nation), seat.email, nation)
            told.pause, told.deadline = game.pause, game.deadline
        elif nation in game.people:
            _queue_deadline(post, seat, told, reminders)
    queue_letters(post, addressless=addressless)
    queue_gazettes(post, addressless=addressless)
    ledger.waiting = [each for each in ledger.waiting if not (_is_void(game, each) or _is_stale(game, each))]
    _withdraw(post, [each for each in ledger.in_outbox if _is_void(game, each)])


def queue_report(post: PostOffice, nation: str, invited: bool = False) -> QueuedMail:
    """Queue the latest report, in place of any copy of it that is still waiting."""
    game, ledger = post.game, post.ledger
    copies = [each for each in ledger.waiting if _is_latest_report(game, each, nation)]
    invited = invited or any(each.kind == "invitation" for each in copies)
    queued = QueuedMail("invitation" if invited else "report", now(), to=game.seats[nation].email, nation=nation)
    queued.turn, queued.edition, queued.password_number = game.turn, game.edition, game.seats[nation].password_number
    ledger.waiting = [*(each for each in ledger.waiting if each not in copies), queued]
    return queued


def _queue_deadline(post: PostOffice, seat: Seat, told: Told, reminders: bool) -> None:
    game, moment = post.game, now()
    deadline, every = game.deadline, game.calendar.every
    within = min(_REMIND_WITHIN, read_schedule(every).gap / 3) if every else _REMIND_WITHIN
    page = None
    if deadline and deadline <= moment + within:
        if moment < deadline != told.reminded and seat.nation in game.without_orders and reminders:
            page, told.reminded = pages.reminder(game, seat.nation, moment), deadline
    elif deadline != told.deadline:
        page = pages.new_deadline(game, seat.nation)
    told.deadline = deadline
    if page:
        post.queue("notice", page, seat.email, seat.nation)


def _withdraw(post: PostOffice, mails: list[QueuedMail]) -> None:
    for queued in mails:
        post.ledger.in_outbox.remove(queued)
        with suppress(FileNotFoundError):
            remove(file := file_of(post.game.folder, queued))
            post.tell(f"Took {file.name} out of outbox/, since it is no longer true.")


def _is_latest_report(game: Game, queued: QueuedMail, nation: str) -> bool:
    return queued.is_report and (queued.nation, queued.turn) == (nation, game.turn)


def _is_void(game: Game, queued: QueuedMail) -> bool:
    """Nothing but a receipt goes to a player who was replaced, and nothing about a turn that was taken back."""
    replaced = queued.nation and queued.password_number != game.seats[queued.nation].password_number
    lasts = queued.is_reply or queued.kind == "letter"
    withdrawn = not lasts and queued.edition != game.position.entry.edition(queued.turn)
    return bool(replaced and queued.kind != "receipt") or withdrawn or queued.turn > game.turn


def _is_stale(game: Game, queued: QueuedMail) -> bool:
    return queued.kind == "notice" and queued.turn < game.turn
