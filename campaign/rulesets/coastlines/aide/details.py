"""A word on each thing on the chart."""

from campaign.core.aide import Detail
from campaign.core.chart import Stroke
from campaign.core.page import Paragraph
from campaign.core.prose import whose
from campaign.rulesets.coastlines.pages import chart, phrases, setup, tables
from campaign.rulesets.coastlines.pages.why import absence
from campaign.rulesets.coastlines.rules.gunnery import island_slots
from campaign.rulesets.coastlines.table import Table
from campaign.rulesets.coastlines.view import View
from grammar.coastlines.orders import bearing_text
from grammar.refusal import counted, listed


def detail(view: View, name: str) -> Detail:
    world, table = view.world, Table(view.world)
    if ship := world.ships.get(name):
        powers, state = table.powers(name), ", ".join([f"{ship.hp} of {ship.full_hp} HP", *tables.remarks(table, name)])
        lines = [
            f"{whose(ship.nation)} {ship.build.kind}: {state}.",
            f"At {phrases.lie(ship.hull)}.",
            f"Turns {powers.widest_turn}, then {counted(powers.rolls, 'roll')}. Fires {listed(powers.slots, 'or')}.",
            *(f"Fire {tables.odds(aim)}." for aim in tables.shots(table, name)),
        ]
        marks = [chart.line_of_fire(table, slot, ship.nation) for slot in tables.slots_open_to(table, name)]
    elif island := world.islands.get(name):
        touching = [ship for ship, hull in table.hulls.items() if name in table.islands_touched(hull)]
        lines = [
            f"It flies {whose(island.owner)} flag." if island.owner else "It flies no flag.",
            f"Its cannon bear {listed(map(bearing_text, island.slots))}.",
            *([f"It has coins {tables.stock(table, name)}."] if world.rules.restock else []),
            f"Touching it: {listed(touching) or 'no ship'}.",
        ]
        marks = [Stroke("focus", [*island.coast, island.coast[0]])]
        marks += [chart.line_of_fire(table, slot, island.owner) for slot in island_slots(table, name)]
    elif name in view.pieces:
        size = f"An island, {setup.size_of(world, name)}. " if name in world.unplaced_islands else ""
        lines, marks = [f"{size}Click the chart to place {name}, or press Enter for some places."], []
    else:
        hazard = "A rock stops ships and shots." if name in world.rocks else "A reef stops ships, but not shots."
        lines, marks = [hazard if name in table.shores.index else absence(view, name)], []
    return Detail([Paragraph(line) for line in lines], marks)
