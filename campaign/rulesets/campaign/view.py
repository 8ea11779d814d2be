"""Clause 0.8. `view` alone decides what a nation may see, and all that a player or an admiral gets is made from it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar, cast, get_args

from msgspec import Struct
from msgspec.structs import replace

from campaign.core.ruleset import Onlooker
from campaign.rulesets.campaign.events import Announced, Event, Letter, Witnessed
from campaign.rulesets.campaign.fog import Lookout
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.world import Island, Nation, Sighting, Survey, Truce, World

E = TypeVar("E")
_ANNOUNCED = {kind for kind in get_args(Event) if issubclass(kind, Announced)}
_WITNESSED = {kind for kind in get_args(Event) if issubclass(kind, Witnessed)}


class View(Struct, dict=True):
    """`world` has every secret left blank. `nation` is None for an onlooker, and the GM's view is `complete`.

    In fog, `remembered` has the ships that are out of sight, and `unseen` the islands, which `world` shows as they
    were last seen. `treasury` is the nation's own gold.
    """

    nation: str | None
    world: World
    events: list[Event] = []
    treasury: int | None = None
    complete: bool = False
    remembered: dict[str, Sighting] = {}
    unseen: dict[str, Survey | None] = {}

    def once(self, work: Callable[["View"], E]) -> E:
        """What `work` makes of this view, which never changes, and so need be worked out only once."""
        if work.__qualname__ not in self.__dict__:
            self.__dict__[work.__qualname__] = work(self)
        return cast(E, self.__dict__[work.__qualname__])

    def told(self, kind: type[E]) -> list[E]:
        # Asking each event with `isinstance` would add 0.1 s to 20 reports of 2,000 ships.
        types = {each for each in self.once(_types_of_event) if issubclass(each, kind)}
        return cast(list[E], [event for event in self.events if type(event) in types] if types else [])

    def knows_all_of(self, nation: str | None) -> bool:
        return self.complete or (nation is not None and nation == self.nation)


def _types_of_event(view: View) -> set[type[Event]]:
    return set(map(type, view.events))


def view(world: World, who: str | Onlooker, events: Sequence[Event] = ()) -> View:
    if who is Onlooker.GM:
        return View(None, world, list(events), complete=True)
    me = who if isinstance(who, str) else None
    ships = {name: ship if ship.nation == me else _stranger(ship) for name, ship in world.ships.items()}
    return _view(world, me, events, ships)


def views(world: World, nations: Iterable[str]) -> Iterator[View]:
    strangers = {name: _stranger(ship) for name, ship in world.ships.items()}
    return (_view(world, me, (), strangers | {ship.name: ship for ship in world.fleet(me)}) for me in nations)


def _view(world: World, me: str | None, events: Sequence[Event], ships: dict[str, Ship]) -> View:
    """`ships` has every ship as she would see it."""
    lookout = Lookout(world, me) if world.rules.sight is not None else None
    memory = world.nations[me] if me else Nation("", "", (0, 0))
    unseen = (
        {name: memory.surveys.get(name) for name in world.islands if name not in lookout.islands} if lookout else {}
    )
    known = replace(
        world,
        nations={name: _nation(world, nation, me) for name, nation in world.nations.items()},
        islands={name: _island(world, island, me, unseen) for name, island in world.islands.items()},
        ships={name: ship for name, ship in ships.items() if name in lookout.ships} if lookout else ships,
        truces=[truce if me in truce.nations else Truce(truce.nations, 0) for truce in world.truces],
        offers=[offer for offer in world.offers if me in (offer.sender, offer.to)],
    )
    known.waters = world.waters
    return View(
        me,
        known,
        _told(events, me, lookout),
        memory.gold if me else None,
        remembered={name: seen for name, seen in memory.sightings.items() if name not in known.ships},
        unseen=unseen,
    )


def _told(events: Sequence[Event], me: str | None, lookout: Lookout | None) -> list[Event]:
    public = _ANNOUNCED if lookout else _ANNOUNCED | _WITNESSED
    return [
        event
        for event in events
        if event.nation == me
        or type(event) in public
        or (lookout and isinstance(event, Witnessed) and lookout.witnesses(event))
        # Each nation has her own copy of a letter to all.
        or (me is None and type(event) is Letter and event.to_all)
    ]


def _stranger(ship: Ship) -> Ship:
    """As other nations see her."""
    return Ship(
        ship.name,
        ship.nation,
        ship.ship_class,
        ship.at,
        ship.masts,
        ship.damage,
        (),
        (),
        ship.prize,
        ship.towing,
        holed=ship.holed,
        rig=ship.rig,
        cowed=ship.cowed,
        slowed=ship.slowed,
    )


def _nation(world: World, nation: Nation, me: str | None) -> Nation:
    if nation.name == me:
        return replace(nation, sightings={}, surveys={})
    # In fog these counts would tell of ships that are out of sight.
    fog = world.rules.sight is not None and not world.allied(me, nation.name)
    fleetless, besieged = (0, 0) if fog else (nation.fleetless, nation.besieged)
    known = Nation(nation.name, nation.home, nation.harbour, out=nation.out, fleetless=fleetless, besieged=besieged)
    known.team, known.allies = nation.team, nation.allies
    known.faction = nation.faction
    known.dominion, known.convoys = nation.dominion, nation.convoys
    return known


def _island(world: World, island: Island, me: str | None, unseen: dict[str, Survey | None]) -> Island:
    if me and island.owner == me:
        return island
    known = Island(island.name, island.coast, neighbours=island.neighbours)
    if island.name not in unseen:
        known.owner, known.fort, known.marooned = island.owner, island.fort, island.marooned
        known.in_supply = island.in_supply and (world.rules.sight is None or world.allied(me, island.owner))
    elif world.is_home(island):
        known.owner = island.owner
    elif survey := unseen[island.name]:
        still_playing = survey.owner is not None and not world.nations[survey.owner].out
        known.owner, known.fort = survey.owner if still_playing else None, survey.fort
    return known
