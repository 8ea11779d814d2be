"""Clauses 8.2 to 8.6: sieges, defeat and victory."""

from typing import Literal

from msgspec.structs import replace

from campaign.rulesets.campaign.events import Defeated
from campaign.rulesets.campaign.facts import Plain
from campaign.rulesets.campaign.house_rules import ALLOWANCE
from campaign.rulesets.campaign.review import OrderRules, Review, Rule
from campaign.rulesets.campaign.rules import dominion
from campaign.rulesets.campaign.rules.alliances import dissolve
from campaign.rulesets.campaign.rules.score import score
from campaign.rulesets.campaign.shipyard.for_sale import for_sale, mustering
from campaign.rulesets.campaign.turn import Turn
from campaign.rulesets.campaign.world import Nation, World
from campaign.sea.coasts import points
from grammar.campaign.orders import Pass, Resign
from grammar.lines import Given, VoteEnd


def check_resign(review: Review, given: Given[Resign]) -> None:
    review.warn(given, Plain("resignation"))


def check_vote(review: Review, given: Given[VoteEnd]) -> None:
    review.warn(given, Plain("vote for dominion" if review.world.rules.dominion else "vote"))


def fortune(world: World, nation: str) -> int:
    """What decides a game that ends on points."""
    return score(world, nation).total


def besieged(world: World) -> set[str]:
    """The nations whose home port has more hostile masts within L than its own."""
    homes = {world.nations[name].home: name for name in world.playing()}
    ships = [ship for ship in world.ships.values() if ship.masts]
    balance = dict.fromkeys(homes.values(), 0)
    near = world.waters.islands.near(points([ship.at for ship in ships]), world.rules.long + ALLOWANCE, list(homes))
    for ship, islands in zip(ships, near, strict=True):
        for nation in (homes[name] for _, name in islands if name in homes):
            if nation == ship.nation or world.allied(nation, ship.nation):
                balance[nation] -= ship.masts
            elif world.hostile(nation, ship.nation):
                balance[nation] += ship.masts
    return {nation for nation, masts in balance.items() if masts > 0}


def judge(turn: Turn) -> None:
    world = turn.world
    for given in (*turn.given(Pass), *turn.given(Resign)):
        turn.done(given, Plain("noted"))
    playing, under_siege = world.playing(), besieged(world) if world.rules.siege else ()
    afloat = {ship.nation for ship in world.ships.values() if not ship.prize}
    for name in () if mustering(world) else playing:
        nation = world.nations[name]
        nation.fleetless = 0 if name in afloat else nation.fleetless + 1
        nation.besieged = nation.besieged + 1 if name in under_siege else 0
    # All are judged before any is put out, which would free her unique ships for those judged after her.
    defeats = [Defeated(name, cause) for name in sorted(playing) if (cause := _defeat(turn, world.nations[name]))]
    turn.events += defeats
    for defeat in defeats:
        _put_out(world, world.nations[defeat.nation])

    left, votes = world.playing(), turn.given(VoteEnd)
    world.ended_by = None
    if len(world.sides()) <= 1:
        world.over, world.winners = True, tuple(sorted({each for name in left or playing for each in world.side(name)}))
    elif dominant := dominion.count(turn):
        world.over, world.winners, world.ended_by = True, dominant, "dominion"
    elif world.rules.last_turn and world.turn >= world.rules.last_turn:
        world.over, world.winners = True, _richest(world)
    elif {given.nation for given in votes}.issuperset(left):
        world.over, world.winners, world.ended_by = True, _richest(world), "vote"
    for vote in votes:
        if world.over:
            turn.done(vote, Plain("game ended"))
        else:
            turn.fail(vote, Plain("outvoted"))


def ended_by_gm(world: World) -> World:
    return replace(world, over=True, winners=_richest(world), ended_by="gm")


def about_to_win(world: World, nation: str) -> bool:
    """Whether a siege, or the want of a fleet, is counting every rival out, or her own count is running."""
    if world.nations[nation].dominion:
        return True
    rivals = (world.nations[name] for name in world.playing() if name not in world.side(nation))
    return all(rival.besieged or (rival.fleetless and world.rules.fleetless) for rival in rivals)


def denied_a_chance(world: World) -> list[str]:
    """Those whom a vote has beaten with half the winner's score or more, in a game that has dominion to play for."""
    if world.ended_by != "vote" or not world.rules.dominion or len(world.winners) > len(world.side(world.winners[0])):
        return []
    means = _mean_fortunes(world)
    return [name for name, mean in means.items() if mean < means[world.winners[0]] <= 2 * mean]


def _mean_fortunes(world: World) -> dict[str, float]:
    """Allies count the mean of their fortunes."""
    sides = {name: side for side in world.sides() for name in side}
    return {name: sum(fortune(world, each) for each in side) / len(side) for name, side in sides.items()}


def _richest(world: World) -> tuple[str, ...]:
    means = _mean_fortunes(world)
    return tuple(sorted(name for name, total in means.items() if total == max(means.values())))


def _defeat(turn: Turn, nation: Nation) -> Literal["resigned", "no fleet", "besieged"] | None:
    world = turn.world
    if any(given.nation == nation.name for given in turn.given(Resign)):
        return "resigned"
    penniless = nation.fleetless and not _can_buy(world, nation)
    if penniless or 0 < world.rules.fleetless <= nation.fleetless:
        return "no fleet"
    return "besieged" if 0 < world.rules.siege <= nation.besieged else None


def _can_buy(world: World, nation: Nation) -> bool:
    cheapest = for_sale(world, nation.name)[:1]
    return any(world.price(each.name) <= nation.gold or each.points <= nation.points for each in cheapest)


def _put_out(world: World, nation: Nation) -> None:
    nation.out = True
    dissolve(world, nation.name)
    for island in world.held(nation.name):
        island.owner, island.fort = None, island.fort and 0
        island.marooned, island.garrison = island.marooned + island.garrison, ()
    for ship in world.fleet(nation.name):
        del world.ships[ship.name]
    world.truces = [truce for truce in world.truces if nation.name not in truce.nations]
    world.offers = [offer for offer in world.offers if nation.name not in (offer.sender, offer.to)]


ORDERS: OrderRules = {
    Pass: Rule("1.1", "nation"),
    Resign: Rule("8.2", "nation", check_resign),
    VoteEnd: Rule("8.5", "nation", check_vote),
}
