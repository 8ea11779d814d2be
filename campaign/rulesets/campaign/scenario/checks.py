"""What must hold of a world, however it was written. Each fault is refused with its key."""

from collections import Counter

from campaign.core.outlines import check_on_chart
from campaign.core.tables import check_known, check_name, refuse, require
from campaign.rulesets.campaign.pages.phrases import landmark
from campaign.rulesets.campaign.plans.steps import MOST_STEPS, has_voyage
from campaign.rulesets.campaign.powers import powers, room
from campaign.rulesets.campaign.ships import Ship, ShipPlan
from campaign.rulesets.campaign.world import Island, Nation, Proposal, Truce, World
from campaign.sea.plane import Point
from grammar.campaign.orders import Patrol, RaidPort
from grammar.words import fold


def check_world(world: World) -> None:
    require(len(world.nations) >= 2, ["nations"], "a game needs at least two nations.")
    require(world.rules.short <= world.rules.long, ["rules", "short"], "a short leg cannot be longer than a long one.")
    for nation in world.nations.values():
        _check_nation(world, nation)
    for island in world.islands.values():
        _check_island(world, island)
    for ship in world.ships.values():
        _check_ship(world, ship)
    for convoy in world.convoys.values():
        check_on_chart(convoy.at, world.size, "convoys", convoy.name, "at")
    _check_afloat(world)
    for name, tugs in Counter(ship.towing for ship in world.ships.values() if ship.towing).items():
        require(tugs == 1, ["ships", name], "more than one ship is towing her.")
    for number, truce in enumerate(world.truces):
        _check_truce(world, truce, f"truces[{number}]")
    for number, offer in enumerate(world.offers):
        _check_offer(world, offer, f"offers[{number}]")
    for number, line in enumerate(world.record):
        for key, name in (("nation", line.nation), ("partner", line.partner)):
            check_known(name, world.nations, "nation", f"record[{number}]", key)
    for winner in world.winners:
        check_known(winner, world.nations, "nation", "winners")
    require(world.over or len(world.playing()) >= 2, ["nations"], "fewer than two are still in. Set over = true.")
    require(world.over or len(world.sides()) >= 2, ["nations"], "all are on one side, so there is no one to fight.")


def _check_nation(world: World, nation: Nation) -> None:
    path = "nations", nation.name
    owner = world.islands[nation.home].owner
    require(nation.out or owner == nation.name, [*path, "home"], f"{nation.home} belongs to {owner}.")
    check_on_chart(nation.harbour, world.size, *path, "harbour")
    for prisoner in nation.prisoners:
        check_known(prisoner.nation, world.nations, "nation", *path, "prisoners")
    _check_allies(world, nation)
    for name, seen in nation.sightings.items():
        check_known(seen.nation, world.nations, "nation", *path, "sightings", name, "nation")
        check_known(seen.ship_class, world.classes, "class", *path, "sightings", name, "class")
    for name, survey in nation.surveys.items():
        check_known(name, world.islands, "island", *path, "surveys")
        check_known(survey.owner, world.nations, "nation", *path, "surveys", name, "owner")


def _check_allies(world: World, nation: Nation) -> None:
    if nation.team is not None:
        check_name(nation.team, "nations", nation.name, "team")
        first = next(each.team for each in world.nations.values() if fold(each.team or "") == fold(nation.team))
        require(nation.team == first, ["nations", nation.name, "team"], f'if it is the team "{first}", spell it so.')
    path = "nations", nation.name, "allies"
    for ally in nation.allies:
        _check_playing(world, ally, *path)
        require(ally != nation.name, path, "a nation cannot be her own ally.")
        require(len(nation.allies) == 1, path, 'a nation has one ally at most. For more, give each team = "NAME".')
        require(not nation.team and not world.nations[ally].team, path, "a nation in a team makes no alliance.")
        require(world.rules.alliances, path, 'set alliances = true in [rules], or give each team = "NAME".')
        mutual = nation.name in world.nations[ally].allies
        require(mutual, ["nations", ally, "allies"], f"add {nation.name}, who names her.")


def _check_playing(world: World, nation: str | None, *path: str) -> None:
    check_known(nation, world.nations, "nation", *path)
    require(nation is None or not world.nations[nation].out, path, f"{nation} is out of the game.")


def _check_island(world: World, island: Island) -> None:
    path, most = ("islands", island.name), world.rules.fort_cannons
    _check_playing(world, island.owner, *path, "owner")
    require((island.fort or 0) <= most, [*path, "fort"], f"a fort has at most {most} cannons. See rules.fort_cannons.")
    require(island.fort is None or not world.is_home(island), [*path, "fort"], "a home port cannot have a fort.")
    manned = island.fort is not None and island.owner
    require(manned or not island.garrison, [*path, "garrison"], "a garrison needs a fort and an owner.")
    require(manned or not island.always, [*path, "always"], "only a fort with an owner takes orders.")


def _check_ship(world: World, ship: Ship) -> None:
    path = "ships", ship.name
    _check_playing(world, ship.nation, *path, "nation")
    check_known(ship.ship_class, world.classes, "class", *path, "class")
    built = world.class_of(ship)
    require(ship.masts <= built.masts, [*path, "masts"], f"her class has only {built.masts}.")
    hull = built.points
    require(ship.damage <= hull, [*path, "damage"], f"more than her hull value of {hull} would sink her.")
    require(room(world, ship) >= 0, path, f"her crew and coins need more than her {built.cargo} cargo spaces.")
    crewless = ship.crew and powers(world, ship).has("no crew")
    require(not crewless, [*path, "crew"], 'her class has the ability "no crew".')
    require(not (ship.prize and ship.masts), [*path, "prize"], "a prize is a derelict. Set masts = 0.")
    check_known(ship.raided, world.islands, "island", *path, "raided")
    if ship.towing:
        check_known(ship.towing, world.ships, "ship", *path, "towing")
        tow = world.ships[ship.towing]
        require(ship.masts, [*path, "towing"], "a ship needs a mast to tow.")
        own_derelict = tow.nation == ship.nation and not tow.masts
        require(own_derelict, [*path, "towing"], f"{tow.name} is not a derelict of {ship.nation}.")
    if ship.sailing_to and isinstance(ship.sailing_to.place, str):
        check_known(ship.sailing_to.place, world.islands, "island", *path, "sailing_to", "place")
    if ship.plan:
        _check_plan(ship.plan, *path, "plan")
        agrees = not ship.sailing_to or has_voyage(ship.plan, ship.sailing_to)
        require(agrees, [*path, "sailing_to"], "her plan has no such voyage. Leave out one or the other.")


def _check_plan(plan: ShipPlan, *path: str) -> None:
    """A step may name what is no longer there: the plan then ends, and says why."""
    require(plan.steps, [*path, "steps"], "a plan needs a step. Leave out the plan to end it.")
    for key, steps in (("steps", plan.steps), ("again", plan.again)):
        require(len(steps) <= MOST_STEPS, [*path, key], f"a plan has at most {MOST_STEPS} steps.")
        patrols = any(isinstance(step, Patrol | RaidPort) for step in steps)
        require(
            not patrols, [*path, key], "write a patrol or a raid as its SailTo and Raid steps, in both steps and again."
        )


def _check_afloat(world: World) -> None:
    places: dict[tuple[str, ...], Point] = {("ships", name, "at"): ship.at for name, ship in world.ships.items()}
    places |= {("nations", name, "harbour"): nation.harbour for name, nation in world.nations.items()}
    places |= {("convoys", name, "at"): convoy.at for name, convoy in world.convoys.items()}
    for at, land in world.waters.land.under(list(places.values())).items():
        path, (x, y) = list(places.items())[at]
        if path[0] == "ships" and world.rules.abilities and not world.waters.screens.under([(x, y)]):
            continue
        raise refuse(path, f"{x:g}, {y:g} is on land, on {landmark(world.waters.obstacles[land])}. Move it out to sea.")


def _check_truce(world: World, truce: Truce, key: str) -> None:
    for nation in truce.nations:
        _check_playing(world, nation, key, "nations")
    require(len(set(truce.nations)) == 2, [key, "nations"], "a truce is between two different nations.")
    require(world.truce(*truce.nations) is truce, [key], "these nations have a truce already.")
    require(truce.turns, [key, "turns"], "a truce has at least 1 turn to run.")
    if truce.tribute:
        payer = truce.tribute.payer
        require(payer in truce.nations, [key, "tribute", "from"], f"{payer} is no party to this truce.")


def _check_offer(world: World, offer: Proposal, key: str) -> None:
    _check_playing(world, offer.sender, key, "from")
    _check_playing(world, offer.to, key, "to")
    require(offer.sender != offer.to, [key, "to"], "a nation cannot make itself an offer.")
    alike = sum((each.sender, each.to) == (offer.sender, offer.to) for each in world.offers)
    require(alike == 1, [key], "a nation makes another only one offer at a time.")
    sums = offer.give.gold, offer.give.tribute, offer.ask.gold, offer.ask.tribute
    require(min(sums) >= 0, [key], "gold cannot be less than 0.")
    for name in (*offer.give.islands, *offer.ask.islands):
        check_known(name, world.islands, "island", key)
        require(not world.is_home(world.islands[name]), [key], f"{name} is a home port, and cannot be traded.")
