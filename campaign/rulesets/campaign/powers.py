"""What a ship or fort can do. It is derived here alone, from class, masts, crew, tow and abilities."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from campaign.rulesets.campaign.abilities import Ability, Kind, read_ability
from campaign.rulesets.campaign.house_rules import ALLOWANCE, HouseRules
from campaign.rulesets.campaign.ships import Cannon, Move, Ship, ShipClass
from campaign.rulesets.campaign.waters import Track, Waters
from campaign.rulesets.campaign.world import Island, World
from campaign.sea.plane import Point, distance
from grammar.campaign.orders import Leg, Trade

_MUSKET = Cannon(3, False)
_FORT_CANNON = Cannon(3, True)
PANELS: dict[Kind, int] = {"shell": 2, "outrigger": 1, "two outriggers": 2}
OUTRIGGERS: tuple[Kind, ...] = ("outrigger", "two outriggers")


class Powers(Struct, frozen=True):
    """`cannons` is those that stand, a musketeer's last, and `reach` the longest range among them, or 0.

    `rerolls` is how many misses of a broadside roll again. `hold` is her spaces for crew and coins, and `boarding` what
    she adds to the die. A fort's `masts_per_repair` is for a ship that is docked there.

    `abilities` is those that her present state allows, and `flags` the factions that others' abilities take her for.
    `matchups.py` works out what they come to against another ship or a fort.
    """

    cannons: tuple[Cannon, ...]
    reach: float
    rerolls: int
    masts_per_repair: int
    move: Move = Move(0, 0)
    hold: int = 0
    boarding: int = 0
    explores_under_sail: bool = False
    repairs_under_sail: bool = False
    masts: int = 0
    abilities: tuple[Ability, ...] = ()
    flags: tuple[str, ...] = ()
    fort: bool = False
    panels: int = 0

    def of(self, *kinds: Kind) -> list[Ability]:
        return [each for each in self.abilities if each.kind in kinds] if self.abilities else []

    def has(self, *kinds: Kind) -> bool:
        return bool(self.abilities and self.of(*kinds))

    @property
    def farthest(self) -> float:
        """How far off she can fire. Only her `reach` stops ships."""
        return 2 * self.reach if self.abilities and self.of("double range") else self.reach


def powers(world: World, piece: Ship | Island, cast_off: bool = False, under_way: bool = False) -> Powers:
    """With `cast_off`, as they will be once she has dropped her tow; and `under_way`, once she has left her dock."""
    rules = world.rules
    if not isinstance(piece, Ship):
        guns = _armed(rules, (_FORT_CANNON,) * (piece.fort or 0) if piece.owner else (), piece.garrison)
        return replace(guns, flags=_flags(world, piece.owner), fort=True) if rules.abilities else guns
    built, towing = world.classes[piece.ship_class], bool(piece.towing) and not cast_off
    if not rules.abilities:
        return class_powers(rules, built, piece.masts, piece.crew, towing, piece.prize)
    if piece.rig:
        built = replace(built, cannons="-".join(built.cannons.split("-")[at] for at in rig(built, piece)))
    state = piece.masts, piece.crew, towing, piece.prize, len(piece.coins), tuple(_lot(world, piece, under_way))
    return class_powers(rules, built, *state, piece.holed, _flags(world, piece.nation))


def rig(built: ShipClass, ship: Ship) -> list[int]:
    """Her masts, by their places in her class's list. The last falls first."""
    return sorted(range(built.masts), key=lambda at: (*ship.rig, at).index(at))


def _lot(world: World, ship: Ship, under_way: bool) -> Iterator[str]:
    """Her circumstances. Those that take working out are left out unless an ability of hers turns on them."""
    asked = " ".join(world.class_of(ship).abilities)
    if "when docked" in asked and not under_way and world.waters.docks_at([ship.at])[0]:
        yield "when docked"
    if "near a friend" in asked:
        friends = (each for each in world.fleet(ship.nation) if each.masts and each.name != ship.name)
        if any(distance(each.at, ship.at) <= world.rules.short + ALLOWANCE for each in friends):
            yield "near a friend"
    yield from (f"after {each}" for each in ship.handled)
    yield from ["cowed"] * ship.cowed + ["slowed"] * ship.slowed


def _flags(world: World, nation: str | None) -> tuple[str, ...]:
    return (world.nations[nation].faction or (nation,)) if nation else ()


# A fleet has few kinds of ship, and each is asked about many times. This saves a sixth of a computers' game.
@lru_cache(maxsize=4096)
def class_powers(
    rules: HouseRules,
    built: ShipClass,
    masts: int,
    crew: tuple[Trade, ...] = (),
    towing: bool = False,
    prize: bool = False,
    coins: int = 0,
    lot: tuple[str, ...] = (),
    holed: int = 0,
    flags: tuple[str, ...] = (),
) -> Powers:
    """Clauses 3.2, 3.6, 3.7 and 6.1, and section 11. `flags` is her nation's, for a class that has no faction."""
    # The first oarsman fills no space.
    hold = built.cargo + 1 if "oarsman" in crew else built.cargo
    states: dict[str, object] = {
        "when empty": not (coins or crew),
        "when full": coins + len(crew) >= hold,
        "when carrying gold": coins,
        "with all masts": masts == built.masts,
        **dict.fromkeys(lot, True),
    }
    crew = () if "cowed" in lot else crew
    abilities = tuple(
        each
        for each in map(read_ability, built.abilities if rules.abilities and "cowed" not in lot else ())
        if all(states.get(state) for state in each.states) and each.crew in (None, *crew)
    )
    kinds = {each.kind for each in abilities}
    if prize or not masts:
        move = Move(0, 1 if ("oarsman" in crew or "oars" in kinds) and not prize else 0)
    else:
        legs = "S" if towing else _legs(built, abilities, "slowed" in lot)
        move = Move(legs.count("L"), legs.count("S") + ("helmsman" in crew))
    cannons = tuple(Cannon(int(rank), length == "L") for rank, length in map(list, built.cannons.split("-")))
    standing = () if "no fire" in kinds else cannons if masts and "keeps cannons" in kinds else cannons[:masts]
    return replace(
        _armed(rules, standing, crew, kinds),
        move=move,
        hold=hold,
        boarding=masts + 1 if "captain" in crew else masts,
        explores_under_sail="explorer" in crew or "explores under sail" in kinds,
        repairs_under_sail="captain" in crew,
        masts=masts,
        abilities=abilities,
        panels=max(sum(PANELS.get(kind, 0) for kind in kinds) - holed, 0),
        flags=(built.faction,) if built.faction else flags,
    )


def _legs(built: ShipClass, abilities: tuple[Ability, ...], slowed: bool) -> str:
    # Of two that replace her move, the longer counts: "L" comes before "S".
    own = "S" if slowed else min((each.leg for each in abilities if each.kind == "move only"), default=built.move)
    return own + "".join(each.leg for each in abilities if each.kind == "move")


def _armed(
    rules: HouseRules, standing: tuple[Cannon, ...], crew: tuple[Trade, ...], kinds: Collection[Kind] = ()
) -> Powers:
    if "two shots" in kinds:
        standing = tuple(cannon for cannon in standing for _ in range(2))
    cannons = (*standing, _MUSKET) if standing and "musketeer" in crew else standing
    if "long cannons" in kinds:
        cannons = tuple(replace(cannon, long=True) for cannon in cannons)
    reach = max((rules.length(cannon.long) for cannon in cannons), default=0)
    rerolls = int("cannoneer" in crew or "cannon reroll" in kinds)
    return Powers(cannons, reach, rerolls, masts_per_repair=2 if "shipwright" in crew else 1)


def waters_for(world: World, ship: Ship) -> Waters:
    """Clause 11.4: the chart as she sails it. One that was left on a reef must be able to get off."""
    waters = world.waters
    crosses = world.reefs and world.rules.abilities
    if crosses and (powers(world, ship).has("crosses reefs") or _is_on_a_reef(waters, ship.at)):
        return waters.without_reefs
    return waters


def is_ghostly(world: World, ship: Ship) -> bool:
    """Clause 11.11: whether she would be, where she is, if she boarded no one."""
    able = powers(world, ship)
    return bool(able.has("ghost") and ship.masts and not ship.towing and not world.waters.docks_at([ship.at])[0])


def ghost_track(world: World, ship: Ship, legs: Sequence[Leg]) -> Track | None:
    """Clause 11.11: her course through land, if she can sail it so."""
    track = world.waters.through_land(ship.at, legs, world.rules) if powers(world, ship).has("ghost") else None
    return track if track and is_ghostly(world, replace(ship, at=track.points[-1])) else None


@lru_cache(maxsize=1024)
def _is_on_a_reef(waters: Waters, at: Point) -> bool:
    return bool(waters.land.under([at]))


def stride(rules: HouseRules, move: Move) -> float:
    """The leagues in a move."""
    return move.long * rules.long + move.short * rules.short


def room(world: World, ship: Ship) -> int:
    """Cargo spaces free."""
    return powers(world, ship).hold - len(ship.coins) - len(ship.crew)


def loadable(world: World, ship: Ship, island: Island) -> int:
    """How many of its coins she can load."""
    return max(min(room(world, ship), len(island.treasure) - powers(world, ship).has("leaves the last coin")), 0)


def premium(world: World, ship: Ship) -> int:
    """What her treasure fetches at home, over its worth."""
    return sum(each.bonus for each in powers(world, ship).of("treasure")) if ship.coins else 0


def takes_crew(world: World, built: ShipClass, crew: tuple[Trade, ...]) -> bool:
    """Whether a new ship of that class has berths for them all."""
    return has_berths(world, Ship("", "", built.name, (0, 0), built.masts, 0), *crew)


def bars_crew(world: World, ship: Ship) -> bool:
    """Fear gives her no berths."""
    return powers(world, replace(ship, cowed=False) if ship.cowed else ship).has("no crew")


def has_berths(world: World, ship: Ship, *joining: Trade) -> bool:
    manned = replace(ship, crew=ship.crew + joining)
    return room(world, manned) >= 0 and not (joining and bars_crew(world, manned))
