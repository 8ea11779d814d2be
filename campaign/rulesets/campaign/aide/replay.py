"""Last turn, step by step, rebuilt from the events that the nation saw."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from msgspec.structs import replace

from campaign.core.aide import Frame
from campaign.core.chart import Mark, Pin, Stroke, Vessel
from campaign.rulesets.campaign import events as told
from campaign.rulesets.campaign.pages.chart import shot, vessels
from campaign.rulesets.campaign.pages.subjects.action import in_words
from campaign.rulesets.campaign.pages.subjects.harm import brief_causes
from campaign.rulesets.campaign.view import View
from campaign.sea.plane import bearing
from campaign.sea.voyage import Voyage
from grammar.refusal import counted

_MOVEMENT_STEPS = 4
# With more events than this, only those that touch the nation get a step of their own.
_MOST_STEPS = 200


def replay(view: View) -> list[Frame]:
    if not view.events:
        return []
    turn, afloat = view.world.turn - 1, _as_the_turn_began(view)
    sailed = view.told(told.Sailed)
    events = [event for event in view.told(told.Witnessed) if not isinstance(event, told.Sailed)]

    def steps(those: Iterable[told.Witnessed]) -> Iterator[Frame]:
        for event in those:
            _apply(event, afloat)
            if len(events) <= _MOST_STEPS or view.nation in (event.nation, event.other):
                caption = "Battle" if isinstance(event, told.Broadside | told.Battered) else "After the battle"
                said = in_words(event) + brief_causes(view, event)
                yield Frame(caption, list(afloat.values()), _marks(event), [said], event.at)

    # A parting shot is shown before the ships move, since that is where its line is drawn.
    frames = [Frame(f"Turn {turn} begins", list(afloat.values())), *steps(filter(_is_parting, events))]
    frames += [*_movement(sailed, afloat), *steps(filterfalse(_is_parting, events))]
    tracks = [Stroke("track", event.points, event.nation) for event in sailed]
    return [*frames, Frame(f"Turn {turn} ends", vessels(view), tracks)]


def _is_parting(event: told.Witnessed) -> bool:
    return isinstance(event, told.Broadside) and event.parting


def _as_the_turn_began(view: View) -> dict[str, Vessel]:
    afloat = {vessel.name: vessel for vessel in vessels(view)}
    for event in reversed(view.told(told.Witnessed)):
        vessel = afloat.get(event.name)
        if isinstance(event, told.Launched):
            afloat.pop(event.name, None)
        elif isinstance(event, told.Sank):
            afloat[event.name] = Vessel(event.name, event.nation, event.at, "disabled", 0)
        elif vessel and isinstance(event, told.Feat):
            afloat[event.name] = replace(vessel, at=event.at)
        elif vessel and isinstance(event, told.Taken):
            afloat[event.name] = replace(vessel, nation=event.other or event.nation, at=event.at)
        elif vessel and isinstance(event, told.Battered):
            masts = event.left + event.lost
            afloat[event.name] = replace(vessel, strength=masts, state="sound" if masts else "disabled")
        elif vessel and isinstance(event, told.Sailed):
            afloat[event.name] = replace(vessel, at=event.points[0], heading=bearing(*event.points[:2]))
    return afloat


def _movement(sailed: list[told.Sailed], afloat: dict[str, Vessel]) -> Iterator[Frame]:
    voyages = [(event, Voyage(event.points, 1)) for event in sailed if event.name in afloat]
    for step in range(1, _MOVEMENT_STEPS + 1) if voyages else ():
        wakes = []
        for event, voyage in voyages:
            time = voyage.times[-1] * step / _MOVEMENT_STEPS
            passed = [point for point, when in zip(voyage.points, voyage.times, strict=True) if when < time]
            at = voyage.at(time)
            afloat[event.name] = replace(afloat[event.name], at=at, heading=bearing(passed[-1], at) if passed else None)
            wakes.append(Stroke("track", [*passed, at], event.nation))
        under_sail = f"{counted(len(voyages), 'ship')} under sail."
        yield Frame(f"Movement, {step} of {_MOVEMENT_STEPS}", list(afloat.values()), wakes, [under_sail])


def _apply(event: told.Witnessed, afloat: dict[str, Vessel]) -> None:
    vessel = afloat.get(event.name)
    if isinstance(event, told.Launched):
        afloat[event.name] = Vessel(event.name, event.nation, event.at)
    elif vessel and isinstance(event, told.Battered):
        afloat[event.name] = replace(vessel, strength=event.left, state="damaged" if event.left else "disabled")
    elif vessel and isinstance(event, told.Sank):
        afloat[event.name] = replace(vessel, state="sunk")
    elif vessel and isinstance(event, told.Taken):
        afloat[event.name] = replace(vessel, nation=event.nation)


def _marks(event: told.Witnessed) -> list[Mark]:
    if isinstance(event, told.Broadside):
        return [shot(event), Pin("note", event.at, " ".join(f"[{each.rolls[-1].value}]" for each in event.shots))]
    if isinstance(event, told.Boarded):
        return [Pin("note", event.at, f"{event.totals[0]} v {event.totals[1]}")]
    return [Pin("danger" if isinstance(event, told.Battered | told.Sank | told.Taken) else "end", event.at)]
