"""Which ships and forts may come within range of each other. It is asked once, for the whole turn."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from campaign.rulesets.campaign.house_rules import ALLOWANCE
from campaign.rulesets.campaign.world import World
from campaign.sea.coasts import Shapes

# Two pieces by their indices, the lower first, and the gap between them.
Gap = tuple[int, int, float]


class Foes:
    """The pieces are the world's ships, in order, and then its `forts`. `paths` has each ship's whole course."""

    def __init__(self, world: World, paths: Shapes) -> None:
        self.forts = [each for _, each in sorted(world.islands.items()) if each.owner and each.fort]
        self._coasts = np.fromiter((world.waters.islands.polygon[fort.name] for fort in self.forts), object)
        place: dict[str | None, int] = {name: at for at, name in enumerate(world.nations)}
        nations = [*(ship.nation for ship in world.ships.values()), *(fort.owner for fort in self.forts)]
        flags, hostile = np.array([place[nation] for nation in nations], dtype=np.intp), _hostility(world, place)
        shapes, rules = np.concatenate((paths, self._coasts)), world.rules
        # An ability may double a range, and rounding may leave a ship just off her path.
        farthest = max(rules.long, rules.short) * (2 if rules.abilities else 1) + 2 * ALLOWANCE

        # The tree's own `dwithin` would index every shape, and measure each pair twice.
        diagonals = shapely.bounds(shapes).reshape(-1, 2, 2) + np.array([[-farthest], [farthest]])
        pairs = shapely.STRtree(shapes).query(np.asarray(shapely.linestrings(diagonals)))
        pairs = pairs.compress((pairs[0] < pairs[1]) & hostile[flags[pairs[0]], flags[pairs[1]]], axis=1)
        gaps = shapely.distance(shapes[pairs[0]], shapes[pairs[1]])
        near = gaps <= farthest
        self._pairs = pairs.compress(near, axis=1)
        self.on_paths: list[Gap] = list(zip(*self._pairs.tolist(), gaps[near].tolist(), strict=True))

    def gaps(self, places: Shapes) -> Iterator[Gap]:
        """With each ship at a place on her path."""
        shapes = np.concatenate((places, self._coasts))[self._pairs]
        return zip(*self._pairs.tolist(), shapely.distance(shapes[0], shapes[1]).tolist(), strict=True)


def _hostility(world: World, place: dict[str | None, int]) -> np.ndarray[Any, np.dtype[np.bool_]]:
    """`world.hostile` for every two nations, by their places, without searching the truces for each."""
    hostile = np.array([[one != other for other in place] for one in place])
    for one, other in (truce.nations for truce in world.truces):
        hostile[place[one], place[other]] = hostile[place[other], place[one]] = False
    for one in (nation.name for nation in world.nations.values() if nation.allies or nation.team):
        hostile[place[one], [place[other] for other in world.side(one)]] = False
    return hostile
