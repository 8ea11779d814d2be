"""Abilities in words: each in a line, a class's together, and what they did in a fight."""

from collections.abc import Iterable, Sequence

from campaign.core.page import Block, Bullets, Paragraph
from campaign.core.prose import capital
from campaign.rulesets.campaign.abilities import Ability, Case, Foe, Kind, State, read_ability
from campaign.rulesets.campaign.events import Feat
from campaign.rulesets.campaign.matchups import RAIDS, THEFTS, Edge
from campaign.rulesets.campaign.pages.phrases import a
from campaign.rulesets.campaign.powers import PANELS
from campaign.rulesets.campaign.rules.aftermath import COWS_ON, SLOWS_ON
from campaign.rulesets.campaign.rules.plunder import RAIDED_COIN, may_ever
from campaign.rulesets.campaign.ships import ShipClass
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import World
from grammar.refusal import listed

_DODGES = "She dodges each hit on a 5 or 6, and ramming does nothing to her."
# The blanks are its figures, and the conditions that suit it.
MEANINGS: dict[Kind, str] = {
    "cannon": "She {adds} each cannon die{against}{cases}",
    "enemy cannon": "{foes} that fire at her {add} each cannon die",
    "friends' cannon": "Other ships of her nation within S {add} each cannon die",
    "boarding": "She {adds} her boarding die{against}{cases}",
    "treasure": "Each load of treasure that she brings home fetches {bonus} gold more",
    "move": "Unless she tows, she has one more {leg} in her move",
    "move only": "Her move is only one {leg} (and a helmsman's S)",
    "oars": "As a derelict she can row one S",
    "crosses reefs": "Reefs do not stop her",
    "explores under sail": "She may explore in a turn that she sails",
    "proof": "{foes} cannot fire at her{from_within}",
    "proof against long cannon": "No L cannon, a fort's included, can hit her at any range",
    "ignores first hit": "The first hit on her in each turn does nothing",
    "two hits a mast": "It takes two hits of one broadside to fell a mast of hers, though each damages her hull",
    "keeps cannons": "All her cannons fire as long as one mast stands",
    "keeps crew": "Her crew cannot be killed, sacrificed or taken in a fight",
    "long cannons": "All her cannons have range L",
    "double range": "She fires at twice her range when that promises more hits, but then only a 6 hits",
    "two shots": "Each mast's cannon fires twice",
    "one-roll broadside": "Within S, if it promises more hits, one die decides for all her cannons and adds a hit",
    "parting shot": "She may fire at one that was in range as the turn began, and sail on",
    "no fire": "She cannot fire",
    "misfires": "Each 1 on her cannon dice fells one of her own masts",
    "reroll": "Once a turn she rolls again: a miss, or else a losing boarding die or a failed scuttle",
    "cannon reroll": "Her first miss rolls again, as with a cannoneer",
    "hits take two masts": "{hit} fells two masts",
    "hits kill crew": "{hit} also kills the cheapest of the target's crew",
    "hits destroy cargo": "{hit} also destroys the target's cheapest coin or crew",
    "sinking raises a mast": "She raises a mast when a ship that she has just hit sinks",
    "boards from": "She can board from {leg} away, and her target then adds only masts to the die",
    "victory takes all coins": "If she wins a boarding, she takes all the coins that she has room for, and no prisoner",
    "victory kills all crew": "If she wins a boarding, she kills all the loser's crew, in place of other plunder",
    "ramming kills crew": "If she sails and boards, the cheapest of her target's crew is killed before the fight",
    "ramming takes a mast": "If she sails and boards, her target loses a mast before the fight",
    "steals a coin": 'With "steal from SHIP" she takes one coin, by lot, from {prey} {near}',
    "steals all coins": 'With "steal from SHIP" she takes all the coins that fit her hold{cases}, from {prey} {near}',
    "raids a coin": f'With "raid PORT" she loads up to {RAIDED_COIN} gold from the treasury at a hostile home port',
    "raids a full hold": f'With "raid PORT" she loads up to {RAIDED_COIN} gold a cargo space at a hostile home port',
    "leaves the last coin": "She never loads an island's last coin",
    "returns home": "Instead of sinking she loses her hold and crew, and lies derelict in her home harbour",
    "shell": f"Her first {PANELS['shell']} hits ever cost only a panel each. With one left she cannot be boarded",
    "swaps a coin": 'With "steal from SHIP" she swaps a coin, by lot, for one of a hostile ship within S',
    "trades treasure": "As she takes a wild island, its poorest coin is swapped for one from another wild island",
    "prizes go home": "When she takes a derelict, both are in her home harbour at once",
    "no crew": "She can carry no crew",
    "fear": f"As a turn ends she rolls for each enemy within S. For the next turn, a {COWS_ON} stops that ship's "
    f"abilities and crew from working, and a {SLOWS_ON} cuts her class's move to S",
    "ghost": "A course that you write for her passes through land, if it ends in open water. There she cannot be "
    "boarded, unless she boards, tows or has no mast",
    "outrigger": f"{_DODGES} Her first hit ever costs only her outrigger, and until then she cannot be boarded",
    "two outriggers": f"{_DODGES} Her first 2 hits ever cost only an outrigger each. With one she cannot be boarded",
    "hits pick masts": "Her hits fell the masts that have the target's best cannons",
    "spies on ships": "Each turn she sees one coin or hand aboard her target, or else the nearest enemy",
    "spies on islands": "Each turn she sees one coin of the island that she is bound for, or else the nearest not hers",
    "repairs anywhere": "She may repair a mast even at a hostile island",
    "sinks when dismasted": "She sinks when she loses her last mast",
}
_CASES: dict[Case, str] = {
    "within S": " within S of her",
    "in crossfire": " when another ship fires at the same target",
    "per friend": " for each ship of her nation within S",
    "when attacking": " when it is she who boards",
    "by lot": ", by lot",
}
_STATES: dict[State, str] = {
    "when empty": "she has no coin and no crew aboard",
    "when full": "her hold is full",
    "when carrying gold": "she carries gold",
    "with all masts": "all her masts stand",
    "when docked": "she is docked",
    "near a friend": "another ship of her nation is within S",
    "after loading gold": "she loaded gold last turn",
    "after loading cargo": "she loaded gold or crew last turn",
    "after unloading gold": "she unloaded gold last turn",
    "after unloading cargo": "she unloaded gold or crew last turn",
}
_MOST_QUOTED = 400


def meaning(words: str) -> str:
    """An ability's short words, as a sentence."""
    ability = read_ability(words)
    whiles = [*(_STATES[state] for state in ability.states), *([f"she has {a(ability.crew)}"] if ability.crew else [])]
    sentence = MEANINGS[ability.kind].format_map(_figures(ability))
    when = "if" if "loading" in words else "while"
    sentence += f"{',' * (',' in sentence)} {when} {listed(whiles)}" if whiles else ""
    return f"{capital(sentence)}."


def _figures(ability: Ability) -> dict[str, object]:
    bonus, foe = abs(ability.bonus), ability.against or Foe()
    adds, add = ("adds {} to", "add {} to") if ability.bonus > 0 else ("takes {} from", "take {} from")
    foes = _foes(foe, foe.only or "ships and forts")
    return {
        "adds": adds.format(bonus),
        "add": add.format(bonus),
        "bonus": bonus,
        "leg": ability.leg,
        "foes": foes,
        "against": f" against {foes if ability.kind == 'cannon' else _foes(foe, 'ships')}" * bool(ability.against),
        "prey": f"one of the {_foes(foe, 'ships')}" if foe.faction else "a hostile ship",
        "cases": "".join(_CASES.get(case, "") for case in ability.cases if case != "within S" or ability.bonus),
        "near": "within S" if "within S" in ability.cases else "alongside",
        "from_within": " from within S" * ("within S" in ability.cases),
        "hit": "her first hit of a turn" if "once a turn" in ability.cases else "each hit of hers",
    }


def _foes(foe: Foe, what: str) -> str:
    return f"{what} that are not {foe.faction}" if foe.non else f"{foe.faction} {what}".strip()


def abilities_of(world: World, built: ShipClass) -> tuple[str, ...]:
    """The short words of those that are played in this game."""
    return built.abilities if world.rules.abilities else ()


def in_brief(world: World, built: ShipClass) -> list[str]:
    """For a table or a menu. `glossary` explains the words."""
    return [*abilities_of(world, built), *(["NOT ALL PLAYED"] if unplayed(world, built) else [])]


def in_full(world: World, built: ShipClass) -> list[str]:
    """A line for each of a class's abilities, and one for what is not played."""
    lines = [explained(world, words) for words in abilities_of(world, built)]
    return [*lines, f"Not played: {text}"] if (text := unplayed(world, built)) else lines


def unplayed(world: World, built: ShipClass) -> str:
    """What her card says, and this game leaves out though her price includes it."""
    text = " ".join(built.unplayed) if world.rules.abilities else ""
    return text and f'"{text[:_MOST_QUOTED]}{"..." * (len(text) > _MOST_QUOTED)}"'


def glossary(world: World, classes: Iterable[ShipClass]) -> list[Block]:
    """Each ability of these classes, explained once."""
    found = sorted({words for built in classes for words in abilities_of(world, built)})
    return [Bullets([Paragraph(explained(world, words)) for words in found])] if found else []


def explained(world: World, words: str) -> str:
    return f"{words}: {meaning(words)}{' Every ship has this in this game.' * is_common(world, words)}"


def is_common(world: World, words: str) -> bool:
    """Whether the house rules give it to every ship."""
    return world.rules.parting_shot and read_ability(words).kind == "parting shot"


def afloat(view: View) -> list[ShipClass]:
    """The classes of her own ships, of those in sight, and of those that she remembers."""
    world = view.world
    names = (each.ship_class for ships in (world.ships, view.remembered) for each in ships.values())
    return [world.classes[name] for name in dict.fromkeys(names)] if world.rules.abilities else []


def orders_for(world: World) -> list[tuple[str, str]]:
    """The rows that abilities add to the primer's table of orders."""
    rows = {
        RAIDS: ("raid PORT", "a raider sails there, and loads the enemy's gold"),
        THEFTS: ("steal from SHIP", "a thief takes gold from her, once alongside"),
    }
    return [row for kinds, row in rows.items() if any(may_ever(world, name, kinds) for name in world.classes)]


def edges_in_words(edges: Sequence[Edge], own: str, target: str) -> str:
    """A sentence on the abilities that bore on a fight, or nothing."""
    if not edges:
        return ""
    names = {"own": own, "target's": target, "friend's": "a consort"}
    parts = [
        f"{name} has {listed(words)}"
        for whose, name in names.items()
        if (words := [f'"{edge.ability}"' for edge in dict.fromkeys(edges) if edge.whose == whose])
    ]
    text = "; ".join(parts)
    return text and f" {'A' if text.startswith('a consort') else text[0]}{text[1:]}."


def feat_in_words(feat: Feat) -> str:
    who, other = f"{feat.name} ({feat.nation})", f"{feat.target} ({feat.other})"
    match read_ability(feat.ability).kind:
        case "ramming kills crew" | "ramming takes a mast":
            did = f"{who} rams {other}"
        case "steals a coin" | "steals all coins":
            did = f"{who} slips up to {other} to steal"
        case "swaps a coin":
            did = f"{who} slips up to {other} to swap a coin"
        case "trades treasure":
            did = f"{who} trades a coin for one of another island's"
        case "prizes go home":
            did = f"{who} and her prize {feat.target} are in her home harbour at once"
        case "raids a coin" | "raids a full hold":
            did = f"{who} raids {other}"
        case "sinking raises a mast":
            did = f"{who} raises a mast"
        case "returns home":
            did = f"{who} does not sink, but is found derelict in her home harbour"
        case "fear" if feat.roll:
            fates = {COWS_ON: "is cowed for the next turn", SLOWS_ON: "is slowed for the next turn"}
            did = f"{who} rolls {feat.roll.value} for fear, and {other} {fates.get(feat.roll.value, 'is unmoved')}"
        case "keeps crew" | "outrigger" | "two outriggers":
            did = f"{who} is none the worse for it"
        case _:
            did = f"{other} has {who} in range, but cannot hit her"
    return f'{did}. {feat.name} has "{feat.ability}".'


def clause_of(feat: Feat) -> str:
    clauses = {"proof": "11.3", "ramming": "11.5", "steals": "11.6", "swaps": "11.6", "raids": "11.7"}
    clauses |= {"fear": "11.10", **dict.fromkeys(("keeps", "outrigger", "two"), "11.5")}
    return clauses.get(feat.ability.split()[0], "11.8")
