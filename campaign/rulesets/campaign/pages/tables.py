"""The tables of a report: ships, islands and the treasury."""

from functools import lru_cache
from itertools import chain

from campaign.core.page import Block, Paragraph, Table
from campaign.rulesets.campaign.events import Entry
from campaign.rulesets.campaign.pages.outcomes import sentence
from campaign.rulesets.campaign.pages.phrases import ACCOUNTS, condition, docked_at, hold, island_notes, standing_orders
from campaign.rulesets.campaign.pages.subjects.abilities import in_brief
from campaign.rulesets.campaign.powers import powers
from campaign.rulesets.campaign.ships import Ship, ShipClass
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import Sighting, World
from campaign.sea.plane import Point, spoken


def _seen(world: World, name: str, ship: Ship | Sighting) -> tuple[str, str, str, str]:
    return _cells(name, world.classes[ship.ship_class], ship.at, ship.masts, ship.damage)


# Most rows of one nation's report are in every other's too.
@lru_cache(8192)
def _cells(name: str, built: ShipClass, at: Point, masts: int, damage: int) -> tuple[str, str, str, str]:
    label = name if name == built.name else f"{name}, {built.name}"
    return label, spoken(at), f"{masts}/{built.masts}", f"{damage}/{built.points}"


def _able(world: World, ship: Ship | Sighting) -> list[str]:
    """Her abilities, after her faction if that is not her nation's: others' abilities may turn on it."""
    if not world.rules.abilities:
        return []
    built = world.class_of(ship)
    foreign = built.faction and (built.faction,) != world.nations[ship.nation].faction
    return [*([built.faction] if foreign else []), *in_brief(world, built)]


def fleet(view: View) -> Table:
    world = view.world
    ships = world.fleet(view.nation)
    docked = docked_at(world, ships)
    rows = []
    for ship in ships:
        dock = [f"at {docked[ship.name]}"] if ship.name in docked else []
        notes = [*dock, *condition(world, ship), *hold(ship), *standing_orders(world, ship), *_able(world, ship)]
        rows.append((*_seen(world, ship.name, ship), str(powers(world, ship).move), "; ".join(notes)))
    return Table(("Ship", "At", "Masts", "Damage", "Move", "Notes"), rows, (2, 3))


def other_ships(view: View) -> Table:
    world = view.world
    rows: dict[str, list[tuple[str, ...]]] = {nation: [] for nation in world.nations}
    for name, ship in world.ships.items():
        if ship.nation != view.nation:
            notes = condition(world, ship) + hold(ship) if view.complete else condition(world, ship)
            rows[ship.nation].append((ship.nation, *_seen(world, name, ship), "; ".join(notes + _able(world, ship))))
    for name, seen in view.remembered.items():
        notes = [f"last seen on turn {seen.turn}", *_able(world, seen)]
        rows[seen.nation].append((seen.nation, *_seen(world, name, seen), "; ".join(notes)))
    return Table(("Nation", "Ship", "At", "Masts", "Damage", "Notes"), list(chain(*rows.values())), (3, 4))


def islands(view: View) -> Table:
    world = view.world
    rows = []
    for island in world.islands.values():
        owner = island.owner or ("?" if island.name in view.unseen and not view.unseen[island.name] else "wild")
        centre = spoken(world.waters.islands.centroids[island.name])
        rank = island.owner != view.nation, island.owner is None, island.owner or ""
        rows.append((rank, (island.name, centre, owner, "; ".join(island_notes(view, island)))))
    return Table(("Island", "Centre", "Held by", "Notes"), [row for _, row in sorted(rows)])


def statement(view: View) -> Block:
    entries = [entry for entry in view.told(Entry) if entry.nation == view.nation]
    gold = view.treasury or 0
    if not entries:
        return Paragraph(f"In the treasury: {gold} gold.")
    rows = [(ACCOUNTS[entry.account].format(sentence(entry)), f"{entry.gold:+}") for entry in entries]
    opening = "Brought forward", str(gold - sum(entry.gold for entry in entries))
    return Table(("", "Gold"), [opening, *rows, ("In the treasury", str(gold))], (1,), total=True)
