"""One ship's or island's turn: each order, what came of it, the clause and the dice. Or a convoy, or a score."""

import re
from collections.abc import Iterator
from contextlib import suppress

from campaign.core.page import Block, Bullets, Heading, Paragraph
from campaign.rulesets.campaign import events as told
from campaign.rulesets.campaign.pages.news import coin_lost, crew_lost, spied
from campaign.rulesets.campaign.pages.outcomes import outcome_in_words, plan_news
from campaign.rulesets.campaign.pages.phrases import island_notes, standing_orders
from campaign.rulesets.campaign.pages.subjects.abilities import abilities_of, clause_of, explained
from campaign.rulesets.campaign.pages.subjects.action import in_words
from campaign.rulesets.campaign.pages.subjects.convoys import missed_convoys, why_convoy
from campaign.rulesets.campaign.pages.subjects.harm import causes
from campaign.rulesets.campaign.pages.subjects.score import why_score
from campaign.rulesets.campaign.pages.subjects.supply import why_supply
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import Island
from campaign.sea.plane import spoken
from grammar.names import Names
from grammar.refusal import Refusal, counted

_CLAUSES = {
    told.Sailed: "1.5",
    told.Broadside: "2.7",
    told.Battered: "3.1",
    told.Sank: "3.3",
    told.Boarded: "2.9",
    told.Taken: "3.6",
    told.Claimed: "1.8",
    told.Ceded: "5.11",
    told.Fortified: "7.3",
    told.Launched: "8.1",
}
_SCORES = re.compile(
    r"(?:my |our |the |(?P<before>.+?)(?:['’]s)? )?(?:scores?|dominion)(?: (?:of |for )?(?P<after>.+?))?[.?]?", re.I
)
_PLAN_CLAUSES = {"done": "9.4", "ended": "9.4", "held": "9.5", "retreats": "9.8"}


def why(view: View, name: str) -> list[Block]:
    world = view.world
    ships = {*world.ships, *view.remembered, *(event.name for event in view.told(told.Sank))}
    convoys = {*world.convoys, *(event.convoy.name for event in view.told(told.ConvoyMet))}
    kinds = {"SHIP": sorted(ships | convoys), "ISLAND": list(world.islands)}
    pieces, nations = Names(kinds), Names({"NATION": world.nations})
    if name not in pieces and (asked := _SCORES.fullmatch(name.strip())):
        whose = asked["before"] or asked["after"]
        return why_score(view, _meant(whose, nations) if whose else None)
    if name in nations:
        return why_score(view, nations.find(name))
    name = _meant(name, pieces, Names({"NATION": world.nations, **kinds}))
    if name not in pieces:
        return why_score(view, name)
    if name in convoys - ships:
        return why_convoy(view, name)
    if not view.events:
        return [Paragraph(f"No turn has been played yet, so there is nothing to tell of {name}.")]
    orders = [outcome_in_words(outcome, clause=True) for outcome in view.told(told.Outcome) if outcome.subject == name]
    seen = [
        Paragraph(said)
        for event in view.told(told.Witnessed)
        if name in (event.name, getattr(event, "target", None), getattr(event, "by", None))
        for said in (_explained(event), *_causes(view, event))
    ]
    seen += [Paragraph(crew_lost(event)) for event in view.told(told.CrewLost) if event.name == name]
    seen += [Paragraph(coin_lost(event)) for event in view.told(told.CoinLost) if event.name == name]
    seen += [Paragraph(f"{spied(event)} (rule 11.12)") for event in view.told(told.Spied) if event.name == name]
    seen += missed_convoys(view, name)
    for change in view.told(told.PlanChanged):
        if change.name == name:
            orders.append(Paragraph(f"{plan_news(change)} (rule {_PLAN_CLAUSES[change.change]})"))
    heading = Heading(f"{name}, turn {world.turn - 1}")
    if island := world.islands.get(name):
        return [heading, *_island(view, island, orders, seen), *_abilities(view, name)]
    orders = orders or [Paragraph(_no_orders(view, name))]
    blocks: list[Block] = [heading, Bullets(orders)]
    nothing = Paragraph("Nothing else was seen to happen to her.")
    blocks += [Heading("What was seen", 2), Bullets(seen)] if seen else [nothing]
    if ship := world.ships.get(name):
        built = world.class_of(ship)
        state = f"{ship.masts} of {built.masts} masts and {ship.damage} damage; more than {built.points} sinks her"
        blocks.append(Paragraph(f"She is now at {spoken(ship.at)}, with {state}."))
        if standing := standing_orders(world, ship):
            blocks.append(Paragraph(f"Her standing orders: {'; '.join(standing)}."))
    return blocks + _abilities(view, name)


def _meant(typed: str, *among: Names) -> str:
    """The name in the first of these that has it, with or without a `the`. The last refuses it."""
    for names in among:
        for spelling in (typed, re.sub(r"(?i)^\s*the\s+", "", typed)):
            with suppress(Refusal):
                return names.find(spelling)
    return among[-1].find(typed)


def _island(view: View, island: Island, orders: list[Paragraph], seen: list[Paragraph]) -> list[Block]:
    name = island.name
    new = any(each.name == name for each in view.told(told.Fortified))
    if island.owner and island.fort is not None and not (orders or new):
        orders = [Paragraph(_no_fort_orders(view, island))]
    for outcome in view.told(told.Outcome):
        if outcome.subject != name and getattr(outcome.fact, "island", None) == name:
            said = outcome_in_words(outcome, clause=True)
            orders.append(Paragraph(f"{outcome.subject or outcome.nation}, {said.text}", said.tone))
    turn = [*orders, *seen, *map(Paragraph, _befell(view, name))]
    holder = f"It is held by {island.owner}" if island.owner else "No nation is known to hold it"
    notes = "; ".join(note for note in island_notes(view, island) if note != "CUT OFF")
    now = [f"{holder}: {notes}." if notes else f"{holder}.", *why_supply(view, island)]
    happened = Bullets(turn) if turn else Paragraph("Nothing was seen to happen there.")
    return [happened, Heading("As it stands", 2), Bullets([*map(Paragraph, now)])]


def _befell(view: View, name: str) -> Iterator[str]:
    """What only an island's owner is told."""
    for event in view.events:
        match event:
            case told.SupplyChanged() if event.island == name:
                yield f"It {'came into' if event.in_supply else 'was cut off from'} supply. (rule 7.2)"
            case told.FortChanged() if event.island == name:
                change = "regained a cannon" if event.gained else "lost a cannon for want of supply"
                yield f"Its fort {change}, and has {counted(event.cannons, 'cannon')}. (rule 7.4)"
            case told.WashedUp() if event.island == name:
                yield f"{event.gold} gold from a wreck washed up on it. (rule 3.5)"


def _causes(view: View, event: told.Witnessed) -> list[str]:
    return [" ".join(cause) for cause in view.once(causes)[event]] if isinstance(event, told.Battered) else []


def _abilities(view: View, name: str) -> list[Block]:
    """Her own, and any other's that bore on her turn."""
    world, ship = view.world, view.world.ships.get(name)
    words = list(abilities_of(world, world.class_of(ship))) if ship else []
    for event in view.told(told.Witnessed) if world.rules.abilities else ():
        if isinstance(event, told.Broadside | told.Boarded | told.Feat) and name in (event.name, event.target):
            words += [event.ability] if isinstance(event, told.Feat) else [edge.ability for edge in event.edges]
    lines = [Paragraph(explained(world, each)) for each in dict.fromkeys(words)]
    return [Heading("Abilities", 2), Bullets(lines)] if lines else []


def _explained(event: told.Witnessed) -> str:
    if isinstance(event, told.Broadside) and event.parting:
        return f"{in_words(event)} The target was in range as the turn began, and none was afterwards. (rule 2.10)"
    if isinstance(event, told.Sank) and event.foundered:
        return f"{in_words(event)} (rule 11.8)"
    return f"{in_words(event)} (rule {clause_of(event) if isinstance(event, told.Feat) else _CLAUSES[type(event)]})"


def _no_orders(view: View, name: str) -> str:
    ship = view.world.ships.get(name)
    sunk = next((event.nation for event in view.told(told.Sank) if event.name == name), None)
    owner = ship.nation if ship else sunk
    if not view.knows_all_of(owner):
        return "Another nation's orders are secret. (rule 0.8)"
    if ship and ship.plan and ship.plan.held:
        return "Her plan is held up, so she lay still. (rule 9.5)"
    if ship and ship.always and ship.always.fire != "will":
        return f"She had no order but to always {ship.always.fire} fire. (rule 9.7)"
    fought = any(event.name == name for event in (*view.told(told.Battered), *view.told(told.Broadside)))
    if ship and not ship.masts and not fought:
        return "She had no order, and a derelict has no cannon to fire. (rule 3.2)"
    return "She had no order. With none, a ship lies still, and fires at will. (rule 1.1)"


def _no_fort_orders(view: View, island: Island) -> str:
    if not view.knows_all_of(island.owner):
        return "Another nation's orders are secret. (rule 0.8)"
    if any(event.name == island.name for event in view.told(told.Ceded)):
        return "Orders do not pass with an island, and a fort with none fires at will. (rule 5.11)"
    if island.always and island.always.fire != "will":
        return f"Its fort had no order but to always {island.always.fire} fire. (rule 9.7)"
    return "Its fort had no order. With none, a fort fires at will. (rule 1.1)"
