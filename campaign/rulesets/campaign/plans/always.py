"""Clauses 9.7 and 9.8: `always` orders."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.rulesets.campaign.facts import OfCrew, Plain
from campaign.rulesets.campaign.powers import powers
from campaign.rulesets.campaign.review import OrderRules, Review, Rule
from campaign.rulesets.campaign.ships import AlwaysOrders, Ship, ShipPlan, without
from campaign.rulesets.campaign.world import Island, World
from grammar.campaign.orders import Always, AlwaysFire, AlwaysRetreat, AlwaysSacrifice, Fire, Sacrifice, SailTo, Target
from grammar.lines import Given, Order


def check_always_sacrifice(review: Review, given: Given[AlwaysSacrifice]) -> None:
    if (trade := given.order.trade) and powers(review.world, review.ship(given)).has("keeps crew"):
        review.warn(given, Plain("keeps crew"))
    elif trade and trade not in review.ship(given).crew:
        review.warn(given, OfCrew("not aboard yet", trade))


def check_always_retreat(review: Review, given: Given[AlwaysRetreat]) -> None:
    masts, built = given.order.masts, review.world.class_of(review.ship(given))
    review.warn_if(masts is not None and masts >= built.masts, given, Plain("retreats at once"))


def in_force(review: Review, piece: Ship | Island) -> AlwaysOrders:
    """Her `always` orders, with those of this turn in place of any of their kind."""
    always = piece.always or AlwaysOrders()
    for fire in review.earlier(piece.name, AlwaysFire):
        always = replace(always, fire=fire.when)
    if named := review.earlier(piece.name, AlwaysSacrifice):
        always = replace(always, sacrifice=tuple(order.trade for order in named if order.trade))
    for retreat in review.earlier(piece.name, AlwaysRetreat):
        always = replace(always, retreat=retreat.masts)
    return always


def give_orders(review: Review) -> None:
    """It comes after the sheet's plain orders, so that one which is refused displaces nothing."""
    changed = {remark.given.subject for remark in review.orders.remarks if isinstance(remark.given.order, Always)}
    pieces: list[Ship | Island] = [*review.fleet.values(), *review.world.held(review.nation.name)]
    for piece in pieces:
        if piece.always or piece.name in changed:
            kept = review.orders.always[piece.name] = in_force(review, piece)
            for order in list(_plain_orders(review, piece, kept)):
                given = Given(order, review.nation.name, piece.name)
                review.orders.piloted.add(given)
                review.accept(given)


def _plain_orders(review: Review, piece: Ship | Island, always: AlwaysOrders) -> Iterator[Order]:
    """An order of this turn comes first, and to name a target is to order her to fire."""
    name = piece.name
    if always.fire != "will" and not review.earlier(name, Fire) and not review.earlier(name, Target):
        yield Fire(always.fire)
    if isinstance(piece, Ship) and piece.masts and not review.earlier(name, Sacrifice):
        crew = () if powers(review.world, piece).has("keeps crew") else piece.crew
        for trade in always.sacrifice:
            if trade in crew:
                crew = without(crew, trade)
                yield Sacrifice(trade)


def retreat(world: World, ship: Ship, masts: int | None) -> ShipPlan | None:
    """Her plan for going home, if she is down to that many masts."""
    if masts is None or ship.masts > masts or ship.masts == world.class_of(ship).masts:
        return None
    return ShipPlan((SailTo(world.nations[ship.nation].home),), retreat=True)


ORDERS: OrderRules = {
    AlwaysFire: Rule("9.7", "ship or fort"),
    AlwaysSacrifice: Rule("9.7", "ship", check_always_sacrifice),
    AlwaysRetreat: Rule("9.8", "ship", check_always_retreat),
}
