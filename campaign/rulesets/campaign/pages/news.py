"""The head of a report: what the player most needs to know, the worst first."""

from collections.abc import Iterator

from campaign.core.page import Paragraph
from campaign.rulesets.campaign import events as told
from campaign.rulesets.campaign.abilities import read_ability
from campaign.rulesets.campaign.facts import OfClass
from campaign.rulesets.campaign.pages.outcomes import sentence, words
from campaign.rulesets.campaign.pages.phrases import a, abridged, terms_in_words, with_class, written
from campaign.rulesets.campaign.pages.subjects.abilities import feat_in_words
from campaign.rulesets.campaign.pages.subjects.convoys import convoy_news
from campaign.rulesets.campaign.pages.subjects.diplomacy import alliance_news, truce_news
from campaign.rulesets.campaign.pages.subjects.harm import brief_causes
from campaign.rulesets.campaign.pages.subjects.sightings import sightings
from campaign.rulesets.campaign.pages.subjects.supply import supply_news
from campaign.rulesets.campaign.rules.aftermath import COWS_ON
from campaign.rulesets.campaign.rules.alliances import bar_to_alliance
from campaign.rulesets.campaign.view import View
from campaign.sea.plane import spoken
from grammar.refusal import counted, listed
from grammar.words import words_of

_URGENCY = ("bad", "warning", "good", "plain", "quiet")
_ORDERS_NAMED, _LONGEST_ORDER = 3, 40
_DEFEATS = {"resigned": "by resigning", "no fleet": "having no fleet", "besieged": "after a siege"}


def news(view: View) -> list[Paragraph]:
    items = [*_threats(view), *_standing_matters(view), *convoy_news(view), *sightings(view)]
    sunk = {event.name for event in view.told(told.Sank)}
    for event in view.events:
        if isinstance(event, told.Witnessed):
            if view.nation in (event.nation, event.other) or isinstance(event, told.Sank):
                items += [] if isinstance(event, told.Battered) and event.name in sunk else _witnessed(event, view)
        elif isinstance(event, told.Allied | told.AllianceLeft):
            items.append(alliance_news(event, view.nation))
        elif isinstance(event, told.Defeated | told.TruceBroken):
            items.append(_announced(event, view.nation))
        elif isinstance(event, told.TruceEnded) and event.nation == view.nation:
            items += [] if event.cause == "broken" else [truce_news(view.world, event)]
        elif isinstance(event, told.Spied) and event.nation == view.nation:
            items.append(Paragraph(spied(event)))
        elif event.nation == view.nation:
            items += _private(event)
    return sorted(items, key=lambda item: _URGENCY.index(item.tone))


def _threats(view: View) -> Iterator[Paragraph]:
    world = view.world
    for name in () if world.over else world.playing():
        nation, own = world.nations[name], name == view.nation
        if nation.besieged:
            left = counted(world.rules.siege - nation.besieged, "more turn")
            if own:
                lift = f"To lift it, have as many masts within L of {nation.home} as the enemy."
                yield Paragraph(f"SIEGE: {nation.home} is besieged. {left} of it will put you out. {lift}", "bad")
            else:
                yield Paragraph(f"{nation.home} is besieged. {left} of it will put {name} out.")
        if nation.fleetless and own:
            left = counted(world.rules.fleetless - nation.fleetless, "turn")
            limit = f"Buy a ship within {left}" if world.rules.fleetless else "Keep the price of a ship in hand"
            yield Paragraph(f"You have no fleet. {limit}, or you are out.", "bad")


def _standing_matters(view: View) -> Iterator[Paragraph]:
    world, me = view.world, view.nation
    if me is None or world.over:
        return
    yield from supply_news(view)
    partners = {nation for deal in view.told(told.Deal) for nation in (deal.terms.sender, deal.terms.to)}
    for offer in world.offers:
        if offer.to == me:
            deal = "another deal" if offer.sender in partners else "a deal"
            answer = f'To take it, write "accept {offer.sender}" this turn. To refuse, "decline {offer.sender}".'
            if offer.alliance and (bar := bar_to_alliance(world, me, offer.sender)):
                answer = f"You cannot take it this turn. {words(bar)[0]}"
            yield Paragraph(f"{offer.sender} offered {deal}: {terms_in_words(offer, me)}. {answer}", "warning")
    for lost in filter(_lost_ship, view.told(told.Outcome)):
        yield Paragraph(f"{sentence(lost)} (rule {lost.clause})", "bad")
    if missed := [each for each in view.told(told.Outcome) if each.result != "done" and not _lost_ship(each)]:
        which = [_in_brief(each) for each in missed[:_ORDERS_NAMED]]
        more = "; ..." if len(missed) > _ORDERS_NAMED else ""
        yield Paragraph(f"{counted(len(missed), 'order')} came to nothing ({'; '.join(which)}{more}).", "warning")
    if world.rules.last_turn and (left := world.rules.last_turn - world.turn) < 3:
        last = f"turn {world.rules.last_turn}" if left > 0 else "this turn"
        yield Paragraph(f"The game ends after {last}.", "warning")


def _in_brief(outcome: told.Outcome) -> str:
    """Its first words, after the ship's name if they do not have it."""
    order = abridged(written(outcome.order), _LONGEST_ORDER)
    name = words_of(outcome.subject or "")[-1:]
    named = all(word.key in (each.key for each in words_of(order)) for word in name)
    return order if named else f"{outcome.subject}: {order}"


def _announced(event: told.Defeated | told.TruceBroken, me: str | None) -> Paragraph:
    if isinstance(event, told.Defeated):
        out = f"out of the game, {_DEFEATS[event.cause]}."
        return Paragraph(f"You are {out}", "bad") if event.nation == me else Paragraph(f"{event.nation} went {out}")
    return Paragraph(f"{event.nation} broke the truce with {event.partner}.", "bad" if event.partner == me else "plain")


def _witnessed(event: told.Witnessed, view: View) -> Iterator[Paragraph]:
    me = view.nation
    mine = event.nation == me
    match event:
        case told.Sank() if mine:
            how = f"was sunk by {listed(event.by)}" if event.by else "foundered" if event.foundered else "was scuttled"
            yield Paragraph(f"Lost: {event.name} {how}, at {spoken(event.at)}.", "bad")
        case told.Sank() if me in event.by:
            yield Paragraph(f"You sank {with_class(event.name, event.ship_class)} of {event.nation}.", "good")
        case told.Battered() if mine:
            left = f"has {counted(event.left, 'cannon' if event.fort else 'mast')} left"
            took = f"The fort on {event.name} was hit" if event.fort else f"{event.name} took {event.damage} damage"
            took = took if event.fort or event.damage else f"{event.name} lost {counted(event.lost, 'mast')}"
            left = left if event.left or event.fort else "is dismasted"
            yield Paragraph(f"{took}, and {left}.{brief_causes(view, event)}", "warning")
        case told.Feat() | told.Broadside():
            yield from _of_abilities(event, mine)
        case told.Taken() if mine:
            feats = (each for each in view.told(told.Feat) if each.target == event.name)
            home = any(read_ability(each.ability).kind == "prizes go home" for each in feats)
            then = "Both are in your harbour. " * home
            then += (
                f'"{event.name}: repair" raises a mast.' if home or view.world.rules.prize_crews else "Tow her home."
            )
            yield Paragraph(f"{event.by} took {event.name} as a prize. {then}", "good")
        case told.Taken():
            yield Paragraph(f"Lost: {event.name} was taken as a prize by {event.by} of {event.nation}.", "bad")
        case told.Claimed() if mine:
            yield Paragraph(f"Gained: {event.name}{f', from {event.other}' if event.other else ''}.", "good")
        case told.Claimed() if me:
            yield Paragraph(f"Lost: {event.name}, to {event.nation}.", "bad")
        case told.Ceded() if mine:
            yield Paragraph(f"Gained: {event.name}, by your deal with {event.other}.", "good")
        case told.Ceded() if me:
            yield Paragraph(f"{event.name} has passed to {event.nation}, by your deal.")
        case told.Launched() if mine:
            kind = "" if event.name == event.ship_class else f", a new {event.ship_class},"
            yield Paragraph(f"{event.name}{kind} is in harbour.", "good")
        case told.Fortified() if mine:
            yield Paragraph(f"Your fort on {event.name} is built.", "good")


def _of_abilities(event: told.Feat | told.Broadside, mine: bool) -> Iterator[Paragraph]:
    match event:
        case told.Feat() if mine and read_ability(event.ability).kind == "returns home":
            yield Paragraph(f"{event.name} would have sunk, and lies derelict in your harbour instead.", "warning")
        case told.Feat(roll=roll) if roll and roll.value >= COWS_ON:
            yield Paragraph(feat_in_words(event), "good" if mine else "warning")
        case told.Broadside() if not mine and (lost := [shot for shot in event.shots if shot.panel]):
            guards = counted(len(lost), "outrigger" if lost[0].dodge else "panel")
            yield Paragraph(f"{event.target} lost {guards} to {event.name}.", "warning")


def _private(event: told.Event) -> Iterator[Paragraph]:
    match event:
        case told.NoSheet():
            yield Paragraph("No sheet of yours came last turn.", "warning")
        case told.CrewLost() | told.CoinLost():
            yield Paragraph(crew_lost(event) if isinstance(event, told.CrewLost) else coin_lost(event), "warning")
        case told.PrisonerTaken():
            yield Paragraph(f"You took {a(event.trade)} of {event.of} prisoner, from {event.name}.", "good")
        case told.CoinSeized():
            seized = f"{event.winner} took a coin of {event.gold} from {event.loser}."
            yield Paragraph(seized, "good" if event.won else "warning")
        case told.Entry(account="raid"):
            yield Paragraph(f"RAID: {sentence(event)} took {-event.gold} gold from your treasury.", "bad")
        case told.WashedUp():
            yield Paragraph(f"{event.gold} gold from a wreck has washed up on {event.island}.", "good")
        case told.PrizeArrived():
            yield Paragraph(f"Your prize {event.name} has come home, and can be repaired.", "good")
        case told.SupplyChanged(in_supply=True):
            yield Paragraph(f"{event.island} is now in supply.", "quiet")
        case told.FortChanged(island=island, cannons=left, gained=False):
            yield Paragraph(f"The fort on {island} lost a cannon for want of supply, and has {left}.", "warning")
        case told.Entry(account="treasure"):
            yield Paragraph(f"{sentence(event)} brought home {event.gold} gold.", "good")
        case told.Deal():
            other = event.terms.to if event.terms.sender == event.nation else event.terms.sender
            closed = Paragraph(f"A deal with {other} is closed: {terms_in_words(event.terms, event.nation)}.", "good")
            hitch = sentence(event)
            yield Paragraph(f"The deal with {other} fell through. {hitch}", "warning") if hitch else closed
        case told.OfferLapsed(terms=terms):
            how = f"{terms.to} declined your offer" if event.declined else f"Your offer to {terms.to} has lapsed"
            yield Paragraph(f"{how} ({terms_in_words(terms, event.nation)}).")


def _lost_ship(outcome: told.Outcome) -> bool:
    """A unique ship that she ordered went to another."""
    return outcome.result == "failed" and isinstance(outcome.fact, OfClass)


def spied(event: told.Spied) -> str:
    found = a(event.found) if isinstance(event.found, str) else f"a coin of {event.found}"
    return f"{event.name} spied on {event.mark}, and saw {found if event.found else 'that there is nothing to find'}."


def coin_lost(event: told.CoinLost) -> str:
    return f"A hit destroyed a coin of {event.gold} aboard {event.name}."


def crew_lost(event: told.CrewLost) -> str:
    fates = {
        "sacrificed": "was lost in place of a mast",
        "captured": f"is a prisoner of {event.place}",
        "marooned": f"is marooned on {event.place}",
        "killed": "was killed",
        "drowned": "was lost with her",
    }
    rolled = f" (rolled {event.roll.value})" if event.roll else ""
    return f"The {event.trade} of {event.name} {fates[event.fate]}{rolled}."
