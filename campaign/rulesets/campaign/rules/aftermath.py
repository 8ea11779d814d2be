"""Clauses 11.10 and 11.12: what abilities do as a turn ends, so that each report can tell of it before orders."""

from collections.abc import Iterator

from campaign.rulesets.campaign.events import Entry, Feat, Spied
from campaign.rulesets.campaign.facts import Explored, Item, Stolen
from campaign.rulesets.campaign.fog import Lookout
from campaign.rulesets.campaign.house_rules import ALLOWANCE
from campaign.rulesets.campaign.powers import Powers, powers
from campaign.rulesets.campaign.ships import Handling, Ship
from campaign.rulesets.campaign.turn import Turn
from campaign.sea.coasts import points
from campaign.sea.plane import distance
from grammar.campaign.orders import Embark, Exchange, Hire, Land, Rescue, Target, Trade

COWS_ON, SLOWS_ON = 5, 6


def aftermath(turn: Turn) -> None:
    world = turn.world
    if not world.rules.abilities:
        return
    handled = list(_handled(turn))
    # One that was cowed for this turn is so to its end.
    able = {name: powers(world, ship) for name, ship in world.ships.items()}
    for name, ship in world.ships.items():
        _spy(turn, ship, able[name])
        minds = "loading" in " ".join(world.class_of(ship).abilities)
        ship.handled = tuple(sorted({how for who, how in handled if who == name})) if minds else ()
        ship.cowed = ship.slowed = False
    _frighten(turn, able)


def _frighten(turn: Turn, able: dict[str, Powers]) -> None:
    """All at once, so two ships may cow each other."""
    world = turn.world
    fearsome = [(ship, each) for ship in world.ships.values() for each in able[ship.name].of("fear")[:1]]
    for ship, ability in fearsome:
        for other in world.ships.values():
            if (
                world.hostile(ship.nation, other.nation)
                and distance(ship.at, other.at) <= world.rules.short + ALLOWANCE
            ):
                roll = turn.roll(ship.name, "fear", other.name)
                other.cowed |= roll.value == COWS_ON
                other.slowed |= roll.value == SLOWS_ON
                sides = ship.nation, ship.name, ship.at, other.nation
                turn.events.append(Feat(*sides, str(ability), other.name, other.at, roll))


def _handled(turn: Turn) -> Iterator[tuple[str, Handling]]:
    for given, (result, fact, _) in turn.results.items():
        if isinstance(fact, Explored | Stolen) and fact.coins:
            yield from ((given.subject, "loading gold"), (given.subject, "loading cargo"))
        elif result == "done" and isinstance(given.order, Hire | Exchange | Embark | Rescue | Land):
            yield given.subject, "unloading cargo" if isinstance(given.order, Land) else "loading cargo"
    for event in turn.events:
        if isinstance(event, Entry) and event.account == "treasure" and isinstance(event.fact, Item):
            yield from ((event.fact.name, "unloading gold"), (event.fact.name, "unloading cargo"))


def _spy(turn: Turn, ship: Ship, able: Powers) -> None:
    world = turn.world
    if able.has("spies on ships"):
        fog = world.rules.sight is not None
        seen = map(world.ships.__getitem__, Lookout(world, ship.nation).ships if fog else world.ships)
        ships = {each.name: distance(ship.at, each.at) for each in seen if world.hostile(ship.nation, each.nation)}
        target = turn.by_subject(Target).get(ship.name)
        if name := _mark(turn, ship, ships, target and target.order.name):
            _look(turn, ship, name, [*sorted(world.ships[name].coins), *sorted(world.ships[name].crew)])
    if able.has("spies on islands"):
        others = {each.name for each in world.islands.values() if each.owner != ship.nation and not world.is_home(each)}
        (coasts,) = world.waters.islands.near(points([ship.at]), sum(world.size))
        islands = {name: gap for gap, name in coasts if name in others}
        if name := _mark(turn, ship, islands, ship.sailing_to and ship.sailing_to.place):
            _look(turn, ship, name, [*sorted(world.islands[name].treasure)])


def _mark(turn: Turn, ship: Ship, gaps: dict[str, float], named: object) -> str | None:
    drawn = turn.lots(f"mark of {ship.name}", gaps)
    return min(drawn, key=lambda name: (name != named, round(gaps[name], 6)), default=None)


def _look(turn: Turn, ship: Ship, mark: str, hidden: list[Trade | int]) -> None:
    drawn = turn.lots(f"glimpse of {mark} by {ship.name}", range(len(hidden)))
    turn.events.append(Spied(ship.nation, ship.name, mark, hidden[drawn[0]] if drawn else None))
