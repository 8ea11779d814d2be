"""One ship or island, in a few lines."""

from campaign.core.aide import Detail
from campaign.core.chart import Mark, Ring, Stroke
from campaign.core.page import Block, Paragraph
from campaign.core.prose import capital, whose
from campaign.rulesets.campaign.pages.chart import gun_range
from campaign.rulesets.campaign.pages.phrases import condition, docked_at, hold, island_notes, standing_orders
from campaign.rulesets.campaign.pages.subjects.abilities import in_full
from campaign.rulesets.campaign.pages.subjects.supply import networks, remedy_in_words, supply_line
from campaign.rulesets.campaign.powers import powers, room
from campaign.rulesets.campaign.rules.income import yield_of
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import Island
from campaign.sea.plane import spoken
from grammar.refusal import counted, listed


def detail(view: View, name: str) -> Detail:
    if ship := view.world.ships.get(name):
        return _ship(view, ship)
    if island := view.world.islands.get(name):
        return _island(view, island)
    if seen := view.remembered.get(name):
        last = f"Last seen on turn {seen.turn} at {spoken(seen.at)}, with {counted(seen.masts, 'mast')}."
        return Detail([Paragraph(f"{whose(seen.nation)} {seen.ship_class}. {last}")])
    if name in view.world.rocks:
        return Detail([Paragraph("A rock. It stops ships, and blocks shots.")])
    if name in view.world.reefs:
        return Detail([Paragraph("A reef. It stops ships, but not shots.")])
    return Detail([Paragraph("Sunk last turn.")])


def _ship(view: View, ship: Ship) -> Detail:
    world, built = view.world, view.world.class_of(ship)
    dock = docked_at(world, [ship]).get(ship.name)
    cannons = " ".join(map(str, powers(world, ship).cannons)) or "none"
    lines = [
        f"{whose(ship.nation)} {ship.ship_class}, at {dock or spoken(ship.at)}",
        f"Move {powers(world, ship).move}. Cannons {cannons}",
        f"Masts {ship.masts}/{built.masts}. Damage {ship.damage}/{built.points}",
    ]
    if view.knows_all_of(ship.nation):
        spaces = room(world, ship)
        lines.append("Hold: " + "; ".join([*hold(ship), f"room for {spaces}" if spaces else "full"]))
    lines += map(capital, (*condition(world, ship), *standing_orders(world, ship)))
    lines += in_full(world, built)
    return Detail([Paragraph("\n".join(lines))], gun_range(world, ship))


def _island(view: View, island: Island) -> Detail:
    world = view.world
    held = f"Held by {island.owner}" if island.owner else "Wild"
    blocks: list[Block] = [Paragraph("; ".join([held, *island_notes(view, island)]) + ".")]
    marks = gun_range(world, island)
    if island.owner is None or island.owner not in view.once(networks):
        return Detail([*blocks, Paragraph(f"Borders {listed(island.neighbours)}.", "quiet")], marks)
    supply, more = _supply(view, island, island.owner)
    return Detail([*blocks, *supply], [*marks, *more])


def _supply(view: View, island: Island, nation: str) -> tuple[list[Block], list[Mark]]:
    world, network, centres = view.world, view.once(networks)[nation], view.world.waters.islands.centroids
    pays, sources = f"Pays {yield_of(world, island)} a turn.", network.links
    if island.name not in sources:
        remedies = network.remedies[island.name]
        fix = f"{remedy_in_words(world, nation, remedies)} would restore it."
        rings = [Ring("focus", centres[name], world.rules.long, nation) for way in remedies for name in way.needs]
        return [Paragraph(f"No chain reaches it. {pays} {fix}", "warning")], list(rings)
    chain = [island.name]
    while source := sources[chain[0]]:
        chain.insert(0, source)
    if len(chain) == 1:
        return [Paragraph(f"Every chain starts here. {pays}")], []
    dependants = network.keys.get(island.name, [])
    loss = f"Its loss would cut off {listed(dependants) or 'no other island'}."
    marks: list[Mark] = [Stroke("focus", supply_line(world, chain), nation)]
    marks += [Ring("focus", centres[name], world.rules.long, nation) for name in dependants]
    linked = Paragraph(f"Chain: {' > '.join(chain)}. {pays}")
    return [linked, Paragraph(loss, "warning" if dependants else "plain")], marks
