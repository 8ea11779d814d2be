"""The rules in brief, for a player's first report."""

from campaign.core.page import Block, Bullets, Heading, Paragraph, Table
from campaign.rulesets.coastlines.factions import FactionName
from campaign.rulesets.coastlines.pages.advice import from_round, stone_period
from campaign.rulesets.coastlines.powers import POWERS
from campaign.rulesets.coastlines.rules.victory import points_needed
from campaign.rulesets.coastlines.view import View
from campaign.rulesets.coastlines.world import Mode, Rules, World
from grammar.refusal import counted, listed

_MANUAL = '"admiralty rules --ruleset coastlines"'
_GIFTS: dict[FactionName, str] = {
    "Queen's Fleet": "Your frigates turn up to 180.",
    "Corsairs": "You draw a coin when you board, capture or take an enemy's island.",
    "Treasure Fleet": "Each collect draws two coins.",
    "Sun Fleet": "Each barge ignores one hit a {period}.",
    "Shadow Fleet": "Any two coins raise a sunk galleon at an island of yours.",
    "The Industry": "Your warships are quick and stout, and fire only ahead.",
    "The Islanders": "You begin with an island. Canoes fire only astern.",
}
_SETUP = "First the players place one island each, in turn, until none is left. Then each places her fleet."
_MODES: dict[Mode, str] = {
    "default": "Players take turns. On yours, each ship does one thing: she moves, fires, or acts at an island.",
    "group": "All play at once. On one sheet each ship may move, and then either fire or act at an island.",
    "phases": "All play at once. On one sheet each ship may move, and on the next either fire or act at an island.",
}


def primer(view: View) -> list[Block]:
    if view.nation is None:
        return []
    return [
        Heading("How to play"),
        Paragraph("This is Cannons & Coastlines, a tabletop game by Joshua Bemenderfer, with an unofficial referee."),
        Bullets([Paragraph(point) for point in _points(view.world, view.nation)]),
        Heading("The orders", 2),
        Paragraph("Write each ship's order after her name, and the others on lines of their own."),
        Table(["Write", "To"], _orders(view.world, view.nation)),
        # Not in the table, where a quoted copy of the report could leave the word on a line of its own.
        Paragraph('To leave the game for good, write "resign". If all write "vote end", it ends on points.'),
        Paragraph(f"A receipt tells where each move ends, and each shot's odds. {_MANUAL} has the rest."),
    ]


def _points(world: World, nation: str) -> list[str]:
    rules, faction = world.rules, world.nations[nation].faction
    powers = POWERS[faction]
    gift = _GIFTS[faction].format(period=stone_period(world))
    bounty = " Each hit that harms an enemy wins you a coin." if rules.bounty else ""
    last = f", or else after round {rules.last_round}" if rules.last_round else ""
    return [
        *([_SETUP] if world.setting_up else []),
        _MODES[rules.mode],
        f"A move is a turn of up to {powers.widest_turn:g} degrees, then up to {counted(powers.rolls, 'roll')} of "
        f"{rules.roll:g} inches. North is heading 000 and east 090. She stops against anything in her way.",
        f"Sail against an island, and on your next turn raise your flag, if no enemy touches it too. {_income(rules)}",
        f"Your ships fire {listed(powers.slots, 'or')}. A ball flies straight out for {rules.carry[0]:g} to "
        f"{rules.carry[1]:g} inches, so aim by turning the ship. A hit takes 1 HP, and at 1 HP a ship cannot move."
        f"{bounty}",
        f"{gift} Coins can be spent for an advantage, and your report says what each does.",
        f"A ship scores 3, an island 2 and a coin 1. With {points_needed(world)} points, declare victory"
        f"{from_round(rules.earliest_victory)}. The game is also scored once every island is held and a round passes "
        f"with no new flag{from_round(rules.earliest_stalemate)}{last}.",
    ]


def _income(rules: Rules) -> str:
    if rules.restock:
        return f"After that, one ship that touches it can collect a coin there every {counted(rules.restock, 'round')}."
    limit = f" Only {counted(rules.collectors, 'ship')} may collect at an island in a turn." if rules.collectors else ""
    return f"After that, a ship that touches it can collect a coin each turn.{limit}"


def _orders(world: World, nation: str) -> list[list[str]]:
    """Every order that is open to her, with names from her own game."""
    owners = {name: each.nation for name, each in (world.ships | world.unplaced_ships).items()}
    ours = [name for name, owner in owners.items() if owner == nation] or ["SHIP"]
    ship, island = ours[0], next(iter(world.island_names), "ISLAND")
    enemy = next((name for name in reversed(owners) if owners[name] != nation), "SHIP")
    other = next(name for name in world.nations if name != nation)
    powers = POWERS[world.nations[nation].faction]
    placing = {f"{island}: place at 20, 24": "place an island", f"{ship}: place at 20, 3": "place a ship"}
    raising = {f"spend full sail, repair crew to raise {ship} at {island}": "raise a sunk ship, with any two coins"}
    treaties = {f"ally {other}": "offer or accept an alliance", f"break alliance {other}": "end one"}
    orders = {
        **(placing if world.setting_up else {}),
        f"{ship}: sail to {island}": "have the pilot steer her there",
        f"{ship}: starboard 30, roll 1": "turn, then roll ahead",
        f"{ship}: heading 075, roll 0": "only turn",
        f"{ship}: stay": "do nothing",
        f"{ship}: fire": "take her best shot",
        f"{ship}: fire {powers.slots[0]}": "fire from one slot",
        f"{ship}: fire at {enemy}": "fire at one ship",
        f"{ship}: raise flag": "take an island",
        f"{ship}: collect": "draw a coin at your island",
        f"{ship}: fire from island": "fire your island's cannon",
        f"{ship}: board {enemy}": "hit a ship that she touches",
        f"{ship}: capture {enemy}": "take a ship that cannot move",
        f"{ship}: scuttle {ours[-1] if len(ours) > 1 else 'SHIP'}": "sink such a ship of your own",
        f"spend repair crew on {ship}": "spend a coin",
        f"spend signal flags on {ship}: roll": "buy a free move",
        f"spend evasive on {ship}: port": "slide sideways",
        **(raising if powers.returns else {}),
        **({} if world.nations[nation].team else treaties),
        f"say {other}: Ahoy.": "send a letter",
        "declare victory": "win, if you have the points",
        "pass": "give no order",
    }
    return [list(row) for row in orders.items()]
