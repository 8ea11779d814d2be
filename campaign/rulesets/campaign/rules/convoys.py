"""Clause 8.9: treasure convoys, announced ahead in the waters between home ports, and taken by the most masts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, count, islice

from campaign.core.outlines import on_chart
from campaign.rulesets.campaign import pilot
from campaign.rulesets.campaign.events import ConvoyContested, ConvoyDue, ConvoyMet
from campaign.rulesets.campaign.facts import Item
from campaign.rulesets.campaign.house_rules import ALLOWANCE, CONVOY_GOLD, HouseRules
from campaign.rulesets.campaign.rules.dominion import holdings
from campaign.rulesets.campaign.ships import Move
from campaign.rulesets.campaign.shipyard.for_sale import mustering
from campaign.rulesets.campaign.turn import Turn
from campaign.rulesets.campaign.waters import Waters
from campaign.rulesets.campaign.world import Convoy, World
from campaign.sea.coasts import points
from campaign.sea.plane import Point, between, distance
from grammar.words import fold

# The turns of orders between the news of a convoy and her coming.
NOTICE = 3
_CARGOES = (
    "Silver", "Spice", "Pearl", "Indigo", "Emerald", "Sugar", "Silk", "Amber", "Cocoa", "Ivory", "Copper", "Coffee",
    "Ebony", "Saffron", "Jade", "Pepper", "Cotton", "Ruby", "Vanilla", "Cedar", "Opal", "Ginger", "Velvet", "Topaz",
)  # fmt: skip
# A convoy may lie at so many places on either side of the straight way between two harbours, so far from land.
_STATIONS, _OFFING = 8, 1.5


def open_with_convoys(world: World) -> None:
    """A game begins with one between each pair of neighbours, at their fairest station."""
    for pair in _neighbours(world):
        name, at = _name(world), _stations(world, pair)[0]
        # On a wide chart she waits until both can be there.
        ports, near = (world.nations[each].harbour for each in pair), pilot.Near(at, world.rules.long)
        voyage = max(len(pilot.plan(world.waters, world.rules, port, Move(1, 1), near) or ()) for port in ports)
        due = world.turn + max(NOTICE, voyage - 1 + mustering(world))
        world.convoys[name] = Convoy(name, at, due, CONVOY_GOLD)


def meet_convoys(turn: Turn) -> None:
    world = turn.world
    for name, convoy in sorted(world.convoys.items()):
        if convoy.turn > world.turn:
            continue
        masts = _masts_near(world, convoy)
        taker = _strongest(turn, name, masts)
        turn.events.append(ConvoyMet(taker, convoy, "taken" if taker else "waits" if masts else "gone"))
        turn.events += [ConvoyContested(nation, name, tuple(sorted(masts.items()))) for nation in sorted(masts)]
        if taker:
            world.nations[taker].convoys += 1
            turn.credit(taker, convoy.gold, "convoy", Item(name))
        if taker or not masts:
            del world.convoys[name]


def _strongest(turn: Turn, name: str, masts: Counter[str]) -> str:
    """Allies add their masts, and the one with more has the convoy. There is no one if sides tie."""
    sides = {nation: sum(masts[each] for each in turn.world.side(nation)) for nation in masts}
    best = [nation for nation in sides if sides[nation] == max(sides.values())]
    if not best or not set(best) <= set(turn.world.side(best[0])):
        return ""
    return max(turn.lots(f"the {name}", best), key=lambda nation: masts[nation])


def _masts_near(world: World, convoy: Convoy) -> Counter[str]:
    masts = Counter[str]()
    for ship in world.ships.values():
        if ship.masts and distance(ship.at, convoy.at) <= world.rules.long + ALLOWANCE:
            masts[ship.nation] += ship.masts
    return masts


def announce_convoys(turn: Turn) -> None:
    world, rules = turn.world, turn.world.rules
    due = world.turn + NOTICE
    if not rules.convoys or world.over or due > (rules.last_turn or due):
        return
    nations = len(world.nations)
    for number in range(nations * (world.turn - 1) // rules.convoys, nations * world.turn // rules.convoys):
        stations = _contested(world)
        others = [convoy.at for convoy in world.convoys.values()]
        stations = [at for at in stations if all(distance(at, other) > 2 * rules.long for other in others)] or stations
        if stations:
            # Everyone is told where she lies, so the die is an open one even in fog.
            roll = turn.dice.roll("convoy", number + 1, sides=len(stations))
            # A plan to meet the last convoy of a name must end, and not go on to the next.
            met = [event.convoy.name for event in turn.events if type(event) is ConvoyMet]
            convoy = Convoy(_name(world, nations + number, met), stations[roll.value - 1], due, CONVOY_GOLD)
            world.convoys[convoy.name] = convoy
            turn.events.append(ConvoyDue("", convoy, roll))


def _contested(world: World) -> list[Point]:
    """The stations that are well away from a leader, if any is. In fog that rests only on what everyone knows."""
    fog = world.rules.sight is not None
    held = {name: world.nations[name].convoys if fog else holdings(world, name) for name in world.playing()}
    leaders = [world.nations[name].harbour for name in held if held[name] == max(held.values())]
    # A station is rounded to whole leagues, so one of its two harbours may be a little the farther.
    stations = [
        (at, max(distance(at, world.nations[name].harbour) for name in pair))
        for pair in _neighbours(world)
        for at in _stations(world, pair)
    ]
    away = {at for at, voyage in stations if all(distance(at, each) > 1.5 * voyage for each in leaders)}
    return sorted(away or {at for at, _ in stations})


def _neighbours(world: World) -> list[tuple[str, str]]:
    """Each nation with the two whose harbours are nearest to hers, where there is a station between them."""
    nations, pairs = world.playing(), set()
    for name in nations:
        harbour = world.nations[name].harbour
        rivals = [(distance(harbour, world.nations[other].harbour), other) for other in nations if other != name]
        rivals.sort()
        farthest = rivals[:2][-1][0] + ALLOWANCE if rivals else 0
        pairs |= {(min(name, other), max(name, other)) for gap, other in rivals if gap <= farthest}
    found = [pair for pair in sorted(pairs) if _stations(world, pair)]
    # No one would contest the water between teammates.
    return [pair for pair in found if not (world.nations[pair[0]].team and world.allied(*pair))] or found


def _stations(world: World, pair: tuple[str, str]) -> list[Point]:
    one, other = sorted(world.nations[name].harbour for name in pair)
    return _between(world.waters, world.rules, one, other)


# Finding the ways there takes longer than all the rest of a turn.
@lru_cache(maxsize=256)
def _between(waters: Waters, rules: HouseRules, one: Point, other: Point) -> list[Point]:
    """Open water midway between two harbours, which they reach at most a turn apart if any is. The fairest is first."""
    (x, y), east, north = between(one, other, 0.5), one[1] - other[1], other[0] - one[0]
    shares = (step / (2 * _STATIONS) for step in sorted(range(-_STATIONS, _STATIONS + 1), key=abs))
    places = dict.fromkeys((float(round(x + share * east)), float(round(y + share * north))) for share in shares)
    line = [at for at in places if on_chart(at, waters.size)]
    stations = []
    for at, land in zip(line, waters.land.near(points(line), _OFFING), strict=True):
        ways = [] if land else [pilot.plan(waters, rules, port, Move(1, 1), at) for port in (one, other)]
        if ways and ways[0] and ways[1]:
            stations.append((abs(len(ways[0]) - len(ways[1])), at))
    fairest = max(min((unfair for unfair, _ in stations), default=0), 1)
    return [at for unfair, at in sorted(stations, key=lambda each: each[0]) if unfair <= fairest]


def _name(world: World, start: int = 0, met: Iterable[str] = ()) -> str:
    taken = {fold(name) for names in (met, world.convoys, world.ships, world.islands, world.nations) for name in names}
    # `sail to Amber` must not leave a doubt between an island and a convoy.
    ashore = {fold(word) for island in world.islands for word in island.split()}
    clear = (name for name in islice(_names(start), len(_CARGOES)) if fold(name.split()[0]) not in ashore)
    return next(name for name in chain(clear, _names(start)) if fold(name) not in taken)


def _names(start: int) -> Iterator[str]:
    for number in count(start):
        # The cargoes come round again, and are numbered only if every one is in use.
        again = (number - start) // len(_CARGOES)
        yield f"{_CARGOES[number % len(_CARGOES)]} Convoy{f' {again + 1}' if again else ''}"
