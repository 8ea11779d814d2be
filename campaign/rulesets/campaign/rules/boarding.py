"""Clauses 2.9, 3.6 and 11.5: boarding, and the taking of prizes."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from campaign.core.dice import Roll
from campaign.rulesets.campaign.abilities import Ability
from campaign.rulesets.campaign.events import Boarded, CoinSeized, CrewLost, Feat, PrisonerTaken, Taken
from campaign.rulesets.campaign.facts import Amount, Fact, OfShip, Plain, Won
from campaign.rulesets.campaign.house_rules import ALLOWANCE, ALONGSIDE
from campaign.rulesets.campaign.matchups import Edge, boarding_range, boarding_strength
from campaign.rulesets.campaign.powers import OUTRIGGERS, Powers, is_ghostly, powers, room
from campaign.rulesets.campaign.review import OrderRules, Refused, Review, Rule, refuse_if
from campaign.rulesets.campaign.rules.battle import batter, check_quarry, kill
from campaign.rulesets.campaign.rules.tows import alongside, free, take_in_tow
from campaign.rulesets.campaign.rules.wrecks import founder
from campaign.rulesets.campaign.ships import Ship, without
from campaign.rulesets.campaign.turn import Turn
from campaign.rulesets.campaign.world import Prisoner
from campaign.sea.plane import gap_to_path
from grammar.campaign.orders import Board, Steal, Trade
from grammar.lines import Given


def check_board(review: Review, given: Given[Board]) -> None:
    refuse_if(not review.ship(given).masts, Plain("boards mastless"))
    check_quarry(review, given, given.order.name)
    reach = boarding_range(review.world.rules, powers(review.world, review.ship(given)))
    if (quarry := review.world.ships.get(given.order.name)) and powers(review.world, quarry).panels:
        review.warn(given, OfShip("shell", quarry.name))
    elif quarry and is_ghostly(review.world, quarry):
        review.warn(given, OfShip("ghost", quarry.name))
    if (track := review.orders.tracks.get(given.subject)) and track.ghostly:
        raise Refused(Plain("boards as a ghost"))
    if keeps_clear(review, given, reach):
        review.warn(given, OfShip("far off" if reach > ALONGSIDE else "too far to board", given.order.name))


def keeps_clear(review: Review, given: Given[Board] | Given[Steal], reach: float) -> bool:
    """Whether her course does not come so near the other ship, as ships now lie."""
    quarry, path = review.world.ships.get(given.order.name), review.path(review.ship(given))
    return quarry is not None and gap_to_path(path, quarry.at) > reach + ALLOWANCE


def imprison(turn: Turn, crew: Iterable[Trade], of: str, captor: str, place: str) -> None:
    """Crew of the ship or fort `place` become the captor's prisoners."""
    for trade in sorted(crew):
        turn.world.nations[captor].prisoners += (Prisoner(trade, of),)
        turn.events += [CrewLost(of, place, trade, "captured", captor), PrisonerTaken(captor, place, trade, of)]


def board(turn: Turn) -> None:
    ships = turn.world.ships
    _ram(turn)
    founder(turn)
    boardings = []
    for given in turn.by_lot(Board):
        reach = boarding_range(turn.world.rules, powers(turn.world, turn.ship(given)))
        name = given.order.name
        if cause := hindrance(turn, turn.ship(given), name, reach) or _guard(turn, ships[name]):
            turn.fail(given, cause)
        else:
            boardings.append((given, turn.ship(given), ships[given.order.name]))
    # The fights are all at once, so a captain taken in one still counts in another.
    able = {ship.name: powers(turn.world, ship) for _, one, other in boardings for ship in (one, other)}
    attacks = {(boarder.name, target.name) for _, boarder, target in boardings}
    fought: dict[frozenset[str], Fact] = {}
    taken: dict[str, Ship] = {}
    for given, boarder, target in boardings:
        if target.masts:
            pair = frozenset((boarder.name, target.name))
            fought[pair] = fought.get(pair) or _fight(turn, boarder, target, able, attacks)
            turn.done(given, fought[pair])
        elif target.name in taken:
            turn.fail(given, OfShip("lost prize lot", target.name))
        else:
            taken[target.name] = boarder
            turn.done(given, _take(turn, boarder, target))
    for name, boarder in taken.items():
        for ability in able[boarder.name].of("prizes go home")[:1]:
            turn.events.append(Feat(boarder.nation, boarder.name, boarder.at, None, str(ability), name))
            for each in filter(None, (boarder.name, name, boarder.towing)):
                ships[each].at = turn.world.nations[boarder.nation].harbour


def _guard(turn: Turn, target: Ship) -> Fact | None:
    """What keeps boarders off her."""
    if powers(turn.world, target).panels:
        return OfShip("had shell", target.name)
    ghostly = (target.masts and target.name in turn.ghosts) or is_ghostly(turn.world, target)
    return OfShip("was ghostly", target.name) if ghostly and target.name not in turn.by_subject(Board) else None


def _ram(turn: Turn) -> None:
    """All at once, so two ships may ram each other."""
    world, blows = turn.world, []
    for given in turn.by_lot(Board) if world.rules.abilities else ():
        ship, target = turn.ship(given), world.ships.get(given.order.name)
        rams_her = target and target.masts and turn.sails(given) and not hindrance(turn, ship, target.name)
        if target and rams_her and not _guard(turn, target):
            kinds = {each.kind: each for each in powers(world, ship).of("ramming kills crew", "ramming takes a mast")}
            for ability in kinds.values():
                guards = (*OUTRIGGERS, "keeps crew") if ability.kind == "ramming kills crew" else OUTRIGGERS
                blows.append((ship, target, ability, powers(world, target).of(*guards)))
    for ship, target, ability, spared in blows:
        turn.events.append(Feat(ship.nation, ship.name, ship.at, target.nation, str(ability), target.name, target.at))
        if spared:
            turn.events.append(Feat(target.nation, target.name, target.at, ship.nation, str(spared[0]), ship.name))
        elif ability.kind == "ramming takes a mast":
            batter(turn, target, 1, 0)
        else:
            kill(turn, target)


def hindrance(turn: Turn, boarder: Ship, name: str, reach: float = ALONGSIDE) -> Fact | None:
    target = turn.world.ships.get(name)
    if not boarder.masts:
        return Plain("dismasted")
    if target is None or not alongside(boarder, target, reach):
        sank = name in turn.wrecks and alongside(boarder, turn.wrecks[name], reach)
        return OfShip("sank first" if sank else "was far off" if reach > ALONGSIDE else "not alongside", name)
    return None if turn.world.hostile(boarder.nation, target.nation) else OfShip("not hostile", name)


def _take(turn: Turn, boarder: Ship, prize: Ship) -> Fact:
    turn.events.append(Taken(boarder.nation, prize.name, prize.at, prize.nation, boarder.name))
    imprison(turn, prize.crew, prize.nation, boarder.nation, prize.name)
    turn.lose_orders(prize.name, Plain("taken"))
    free(turn.world, {prize.name})
    prize.nation, prize.prize, prize.crew, prize.sailing_to = boarder.nation, True, (), None
    if turn.world.rules.prize_crews:
        prize.prize = False
        return OfShip("prize crewed", prize.name)
    if boarder.towing:
        return OfShip("prize adrift", prize.name)
    take_in_tow(boarder, prize)
    return OfShip("prize in tow", prize.name)


def _fight(
    turn: Turn, boarder: Ship, target: Ship, able: Mapping[str, Powers], attacks: Collection[tuple[str, str]]
) -> Fact:
    sides, rules = ((boarder, target), (target, boarder)), turn.world.rules
    rolls = [turn.roll(own.name, "boarding", other.name) for own, other in sides]
    adds: list[int] = []
    used: list[list[Ability]] = []
    for own, other in ((one.name, other.name) for one, other in sides):
        attacking = (own, other) in attacks
        add, abilities = boarding_strength(rules, able[own], able[other], attacking, (other, own) in attacks)
        adds.append(add)
        used.append(abilities + (able[own].of("boards from")[:1] if attacking else []))
    first: list[Roll | None] = [None, None]
    # The one who is behind rolls again, and then the other may be.
    for _ in sides:
        lead = rolls[0].value + adds[0] - rolls[1].value - adds[1]
        at = int(lead > 0)
        ship, foe = sides[at]
        if lead and (again := turn.reroll(able[ship.name], ship.name, "boarding", foe.name)):
            first[at], rolls[at] = rolls[at], again
            used[at] += able[ship.name].of("reroll")[:1]
    totals = rolls[0].value + adds[0], rolls[1].value + adds[1]
    if totals[0] != totals[1]:
        at = int(totals[1] > totals[0])
        used[at] += able[sides[at][0].name].of("victory takes all coins", "victory kills all crew")
        used[1 - at] += able[sides[1 - at][0].name].of("keeps crew")[:1]
    edges = (*(Edge("own", str(each)) for each in used[0]), *(Edge("target's", str(each)) for each in used[1]))
    who = boarder.nation, boarder.name, boarder.at, target.nation, target.name
    turn.events.append(Boarded(*who, (rolls[0], rolls[1]), totals, (first[0], first[1]), edges))
    if totals[0] == totals[1]:
        return Amount("tie", totals[0])
    winner, loser = sides[totals[1] > totals[0]]
    return _plunder(turn, Won(winner.name, (max(totals), min(totals)), None), loser, able)


def _plunder(turn: Turn, won: Won, loser: Ship, able: Mapping[str, Powers]) -> Won:
    winner, own = turn.world.ships[won.winner], able[won.winner]
    crew = () if able[loser.name].has("keeps crew") else loser.crew
    richest = sorted(loser.coins, reverse=True)[: max(room(turn.world, winner), 0)]
    takes_all = bool(richest) and own.has("victory takes all coins")
    if own.has("victory kills all crew"):
        won = replace(won, killed=len(crew))
        for _ in crew:
            kill(turn, loser)
    elif crew and not takes_all:
        trade = turn.dearest_first(crew, loser.name)[0]
        loser.crew = without(loser.crew, trade)
        imprison(turn, [trade], loser.nation, winner.nation, loser.name)
        return replace(won, plunder=trade)
    coins = tuple(richest if takes_all else richest[: not crew])
    for coin in coins:
        seize(turn, winner, loser, coin)
    return replace(won, plunder=coins[0], more=coins[1:]) if coins else won


def seize(turn: Turn, taker: Ship, loser: Ship, coin: int) -> None:
    """Each side is told."""
    loser.coins, taker.coins = without(tuple(sorted(loser.coins)), coin), (*taker.coins, coin)
    turn.events += [CoinSeized(ship.nation, taker.name, loser.name, coin, ship is taker) for ship in (taker, loser)]


ORDERS: OrderRules = {Board: Rule("2.9", "ship", check_board)}
