"""A turn in progress: its own copy of the world, the orders, the dice, the ledger and the events so far."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from campaign.core.dice import Dice, Roll
from campaign.rulesets.campaign.events import Account, Entry, Event
from campaign.rulesets.campaign.facts import (
    Fact,
    Income,
    Item,
    Shortfall,
)
from campaign.rulesets.campaign.powers import Powers
from campaign.rulesets.campaign.review import Orders
from campaign.rulesets.campaign.ships import COSTS, Ship
from campaign.rulesets.campaign.world import Island, World
from campaign.sea.plane import Point
from grammar.campaign.orders import Trade
from grammar.lines import Given, Order

K = TypeVar("K", bound=Order)
T = TypeVar("T")


class Failed(Exception):
    """Clause 0.7: the order fails, and costs nothing."""

    def __init__(self, fact: Fact) -> None:
        self.fact = fact


def fail_if(hindered: object, fact: Fact) -> None:
    if hindered:
        raise Failed(fact)


class Turn:
    def __init__(self, world: World, orders: Mapping[str, Orders], dice: Dice) -> None:
        # Sorting makes the events the same however the ships were listed. It never decides between them.
        self.world = replace(
            world,
            nations={name: replace(nation) for name, nation in world.nations.items()},
            islands={name: replace(island) for name, island in world.islands.items()},
            ships={name: replace(world.ships[name]) for name in sorted(world.ships)},
            truces=list(world.truces),
            convoys=dict(world.convoys),
        )
        self.world.waters = world.waters
        self.orders = dict(sorted(orders.items()))
        self.dice = dice
        self.events: list[Event] = []
        # What the earlier steps leave for the later ones.
        self.damage_done: dict[str, dict[str, int]] = {}
        self.hit_by: dict[str, list[str]] = {}
        self.ghosts: set[str] = set()
        self.rerolled: set[str] = set()
        self.wrecks: dict[str, Ship] = {}
        self.new_truces: set[frozenset[str]] = set()
        self.lost: dict[str, Fact] = {}
        self.results: dict[Given[Order], tuple[Literal["done", "failed"], Fact, tuple[Roll, ...]]] = {}
        self._docks: dict[Point, Island | None] = {}
        self._given: dict[type[Order], list[Given[Any]]] = {}
        for each in self.orders.values():
            for given in each.given:
                self._given.setdefault(type(given.order), []).append(given)

    # Orders

    def given(self, kind: type[K]) -> list[Given[K]]:
        """The orders of one kind, less those of ships that have since sunk or changed nation."""
        return [given for given in self._given[kind] if given.subject not in self.lost] if kind in self._given else []

    def by_subject(self, kind: type[K]) -> dict[str, Given[K]]:
        return {given.subject: given for given in self.given(kind)}

    def lose_orders(self, name: str, fact: Fact) -> None:
        self.lost.setdefault(name, fact)

    def sails(self, given: Given[Order]) -> bool:
        return given.subject in self.orders[given.nation].courses

    def carry_out(self, orders: Iterable[Given[K]], act: Callable[["Turn", Given[K]], Fact]) -> None:
        """`act` says what came of each order, or raises Failed."""
        for given in orders:
            try:
                self.done(given, act(self, given))
            except Failed as failure:
                self.fail(given, failure.fact)

    def done(self, given: Given[Order], fact: Fact, *rolls: Roll) -> None:
        self.results[given] = "done", fact, rolls

    def fail(self, given: Given[Order], fact: Fact, *rolls: Roll) -> None:
        self.results[given] = "failed", fact, rolls

    # Dice

    def roll(self, *purpose: object) -> Roll:
        rules = self.world.rules
        return self.dice.roll(*purpose, hidden=rules.sight is not None, fixed=rules.fixed_roll)

    def lots(self, purpose: str, things: Iterable[T], name: Callable[[T], str] = str) -> list[T]:
        """Clause 0.5. Things of one name keep their order."""
        things = list(things)
        if len(things) < 2:
            return things
        place = {each: at for at, each in enumerate(self.dice.lots(purpose, {name(thing) for thing in things}))}
        return sorted(things, key=lambda thing: place[name(thing)])

    def by_lot(self, kind: type[K]) -> list[Given[K]]:
        """The orders of one kind, for ships that compete for something."""
        return self.lots(kind.__name__, self.given(kind), lambda given: given.subject)

    def dearest_first(self, crew: Iterable[Trade], where: str) -> list[Trade]:
        return sorted(self.lots(f"crew of {where}", crew), key=lambda trade: -COSTS[trade])

    def cheapest(self, crew: Iterable[Trade], where: str) -> Trade:
        return self.dearest_first(crew, where)[-1]

    def reroll(self, able: Powers, name: str, *purpose: object) -> Roll | None:
        """Clause 11.2: a second die, if she has the ability and has not used it this turn."""
        if name in self.rerolled or not able.has("reroll"):
            return None
        self.rerolled.add(name)
        return self.roll(name, *purpose, "again")

    # The ledger

    def credit(self, nation: str, gold: int, account: Account, item: Item | Income) -> None:
        """All gold enters and leaves a treasury here."""
        if gold:
            self.world.nations[nation].gold += gold
            self.events.append(Entry(nation, gold, account, fact=item))

    def spend(self, nation: str, gold: int, account: Account, item: Item | Income) -> None:
        held = self.world.nations[nation].gold
        fail_if(gold > held, Shortfall("lacked gold", gold, held))
        self.credit(nation, -gold, account, item)

    # Places

    def ship(self, given: Given[Order]) -> Ship:
        return self.world.ships[given.subject]

    def dock(self, ship: Ship) -> Island | None:
        """Clause 0.2."""
        if ship.at not in self._docks:
            places = list({each.at for each in (ship, *self.world.ships.values())} - self._docks.keys())
            for place, names in zip(places, self.world.waters.docks_at(places), strict=True):
                self._docks[place] = self.world.islands[self.lots("dock", names)[0]] if names else None
        return self._docks[ship.at]

    def at_home(self, ship: Ship) -> bool:
        island = self.dock(ship)
        return island is not None and island.name == self.world.nations[ship.nation].home

    def centre(self, island: Island) -> Point:
        return self.world.waters.islands.centroids[island.name]
