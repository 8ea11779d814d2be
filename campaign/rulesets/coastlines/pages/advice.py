"""How a game differs from the printed one, for whoever starts it."""

from collections import Counter
from collections.abc import Iterator

from campaign.core.prose import capital
from campaign.rulesets.coastlines.factions import FACTIONS
from campaign.rulesets.coastlines.powers import POWERS
from campaign.rulesets.coastlines.rules.victory import points_needed, side_scores
from campaign.rulesets.coastlines.view import View
from campaign.rulesets.coastlines.world import Rules, World
from grammar.refusal import counted, listed

_PRINTED = Rules()


def advice(world: World) -> list[str]:
    if changes := [*_house_rules(world), *_other_start(world)]:
        opening = f"This game has house rules: {'; '.join(changes)}. The scenario coastlines is the game as printed."
    else:
        opening = "This is the game as printed: short, and uneven. For a longer, fairer one, choose coastlines-mail."
    return [opening, *_warnings(world)]


def house_rules(view: View) -> list[str]:
    return [f"{capital(each)}." for each in _house_rules(view.world)]


def _house_rules(world: World) -> Iterator[str]:
    rules, needed = world.rules, points_needed(world)
    if (needed, rules.earliest_victory) != (_PRINTED.victory, 1):
        yield f"victory at {needed} points{from_round(rules.earliest_victory)}"
    if rules.earliest_stalemate > 1:
        yield f"no stalemate before round {rules.earliest_stalemate}"
    if rules.last_round:
        yield f"round {rules.last_round} is the last"
    if rules.collectors:
        yield f"{counted(rules.collectors, 'collector')} at an island"
    if rules.restock:
        yield f"an island yields once in {counted(rules.restock, 'round')}"
    if rules.bounty:
        yield "a hit wins a coin"
    if any(POWERS[nation.faction].stone_hull for nation in world.nations.values()) and stone_period(world) != "turn":
        yield f"a stone hull ignores one hit a {rules.stone_hulls}"


def _other_start(world: World) -> Iterator[str]:
    fleets = Counter(ship.nation for ship in (world.ships | world.unplaced_ships).values())
    if any(nation.coins or fleets[name] != FACTIONS[nation.faction].ships for name, nation in world.nations.items()):
        yield "other ships or coins to start with"


def stone_period(world: World) -> str:
    """With two players, or with all playing at once, once a round is once in each turn that she can be hit."""
    alike = world.rules.mode != "default" or len(world.nations) == 2
    return "turn" if world.rules.stone_hulls == "round" and alike else world.rules.stone_hulls


def from_round(earliest: int) -> str:
    return f", from round {earliest}" if earliest > 1 else ""


def _warnings(world: World) -> Iterator[str]:
    if world.rules.earliest_victory > 1 or points_needed(world) > _PRINTED.victory:
        return
    if settlers := [name for name, nation in world.nations.items() if POWERS[nation.faction].home_waters]:
        yield (
            f"Warning: the Islanders ({listed(settlers)}) can win by collecting twice and declaring. "
            "To choose factions, name each nation with hers, as in Red=Corsairs."
        )
    points = side_scores(world)
    for team, score in {each.team: points[name] for name, each in world.nations.items() if each.team}.items():
        if score >= points_needed(world):
            yield f"Warning: team {team} starts on {score}, and can declare at once. Try coastlines-teams-long."
