"""Clause 0.6: the steps of a turn, each for all nations at once."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, cast

from campaign.core.dice import Dice
from campaign.rulesets.campaign import fog
from campaign.rulesets.campaign.checker import RULES, check, kinds_of
from campaign.rulesets.campaign.events import Event, NoSheet, Outcome
from campaign.rulesets.campaign.facts import (
    Fact,
    OfClass,
    Plain,
)
from campaign.rulesets.campaign.plans import progress
from campaign.rulesets.campaign.plans.steps import PLANS
from campaign.rulesets.campaign.review import Orders
from campaign.rulesets.campaign.rules import (
    aftermath,
    alliances,
    battle,
    boarding,
    convoys,
    crew,
    deals,
    income,
    islands,
    movement,
    muster,
    plunder,
    record,
    repairs,
    shipyard,
    supply,
    tows,
    truces,
    victory,
    wrecks,
)
from campaign.rulesets.campaign.shipyard.for_sale import mustering
from campaign.rulesets.campaign.turn import Turn
from campaign.rulesets.campaign.view import view
from campaign.rulesets.campaign.world import World
from grammar.campaign.orders import (
    Always,
    AnyOrder,
    BuildFort,
    Buy,
    Exchange,
    Follow,
    Hire,
    Hunt,
    RepairHull,
    SailTo,
    Steer,
)
from grammar.lines import Given, Order

_SPENDING: dict[type[Order], Callable[[Turn, Given[Any]], Fact]] = {
    RepairHull: repairs.repair_hull,
    Hire: crew.hire,
    Exchange: crew.exchange,
    BuildFort: supply.build_fort,
    Buy: shipyard.buy,
}
_PLANS, _ALWAYS = kinds_of(*PLANS), kinds_of(Always)


def resolve(world: World, orders: Mapping[str, Orders], dice: Dice) -> tuple[World, list[Event]]:
    silent = sorted(set(world.playing()) - set(orders))
    # Standing orders go on without a sheet.
    piloted = {ship.nation for ship in world.ships.values() if ship.sailing_to or ship.plan or ship.always}
    piloted |= {island.owner for island in world.islands.values() if island.always and island.owner}
    standing = {nation: check(view(world, nation), []) for nation in silent if nation in piloted}
    turn = Turn(world, {**orders, **standing}, dice)

    deals.close_deals(turn)
    deals.deliver_letters(turn)

    tows.cast_off(turn)
    outset = battle.outset(turn)
    foes = movement.sail(turn)
    if not mustering(world):
        battle.fight(turn, foes, outset)
    wrecks.sink(turn)
    plunder.steal(turn)
    boarding.board(turn)
    convoys.meet_convoys(turn)

    landings = islands.take_control(turn)
    crew.rescue(turn)
    islands.load_treasure(turn, landings)
    plunder.raid(turn)
    crew.land_and_embark(turn)
    tows.take_up_tows(turn)
    repairs.raise_masts(turn)

    supply.trace_supply(turn)

    income.unload_treasure(turn)
    tows.bring_in_prizes(turn)
    _spend(turn)
    muster.keep_points(turn)

    supply.tend_forts(turn)

    income.pay_income(turn)
    truces.run_down_truces(turn, unpaid=truces.pay_tribute(turn))
    alliances.leave_alliances(turn)
    turn.world.record += tuple(record.conduct(world, turn.events))

    victory.judge(turn)
    convoys.announce_convoys(turn)

    # A nation's fall or a truce's end may have made or lifted a blockade.
    supply.trace_supply(turn)
    movement.end_passages(turn)
    aftermath.aftermath(turn)
    turn.events += [*map(NoSheet, silent), *_outcomes(turn)]
    fog.remember(world, turn.world, turn.events)
    progress.move_on(world, turn)
    turn.world.turn += 1
    return turn.world, turn.events


def _spend(turn: Turn) -> None:
    """Each nation spends in the order written. Nations go by lot, which settles who gets a name that two want."""
    for nation in turn.lots("spending", turn.orders):
        for given in turn.orders[nation].given:
            # `Abaco: build fort` is the nation's order, and stands though the island has changed hands.
            lost = given.subject in turn.lost and given.subject not in turn.world.islands
            if type(given.order) in _SPENDING and not lost:
                turn.carry_out([given], _SPENDING[type(given.order)])


def _outcomes(turn: Turn) -> Iterator[Outcome]:
    """What came of every order, in the order written. A plan is told by the orders that it was worked into."""
    for nation, orders in turn.orders.items():
        for remark in orders.remarks:
            given = remark.given
            subject, order = given.subject or None, given.text or _as_planned(orders, given)
            if remark.verdict == "refused":
                yield Outcome(nation, subject, order, "refused", fact=remark.fact)
            elif remark.verdict == "accepted" and type(given.order) in _ALWAYS:
                yield Outcome(
                    nation, subject, order, "done", clause=RULES[type(given.order)].clause, fact=Plain("noted")
                )
            elif remark.verdict == "accepted" and type(given.order) not in _PLANS:
                result, fact, rolls = turn.results.get(given) or ("failed", turn.lost[given.subject], ())
                if given in orders.piloted and _is_no_news(orders, given, fact):
                    continue
                clause = RULES[type(given.order)].clause
                clause = "10.2" if type(fact) is OfClass else "10.3" if given in orders.points else clause
                yield Outcome(nation, subject, order, result, clause=clause, rolls=rolls, fact=fact)


def _as_planned(orders: Orders, given: Given[Order]) -> AnyOrder:
    """A course that was worked out for a step is told as that step."""
    stint = orders.stints.get(given.subject)
    steps = (stint.plan.steps[at] for at, each in stint.carriers.items() if each is given) if stint else ()
    worked = (step for step in steps if isinstance(step, Follow | Hunt | Steer) or _is_to_a_convoy(step, given.order))
    return next(worked, cast(AnyOrder, given.order))


def _is_to_a_convoy(step: Order, order: Order) -> bool:
    """Only such a step keeps a name when its order has a point."""
    return (
        isinstance(step, SailTo)
        and isinstance(order, SailTo)
        and isinstance(step.place, str)
        and step.place != order.place
    )


def _is_no_news(orders: Orders, given: Given[Order], fact: Fact) -> bool:
    """An `always` order, or one that a plan gives on the chance, would say the same nearly every turn."""
    stint, what = orders.stints.get(given.subject), getattr(fact, "what", None)
    if stint and given in stint.early.values():
        return what in ("out of range", "not alongside", "was far off")
    return given.subject in orders.always and what in ("not hit", "no attacker", "held fire")
