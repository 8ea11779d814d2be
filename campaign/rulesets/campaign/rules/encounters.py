"""Clauses 2.2, 2.3, 2.8 and 2.9: what stops a ship before her course is done."""

from collections.abc import Iterator, Mapping
from typing import Literal

import shapely

from campaign.rulesets.campaign.house_rules import ALLOWANCE, TIE
from campaign.rulesets.campaign.matchups import boarding_range, reach_against, theft, theft_range
from campaign.rulesets.campaign.powers import Powers, powers
from campaign.rulesets.campaign.rules.foes import Foes
from campaign.rulesets.campaign.turn import Turn
from campaign.sea.coasts import strokes
from campaign.sea.meetings import Halt, Meetings, Ring
from campaign.sea.plane import Point
from campaign.sea.voyage import Voyage, closing_on_coast
from grammar.campaign.orders import Board, Fire, Steal, Target
from grammar.lines import Given

# What stopped a ship, and its name. Of several at once, the first in the alphabet is told.
Stop = tuple[Literal["alongside", "in range", "under fort"], str]


class Encounters:
    """A tow shares the voyage of the ship that tows her."""

    def __init__(self, turn: Turn, voyages: Mapping[str, Voyage]) -> None:
        self.turn, self.world = turn, turn.world
        self.ships = list(self.world.ships.values())
        self.index = {ship.name: at for at, ship in enumerate(self.ships)}
        self.voyages = [voyages[ship.name] for ship in self.ships]
        self._able = [powers(self.world, ship, under_way=voyages[ship.name].speed > 0) for ship in self.ships]
        # What stops a tow stops the ship that tows her.
        self.mover = list(range(len(self.ships)))
        for at, ship in enumerate(self.ships):
            if ship.towing:
                self.mover[self.index[ship.towing]] = at
        self.paths = strokes([voyage.points for voyage in self.voyages])
        self.foes = Foes(self.world, self.paths)
        self.holding = {name for name, given in turn.by_subject(Fire).items() if given.order.when != "will"}
        self.targets = {name: given.order.name for name, given in turn.by_subject(Target).items()}

    def stop_for_battle(self) -> dict[str, Stop]:
        """Cut the voyages short, and say why each ship stopped."""
        rings = [*self._cannon_rings(), *self._boarding_rings()]
        blocks = self._blocks if self.turn.ghosts else self.world.waters.screens.blocks
        stops = Meetings(self.voyages, rings, ALLOWANCE, blocks).settle(sorted(self._forts()))
        return {self.ships[at].name: min(self._cause(at, each) for each in causes) for at, causes in stops.items()}

    def _blocks(self, one: Point, other: Point) -> bool:
        """Clause 11.11: nothing stops a ghost inside an island or a rock."""
        screens = self.world.waters.screens
        wakes = self.paths[[self.index[name] for name in self.turn.ghosts]]
        inside = (shapely.Point((one, other)[at]) for at in screens.under([one, other]))
        return screens.blocks(one, other) or any(shapely.dwithin(wakes, each, TIE).any() for each in inside)

    def _range(self, gunner: str, able: Powers, target: str, mark: Powers) -> float:
        """How far off she opens a battle on that target, or 0. No one stops for cannons that could not hit (11.3)."""
        if gunner in self.holding or not (mark.masts or self.targets.get(gunner) == target):
            return 0
        return reach_against(self.world.rules, able, mark)

    def _cannon_rings(self) -> Iterator[Ring]:
        ships, able, voyages = self.ships, self._able, self.voyages
        for one, other, gap in self.foes.on_paths:
            if other < len(ships) and (voyages[one].speed or voyages[other].speed):
                out = self._range(ships[one].name, able[one], ships[other].name, able[other])
                back = self._range(ships[other].name, able[other], ships[one].name, able[one])
                if out and gap <= out + ALLOWANCE:
                    yield Ring(self.mover[one], self.mover[other], out)
                if back and back != out and gap <= back + ALLOWANCE:
                    yield Ring(self.mover[other], self.mover[one], back)

    def _boarding_rings(self) -> Iterator[Ring]:
        grapples: list[Given[Board] | Given[Steal]] = [*self.turn.given(Board), *self.turn.given(Steal)]
        for given in grapples:
            target = self.world.ships.get(given.order.name)
            ghostly = not self.turn.ghosts.isdisjoint((given.subject, given.order.name))
            if target and not ghostly and self.world.hostile(given.nation, target.nation):
                one, other, rules = self.index[given.subject], self.index[target.name], self.world.rules
                if isinstance(given.order, Board):
                    reach = boarding_range(rules, self._able[one])
                else:
                    reach = theft_range(rules, theft(rules, self._able[one], self._able[other]))
                yield Ring(self.mover[one], self.mover[other], reach, screened=False)

    def _forts(self) -> Iterator[Halt]:
        screens, count = self.world.waters.screens, len(self.ships)
        for at, other, gap in self.foes.on_paths:
            if at < count <= other and (voyage := self.voyages[at]).speed:
                name, able, fort = self.ships[at].name, self._able[at], self.foes.forts[other - count]
                own = 0 if name in self.holding else able.reach
                for radius in {own, self._range(fort.name, powers(self.world, fort), name, able)} - {0}:
                    time = gap <= radius + ALLOWANCE and closing_on_coast(voyage, fort.coast, radius, ALLOWANCE)
                    if time and not (name in self.turn.ghosts and screens.under([voyage.at(time)])):
                        yield Halt(time, self.mover[at], fort.name)

    def _cause(self, at: int, cause: Ring | Halt) -> Stop:
        if isinstance(cause, Halt):
            return "under fort", cause.cause
        return "in range" if cause.screened else "alongside", self.ships[cause.b if cause.a == at else cause.a].name
