"""Clauses 3.3 to 3.5, 3.8 and 6.6: wrecks, and what comes ashore from them."""

from campaign.rulesets.campaign.abilities import Ability
from campaign.rulesets.campaign.events import Battered, CrewLost, Feat, Sank, WashedUp
from campaign.rulesets.campaign.facts import Item, Plain
from campaign.rulesets.campaign.house_rules import ALLOWANCE, TIE
from campaign.rulesets.campaign.powers import Powers, powers
from campaign.rulesets.campaign.review import OrderRules, Review, Rule
from campaign.rulesets.campaign.rules.tows import free
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.turn import Turn
from campaign.rulesets.campaign.world import Island
from campaign.sea.coasts import points
from grammar.campaign.orders import Scuttle
from grammar.lines import Given

_SCUTTLES_ON = 5


def check_scuttle(review: Review, given: Given[Scuttle]) -> None:
    review.warn_if(review.ship(given).masts, given, Plain("scuttles masted"))


def sink(turn: Turn) -> None:
    world = turn.world
    wrecks = [ship for ship in world.ships.values() if ship.damage > world.class_of(ship).points]
    victors = {ship.name: _victors(turn.damage_done[ship.name]) for ship in wrecks}
    wrecks += [
        turn.ship(given) for given in turn.given(Scuttle) if given.subject not in victors and _scuttles(turn, given)
    ]
    _go_down(turn, wrecks, victors)
    founder(turn)


def founder(turn: Turn) -> None:
    """Clause 11.8: each ship that `sinks when dismasted`, and has just been."""
    world = turn.world
    blows = (each for each in turn.events if isinstance(each, Battered)) if world.rules.abilities else ()
    names = dict.fromkeys(each.name for each in blows if each.lost and not each.left)
    ships = (world.ships[name] for name in names if name in world.ships and name not in turn.lost)
    if wrecks := [ship for ship in ships if powers(world, ship).has("sinks when dismasted")]:
        victors = {ship.name: _victors(turn.damage_done[ship.name]) for ship in wrecks if ship.name in turn.damage_done}
        _go_down(turn, wrecks, victors, foundered=True)


def _go_down(turn: Turn, wrecks: list[Ship], victors: dict[str, tuple[str, ...]], foundered: bool = False) -> None:
    world = turn.world
    # All sink at once, so one's abilities do not turn on whether another has.
    able = {name: powers(world, ship) for name, ship in world.ships.items()} if wrecks and world.rules.abilities else {}
    free(world, {ship.name for ship in wrecks})
    nearby = world.waters.islands.near(
        points([ship.at for ship in wrecks]), world.rules.long + world.rules.short + ALLOWANCE
    )
    for ship, near in zip(wrecks, nearby, strict=True):
        if able and (returns := able[ship.name].of("returns home")):
            _return_home(turn, ship, returns[0], near)
            continue
        turn.wrecks[ship.name] = world.ships.pop(ship.name)
        turn.lose_orders(ship.name, Plain("sunk"))
        by = victors.get(ship.name, ())
        turn.events.append(Sank(ship.nation, ship.name, ship.at, None, ship.ship_class, by, foundered))
        _come_ashore(turn, ship, _pay_victors(turn, ship, by) + sum(ship.coins), near)
    if able:
        _refit_victors(turn, wrecks, able)


def _come_ashore(turn: Turn, ship: Ship, gold: int, near: list[tuple[float, str]]) -> None:
    islands = _nearest_first(turn, ship, near or turn.world.waters.islands.nearest(ship.at, TIE))
    _wash_up(turn, ship, gold, islands if near else islands[:1])
    _cast_away(turn, ship, islands[0] if near else None)


def _return_home(turn: Turn, ship: Ship, ability: Ability, near: list[tuple[float, str]]) -> None:
    """Clause 11.8: her hold goes down, and she does not."""
    turn.lose_orders(ship.name, Plain("sent home"))
    turn.events.append(Feat(ship.nation, ship.name, ship.at, None, str(ability)))
    _come_ashore(turn, ship, sum(ship.coins), near)
    ship.at, ship.masts, ship.damage = turn.world.nations[ship.nation].harbour, 0, 0
    ship.coins, ship.crew, ship.towing, ship.sailing_to = (), (), None, None


def _refit_victors(turn: Turn, wrecks: list[Ship], able: dict[str, Powers]) -> None:
    world = turn.world
    sunk = (wreck.name for wreck in wrecks if wreck.name in turn.wrecks)
    for name in sorted(gunner for wreck in sunk for gunner in turn.hit_by.get(wreck, ())):
        ship = world.ships.get(name)
        if ship and name not in turn.lost and ship.masts < world.class_of(ship).masts:
            for ability in able[name].of("sinking raises a mast")[:1]:
                ship.masts += 1
                turn.events.append(Feat(ship.nation, name, ship.at, None, str(ability)))


def _victors(damage: dict[str, int]) -> tuple[str, ...]:
    return tuple(sorted(nation for nation, done in damage.items() if done == max(damage.values())))


def _scuttles(turn: Turn, given: Given[Scuttle]) -> bool:
    if turn.ship(given).masts:
        turn.fail(given, Plain("still masted"))
        return False
    rolls = [turn.roll(given.subject, "scuttling")]
    able = powers(turn.world, turn.ship(given))
    if rolls[0].value < _SCUTTLES_ON and (again := turn.reroll(able, given.subject, "scuttling")):
        rolls.append(again)
    if rolls[-1].value < _SCUTTLES_ON:
        turn.fail(given, Plain("afloat"), *rolls)
        return False
    turn.done(given, Plain("scuttled"), *rolls)
    return True


def _pay_victors(turn: Turn, ship: Ship, victors: tuple[str, ...]) -> int:
    """Pay the prize money, and give what is left of her cost."""
    cost = turn.world.class_of(ship).points
    if not victors:
        return cost - cost // 2
    share = cost // 2 // len(victors)
    for nation in victors:
        turn.credit(nation, share, "prize money", Item(ship.name))
    return cost - share * len(victors)


def _nearest_first(turn: Turn, ship: Ship, near: list[tuple[float, str]]) -> list[Island]:
    # Islands that tie all take the first one's distance, and keep the order that the lot gave them.
    level = {name: next(first for first, _ in near if gap <= first + TIE) for gap, name in near}
    return [
        turn.world.islands[name] for name in sorted(turn.lots(f"wreck of {ship.name}", level), key=level.__getitem__)
    ]


def _wash_up(turn: Turn, ship: Ship, gold: int, islands: list[Island]) -> None:
    even, odd = divmod(gold, len(islands))
    for place, island in enumerate(islands):
        share = even + 1 if place < odd else even
        if island.owner and turn.world.is_home(island):
            turn.credit(island.owner, share, "wreck", Item(ship.name))
        elif share:
            island.treasure += (share,)
            if island.owner:
                turn.events.append(WashedUp(island.owner, island.name, share))


def _cast_away(turn: Turn, ship: Ship, island: Island | None) -> None:
    for number, trade in enumerate(sorted(ship.crew), 1):
        roll = turn.roll(ship.name, f"castaway {number}") if island else None
        if island and roll and roll.value % 2 == 0:
            island.marooned += (trade,)
            turn.events.append(CrewLost(ship.nation, ship.name, trade, "marooned", island.name, roll))
        else:
            turn.events.append(CrewLost(ship.nation, ship.name, trade, "drowned", "", roll))


ORDERS: OrderRules = {Scuttle: Rule("3.8", "ship", check_scuttle)}
