"""What could be seen to happen, with its dice, and grouped by the island in whose waters it happened."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from campaign.core.page import Block, Bullets, Heading, Paragraph
from campaign.rulesets.campaign import events as told
from campaign.rulesets.campaign.abilities import read_ability
from campaign.rulesets.campaign.pages.phrases import with_class
from campaign.rulesets.campaign.pages.subjects.abilities import edges_in_words, feat_in_words
from campaign.rulesets.campaign.pages.subjects.harm import brief_causes
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.waters import Waters
from campaign.sea.plane import Point, spoken
from grammar.refusal import counted, listed


def by_area(view: View) -> dict[str, list[told.Witnessed]]:
    """All that was seen but sailing, under the nearest island's name."""
    events = [event for event in view.told(told.Witnessed) if type(event) is not told.Sailed]
    return _by_area(view.world.waters, tuple(events))


# With no fog, every nation saw the same. This and `_listed` save 0.15 s in 20 reports of 2,000 ships.
@lru_cache(1)
def _by_area(waters: Waters, events: tuple[told.Witnessed, ...]) -> dict[str, list[told.Witnessed]]:
    scenes = _scenes(events)
    area_of = _areas(waters, list(dict.fromkeys(scenes)))
    areas: dict[str, list[told.Witnessed]] = {}
    for event, scene in zip(events, scenes, strict=True):
        areas.setdefault(area_of[scene], []).append(event)
    return areas


def action(view: View) -> list[Block]:
    areas = by_area(view)
    blocks: list[Block] = []
    # The areas where the reader was involved come first.
    involved = {area for area, seen in areas.items() if any(view.nation in (each.nation, each.other) for each in seen)}
    for area in sorted(areas, key=lambda area: (area not in involved, area)):
        notes = (brief_causes(view, each) for each in areas[area])
        blocks += [Heading(f"Off {area}", 2), _listed(tuple(areas[area]), tuple(notes))]
    return blocks


@lru_cache(1024)
def _listed(events: tuple[told.Witnessed, ...], notes: tuple[str, ...]) -> Bullets:
    return Bullets([Paragraph(in_words(event) + note) for event, note in zip(events, notes, strict=True)])


def _scenes(events: Sequence[told.Witnessed]) -> list[Point]:
    """Where each event is told. All who fought each other, however indirectly, are told where their battle began."""
    sides: dict[str, list[str]] = {}
    for event in events:
        other = event.by if isinstance(event, told.Taken) else getattr(event, "target", "") or event.name
        sides.setdefault(event.name, []).append(other)
        sides.setdefault(other, []).append(event.name)
    scenes: dict[str, Point] = {}
    for event in events:
        reached = [event.name]
        for name in reached:
            if name not in scenes:
                scenes[name] = event.at
                reached += sides[name]
    return [scenes[event.name] for event in events]


def _areas(waters: Waters, places: Sequence[Point]) -> dict[Point, str]:
    if not places:
        return {}
    centroids = waters.islands.centroids
    centres, scenes = np.array(list(centroids.values())), np.array(places)
    nearest = np.argmin((centres**2).sum(axis=1) - 2 * scenes @ centres.T, axis=1)
    names = list(centroids)
    return {place: names[at] for place, at in zip(places, nearest.tolist(), strict=True)}


def in_words(event: told.Witnessed) -> str:
    who = f"{event.name} ({event.nation})"
    match event:
        case told.Broadside():
            fires = "fires a parting shot at" if event.parting else "fires on"
            return f"{who} {fires} {event.target} ({event.other}): {_shots(event)}.{_edges(event)}"
        case told.Battered(fort=True):
            return f"The fort on {who} has {counted(event.lost, 'cannon')} silenced, and {event.left} left."
        case told.Feat():
            return feat_in_words(event)
        case told.Battered():
            masts = f"loses {counted(event.lost, 'mast')}" if event.lost else "loses no mast"
            takes = f"takes {event.damage} damage and " if event.damage else ""
            derelict = ": she is a derelict" if event.lost else ": she was a derelict already"
            return f"{who} {takes}{masts}{'' if event.left else derelict}."
        case told.Sank(foundered=True):
            credit = f", to the guns of {listed(event.by)}" if event.by else ""
            return f'{who} sinks at {spoken(event.at)}{credit}. {event.name} has "sinks when dismasted".'
        case told.Sank(by=()):
            return f"{who} is scuttled at {spoken(event.at)}."
        case told.Sank():
            return f"{who} sinks at {spoken(event.at)}, to the guns of {listed(event.by)}."
        case told.Boarded():
            return f"{who} boards {event.target} ({event.other}): {_boarding(event)}.{_edges(event)}"
        case told.Taken():
            return f"{event.by} ({event.nation}) takes {event.name} ({event.other}) as a prize."
        case told.Claimed():
            return f"Control of {event.name} passes{f' from {event.other}' if event.other else ''} to {event.nation}."
        case told.Ceded():
            return f"A deal gives {event.name} to {event.nation}, from {event.other}."
        case told.Fortified():
            return f"A fort is built on {event.name} by {event.nation}."
        case told.Launched():
            return f"The yard of {event.nation} launches {with_class(event.name, event.ship_class)}."
    return f"{who} sails from {spoken(event.places[0])} to {spoken(event.at)}."


def _edges(event: told.Broadside | told.Boarded) -> str:
    return edges_in_words(event.edges, event.name, event.target)


def _shots(event: told.Broadside) -> str:
    kinds, shots = {read_ability(edge.ability).kind for edge in event.edges}, event.shots
    if "one-roll broadside" in kinds:
        result = "; ".join(f"{shot.cannon} {_result(shot)}" for shot in shots)
        result = f"{counted(len(shots), 'hit')} ({result})" if shots[0].damage or shots[0].ignored else "all miss"
        return f"one die for all her cannons rolls {shots[0].rolls[0].value}: {result}"
    return "at double range, where only a 6 hits, " * ("double range" in kinds) + "; ".join(map(_shot, shots))


def _shot(shot: told.Shot) -> str:
    bonus = f"{shot.bonus:+}" if shot.bonus else ""
    rolled = ", then ".join([f"{roll.value}{bonus * (roll.value > 1)}" for roll in shot.rolls])
    return f"{shot.cannon} rolls {rolled}, {_result(shot)}"


def _result(shot: told.Shot) -> str:
    if shot.dodge and shot.ignored and not shot.panel:
        return f"hits, but she dodges it with a {shot.dodge.value}"
    harm = f"takes {'an outrigger' if shot.dodge else 'a panel'}" if shot.panel else ""
    result = f"hits and {harm}" if harm else "hits but does no harm" if shot.ignored else f"hits for {shot.damage}"
    dodge = f" (a {shot.dodge.value} does not dodge it)" if shot.dodge else ""
    return result + dodge if shot.damage or shot.ignored else "misses"


def _boarding(event: told.Boarded) -> str:
    sums = [
        f"{roll.value}{total - roll.value:+}={total}{f' (a {first.value} was rolled again)' if first else ''}"
        for first, roll, total in zip(event.first, event.rolls, event.totals, strict=True)
    ]
    ours, theirs = event.totals
    result = "a tie" if ours == theirs else f"{event.name if ours > theirs else event.target} wins"
    more = ", and abilities" if event.edges else ""
    return f"a die plus masts (and 1 for a captain{more}), {sums[0]} against {sums[1]}, {result}"
