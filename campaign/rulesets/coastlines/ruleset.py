"""Cannons & Coastlines, as the office, the post and the app know it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn

from campaign.core.late import Late
from campaign.core.offers import Terms
from campaign.core.page import Block, Paragraph
from campaign.core.ruleset import CUT_SHORT, Standing
from campaign.rulesets.coastlines import checker, events, resolve, tally
from campaign.rulesets.coastlines.pages import advice, chart, outcomes, primer, receipt, rehearsal, report, sheet, why
from campaign.rulesets.coastlines.pages.plot import CoastlinesPlot
from campaign.rulesets.coastlines.rules.victory import about_to_win, ended_by_gm, in_play
from campaign.rulesets.coastlines.scenario import bundled, load
from campaign.rulesets.coastlines.view import View, view_of
from campaign.rulesets.coastlines.world import World
from grammar.coastlines.orders import Ally, AnyOrder
from grammar.lines import Order
from grammar.refusal import Refusal

_ON_POINTS = {
    "stalemate": "on points, after a round with no new flag",
    "last round": "on points, after the last round",
    "no ship can move": "on points, since no ship can move",
    **CUT_SHORT,
}


class Coastlines:
    name = "coastlines"
    title = "Cannons & Coastlines"
    fortune = "In points, for ships, islands and coins."
    scenarios: Mapping[str, str] = bundled.SCENARIOS
    levels: Sequence[str] = ("midshipman", "captain", "admiral")
    manual: Sequence[str] = ("coastlines",)
    world_type = World
    view_type = View
    event_type: Any = events.Event
    order_type: Any = AnyOrder
    aide = Late("aide", "AIDE")

    scenario = staticmethod(bundled.scenario)
    dump = staticmethod(load.dump)
    load = staticmethod(load.load)
    house_rules = staticmethod(advice.house_rules)
    advice = staticmethod(advice.advice)

    view = staticmethod(view_of)
    read = Late("reader", "read")
    reader = Late("reader", "reader")
    check = staticmethod(checker.check)
    receipt = staticmethod(receipt.receipt)
    resolve = staticmethod(resolve.resolve)
    about_to_win = staticmethod(about_to_win)
    end = staticmethod(ended_by_gm)
    tally = staticmethod(tally.tally)
    facts = staticmethod(outcomes.unworded)

    worded = staticmethod(outcomes.worded)
    blank_sheet = staticmethod(sheet.blank_sheet)
    report = staticmethod(report.report)
    primer = staticmethod(primer.primer)
    chart = staticmethod(chart.chart)
    plot = staticmethod(CoastlinesPlot)
    why = staticmethod(why.why)
    story = Late("pages.story", "story")
    outcomes = staticmethod(rehearsal.outcomes)
    admiral = Late("admirals", "sheet_by")
    temper = Late("admirals.flagship", "temper")

    def fairness(self, world: World) -> list[Block]:
        return [Paragraph(line) for line in self.advice(world)]

    def denied_a_chance(self, world: World) -> list[str]:
        return []

    def standing(self, known: World | View) -> Standing:
        world = known.world if isinstance(known, View) else known
        playing = in_play(world)
        out = tuple(nation for nation in world.nations if nation not in playing)
        ending = _ON_POINTS.get(world.ending or "", world.ending or "")
        progress = world.name, world.turn, world.round, tuple(world.nations), world.awaiting
        return Standing(*progress, out=out, over=world.over, winners=world.winners, ending=ending, votes=world.votes)

    def terms(self, nation: str, order: Order) -> Terms | None:
        return Terms("an alliance", str(order), self.acceptance(nation)) if isinstance(order, Ally) else None

    def acceptance(self, other: str) -> str:
        return str(Ally(other))

    def refusal(self, view: View, other: str) -> None:
        return None

    def with_past(self, world: World, past: Iterable[tuple[World, Sequence[Any]]]) -> World:
        return world

    def ships(self, view: View, words: str, whole: bool = False) -> NoReturn:
        raise Refusal(f"{self.title} has no shipyard to search: each faction has its own fleet.")

    def views(self, world: World, nations: Iterable[str]) -> Iterable[View]:
        return (view_of(world, nation) for nation in nations)

    def imagine(self, view: View) -> World:
        return view.world

    def styles(self) -> Sequence[str]:
        return (*self.levels, "caretaker", "miser", "random")
