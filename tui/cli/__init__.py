"""The `admiralty` command. What a command needs is imported only when it runs, which keeps `--help` quick."""

import gc
import os
import sys
from importlib import import_module
from typing import Any, NamedTuple

import click

from grammar.refusal import did_you_mean, explained
from tui.cli.progress import showing_progress
from tui.cli.streams import Status, lost_output, prepare_streams
from tui.cli.windows import expanded


class Listing(NamedTuple):
    """A command's line in `admiralty --help`, and the example that ends its own help."""

    summary: str
    example: str


SECTIONS = {
    "For players": {
        "play": Listing("Open a report in the app, and write orders.", "play England.json"),
        "check": Listing("Print a sheet's receipt, and store nothing.", "check s.txt --report England.json"),
        "try": Listing("Rehearse the turn on what you can see.", "try s.txt --report England.json"),
        "send": Listing("Check a sheet and mail it to the GM.", "send s.txt --report England.json"),
        "map": Listing("Draw the chart.", "map England.json --supply -o chart.png"),
        "why": Listing("Explain a ship's last turn.", "why Swift --report England.json"),
        "verify": Listing("Audit the dice, or replay a whole game.", "verify turn-3.json turn-4.json"),
        "rules": Listing("Print the rules and the orders.", "rules supply"),
    },
    "For the GM": {
        "new": Listing("Start a game.", "new spring --scenario club --nations Ann,Bo,Cy --computer Cy"),
        "sheet": Listing("Print a nation's blank order sheet.", "sheet spring --nation England"),
        "submit": Listing("Take in a sheet, and print its receipt.", "submit spring reply.eml"),
        "status": Listing("Show who has sent orders, and the deadline.", "status spring"),
        "resolve": Listing("Resolve the turn, and write the reports.", "resolve spring --force"),
        "report": Listing("Print a nation's report.", "report spring --nation England -o England.json"),
        "state": Listing("Print the whole world, as a scenario.", "state spring -o world.toml"),
        "run": Listing("Take mail, answer it, resolve if due, and send.", "run spring --watch"),
        "seat": Listing("Change who plays a nation.", "seat spring Spain --email ann@example.org"),
        "deadline": Listing("Set or extend the deadline.", 'deadline spring "Friday 20:00"'),
        "pause": Listing("Stop the clock, and resolve no turn.", 'pause spring --until "8 Jan 20:00"'),
        "resume": Listing("End a pause.", "resume spring"),
        "mail": Listing("Connect a mailbox, or test it.", "mail spring setup"),
        "press": Listing("Set how letters travel, and your own address.", "press spring instant"),
        "announce": Listing("Write to every player.", 'announce spring "No turn at Easter."'),
        "watch": Listing("Send an onlooker the gazette each turn.", "watch spring --email dee@example.org"),
        "chronicle": Listing("Tell the whole war as one web page.", "chronicle spring -o war.html"),
        "gm": Listing("Open the GM's app.", "gm spring"),
        "undo": Listing("Take back the last turn.", 'undo spring --reason "Spain\'s sheet was lost"'),
        "amend": Listing("Correct the world from an edited state.", "amend spring world.toml"),
        "end": Listing("End the game on points, as it stands.", 'end spring --reason "Term is over"'),
        "rebuild": Listing("Rebuild a damaged game from its turns.", "rebuild spring"),
        "ships": Listing("Read a collector's list, or search a shipyard.", "ships collection.csv"),
        "simulate": Listing("Play computer against computer.", "simulate --scenario duel --games 20"),
    },
}
COMMANDS = {name: listing for section in SECTIONS.values() for name, listing in section.items()}
_APPS = (None, "play", "gm")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f"There is no command {cmd_name!r}.{did_you_mean(cmd_name, COMMANDS)}")
        listing = COMMANDS[cmd_name]
        found = vars(import_module(f"tui.cli.commands.{cmd_name}")).values()
        command = next(each for each in found if isinstance(each, click.Command) and each.name == cmd_name)
        command.epilog = command.epilog or f"\b\nExample:\n  admiralty {listing.example}"
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name, listing.summary) for name, listing in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        """Run a command. This is the one place where an error becomes a message and an exit status."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except (KeyboardInterrupt, click.Abort):
            click.echo("Stopped.", err=True)
            ctx.exit(Status.INTERRUPTED)
        except Exception as error:
            if os.environ.get("ADMIRALTY_DEBUG"):
                raise
            from tui.cli.output import complain

            complain(explained(error))
            ctx.exit(Status.NOTHING_DONE)


@click.group(
    "admiralty",
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="\b\nExample:\n  admiralty new spring\n  admiralty report spring --nation England",
)
@click.version_option(package_name="admiralty", message="%(prog)s %(version)s")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """A play-by-mail naval campaign. With no command, it opens the app: play alone, open a report, or host a game.

    GAME is a game's folder, or the name of a saved game. REPORT is a report's JSON attachment, or the saved mail.
    """
    if ctx.invoked_subcommand not in _APPS:
        ctx.with_resource(showing_progress())
    if ctx.invoked_subcommand is None:
        from tui.app.app import run
        from tui.app.start.screen import StartScreen

        run(StartScreen())


def main() -> None:
    prepare_streams()
    # numpy's pool of threads, and collecting garbage at exit, only slow a command down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        cli(expanded(sys.argv[1:]) if sys.platform == "win32" else None, prog_name="admiralty")
    finally:
        if lost := lost_output():
            click.echo(f"The output could not be written: {explained(lost)}", err=True)
        gc.freeze()
