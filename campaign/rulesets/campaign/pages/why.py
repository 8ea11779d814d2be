"""One ship's turn: each order, what came of it, the clause and the dice. Or a convoy, or a score."""

import re

from campaign.core.page import Block, Bullets, Heading, Paragraph
from campaign.rulesets.campaign import events as told
from campaign.rulesets.campaign.pages.news import coin_lost, crew_lost, spied
from campaign.rulesets.campaign.pages.outcomes import outcome_in_words, plan_news
from campaign.rulesets.campaign.pages.phrases import standing_orders
from campaign.rulesets.campaign.pages.subjects.abilities import abilities_of, clause_of, explained
from campaign.rulesets.campaign.pages.subjects.action import in_words
from campaign.rulesets.campaign.pages.subjects.convoys import missed_convoys, why_convoy
from campaign.rulesets.campaign.pages.subjects.score import why_score
from campaign.rulesets.campaign.view import View
from campaign.sea.plane import spoken
from grammar.names import Names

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
    pieces = Names({"SHIP": sorted(ships | convoys), "ISLAND": world.islands})
    if name not in pieces and (asked := _SCORES.fullmatch(name.strip())):
        whose = asked["before"] or asked["after"]
        return why_score(view, Names({"NATION": world.nations}).find(whose) if whose else None)
    if name in (nations := Names({"NATION": world.nations})):
        return why_score(view, nations.find(name))
    name = pieces.find(name)
    if name in convoys - ships:
        return why_convoy(view, name)
    if not view.events:
        return [Paragraph(f"No turn has been played yet, so there is nothing to tell of {name}.")]
    orders = [outcome_in_words(outcome, clause=True) for outcome in view.told(told.Outcome) if outcome.subject == name]
    seen = [
        Paragraph(_explained(event))
        for event in view.told(told.Witnessed)
        if name in (event.name, getattr(event, "target", None), getattr(event, "by", None))
    ]
    seen += [Paragraph(crew_lost(event)) for event in view.told(told.CrewLost) if event.name == name]
    seen += [Paragraph(coin_lost(event)) for event in view.told(told.CoinLost) if event.name == name]
    seen += [Paragraph(f"{spied(event)} (rule 11.12)") for event in view.told(told.Spied) if event.name == name]
    seen += missed_convoys(view, name)
    for change in view.told(told.PlanChanged):
        if change.name == name:
            orders.append(Paragraph(f"{plan_news(change)} (rule {_PLAN_CLAUSES[change.change]})"))
    orders = orders or [Paragraph(_no_orders(view, name))]
    blocks: list[Block] = [Heading(f"{name}, turn {world.turn - 1}"), Bullets(orders)]
    nothing = Paragraph("Nothing else was seen to happen to her.")
    blocks += [Heading("What was seen", 2), Bullets(seen)] if seen else [nothing]
    if ship := world.ships.get(name):
        built = world.class_of(ship)
        state = f"{ship.masts} of {built.masts} masts and {ship.damage} damage; more than {built.points} sinks her"
        blocks.append(Paragraph(f"She is now at {spoken(ship.at)}, with {state}."))
        if standing := standing_orders(world, ship):
            blocks.append(Paragraph(f"Her standing orders: {'; '.join(standing)}."))
    return blocks + _abilities(view, name)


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
    ship, island = view.world.ships.get(name), view.world.islands.get(name)
    sunk = next((event.nation for event in view.told(told.Sank) if event.name == name), None)
    owner = ship.nation if ship else island.owner if island else sunk
    if not view.knows_all_of(owner):
        return "Another nation's orders are secret. (rule 0.8)"
    if ship and ship.plan and ship.plan.held:
        return "Her plan is held up, so she lay still. (rule 9.5)"
    if island and any(event.name == name for event in view.told(told.Ceded)):
        return "Orders do not pass with an island, and a fort with none fires at will. (rule 5.11)"
    if (piece := ship or island) and piece.always and piece.always.fire != "will":
        return f"She had no order but to always {piece.always.fire} fire. (rule 9.7)"
    fought = any(event.name == name for event in (*view.told(told.Battered), *view.told(told.Broadside)))
    if ship and not ship.masts and not fought:
        return "She had no order, and a derelict has no cannon to fire. (rule 3.2)"
    return "She had no order. With none, a ship lies still, and a ship or fort fires at will. (rule 1.1)"
