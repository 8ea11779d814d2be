"""The campaign, as the office, post and app see it."""

from collections.abc import Sequence
from typing import Any

from campaign.core.late import Late
from campaign.core.ruleset import CUT_SHORT, Standing
from campaign.rulesets.campaign.checker import check
from campaign.rulesets.campaign.events import Event
from campaign.rulesets.campaign.rules.victory import about_to_win, denied_a_chance, ended_by_gm
from campaign.rulesets.campaign.view import View, view, views
from campaign.rulesets.campaign.world import World
from grammar.campaign.orders import AnyOrder

_ENDINGS = {**CUT_SHORT, "dominion": "by dominion"}


class Campaign:
    name = "campaign"
    title = "The campaign"
    fortune = "Her score after each turn, by which a game that ends on points is decided."
    scenarios = Late("scenario.bundled", "SCENARIOS")
    levels = Late("admirals.doctrine", "LEVELS")
    manual: Sequence[str] = ("orders", "campaign", "abilities")
    world_type = World
    view_type = View
    event_type: Any = Event
    order_type: Any = AnyOrder
    aide = Late("aide", "AIDE")

    scenario = Late("scenario.bundled", "scenario")
    load = Late("scenario.load", "load")
    dump = Late("scenario.load", "dump")
    advice = Late("pages.subjects.settings", "advice")
    house_rules = Late("pages.subjects.settings", "house_rules")
    fairness = Late("pages.fairness", "fairness")

    view = staticmethod(view)
    views = staticmethod(views)
    reader = Late("reader", "reader")
    read = Late("reader", "read")
    check = staticmethod(check)
    receipt = Late("pages.receipt", "receipt")
    resolve = Late("resolve", "resolve")
    about_to_win = staticmethod(about_to_win)
    denied_a_chance = staticmethod(denied_a_chance)
    end = staticmethod(ended_by_gm)
    tally = Late("tally", "tally")
    facts = Late("pages.outcomes", "unworded")
    with_past = Late("rules.record", "with_record")

    terms = Late("offers", "terms")
    acceptance = Late("offers", "acceptance")
    refusal = Late("offers", "refusal")

    worded = Late("pages.outcomes", "worded")
    blank_sheet = Late("pages.sheet", "blank_sheet")
    report = Late("pages.report", "report")
    primer = Late("pages.primer", "primer")
    chart = Late("pages.chart", "chart")
    plot = Late("pages.plot", "CampaignPlot")
    why = Late("pages.why", "why")
    ships = Late("pages.shipyard", "answer")
    story = Late("pages.story", "story")
    outcomes = Late("pages.rehearsal", "outcomes")
    admiral = Late("admirals", "write_sheet")
    styles = Late("admirals.doctrine", "styles")
    temper = Late("admirals.doctrine", "temper")

    def standing(self, known: World | View) -> Standing:
        world = known.world if isinstance(known, View) else known
        playing = tuple(world.playing())
        out = tuple(name for name in world.nations if name not in playing)
        last = "last nation left" if len(playing) == 1 else "last alliance left"
        ending = {0: "draw", 1: last}.get(len(world.sides()), "on points") if world.over else ""
        ending = _ENDINGS[world.ended_by] if world.over and world.ended_by else ending
        progress = world.name, world.turn, world.turn, tuple(world.nations), () if world.over else playing
        pooled = tuple(tuple(side) for side in world.sides() if len(side) > 1) if "on points" in ending else ()
        return Standing(*progress, out, world.over, world.winners, ending, world.rules.fixed_roll, pooled=pooled)

    def imagine(self, view: View) -> World:
        return view.world
