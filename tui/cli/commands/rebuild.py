"""`admiralty rebuild`."""

import click

from campaign.office.rebuild import rebuild
from campaign.office.storage.game import read_game
from campaign.post.ledger import Ledger
from tui.cli.output import say
from tui.cli.reports import publish


@click.command("rebuild")
@click.argument("name", metavar="GAME")
def rebuild_game(name: str) -> None:
    """Mend a game whose game.json or last turn is damaged, and say what was lost. The damaged files are kept."""
    say("\n".join(rebuild(name, Ledger.of)))
    publish(read_game(name))
