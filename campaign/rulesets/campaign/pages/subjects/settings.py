"""The house rules of a game, in words."""

from campaign.rulesets.campaign.house_rules import AS_WRITTEN
from campaign.rulesets.campaign.pages.subjects.dominion import terms
from campaign.rulesets.campaign.rules.score import ISLAND_WORTH
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import World
from grammar.refusal import listed

_MEANINGS = {
    "short": "A short leg is {} leagues",
    "long": "A long leg is {} leagues",
    "to_hit": "A roll equal to a cannon's rank hits too",
    "damage": "A hit does the number rolled",
    "hull_repair": "Mending a hull costs 1 gold for each point of damage",
    "price": "A ship costs {} times her hull, which the shipyard's prices include",
    "siege": "A siege puts a nation out after {} turns",
    "fleetless": "A nation with no ship is out after {} turns",
    "parting_shot": "With no one in range, a ship or fort fires at one that was in range as the turn began",
    "friendly": "A hull can be mended at a truce partner's fort too",
    "fort_cost": "A fort costs {} gold",
    "fort_cannons": "A fort has {} cannons",
    "blockade": "An unopposed enemy at an island cuts its supply",
    "sight": "Fog: you see only {} leagues from your ships and islands",
    "wary_pilot": "The pilot keeps out of hostile forts' range, where there is a way round",
    "flagged_names": "A new ship's name begins with her nation's, which you need not write",
    "abilities": "Ships have the abilities of their class",
    "unique": "A listed ship bears her own name, and is afloat only once at a time",
    "muster": "Turn 1 is a muster of {} points",
    "last_turn": "The game ends after turn {}",
    "alliances": "Two nations may ally and win together, and a deal may give or ask an island",
    "score": f"An island scores {ISLAND_WORTH['worth']}, gold half, and ships, forts and crew what they are now worth",
    "dominion": "A nation can win by holding {} islands more than an even share",
    "dominion_from": "No count towards dominion begins before turn {}",
    "dominion_turns": "Dominion must be held for {} turns running",
    "convoys": "In every {} turns, one treasure convoy comes for each nation in the game",
    "prize_crews": "A prize needs no tow home, and may repair where she lies",
    "fixed_roll": "Every die shows {}",
}
# What a setting means when it is switched off.
_OFF: dict[tuple[str, object], str] = {
    ("siege", 0): "No siege puts a nation out",
    ("fleetless", 0): "A nation that can pay for a ship is not out for having none",
}
# Each departure from the variant, in a few words.
_DEPARTURES = {
    "price": "ships cost {} times their points",
    "fort_cost": "forts cost {}",
    "fort_cannons": "forts have {} cannons",
    "hull_repair": "hulls are mended by the point",
    "blockade": "blockades cut supply",
    "siege": "a siege of {} turns puts a nation out",
    "fleetless": "{} turns with no ship put a nation out",
    "parting_shot": "no parting shots",
    "friendly": "no repairs at a partner's fort",
    "score": "a score counts damage and forts",
    "convoys": "treasure convoys come",
    "prize_crews": "prizes need no tow",
    "sight": "fog beyond {} leagues",
    "alliances": "nations may ally",
    "abilities": "ships have abilities",
    "unique": "each listed ship is afloat only once",
    "muster": "turn 1 is a muster of {} points",
}
# These are of names and of the pilot, on which the variant has no rule to depart from.
_AIDS = "flagged_names", "wary_pilot"


def house_rules(view: View) -> list[str]:
    """Each setting that differs from the default, with its key as a scenario has it."""
    items = []
    for key, value in view.world.rules.changed().items():
        meaning = _OFF.get((key, value)) or _MEANINGS[key].format(_spelled(value))
        items.append(f"{meaning} ({key} = {_spelled(value)}).")
    return items


def advice(world: World) -> list[str]:
    return [*_against_the_variant(world), *omissions(world)]


def omissions(world: World) -> list[str]:
    """What the shipyard has and the game will not play."""
    idle = world.unread_abilities or any(built.abilities for built in world.classes.values())
    said = "Some classes have abilities, which do nothing without abilities = true under [rules]."
    lines = [f"{said} They still cost their full points."] if idle and not world.rules.abilities else []
    if names := list(world.left_out):
        some = listed([*names[:3], f"{len(names) - 3} more"] if len(names) > 4 else names)
        lines.append(f"Left out of the shipyard: {some}. For the causes, give your list to: admiralty ships")
    return lines


def _against_the_variant(world: World) -> list[str]:
    """How a game's rules differ from the variant's, and how it ends."""
    changed = {key: value for key, value in world.rules.changed(AS_WRITTEN).items() if key not in _AIDS}
    last_turn = changed.pop("last_turn", None)
    if last_turn:
        ending = f"The last turn is {last_turn}, and then the highest score wins."
    else:
        ending = 'There is no last turn: play until one nation is left, or all write "vote end".'
    if changed.pop("dominion", None):
        changed = {key: value for key, value in changed.items() if not key.startswith("dominion")}
        ending += f" To win sooner, {terms(world)}."
    elif not changed and not last_turn:
        return [f"These are the variant's rules, as written. {ending} For a shorter game, choose the scenario club."]
    departures = [_DEPARTURES.get(key, f"{key} = {{}}").format(_spelled(value)) for key, value in changed.items()]
    rules = [f"House rules: {'; '.join(departures)}."] if departures else []
    return [*rules, f"{ending} For the variant's own rules, choose the scenario as-written."]


def _spelled(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()


def aim(world: World) -> str:
    rules = world.rules
    ways = [
        *([terms(world)] if rules.dominion else []),
        *([f"have the highest score after turn {rules.last_turn}"] if rules.last_turn else []),
        "be the last nation left",
    ]
    return f"To win, {'; or '.join(ways)}."
