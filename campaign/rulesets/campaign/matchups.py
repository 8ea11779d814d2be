"""Section 11: what one ship's or fort's powers come to against another's. Rules, pages and computers ask here."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf, prod
from typing import Literal

from msgspec import Struct

from campaign.rulesets.campaign.abilities import Ability, Kind
from campaign.rulesets.campaign.house_rules import ALLOWANCE, ALONGSIDE, HouseRules
from campaign.rulesets.campaign.powers import Powers
from campaign.rulesets.campaign.ships import Cannon
from campaign.rulesets.campaign.shipyard.factions import same_faction

# Her cannons, each with its place among them, which keys its die.
Guns = list[tuple[int, Cannon]]
Manner = Literal["double range", "one-roll broadside"] | None

# From the least to the best.
THEFTS: tuple[Kind, ...] = ("swaps a coin", "steals a coin", "steals all coins")
RAIDS: tuple[Kind, ...] = ("raids a coin", "raids a full hold")


class Edge(Struct, frozen=True):
    """An ability, in its short words, that bore on a fight. It is the attacker's `own`, or another's."""

    whose: Literal["own", "target's", "friend's"]
    ability: str


class Volley(Struct, frozen=True):
    """How a broadside is fired: with which cannons, adding what to each die, and rolling how many misses again."""

    guns: Guns
    bonus: int = 0
    rerolls: int = 0
    manner: Manner = None
    edges: tuple[Edge, ...] = ()

    def hits(self, rules: HouseRules, cannon: Cannon, roll: int) -> bool:
        """Clauses 2.7 and 11.2."""
        if self.manner == "double range":
            return roll == 6
        rank = max(each.rank for _, each in self.guns) if self.manner else cannon.rank
        return roll > 1 and (roll + self.bonus >= rank if rules.to_hit == "equal" else roll + self.bonus > rank)

    def promise(self, rules: HouseRules) -> float:
        """About how many hits it makes."""
        odds = [sum(self.hits(rules, cannon, roll) for roll in range(2, 7)) / 6 for _, cannon in self.guns]
        if not odds:
            return 0
        extra = 1 if self.manner == "one-roll broadside" else min(self.rerolls, len(odds)) * (1 - prod(odds))
        return sum(odds) * (1 + extra / len(odds))


def against(rules: HouseRules, own: Powers, other: Powers, *kinds: Kind, gap: float = inf) -> list[Ability]:
    """Her abilities of these kinds that hold against that ship or fort, so far off."""
    close = gap <= rules.short + ALLOWANCE
    return [each for each in own.of(*kinds) if _is_foe(each, other) and (close or "within S" not in each.cases)]


def _is_foe(ability: Ability, other: Powers) -> bool:
    foe = ability.against
    if foe is None:
        return True
    of_faction = not foe.faction or any(same_faction(foe.faction, flag) for flag in other.flags) != foe.non
    return of_faction and foe.only in ("", "forts" if other.fort else "ships")


def shield(rules: HouseRules, gunner: Powers, target: Powers, cannon: Cannon, gap: float) -> Ability | None:
    """What keeps that cannon from hitting the target, if anything does."""
    if not target.abilities:
        return None
    kinds: tuple[Kind, ...] = ("proof", "proof against long cannon") if cannon.long else ("proof",)
    return next(iter(against(rules, target, gunner, *kinds, gap=gap)), None)


def shields(rules: HouseRules, gunner: Powers, target: Powers, gap: float) -> list[Ability]:
    """What foils those of her cannons that are in range."""
    if not target.abilities:
        return []
    found = (shield(rules, gunner, target, each, gap) for _, each in _in_range(rules, gunner, gap, _stretch(gunner)))
    return list(dict.fromkeys(filter(None, found)))


def _stretch(gunner: Powers) -> int:
    return 2 if gunner.has("double range") else 1


def _in_range(rules: HouseRules, gunner: Powers, gap: float, times: int) -> Guns:
    guns = enumerate(gunner.cannons, 1)
    return [(number, each) for number, each in guns if gap <= times * rules.length(each.long) + ALLOWANCE]


def _bearing(rules: HouseRules, gunner: Powers, target: Powers, gap: float, times: int) -> Guns:
    guns = _in_range(rules, gunner, gap, times)
    return [gun for gun in guns if not shield(rules, gunner, target, gun[1], gap)] if target.abilities else guns


def can_hit(rules: HouseRules, gunner: Powers, target: Powers, gap: float) -> bool:
    return bool(_bearing(rules, gunner, target, gap, _stretch(gunner)))


def reach_against(rules: HouseRules, gunner: Powers, target: Powers) -> float:
    """Clause 11.3: the longest range among the cannons that could hit the target, or 0."""
    if not target.abilities:
        return gunner.reach
    ranges = {cannon: rules.length(cannon.long) for cannon in gunner.cannons}
    return max((gap for cannon, gap in ranges.items() if not shield(rules, gunner, target, cannon, gap)), default=0)


def volley(
    rules: HouseRules,
    gunner: Powers,
    target: Powers,
    gap: float,
    friends: Sequence[Powers] = (),
    crossfire: bool = False,
) -> Volley:
    """Clause 11.2: of the ways in which she may fire, the one that promises most. `friends` are those within S."""
    guns = _bearing(rules, gunner, target, gap, 1)
    if not (gunner.abilities or target.abilities or friends):
        return Volley(guns, 0, gunner.rerolls)
    bonuses = [
        (Edge("own", str(each)), each.bonus * (len(friends) if "per friend" in each.cases else 1))
        for each in against(rules, gunner, target, "cannon", gap=gap)
        if crossfire or "in crossfire" not in each.cases
    ]
    bonuses += [(Edge("target's", str(each)), each.bonus) for each in against(rules, target, gunner, "enemy cannon")]
    if lent := [each for friend in friends for each in friend.of("friends' cannon")]:
        best = max(lent, key=lambda each: (each.bonus, str(each)))
        bonuses.append((Edge("friend's", str(best)), best.bonus))
    rerolls, edges = gunner.rerolls + gunner.has("reroll"), tuple(edge for edge, bonus in bonuses if bonus)
    ways = [Volley(guns, sum(bonus for _, bonus in bonuses), rerolls, None, edges)]
    for each in gunner.of("double range"):
        far = _bearing(rules, gunner, target, gap, 2)
        ways.append(Volley(far, 0, rerolls, "double range", (Edge("own", str(each)),)))
    for each in gunner.of("one-roll broadside") if gap <= rules.short + ALLOWANCE else ():
        ways.append(Volley(guns, 0, 0, "one-roll broadside", (Edge("own", str(each)),)))
    return max((way for way in ways if way.guns), key=lambda way: round(way.promise(rules), 9), default=ways[0])


@lru_cache(maxsize=4096)
def expected_hits(rules: HouseRules, gunner: Powers, target: Powers, gap: float) -> float:
    return volley(rules, gunner, target, gap).promise(rules)


def has_parting_shot(rules: HouseRules, gunner: Powers) -> bool:
    return rules.parting_shot or gunner.has("parting shot")


def boarding_range(rules: HouseRules, boarder: Powers) -> float:
    return max([ALONGSIDE, *(rules.length(each.leg == "L") for each in boarder.of("boards from"))])


def boarding_strength(
    rules: HouseRules, own: Powers, other: Powers, attacks: bool, attacked: bool
) -> tuple[int, list[Ability]]:
    """Clauses 2.9 and 11.5: what she adds to her die, and her abilities that count in it."""
    if attacked and other.has("boards from"):
        return own.masts, []
    abilities = [
        each for each in against(rules, own, other, "boarding") if attacks or "when attacking" not in each.cases
    ]
    return own.boarding + sum(each.bonus for each in abilities), abilities


def theft(rules: HouseRules, thief: Powers, victim: Powers) -> Ability | None:
    """The best of her abilities to steal from that ship."""
    return max(
        against(rules, thief, victim, *THEFTS, gap=0),
        key=lambda each: (THEFTS.index(each.kind), "within S" in each.cases, "by lot" not in each.cases),
        default=None,
    )


def theft_range(rules: HouseRules, ability: Ability | None) -> float:
    return rules.short if ability and (ability.kind == "swaps a coin" or "within S" in ability.cases) else ALONGSIDE
