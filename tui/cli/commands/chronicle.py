"""`admiralty chronicle`."""

from pathlib import Path

import click

from campaign.office.history.chronicle import chronicle
from campaign.office.storage.game import read_game
from campaign.render.chronicle.page import chronicle_html
from grammar.refusal import Refusal
from tui.cli.output import deliver, say


@click.command("chronicle")
@click.argument("name", metavar="GAME")
@click.option("-o", "--output", metavar="FILE", type=click.Path(path_type=Path), help="Write it to this .html file.")
def write(name: str, output: Path | None) -> None:
    """Tell the whole war as one web page, which needs no network. It is printed unless a FILE is given.

    Until the game is over it shows what every nation can see, and afterwards all but private letters.
    """
    if output and output.suffix.lower() not in (".html", ".htm"):
        raise Refusal(f"{output} must end in .html, or a browser will not know it for a page.")
    game = read_game(name)
    deliver(chronicle_html(chronicle(game)), output, "chronicle")
    if output:
        say(f"It shows {'all but private letters' if game.standing.over else 'only what every nation can see'}.")
