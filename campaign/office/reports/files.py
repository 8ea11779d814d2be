"""Writing the reports into the game's folder, where a GM who carries them by hand can find them."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from msgspec.structs import replace

from campaign.core.chart import Chart
from campaign.core.ruleset import Onlooker
from campaign.office.reports.make import report_for
from campaign.office.reports.page import report_page
from campaign.office.reports.report import AnyReport
from campaign.office.storage.disk import rename, write_whole
from campaign.office.storage.game import Game
from campaign.office.storage.saves import safe_name
from campaign.render.html import Layered, for_browser, page_html
from campaign.render.image_chart.svg import Layer, chart_svg, close_up_address, layers_of
from campaign.render.text import page_text

# Up to this many bytes of charts in a turn, each is whole, and so can be passed on by itself.
_WHOLE_CHARTS = 2_000_000


def reports_folder(game: Game) -> Path:
    return game.folder / "reports" / f"turn-{game.turn:03}"


def file_reports(game: Game, progress: Callable[[int, int], None] | None = None) -> list[str]:
    """Write the report of each person who is owed one and lacks it, and name their nations.

    Commit first: a report reveals a key, so it must never be on disk for a turn that is not.
    """
    seats = game.unfiled
    if seats and game.position.entry.kind == "undo":
        _set_aside_later_turns(game)
    shared = None
    for done, seat in enumerate(seats):
        if progress:
            progress(done, len(seats))
        report = report_for(game, seat.nation)
        chart = report.chart()
        if shared is None:
            shared = _shared_layers(game, chart)
        _file(reports_folder(game), report, chart_svg(chart, shared), shared)
        game.put_seat(replace(seat, filed=True))
    return [seat.nation for seat in seats]


def _set_aside_later_turns(game: Game) -> None:
    """So that no one hands out the report of a turn that was taken back."""
    for folder in reports_folder(game).parent.glob("turn-*"):
        if (number := folder.name.removeprefix("turn-")).isdecimal() and int(number) > game.turn:
            rename(folder, folder.with_name(f"taken-back-{game.revision}-{folder.name}"))


def _shared_layers(game: Game, sample: Chart) -> dict[str, Layer]:
    """Only those of an onlooker's chart, so that no file that is passed to everyone can hold a secret."""
    if len(game.people) < 2 or len(chart_svg(sample)) * len(game.people) <= _WHOLE_CHARTS:
        return {}
    return layers_of(game.ruleset.chart(game.view(Onlooker.PUBLIC)))


def _file(folder: Path, report: AnyReport, picture: str, shared: dict[str, Layer]) -> None:
    name = safe_name(report.nation)
    page, address = report_page(report), quote(f"{name}.svg")
    unwritten = (each for each in shared.values() if each.address in picture and not (folder / each.address).exists())
    files = {each.address: each.svg.encode() for each in unwritten}
    files |= {f"{name}.json": report.json(), f"{name}.txt": page_text(page).encode(), f"{name}.svg": picture.encode()}
    html = page_html(page, Layered(address) if shared else address, close_up_address)
    files[f"{name}.html"] = for_browser(html).encode()
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        write_whole(folder / file, content, private=True, sync=False)
