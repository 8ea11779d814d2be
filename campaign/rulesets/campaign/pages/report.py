"""The body of a report, made from the nation's view alone."""

from collections.abc import Sequence

from campaign.core.lookout import bearing_blocks, close_up_blocks
from campaign.core.page import Block, Bullets, ChartHere, Heading, Paragraph, Table
from campaign.rulesets.campaign.events import Outcome
from campaign.rulesets.campaign.pages import tables
from campaign.rulesets.campaign.pages.news import news
from campaign.rulesets.campaign.pages.outcomes import outcome_in_words
from campaign.rulesets.campaign.pages.plot import CampaignPlot
from campaign.rulesets.campaign.pages.shipyard import shipyard
from campaign.rulesets.campaign.pages.subjects import abilities, muster
from campaign.rulesets.campaign.pages.subjects.action import action
from campaign.rulesets.campaign.pages.subjects.convoys import convoys
from campaign.rulesets.campaign.pages.subjects.diplomacy import letters, record, truces_and_deals
from campaign.rulesets.campaign.pages.subjects.dominion import countdown
from campaign.rulesets.campaign.pages.subjects.plans import decisions
from campaign.rulesets.campaign.pages.subjects.score import standings
from campaign.rulesets.campaign.pages.subjects.settings import aim, house_rules
from campaign.rulesets.campaign.rules.victory import fortune
from campaign.rulesets.campaign.shipyard.for_sale import mustering
from campaign.rulesets.campaign.view import View
from grammar.refusal import counted


def report(view: View, written_by: str | None = None) -> list[Block]:
    last, mine = view.world.turn - 1, view.nation is not None
    opening = f"News of turn {last}" if view.events else "Your position" if mine else "The position"
    whose = f"the {written_by}'s" if written_by else "your" if mine else "the"
    plot = view.once(CampaignPlot)
    sections: list[tuple[str, Sequence[Block]]] = [
        ("The muster", muster.lesson(view)),
        ("Dominion", _bullets([*countdown(view)])),
        ("Ships that need a decision", [] if mustering(view.world) else _bullets(decisions(view))),
        (opening, [Bullets([*news(view), _summary(view)]), ChartHere()]),
        ("Convoys", convoys(view)),
        ("Letters", letters(view)),
        ("The action", action(view)),
        (f"What came of {whose} orders", _bullets(_outcomes(view))),
        ("Close-ups", close_up_blocks(plot)),
        ("Bearings", bearing_blocks(plot)),
        ("Your fleet", _filled(tables.fleet(view))),
        ("Other ships" if mine else "Ships", _filled(tables.other_ships(view))),
        ("Abilities", abilities.glossary(view.world, abilities.afloat(view))),
        ("Islands", [tables.islands(view)]),
        ("Treasury", [tables.statement(view)] if mine else []),
        ("Truces and deals", [*_bullets(truces_and_deals(view)), *record(view)]),
        ("Standings", standings(view)),
        ("Shipyard", [] if view.world.over else shipyard(view)),
        ("House rules", _bullets([*map(Paragraph, house_rules(view))])),
    ]
    if mustering(view.world) and mine:
        # The ships to choose from come first. With none afloat there is nothing to steer by, and no one leads.
        idle = () if view.world.ships else ("Close-ups", "Bearings", "Standings")
        sections.sort(key=lambda section: section[0] not in ("The muster", "Shipyard"))
        sections = [section for section in sections if section[0] not in idle]
    return [block for title, blocks in sections if blocks for block in (Heading(title), *blocks)]


def _bullets(items: Sequence[Paragraph]) -> list[Block]:
    return [Bullets(items)] if items else []


def _filled(table: Table) -> list[Block]:
    """The table if it has rows, less a last column of notes that is empty."""
    if any(row[-1] for row in table.rows):
        return [table]
    return [Table(table.columns[:-1], [row[:-1] for row in table.rows], table.numeric)] if table.rows else []


def _summary(view: View) -> Paragraph:
    world = view.world
    if view.nation is None:
        nations, ships = counted(len(world.playing()), "nation"), counted(len(world.ships), "ship")
        return Paragraph(f"{nations} in the game, with {ships} in sight.")
    ships, islands = counted(len(world.fleet(view.nation)), "ship"), counted(len(world.held(view.nation)), "island")
    playing = not (world.over or world.nations[view.nation].out)
    more = f" Your home port is {world.nations[view.nation].home}. {aim(world)}" if playing else ""
    return Paragraph(
        f"You have {ships}, {islands} and {view.treasury} gold. Your score is {fortune(world, view.nation)}.{more}"
    )


def _outcomes(view: View) -> list[Paragraph]:
    items = []
    for outcome in view.told(Outcome):
        whose = ", ".join(filter(None, [None if view.nation else outcome.nation, outcome.subject]))
        said = outcome_in_words(outcome)
        items.append(Paragraph(f"{whose}, {said.text}" if whose else said.text, said.tone))
    return items
