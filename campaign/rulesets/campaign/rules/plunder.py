"""Clauses 11.6 and 11.7: stealing from a ship, and raiding a home port."""

from msgspec.structs import replace

from campaign.rulesets.campaign.abilities import Ability, Kind, read_ability
from campaign.rulesets.campaign.events import Feat
from campaign.rulesets.campaign.facts import Fact, Item, OfIsland, OfShip, Plain, Stolen
from campaign.rulesets.campaign.matchups import RAIDS, THEFTS, theft, theft_range
from campaign.rulesets.campaign.powers import powers, room
from campaign.rulesets.campaign.review import OrderRules, Review, Rule, refuse_if
from campaign.rulesets.campaign.rules.battle import check_hostile, check_quarry
from campaign.rulesets.campaign.rules.boarding import hindrance, keeps_clear, seize
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.turn import Failed, Turn, fail_if
from campaign.rulesets.campaign.world import Island, World
from grammar.campaign.orders import Plan, Raid, RaidPort, Steal
from grammar.lines import Given, Order

# The most gold in each coin that a raider takes from a treasury.
RAIDED_COIN = 5


def may_ever(world: World, ship_class: str, kinds: tuple[Kind, ...]) -> bool:
    """Whether her class has such an ability, though its conditions may not hold now."""
    built = world.classes.get(ship_class) if world.rules.abilities else None
    return built is not None and any(read_ability(words).kind in kinds for words in built.abilities)


def check_plan(review: Review, ship_class: str, plan: Order) -> None:
    world = review.world
    for step in plan.steps if isinstance(plan, Plan) else (plan,):
        if isinstance(step, RaidPort):
            port = world.islands.get(step.port)
            refuse_if(not (port and world.is_home(port)), OfIsland("no port to raid", step.port))
            check_hostile(review, step.port, world.islands[step.port].owner or "")
        if isinstance(step, Raid | RaidPort):
            refuse_if(not may_ever(world, ship_class, RAIDS), Plain("no raider"))
        elif isinstance(step, Steal):
            refuse_if(not may_ever(world, ship_class, THEFTS), Plain("no thief"))


def check_steal(review: Review, given: Given[Steal]) -> None:
    ship, world, name = review.ship(given), review.world, given.order.name
    refuse_if(not may_ever(world, ship.ship_class, THEFTS), Plain("no thief"))
    refuse_if(not ship.masts, Plain("steals mastless"))
    refuse_if(name in review.fleet, OfShip("own ship", name))
    check_quarry(review, given, name)
    if victim := world.ships.get(name):
        ability = theft(world.rules, powers(world, ship), powers(world, victim))
        if ability is None:
            review.warn(given, OfShip("not her prey", name))
        elif lack := _lack(world, ship, ability):
            review.warn(given, lack)
        review.warn_if(keeps_clear(review, given, theft_range(world.rules, ability)), given, OfShip("far off", name))


def _lack(world: World, thief: Ship, ability: Ability) -> Fact | None:
    if ability.kind == "swaps a coin":
        return None if thief.coins else Plain("nothing to swap")
    return None if room(world, thief) > 0 else Plain("hold full")


def steal(turn: Turn) -> None:
    """All at once, so no coin changes ships twice."""
    if not (thefts := turn.by_lot(Steal)):
        return
    world = turn.world
    aboard = {name: sorted(ship.coins, reverse=True) for name, ship in world.ships.items()}
    able = {name: powers(world, ship) for name, ship in world.ships.items()}

    def by_lot(name: str, thief: Ship) -> list[int]:
        return [aboard[name][at] for at in turn.lots(f"theft by {thief.name} of {name}", range(len(aboard[name])))]

    def act(turn: Turn, given: Given[Steal]) -> Fact:
        thief, name = turn.ship(given), given.order.name
        ability = theft(world.rules, able[thief.name], able[name]) if name in able else None
        if cause := hindrance(turn, thief, name, theft_range(world.rules, ability)):
            raise Failed(cause)
        if ability is None:
            raise Failed(OfShip("not her prey", name))
        swaps, victim = ability.kind == "swaps a coin", world.ships[name]
        if lack := _lack(world, replace(thief, coins=tuple(aboard[thief.name])) if swaps else thief, ability):
            raise Failed(lack)
        turn.events.append(Feat(thief.nation, thief.name, thief.at, victim.nation, str(ability), name, victim.at))
        takes_all = ability.kind == "steals all coins"
        coins = aboard[name] if takes_all and "by lot" not in ability.cases else by_lot(name, thief)
        taken = coins[: room(world, thief) if takes_all else 1]
        left = by_lot(thief.name, thief)[:1] if swaps and coins else []
        for taker, loser, those in ((thief, victim, taken), (victim, thief, left)):
            for coin in those:
                aboard[loser.name].remove(coin)
                seize(turn, taker, loser, coin)
        return Stolen(name, tuple(taken), left=sum(left))

    turn.carry_out(thefts, act)


def is_open_to_raid(world: World, island: Island, nation: str) -> bool:
    return world.is_home(island) and world.hostile(nation, island.owner)


def check_raid(review: Review, given: Given[Raid]) -> Fact:
    ship, world = review.ship(given), review.world
    refuse_if(not may_ever(world, ship.ship_class, RAIDS), Plain("no raider"))
    refuse_if(not ship.masts, Plain("raids mastless"))
    port = review.require_dock(given, lambda island: is_open_to_raid(world, island, ship.nation), "needs hostile port")
    refuse_if(ship.raided == port.name, OfIsland("raided already", port.name))
    review.warn_if(room(world, ship) < 1, given, Plain("hold full"))
    return OfIsland("will raid", port.name)


def raid(turn: Turn) -> None:
    world = turn.world
    for ship in world.ships.values() if world.rules.abilities else ():
        if ship.raided and turn.dock(ship) is not world.islands.get(ship.raided):
            ship.raided = None
    turn.carry_out(turn.by_lot(Raid), _raid)


def _raid(turn: Turn, given: Given[Raid]) -> Fact:
    ship, world = turn.ship(given), turn.world
    port = turn.dock(ship)
    if port is None or port.owner is None or not is_open_to_raid(world, port, ship.nation):
        raise Failed(Plain("away from port"))
    fail_if(not ship.masts, Plain("dismasted"))
    fail_if(ship.raided, OfIsland("raided already", port.name))
    abilities = sorted(powers(world, ship).of(*RAIDS), key=lambda each: RAIDS.index(each.kind))
    fail_if(not abilities, Plain("lost ability"))
    fail_if(room(world, ship) < 1, Plain("no room"))
    gold = min(haul(world, ship), world.nations[port.owner].gold)
    coins = tuple(min(gold - taken, RAIDED_COIN) for taken in range(0, gold, RAIDED_COIN))
    turn.events.append(Feat(ship.nation, ship.name, ship.at, port.owner, str(abilities[-1]), port.name))
    turn.credit(port.owner, -gold, "raid", Item(ship.name))
    ship.coins, ship.raided = ship.coins + coins, port.name
    return Stolen(port.name, coins, port=True)


def haul(world: World, ship: Ship) -> int:
    """The most gold that a raid of hers would take now."""
    able, spaces = powers(world, ship), max(room(world, ship), 0)
    return RAIDED_COIN * (spaces if able.has("raids a full hold") else min(spaces, able.has("raids a coin")))


ORDERS: OrderRules = {
    Steal: Rule("11.6", "ship", check_steal),
    Raid: Rule("11.7", "ship", check_raid),
}
