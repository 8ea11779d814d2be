"""Clauses 2.4, 2.5, 2.8, 2.10 and 11.3: who fires at whom."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from operator import itemgetter

import shapely
from msgspec import Struct
from msgspec.structs import replace

from campaign.rulesets.campaign.facts import (
    Hindrance,
)
from campaign.rulesets.campaign.house_rules import ALLOWANCE, TIE
from campaign.rulesets.campaign.matchups import can_hit, has_parting_shot, reach_against
from campaign.rulesets.campaign.powers import Powers, powers
from campaign.rulesets.campaign.rules.foes import Foes
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.turn import Turn
from campaign.rulesets.campaign.world import Island, World
from campaign.sea.coasts import points
from campaign.sea.plane import Point, distance
from grammar.campaign.orders import Fire, Target


class Gunner(Struct, frozen=True):
    """A ship, or a fort with a cannon, as she stood when the battle began (2.6)."""

    piece: Ship | Island
    nation: str
    at: Point
    powers: Powers


class Aim(Struct, frozen=True):
    gunner: Gunner
    target: Gunner
    distance: float
    parting: bool = False


def afloat(world: World) -> list[Gunner]:
    return [Gunner(ship, ship.nation, ship.at, powers(world, ship)) for ship in world.ships.values()]


class Gunnery:
    """`outset` has the same gunners in the same order, as they lay before movement."""

    def __init__(self, turn: Turn, foes: Foes, ships: list[Gunner], outset: "Gunnery | None" = None) -> None:
        self.turn, self._outset, world = turn, outset, turn.world
        forts = [Gunner(fort, fort.owner or "", turn.centre(fort), powers(world, fort)) for fort in foes.forts]
        self.gunners = ships + forts
        self.index = {gunner.piece.name: at for at, gunner in enumerate(self.gunners)}
        self.targets = {name: given.order.name for name, given in turn.by_subject(Target).items()}
        self.when = {name: given.order.when for name, given in turn.by_subject(Fire).items()}

        reach = [gunner.powers.farthest for gunner in self.gunners]
        # Those in range of each gunner, nearest first, with how far off.
        self._in_range: list[dict[int, float]] = [{} for _ in self.gunners]
        for one, other, gap in sorted(foes.gaps(points([ship.at for ship in ships])), key=itemgetter(2, 0, 1)):
            if reach[one] and gap <= reach[one] + ALLOWANCE:
                self._in_range[one][other] = gap
            if reach[other] and gap <= reach[other] + ALLOWANCE:
                self._in_range[other][one] = gap

    def aims(self) -> list[Aim]:
        """Every broadside of the turn: those fired at will, then those returned."""
        aims = [
            aim
            for name, at in self.index.items()
            if self.when.get(name, "will") == "will" and (aim := self._aim(at, None))
        ]
        attackers: dict[str, set[int]] = {}
        for aim in aims:
            attackers.setdefault(aim.target.piece.name, set()).add(self.index[aim.gunner.piece.name])
        returning = [name for name, when in self.when.items() if when == "return" and name in attackers]
        return aims + [aim for name in sorted(returning) if (aim := self._aim(self.index[name], attackers[name]))]

    def foiled(self, aims: Sequence[Aim]) -> Iterator[Aim]:
        """For each who would have fired but for her enemy's ability: her named target, or else the nearest."""
        fired_at = {aim.gunner.piece.name: aim.target.piece.name for aim in aims}
        for name, at in self.index.items() if self.turn.world.rules.abilities else ():
            named = self.targets.get(name)
            if self.when.get(name, "will") != "will" or (named and named == fired_at.get(name)):
                continue
            marks = [
                Aim(self.gunners[at], mark, gap)
                for other, gap in (self._in_range[at].items() if named or name not in fired_at else ())
                if (mark := self.gunners[other]).piece.name == named or (mark.powers.masts and name not in fired_at)
                if not self._can_hit(at, other, gap) and not self._screened(at, other)
            ]
            yield from sorted(marks, key=lambda aim: aim.target.piece.name != named)[:1]

    def friends(self, aim: Aim) -> list[Powers]:
        """The other ships of her nation that have a mast, within S of where she fired from."""
        gunner, rules = aim.gunner, self.turn.world.rules
        if not rules.abilities or gunner.powers.fort:
            return []
        gunnery = self._outset if aim.parting and self._outset else self
        near = gunnery._tree.query(shapely.points(gunner.at), "dwithin", rules.short + 2 * ALLOWANCE).tolist()
        return [
            each.powers
            for each in (gunnery.gunners[at] for at in sorted(near))
            if each.nation == gunner.nation and each.powers.masts and each is not gunner
            if distance(each.at, gunner.at) <= rules.short + ALLOWANCE
        ]

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(points([gunner.at for gunner in self.gunners]))

    def hindrance(self, name: str, target: str) -> tuple[Hindrance, str | None]:
        """Why she could not fire at the target that she named, and with whom she had a truce if that was why."""
        at, mark = self.index.get(name), self.index.get(target)
        if at is None or not self.gunners[at].powers.cannons:
            return "could not fire" if at is not None and self.gunners[at].powers.masts else "silenced", None
        if self.when.get(name) == "hold":
            return "holding fire", None
        world, nation = self.turn.world, self.gunners[at].nation
        if mark is not None and world.at_peace(nation, partner := self.gunners[mark].nation):
            return "in alliance" if world.allied(nation, partner) else "in truce", partner
        if mark is None or mark not in self._in_range[at]:
            return "out of range", None
        if self._screened(at, mark):
            return "screened", None
        return "not attacked" if self._can_hit(at, mark, self._in_range[at][mark]) else "foiled", None

    def _can_hit(self, at: int, other: int, gap: float) -> bool:
        target = self.gunners[other].powers
        return not target.abilities or can_hit(self.turn.world.rules, self.gunners[at].powers, target, gap)

    def _aim(self, at: int, among: Collection[int] | None) -> Aim | None:
        aim = self._aim_in_range(at, among)
        if (aim and not self._is_long_shot(aim)) or not self._outset:
            return aim
        parts = has_parting_shot(self.turn.world.rules, self._outset.gunners[at].powers)
        earlier = self._outset._aim_in_range(at, among) if parts else None
        if earlier and (aim is None or self._is_better(earlier, aim)):
            return replace(earlier, parting=True)
        return aim

    def _is_long_shot(self, aim: Aim) -> bool:
        own, rules = aim.gunner.powers, self.turn.world.rules
        return own.has("double range") and aim.distance > reach_against(rules, own, aim.target.powers) + ALLOWANCE

    def _is_better(self, parting: Aim, long_shot: Aim) -> bool:
        """She gives up a long shot for a parting shot in her usual range, but does not give up her named target."""
        named = self.targets.get(parting.gunner.piece.name)
        leaves_named = long_shot.target.piece.name == named != parting.target.piece.name
        return not (leaves_named or self._is_long_shot(parting))

    def _aim_in_range(self, at: int, among: Collection[int] | None) -> Aim | None:
        if not self._in_range[at]:
            return None
        gunner = self.gunners[at]
        choices = [(other, gap) for other, gap in self._in_range[at].items() if among is None or other in among]
        named = self.index.get(self.targets.get(gunner.piece.name, ""))
        nearest: list[Aim] = []
        for other, gap in choices if named is not None else ():
            if other == named and self._can_hit(at, other, gap) and not self._screened(at, other):
                return Aim(gunner, self.gunners[other], gap)
        for other, gap in choices:
            if nearest and gap > nearest[0].distance + TIE:
                break
            able = self.gunners[other].powers
            if (able.cannons or able.masts) and self._can_hit(at, other, gap) and not self._screened(at, other):
                nearest.append(Aim(gunner, self.gunners[other], gap))
        nearest = self.turn.lots(f"target of {gunner.piece.name}", nearest, lambda aim: aim.target.piece.name)
        return nearest[0] if nearest else None

    def _screened(self, one: int, other: int) -> bool:
        a, b = self.gunners[one], self.gunners[other]
        return (
            isinstance(a.piece, Ship)
            and isinstance(b.piece, Ship)
            and self.turn.world.waters.screens.blocks(a.at, b.at)
        )
