"""`admiralty map`: the chart, in the terminal or as a picture."""

from pathlib import Path
from typing import get_args

import click
from msgspec.structs import replace
from rich.console import Console

from campaign.core.chart import Layer
from campaign.core.close_ups import close_up_of
from campaign.core.lookout import bearings_in
from campaign.core.page import Page
from campaign.core.plot import Plot
from campaign.core.ruleset import AnyRuleset, Onlooker
from campaign.office.new import is_bundled, set_up
from campaign.office.reports.report import open_report
from campaign.office.storage.game import Game, read_game
from campaign.office.storage.saves import game_folder, is_game
from campaign.render.image_chart.png import chart_png, close_up_png
from campaign.render.image_chart.svg import chart_svg, close_up_svg
from campaign.render.terminal_chart.printout import print_chart, print_close_up
from grammar.refusal import Refusal
from tui.cli.options import comma_lists
from tui.cli.output import check_printed, save, say, show


@click.command("map")
@click.argument("source", metavar="REPORT-GAME-OR-SCENARIO")
@click.argument("name", metavar="[SHIP-OR-ISLAND]", nargs=-1)
@click.option("--supply", is_flag=True, help="Show territory, supply chains, key islands and what is cut off.")
@click.option("--ranges", is_flag=True, help="Show how far cannon reach.")
@click.option("--tracks", is_flag=True, help="Show where ships sailed last turn.")
@click.option("--nation", help="Of a game: only what this nation can see.")
@click.option("--secrets", is_flag=True, help="Of a game: everything, for the GM's eyes only.")
@click.option("--turn", type=int, help="Of a game: an earlier turn.")
@click.option("--nations", metavar="A,B,C", multiple=True, help="Of a bundled scenario: who plays, as for `new`.")
@click.option("--seed", type=int, help="Of a bundled scenario: which chart, as for `new`.")
@click.option("-o", "--output", metavar="FILE", type=click.Path(path_type=Path), help="Write a .png or .svg picture.")
def draw(
    source: str,
    name: tuple[str, ...],
    nation: str | None,
    secrets: bool,
    turn: int | None,
    nations: tuple[str, ...],
    seed: int | None,
    output: Path | None,
    **shown: bool,
) -> None:
    """Draw the chart, in the terminal unless a FILE is given.

    A report shows what its nation can see, and needs no game on this machine. A game shows what every nation can.
    A scenario, by its .toml file or its name, needs no game either: it shows everything, and how fair the chart is.
    With the name of a ship or island it is a close-up, with tracks, cannon ranges and how far each ship can sail.
    """
    if output and output.suffix.lower() not in (".png", ".svg"):
        raise Refusal(f"{output} must end in .png or .svg, to say which kind of picture it is.")
    world = None
    if _is_scenario(source):
        rules, world = _scenario(source, nation, turn, comma_lists(nations), seed or 0)
        view = rules.view(world, Onlooker.GM)
    elif nations or seed is not None:
        raise Refusal("--nations and --seed are for a bundled scenario, such as caribbean. Leave them out.")
    else:
        rules, view = _view(source, nation, secrets, turn)
    if name:
        _close_up(rules.plot(view), " ".join(name), output)
        return
    asked = [layer for layer in get_args(Layer) if shown[layer]]
    chart = rules.chart(view, asked or [layer for layer, on in rules.aide.layers.items() if on and layer != "supply"])
    if secrets:
        chart = replace(chart, subtitle=f"For the GM only, with every secret: {chart.subtitle}")
    if output:
        _write(chart_png(chart) if _is_png(output) else chart_svg(chart).encode(), output)
    else:
        print_chart(chart, Console())
    if world is not None and (blocks := rules.fairness(world)):
        show(Page("", blocks))
    check_printed()


def _close_up(plot: Plot, name: str, output: Path | None) -> None:
    picture = close_up_of(plot, name)
    if output:
        _write(close_up_png(picture) if _is_png(output) else close_up_svg(picture).encode(), output)
    else:
        print_close_up(picture, Console())
        show(Page("", bearings_in(plot, picture)))


def onlooker(game: Game, nation: str | None, secrets: bool) -> str | Onlooker:
    """Whose view a GM asked for. She may be playing, or about to show it round, so by default it is everyone's."""
    if nation and secrets:
        raise Refusal("Name a nation or give --secrets, not both.")
    return game.nation(nation) if nation else Onlooker.GM if secrets else Onlooker.PUBLIC


def _is_scenario(source: str) -> bool:
    return not is_game(game_folder(source)) and (".toml" in Path(source.lower()).suffixes or is_bundled(source))


def _scenario(
    source: str, nation: str | None, turn: int | None, nations: tuple[str, ...], seed: int
) -> tuple[AnyRuleset, object]:
    """Its rules and its world."""
    if nation or turn is not None:
        raise Refusal("A scenario is drawn whole, before any turn. Leave out --nation and --turn, or name a game.")
    rules, _, world = set_up(source if is_bundled(source) else Path(source), nations, None, seed)
    return rules, world


def _view(source: str, nation: str | None, secrets: bool, turn: int | None) -> tuple[AnyRuleset, object]:
    path = Path(source).expanduser()
    is_report = path.exists() and not path.is_dir()
    if is_game(game_folder(source)) or not (is_report or path.suffix.lower() in (".json", ".eml", ".zip")):
        game = read_game(source)
        return game.ruleset, game.view(onlooker(game, nation, secrets), turn)
    if nation or secrets or turn is not None:
        raise Refusal(
            "A report is of one nation and one turn. Leave out --nation, --secrets and --turn, or name a game."
        )
    report = open_report(path)
    return report.rules, report.view


def _is_png(output: Path) -> bool:
    return output.suffix.lower() == ".png"


def _write(picture: bytes, output: Path) -> None:
    save(picture, output)
    say(f"The chart is in {output}.")
