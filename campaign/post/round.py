"""One unattended round: take mail, answer it, resolve if the turn is due, and send."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from campaign.core.page import Paragraph
from campaign.office.history.final import file_chronicle
from campaign.office.pause import resume_if_due
from campaign.office.reports.files import file_reports
from campaign.office.resolve import resolve
from campaign.office.status import resolved_blocks
from campaign.office.storage.game import Game, open_game
from campaign.office.storage.records import now
from campaign.post.collection import collect
from campaign.post.dispatch import send_all
from campaign.post.ledger import grace_ends, has_post
from campaign.post.notices import queue_notices
from campaign.post.post_office import PostOffice
from campaign.post.summary import Summary
from campaign.post.transport.inbox import Inbox
from grammar.refusal import Refusal, explained


def run(folder: str | Path) -> Summary:
    """It holds the game's lock, so a second round waits for the first, and then finds nothing to do."""
    with open_game(folder) as game:
        post = PostOffice(game)
        password = post.account.password() if post.account else ""
        # A sheet that comes while the mailbox is being read is not yet late.
        began = now()
        all_read = collect(post, password)
        if resume_if_due(game):
            post.tell("The pause is over.")
        queue_notices(post, addressless=True)
        if all_read and _is_due(post, began):
            blocks = resolved_blocks(game, resolve(game, force=True))
            post.summary.news += [block.text for block in blocks[:-1] if isinstance(block, Paragraph)]
            queue_notices(post, addressless=True)
        post.commit()
        send_all(post, password)
        with suppress(OSError):
            if file_reports(game):
                file_chronicle(game)
            game.commit()
        return post.summary


def send_waiting(game: Game) -> Summary:
    """Send what a command has given rise to, to the seats that have addresses. `game` is from `open_game`."""
    if not has_post(game):
        return Summary()
    try:
        post = PostOffice(game)
        # A sheet may be among the mail that no round has read yet.
        queue_notices(post, addressless=False, reminders=not Inbox(game.folder).has_mail())
        post.commit()
    except (Refusal, OSError) as error:
        return Summary(problems=[explained(error)], waiting=1)
    send_all(post)
    return post.summary


def _is_due(post: PostOffice, moment: datetime) -> bool:
    game, grace = post.game, grace_ends(post.game, post.ledger)
    if game.standing.over or game.pause:
        return False
    if game.deadline and game.deadline <= moment:
        return True
    # With everyone away, turns go at the schedule's pace, or there would be no holiday.
    if (
        game.deadline
        and game.has_people_playing
        and not game.present
        and all(each.only_deals for each in game.sheets.values())
    ):
        return False
    sheets = [sheet for nation, sheet in game.sheets.items() if nation in game.people]
    fresh = grace and grace > moment
    return not (game.without_orders or fresh or any(sheet.holds_turn for sheet in sheets))
