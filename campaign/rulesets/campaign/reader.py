"""The grammar, with the names that a nation knows."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from campaign.rulesets.campaign.shipyard.for_sale import owns
from campaign.rulesets.campaign.view import View
from grammar.campaign.builder import language
from grammar.campaign.orders import Board, Follow, Helm, Hunt, Plan, SailTo, Target
from grammar.lines import Given, Line, Order
from grammar.names import Names
from grammar.reader import Reader

K = TypeVar("K", bound=Order)


def read(view: View, lines: Sequence[Line]) -> list[Given[Order]]:
    sheet = reader(view).orders(lines, view.nation or "")
    if not view.world.convoys:
        return sheet
    steered = {given.subject for given in sheet if isinstance(given.order, Helm)}
    return [
        replace(given, order=_meeting(view, given.order))
        if isinstance(given.order, Helm) or given.subject in view.world.ships.keys() - steered
        else given
        for given in sheet
    ]


def _meeting(view: View, order: K) -> K | SailTo | Plan:
    """To hunt, attack or take a convoy is to sail to her."""
    if isinstance(order, Plan):
        return replace(order, steps=tuple(_meeting(view, step) for step in order.steps))
    if isinstance(order, Hunt | Follow | Board | Target) and order.name in view.world.convoys:
        return SailTo(order.name)
    return order


def reader(view: View) -> Reader:
    return view.once(_reader)


def _reader(view: View) -> Reader:
    world = view.world
    names = _names((*view.remembered, *world.ships, *world.convoys), tuple(world.islands), tuple(world.nations))
    forts = [island.name for island in world.held(view.nation) if island.fort is not None]
    own = [*(ship.name for ship in world.fleet(view.nation)), *forts]
    ports = (nation.home for nation in world.nations.values() if nation.name != view.nation)
    sorts = dict.fromkeys(ports, "RIVAL_PORT") | dict.fromkeys(world.convoys, "CONVOY")
    return Reader(language(), names, own, _classes(view), sorts)


def _classes(view: View) -> Names:
    """Those that she may not buy are known too, so that a refusal can say why."""
    world = view.world
    hers = [name for name, built in world.classes.items() if owns(world, view.nation, built)]
    missing = [name for name in world.left_out if not any(each.lower().endswith(f" {name.lower()}") for each in hers)]
    every = [*world.classes, *missing]
    return Names({"CLASS": every}, plural=True, aside=set(every) - set(hers))


# Out of fog, every nation knows the same names, which take 0.6 ms to index for every 400 ships.
@lru_cache(maxsize=1)
def _names(ships: tuple[str, ...], islands: tuple[str, ...], nations: tuple[str, ...]) -> Names:
    return Names({"SHIP": ships, "ISLAND": islands, "NATION": nations})
