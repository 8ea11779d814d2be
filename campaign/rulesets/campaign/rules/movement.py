"""Section 1: courses, the pilot, and all ships sailing at once."""

from collections.abc import Iterable, Sequence

from campaign.core.outlines import on_chart
from campaign.rulesets.campaign.events import Sailed
from campaign.rulesets.campaign.facts import (
    Fact,
    Grounded,
    Log,
    OfIsland,
    OfShip,
    Plain,
    TooLong,
    Unreachable,
)
from campaign.rulesets.campaign.pilot import next_course, shunned
from campaign.rulesets.campaign.powers import ghost_track, powers, stride, waters_for
from campaign.rulesets.campaign.review import OrderRules, Refused, Review, Rule, refuse_if
from campaign.rulesets.campaign.rules.encounters import Encounters, Stop
from campaign.rulesets.campaign.rules.foes import Foes
from campaign.rulesets.campaign.ships import Destination, Move, Ship
from campaign.rulesets.campaign.shipyard.for_sale import mustering
from campaign.rulesets.campaign.turn import Turn
from campaign.rulesets.campaign.waters import Track, Waters
from campaign.rulesets.campaign.world import World
from campaign.sea.plane import Point, rounded
from campaign.sea.voyage import Voyage
from grammar.campaign.orders import CastOff, Course, Explore, Leg, SailTo, Stay
from grammar.lines import Given


def within(legs: Sequence[Leg], move: Move) -> bool:
    """Clause 1.4: legs in any order, and a long one may be sailed short."""
    return len(legs) <= move.long + move.short and sum(leg.long for leg in legs) <= move.long


def _move_now(review: Review, ship: Ship) -> Move:
    refuse_if(ship.prize, Plain("prize sails"))
    if tug := review.tug(ship):
        raise Refused(OfShip("in tow", tug.name))
    move = powers(review.world, ship, cast_off=bool(review.earlier(ship.name, CastOff))).move
    refuse_if(not move, Plain("derelict sails"))
    return move


def check_course(review: Review, given: Given[Course]) -> None:
    ship = review.ship(given)
    move = _move_now(review, ship)
    if not within(given.order.legs, move):
        raise Refused(TooLong(given.order, move, towing=move != powers(review.world, ship, cast_off=True).move))
    review.orders.courses[ship.name] = given.order.legs


def destination(review: Review, order: SailTo) -> str | Point:
    world, explore = review.world, order.explore
    place = order.place or review.nation.home
    if isinstance(place, str) and place not in world.islands:
        place = (world.convoys.get(place) or review.known(place)).at
    if isinstance(place, str):
        refuse_if(explore and world.is_home(world.islands[place]), Plain("explores home"))
    else:
        refuse_if(not on_chart(place, world.size), Unreachable("off chart", place, world.size))
        refuse_if(explore, Plain("explores water"))
    return place


def check_sail_to(review: Review, given: Given[SailTo]) -> None:
    ship, world, place = review.ship(given), review.world, destination(review, given.order)
    move, forts = _move_now(review, ship), shunned(world, ship)
    legs = next_course(waters_for(world, ship), world.rules, ship.at, move, place, forts)
    if legs is None:
        raise Refused(Unreachable("no way", place, world.size))
    review.orders.destinations[ship.name] = Destination(place, given.order.explore)
    if legs:
        review.orders.courses[ship.name] = legs


def lay_off_courses(review: Review) -> None:
    """Plot the courses that stand, for the checks that depend on where a ship will be."""
    world, courses = review.world, review.orders.courses
    tracks: dict[str, Track] = {}
    for waters, names in _by_waters(world, courses).items():
        plotted = waters.plot([(review.fleet[name].at, courses[name]) for name in names], world.rules)
        tracks |= zip(names, plotted, strict=True)
    for name in courses.keys() - review.orders.destinations.keys() if world.rules.abilities else ():
        if tracks[name].aground:
            tracks[name] = ghost_track(world, review.fleet[name], courses[name]) or tracks[name]
    review.orders.tracks = {name: tracks[name] for name in courses}


def _by_waters(world: World, names: Iterable[str]) -> dict[Waters, list[str]]:
    """Those that cross reefs, and the rest."""
    groups: dict[Waters, list[str]] = {}
    for name in names:
        groups.setdefault(waters_for(world, world.ships[name]), []).append(name)
    return groups


def explore_on_arrival(review: Review) -> None:
    """The pilot writes `explore` for each ship that is there, or that arrives and may explore as she sails."""
    for voyage in review.everyones(SailTo):
        name, ship, bound = voyage.subject, review.ship(voyage), review.orders.destinations[voyage.subject]
        dock = review.dock(ship) if bound.explore and not review.earlier(name, Explore) else None
        able = not review.sails(ship) or powers(review.world, ship).explores_under_sail
        if dock and dock.name == bound.place and able:
            given = Given(Explore(), ship.nation, name, "", voyage.line, voyage.start, voyage.end)
            review.orders.piloted.add(given)
            review.accept(given, OfIsland("will explore", dock.name))


def sail(turn: Turn) -> Foes:
    """Clauses 1.5 and 1.6. Only those that passed near each other can then fight."""
    world = turn.world
    tracks = {name: track for orders in turn.orders.values() for name, track in orders.tracks.items()}
    tracks = {name: tracks[name] for name in world.ships if name in tracks and name not in turn.lost}
    voyages = {name: _voyage(world, ship, tracks.get(name)) for name, ship in world.ships.items()}
    voyages |= {ship.towing: voyages[name] for name, ship in world.ships.items() if ship.towing}
    turn.ghosts = {name for name, track in tracks.items() if track.ghostly}
    encounters = Encounters(turn, voyages)
    stopped = encounters.stop_for_battle()

    sailed = [name for name, voyage in voyages.items() if len(voyage.points) > 1]
    ends: dict[str, Point] = {}
    for waters, names in _by_waters(world, (name for name in sailed if name in tracks)).items():
        ends |= zip(names, waters.land.afloat([voyages[name].points[-1] for name in names]), strict=True)
    ends |= {ship.towing: ends[name] for name, ship in world.ships.items() if ship.towing and name in ends}
    for name in sailed:
        ship, end = world.ships[name], ends[name]
        ship.at = min(max(end[0], 0), world.size[0]), min(max(end[1], 0), world.size[1])
        points = (*map(rounded, voyages[name].points[:-1]), ship.at)
        turn.events.append(Sailed(ship.nation, name, ship.at, None, points))

    for name, ship in world.ships.items():
        orders = turn.orders.get(ship.nation)
        keeps_on = orders and name not in stopped and name not in turn.lost
        ship.sailing_to = orders.destinations.get(name) if orders and keeps_on else None
    for given in (*turn.given(Course), *turn.given(SailTo), *turn.given(Stay)):
        turn.done(given, _log(turn, given.subject, tracks.get(given.subject), stopped.get(given.subject)))
    return encounters.foes


def _voyage(world: World, ship: Ship, track: Track | None) -> Voyage:
    if track is None:
        return Voyage([ship.at], 0)
    return Voyage(track.points, stride(world.rules, powers(world, ship).move))


def _log(turn: Turn, name: str, track: Track | None, stop: Stop | None) -> Fact:
    at = turn.world.ships[name].at
    if track is None:
        return Log("lay", at)
    if stop:
        return Log(stop[0], at, by=stop[1])
    return Grounded(at, track.aground) if track.aground else Log("ghosted" if track.ghostly else "sailed", at)


def end_passages(turn: Turn) -> None:
    """Clause 1.9: a standing order ends when she has arrived, has tried to explore, or can no longer sail."""
    world, exploring = turn.world, turn.by_subject(Explore)
    for ship in world.ships.values():
        if (bound := ship.sailing_to) and not mustering(world):
            move = powers(world, ship).move
            if isinstance(bound.place, str):
                dock = turn.dock(ship)
                arrived = dock is not None and dock.name == bound.place
            else:
                arrived = bool(move) and not next_course(
                    waters_for(world, ship), world.rules, ship.at, move, bound.place
                )
            if not move or (arrived and (ship.name in exploring or not bound.explore)):
                ship.sailing_to = None


ORDERS: OrderRules = {
    Stay: Rule("1.1", "ship"),
    Course: Rule("1.2", "ship", check_course),
    SailTo: Rule("1.9", "ship", check_sail_to),
}
