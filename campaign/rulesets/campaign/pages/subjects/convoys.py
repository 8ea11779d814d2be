"""Treasure convoys, in reports, in stories and on the chart. Every nation is told of them, in fog too."""

from collections.abc import Iterator

from campaign.core.chart import Mark, Pin, Ring
from campaign.core.page import Block, Bullets, Heading, Paragraph, Table
from campaign.core.prose import clauses, named, sentences
from campaign.core.story import News, Weight
from campaign.rulesets.campaign.events import ConvoyContested, ConvoyDue, ConvoyMet, Launched, Outcome
from campaign.rulesets.campaign.house_rules import ALLOWANCE
from campaign.rulesets.campaign.pages.phrases import written
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import Convoy, World
from campaign.sea.plane import distance, spoken
from grammar.words import fold

RULE = (
    "When a convoy is due, the nation with the most masts within L of her after battle takes her. That pays her gold, "
    "and counts as one island towards winning. On a tie she waits a turn; if no one is there, she is gone."
)
# In a larger war, only the nearest convoys have a line each at the head of a report.
_MOST_TOLD = 3


def when(world: World, convoy: Convoy) -> str:
    return "this turn" if convoy.turn <= world.turn else f"turn {convoy.turn}"


def _coming(world: World) -> list[Convoy]:
    return [] if world.over else sorted(world.convoys.values(), key=lambda convoy: (convoy.turn, convoy.name))


def _off(world: World, convoy: Convoy) -> str:
    centres = world.waters.islands.centroids
    return min(centres, key=lambda name: (distance(centres[name], convoy.at), name))


def convoys(view: View) -> list[Block]:
    world = view.world
    if not (coming := _coming(world)):
        return []
    rows = [
        (each.name, f"{spoken(each.at)}, off {_off(world, each)}", when(world, each), str(each.gold)) for each in coming
    ]
    how = f' To be there, write "sail to {_nearest(view)[0].name}".' if view.nation in world.playing() else ""
    return [Table(("Convoy", "At", "Due", "Gold"), rows, (3,)), Paragraph(RULE + how)]


def _nearest(view: View) -> list[Convoy]:
    return sorted(_coming(view.world), key=lambda convoy: _remoteness(view, convoy))


def _remoteness(view: View, convoy: Convoy) -> float:
    world, me = view.world, view.nation
    posts = [world.nations[me].harbour, *(ship.at for ship in world.fleet(me))] if me else []
    return min((round(distance(post, convoy.at), 2) for post in posts), default=0)


def convoy_news(view: View) -> Iterator[Paragraph]:
    me = view.nation
    met = sorted(view.told(ConvoyMet), key=lambda event: (event.nation != me, _remoteness(view, event.convoy)))
    farther = []
    for place, event in enumerate(met):
        if event.nation == me:
            took = f"You took the {event.convoy.name}, and {event.convoy.gold} gold."
            yield Paragraph(" ".join([took, *_shared(view, event)]), "good")
        elif place < _MOST_TOLD:
            yield Paragraph(" ".join([sentences(_fate(event)), *_shared(view, event)]))
        else:
            farther.append(_fate(event))
    if farther:
        yield Paragraph(f"Elsewhere, {'; '.join(farther)}.")
    for due in sorted(view.told(ConvoyDue), key=lambda event: _remoteness(view, event.convoy))[:_MOST_TOLD]:
        yield Paragraph(f"The {due.convoy.name} is due at {spoken(due.convoy.at)} on turn {due.convoy.turn}.")


def _fate(event: ConvoyMet) -> str:
    name = event.convoy.name
    return {
        "taken": f"{event.nation} took the {name}",
        "waits": f"the {name} lay to between equal forces",
        "gone": f"the {name} slipped away, as no one met her",
    }[event.fate]


def _shared(view: View, event: ConvoyMet) -> Iterator[str]:
    """Why she went to one who had no more masts there than another. Only those that were there are told the masts."""
    contest = next((each for each in view.told(ConvoyContested) if each.name == event.convoy.name), None)
    masts = dict(contest.masts) if contest else {}
    if event.nation in masts and sum(each >= masts[event.nation] for each in masts.values()) > 1:
        yield "Allies add their masts, and she goes to the one with more, or by lot if they have as many."
    elif event.fate == "waits" and list(masts.values()).count(max(masts.values(), default=0)) == 1:
        yield "Allies add their masts."


def convoy_story(view: View) -> Iterator[News]:
    if met := view.told(ConvoyMet):
        taken = [event for event in met if event.fate == "taken"]
        text, first = sentences(clauses(map(_fate, met))), (taken or met)[0]
        if len(taken) == 1:
            headline = f"The {first.convoy.name} falls to {first.nation}"
        else:
            headline = "The convoys are plundered" if taken else f"No one takes the {first.convoy.name}"
        yield News(headline, text, Weight.NOTABLE + 2 if taken else Weight.MINOR, first.convoy.at)
    if due := [event.convoy for event in view.told(ConvoyDue)]:
        which = named(f"the {each.name} off {_off(view.world, each)}" for each in due)
        text = sentences(f"word came of treasure, due on turn {due[0].turn}: {which}")
        yield News("Treasure on the way", text, Weight.MINOR + 3, due[0].at)


def marks(world: World) -> Iterator[Mark]:
    for convoy in _coming(world):
        yield Ring("convoy", convoy.at, world.rules.long)
        yield Pin("convoy", convoy.at, f"{convoy.name} ({max(convoy.turn, world.turn)})", convoy.name)


def _too_far(view: View, convoy: Convoy, ships: list[Ship]) -> Iterator[str]:
    """How far off the nearest of these ships was, if none was near enough to count."""
    launched, reach = {event.name for event in view.told(Launched)}, view.world.rules.long
    gaps = [(distance(ship.at, convoy.at), ship.name) for ship in ships if ship.name not in launched]
    if gaps and min(gaps)[0] > reach + ALLOWANCE:
        gap, name = min(gaps)
        nearest = ", the nearest of your ships," if len(gaps) > 1 else ""
        yield f"{name}{nearest} ended {round(gap, 2):g} leagues from her, and only masts within {reach:g} count."


def missed_convoys(view: View, name: str) -> Iterator[Paragraph]:
    """For `why`: each that a ship was sent to, or came within two long legs of, and was not by when it was due."""
    ships = [ship for ship in view.world.fleet(view.nation) if ship.name == name]
    orders = fold(" ".join(written(each.order) for each in view.told(Outcome) if each.subject == name))
    for event in view.told(ConvoyMet) if ships else ():
        convoy = event.convoy
        if fold(convoy.name) in orders or distance(ships[0].at, convoy.at) <= 2 * view.world.rules.long:
            for said in _too_far(view, convoy, ships):
                yield Paragraph(f"{sentences(_fate(event))} {said} (rule 8.9)")


def why_convoy(view: View, name: str) -> list[Block]:
    world, said = view.world, []
    for due in view.told(ConvoyDue):
        if due.convoy.name == name:
            said.append(f"Of {due.roll.sides} places between home ports, the die chose number {due.roll.value}.")
    for event in view.told(ConvoyMet):
        if event.convoy.name == name:
            said += [sentences(_fate(event)), *_too_far(view, event.convoy, world.fleet(view.nation))]
    for contest in view.told(ConvoyContested):
        if contest.name == name:
            said.append(f"Masts within L: {', '.join(f'{nation} {masts}' for nation, masts in contest.masts)}.")
    said += [each for event in view.told(ConvoyMet) if event.convoy.name == name for each in _shared(view, event)]
    if convoy := world.convoys.get(name):
        said.append(f"She is due at {spoken(convoy.at)}, {when(world, convoy)}, with {convoy.gold} gold.")
    return [Heading(name), Bullets([*map(Paragraph, said)]), Paragraph(f"{RULE} (rule 8.9)")]
