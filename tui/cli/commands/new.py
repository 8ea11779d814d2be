"""`admiralty new`."""

from pathlib import Path

import click

from campaign.core.shell import shell_word
from campaign.office.new import means_a_file, new_game
from campaign.office.storage.game import read_game
from grammar.refusal import Refusal, listed
from tui.cli.options import at_terminal, comma_lists
from tui.cli.output import say
from tui.cli.reports import publish


@click.command("new")
@click.argument("game")
@click.option("--scenario", metavar="FILE-OR-NAME", help="A scenario file, or a bundled one such as club or duel.")
@click.option("--name", help="What sheets and mails call the game. Asked at a terminal, or else the scenario's.")
@click.option("--nations", metavar="A,B,C", multiple=True, help="The nations of a chart that is to be generated.")
@click.option("--computer", metavar="B,C", multiple=True, help="Those that the computer plays. B=LEVEL sets how well.")
@click.option("--email", metavar="A=ADDRESS", multiple=True, help="A player's address. Give it once for each.")
@click.option("--ruleset", metavar="NAME", help="campaign or coastlines. By default, the scenario's.")
@click.option("--seed", type=int, help="Makes the same chart again. It has no bearing on the dice.")
def new(
    game: str,
    scenario: str | None,
    name: str | None,
    nations: tuple[str, ...],
    computer: tuple[str, ...],
    email: tuple[str, ...],
    ruleset: str | None,
    seed: int | None,
) -> None:
    """Start a game and write its first reports. An existing game is never written over.

    GAME is a name for one of your saved games, or the path of a new folder.
    """
    emails = _pairs(email)
    if bare := [nation for nation, address in emails.items() if not address]:
        raise Refusal(f"--email {bare[0]}: write it as NATION=ADDRESS.")
    ruleset = ruleset and ruleset.lower()
    name = name or _ask_name(game, scenario)
    folder = new_game(game, scenario, comma_lists(nations), _pairs(computer), ruleset, seed, emails, name)
    made = read_game(folder)
    players = [f"{seat.nation} (computer)" if seat.computer else seat.nation for seat in made.seats.values()]
    say(f"Started {made.name} in {folder}, for {listed(players)}.")
    if not name and made.name.casefold() != folder.name.casefold():
        say(f'Sheets and mails call it "{made.name}", after its scenario, and not "{folder.name}". That cannot change.')
        say(f"To call it something else, delete its folder and start again with --name {shell_word(folder.name)}")
    for line in made.ruleset.advice(made.world):
        say(line)
    publish(made, send=False)
    typed = shell_word(game)
    if made.people:
        say(f"Give each player their report, and take in each reply with: admiralty submit {typed} FILE")
        say(f"Or let the game run by mail: admiralty mail {typed} setup")
    elif not made.standing.over:
        say(f"The computer has the first turn: admiralty resolve {typed}")


def _ask_name(game: str, scenario: str | None) -> str | None:
    """A bundled scenario's name, such as Club, is seldom what a GM wants on her game's mails."""
    if not at_terminal() or (scenario and means_a_file(scenario)):
        return None
    return str(click.prompt("What should sheets and mails call this game?", default=Path(game).name)).strip()


def _pairs(lists: tuple[str, ...]) -> dict[str, str]:
    return {name.strip(): value.strip() for name, _, value in (item.partition("=") for item in comma_lists(lists))}
