"""`admiralty run`."""

import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from time import strftime

import click

from campaign.office.status import prospect
from campaign.office.storage.game import read_game
from campaign.office.storage.saves import find_game, saves_folder
from campaign.post import round as rounds
from campaign.post.due import games_by_mail, rounds_due
from campaign.post.ledger import grace_note
from campaign.post.summary import Summary
from grammar.refusal import explained
from tui.cli.options import output_option
from tui.cli.output import complain, deliver, say
from tui.cli.progress import progress_bar
from tui.cli.reports import finish_round, tell
from tui.cli.services import MANAGERS, service_entry, usual_manager
from tui.cli.streams import Status


@click.command("run")
@click.argument("game", required=False)
@click.option("--all", "every_game", is_flag=True, help="Serve every saved game that is played by mail.")
@click.option("--watch", is_flag=True, help="Answer mail as it comes, until the game is over or Ctrl+C.")
@click.option(
    "--every",
    type=click.FloatRange(0.1, 86_400),
    default=60,
    metavar="SECONDS",
    help="The longest pause between rounds.  [default: 60]",
)
@click.option(
    "--service",
    type=click.Choice(list(MANAGERS), case_sensitive=False),
    is_flag=False,
    flag_value=usual_manager(),
    help="Do nothing, but print the entry that keeps --watch running. By default, for this system.",
)
@output_option
def run(
    game: str | None, every_game: bool, watch: bool, every: float, service: str | None, output: Path | None
) -> None:
    """Do one round of the post: take mail, answer it, remind the late, resolve the turn if it is due, and send.

    With no mail.toml, mail is taken from GAME/inbox and left in GAME/outbox. The exit status is 4 if some must wait.
    """
    if every_game == (game is not None):
        raise click.UsageError("Give either a GAME or --all.")
    if output and not service:
        raise click.UsageError("-o saves the entry of --service. Give both, or neither.")
    if service:
        entry, how = service_entry(service, find_game(game) if game else None, every, output)
        deliver(entry, output, "entry")
        return complain(how)
    if game is None:
        if not games_by_mail():
            say(f"No game in {saves_folder()} is played by mail yet.")
        return _watch(games_by_mail, every, alone=False) if watch else _run_all()
    folder = find_game(game)
    if watch:
        return _watch(lambda: [folder], every, alone=True)
    done = _round(folder)
    finish_round(done)
    if done.cut_off:
        sys.exit(Status.NOTHING_DONE)
    return None


def _round(folder: Path) -> Summary:
    with progress_bar("Doing the post"):
        done = rounds.run(folder)
    game = read_game(folder)
    done.news.append(grace_note(game) or prospect(game))
    return done


def _safe_round(folder: Path) -> Summary:
    """One game's trouble must not stop the others, nor the next round."""
    try:
        return _round(folder)
    except Exception as error:
        return Summary(problems=[explained(error)], cut_off=True)


def _run_all() -> None:
    served = []
    for folder in games_by_mail():
        served.append(_safe_round(folder))
        tell(served[-1], f"{folder.name}: ")
    if any(done.waiting for done in served):
        sys.exit(Status.MAIL_WAITING)
    if any(done.cut_off for done in served):
        sys.exit(Status.NOTHING_DONE if all(done.cut_off for done in served) else Status.SOME_REFUSED)


def _watch(games: Callable[[], Sequence[Path]], every: float, *, alone: bool) -> None:
    """Only what is new is printed. A fault in a lone game's first round is one of setting up, and ends the watch."""
    last: dict[Path, Summary] = {}
    with closing(rounds_due(games, every)) as due:
        for folder in due:
            before = last.get(folder)
            done = last[folder] = _round(folder) if alone and not before else _safe_round(folder)
            if not before or len(done.news) > 1 or (done.news, done.problems) != (before.news[-1:], before.problems):
                tell(done, strftime("%d %b %H:%M  ") + ("" if alone else f"{folder.name}: "))
            if alone and not (done.cut_off or done.waiting) and read_game(folder).standing.over:
                return
