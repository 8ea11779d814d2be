"""Section 2, with 3.1, 3.3 and 6.2: fire orders, and what hits do to a ship or fort."""

from collections.abc import Mapping, Sequence

import shapely

from campaign.rulesets.campaign.events import Battered, CoinLost, CrewLost
from campaign.rulesets.campaign.facts import OfCrew, OfIsland, OfNation, OfShip, Plain, Unfired
from campaign.rulesets.campaign.house_rules import ALLOWANCE
from campaign.rulesets.campaign.matchups import has_parting_shot, reach_against
from campaign.rulesets.campaign.powers import powers, rig, stride
from campaign.rulesets.campaign.review import OrderRules, Review, Rule, refuse_if
from campaign.rulesets.campaign.rules import broadsides
from campaign.rulesets.campaign.rules.broadsides import Harm
from campaign.rulesets.campaign.rules.foes import Foes
from campaign.rulesets.campaign.rules.gunnery import Gunner, Gunnery, afloat
from campaign.rulesets.campaign.ships import COSTS, Ship, without
from campaign.rulesets.campaign.turn import Turn
from campaign.rulesets.campaign.world import Island, World
from campaign.sea.plane import distance
from grammar.campaign.orders import Fire, Sacrifice, Target
from grammar.lines import Given, Order

_UNFIRED = {"will": Plain("no target"), "hold": Plain("held fire"), "return": Plain("no attacker")}


def check_target(review: Review, given: Given[Target]) -> None:
    name = given.order.name
    if island := review.world.islands.get(name):
        if name not in review.view.unseen:
            refuse_if(not (island.owner and island.fort), OfIsland("no fort to hit", name))
            check_hostile(review, name, island.owner or "")
    else:
        check_quarry(review, given, name)
    gunner = review.fleet.get(given.subject) or review.world.islands[given.subject]
    quarry = review.world.ships.get(name) or island
    able = powers(review.world, gunner)
    if not able.cannons:
        review.warn(given, Plain("cannot fire" if able.masts else "no cannon"))
    elif quarry and not reach_against(review.world.rules, able, powers(review.world, quarry)):
        review.warn(given, OfShip("proof", name))
    elif quarry and not may_reach(review.world, gunner, quarry):
        review.warn(given, OfShip("out of reach", name))


def may_reach(world: World, gunner: Ship | Island, quarry: Ship | Island) -> bool:
    """Whether the two could come within a long cannon's range this turn. A stranger may have a helmsman."""
    rules, pieces = world.rules, (gunner, quarry)
    runs = [stride(rules, powers(world, each, cast_off=True).move) for each in pieces if isinstance(each, Ship)]
    unseen = rules.short if isinstance(quarry, Ship) else 0
    guns = 2 * rules.long if rules.abilities and powers(world, gunner).has("double range") else rules.long
    reach = sum(runs) + unseen + guns + ALLOWANCE
    if isinstance(gunner, Ship) and isinstance(quarry, Ship):
        return distance(gunner.at, quarry.at) <= reach
    one, other = [
        shapely.Point(each.at) if isinstance(each, Ship) else world.waters.islands.polygon[each.name] for each in pieces
    ]
    return bool(shapely.dwithin(one, other, reach))


def check_quarry(review: Review, given: Given[Order], name: str) -> None:
    """A ship named to be fired on or boarded."""
    seen = review.known(name)
    if name in review.view.remembered:
        review.warn(given, OfShip("out of sight", name))
    elif seen.masts:
        check_hostile(review, name, seen.nation)
    else:
        refuse_if(seen.nation == given.nation, OfShip("own derelict", name))
        # A derelict may have been sold to an enemy by the time of the battle.
        if review.world.allied(given.nation, seen.nation):
            review.warn(given, OfNation("ally", seen.nation))
        elif review.world.truce(given.nation, seen.nation):
            review.warn(given, OfNation("truce for now", seen.nation))


def check_hostile(review: Review, name: str, nation: str) -> None:
    refuse_if(nation == review.nation.name, OfShip("own ship", name))
    refuse_if(review.world.allied(review.nation.name, nation), OfNation("ally", nation))
    refuse_if(review.world.truce(review.nation.name, nation), OfNation("truce", nation))


def check_sacrifice(review: Review, given: Given[Sacrifice]) -> None:
    ship, trade = review.ship(given), given.order.trade
    refuse_if(trade not in ship.crew, OfCrew("not aboard", trade))
    refuse_if(powers(review.world, ship).has("keeps crew"), Plain("keeps crew"))
    named = review.earlier(ship.name, Sacrifice).count(given.order)
    refuse_if(named >= ship.crew.count(trade), OfCrew("no other aboard", trade))
    review.warn_if(not ship.masts, given, Plain("derelict sacrifices"))


def outset(turn: Turn) -> list[Gunner]:
    """Clause 2.10: the ships as they lie before any moves, if there are parting shots."""
    rules = turn.world.rules
    ships = afloat(turn.world) if rules.parting_shot or rules.abilities else []
    return ships if any(has_parting_shot(rules, each.powers) for each in ships) else []


def fight(turn: Turn, foes: Foes, outset: list[Gunner]) -> None:
    gunnery = Gunnery(turn, foes, afloat(turn.world), Gunnery(turn, foes, outset) if outset else None)
    aims = gunnery.aims()
    harms = broadsides.fire(turn, gunnery, aims)
    _account_for_fire(turn, gunnery, {aim.gunner.piece.name: aim.target.piece.name for aim in aims})

    sacrifices: dict[str, list[Given[Sacrifice]]] = {}
    for given in turn.given(Sacrifice):
        sacrifices.setdefault(given.subject, []).append(given)
        turn.done(given, Plain("not hit"))
    for name, harm in sorted(harms.items()):
        _strike(turn, gunnery.gunners[gunnery.index[name]], harm, sacrifices.get(name, []))


def _strike(turn: Turn, gunner: Gunner, harm: Harm, sacrifices: Sequence[Given[Sacrifice]]) -> None:
    piece = gunner.piece
    if not isinstance(piece, Ship):
        silenced = min(harm.masts, piece.fort or 0)
        piece.fort = (piece.fort or 0) - silenced
        turn.events.append(Battered(gunner.nation, piece.name, gunner.at, None, 0, silenced, piece.fort, fort=True))
        return
    keeps_crew = gunner.powers.has("keeps crew")
    sacrificed = sacrifices[: harm.masts] if piece.masts and not keeps_crew else ()
    for given in sacrificed:
        piece.crew = without(piece.crew, given.order.trade)
        turn.done(given, Plain("sacrificed"))
        turn.events.append(CrewLost(piece.nation, piece.name, given.order.trade, "sacrificed"))
    batter(turn, piece, harm.masts - len(sacrificed) + harm.misfires, harm.damage, harm.picked)
    for _ in range(0 if keeps_crew else harm.crew):
        kill(turn, piece)
    for _ in range(harm.cargo):
        _destroy_cargo(turn, piece, keeps_crew)


def batter(turn: Turn, ship: Ship, masts: int, damage: int, picked: int = 0) -> None:
    fallen, built = min(masts, ship.masts), turn.world.class_of(ship)
    ship.rig = () if ship.masts == built.masts else ship.rig
    if picked := min(picked, fallen):
        # Clause 11.3: her best cannons go to the end of those that stand.
        order, cannons = rig(built, ship), built.cannons.split("-")
        best = sorted(order[: ship.masts], key=cannons.__getitem__)[:picked]
        ship.rig = (*(at for at in order[: ship.masts] if at not in best), *reversed(best), *order[ship.masts :])
    ship.masts -= fallen
    ship.damage += damage
    if not ship.masts:
        ship.towing = None
    turn.events.append(Battered(ship.nation, ship.name, ship.at, None, damage, fallen, ship.masts))


def kill(turn: Turn, ship: Ship) -> None:
    """Her owner would choose whom to lose, so it is the cheapest."""
    if ship.crew:
        trade = turn.cheapest(ship.crew, ship.name)
        ship.crew = without(ship.crew, trade)
        turn.events.append(CrewLost(ship.nation, ship.name, trade, "killed"))


def _destroy_cargo(turn: Turn, ship: Ship, keeps_crew: bool) -> None:
    if ship.coins and (keeps_crew or all(min(ship.coins) <= COSTS[trade] for trade in ship.crew)):
        turn.events.append(CoinLost(ship.nation, ship.name, min(ship.coins)))
        ship.coins = without(ship.coins, min(ship.coins))
    elif not keeps_crew:
        kill(turn, ship)


def _account_for_fire(turn: Turn, gunnery: Gunnery, fired_at: Mapping[str, str]) -> None:
    for given in turn.given(Fire):
        target = fired_at.get(given.subject)
        turn.done(given, OfShip("fired", target) if target else _UNFIRED[given.order.when])
    for aimed in turn.given(Target):
        named, target = aimed.order.name, fired_at.get(aimed.subject)
        if target == named:
            turn.done(aimed, OfShip("fired", named))
        else:
            hindrance, partner = gunnery.hindrance(aimed.subject, named)
            turn.fail(aimed, Unfired(hindrance, named, partner, target))


ORDERS: OrderRules = {
    Fire: Rule("2.1", "ship or fort"),
    Target: Rule("2.4", "ship or fort", check_target),
    Sacrifice: Rule("6.2", "ship", check_sacrifice),
}
