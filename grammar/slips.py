"""Why words could not be read as an order: a typed fact, and its wording. A new slip is a name and a sentence."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from grammar.examples import EXAMPLES
from grammar.refusal import listed

LARGEST_NUMBER = 1_000_000_000
LONGEST_QUOTE = 40
MOST_BOUGHT = 20
MOST_LETTERS, MOST_LETTER_TEXT = 40, 20_000

# These names are stored, so they never change.
Cause = Literal[
    "Unreadable", "NotAnOrder", "Unfinished", "StrayWord", "StrayOpening", "NoShip", "SeveralShips", "NationOrder",
    "UnknownName", "AmbiguousName", "WrongKind", "BadNumber", "HugeNumber", "Fraction", "BadPoint", "TwoWays",
    "BrokenPlan", "StrayStep", "AfterPatrol", "ShipCount", "NameCount",
    "BrokenCourse", "ZeroTruce", "SecondTruce", "BadBearing", "PastCircle", "FractionOfRoll",
    "SignalNeedsMove", "EvasionNeedsSide", "CoinWithMove", "CoinWithSide", "CoinCount",
    "LikeAnother", "NameIsOrder", "TooManyLetters", "NotTried", "Negation", "Question", "Condition", "Maybe",
    "TwoCourses", "NoLetters", "OnlyPublicLetters", "BrokenPurchase", "Past", "CarriesOn", "SecondShip", "RunsOn",
    "Declined", "Pronoun",
]  # fmt: skip
Fix = Literal[
    "Example", "ExampleOrComment", "MeantName", "MeantWord", "Choose", "FullName", "WriteOnly", "OwnLine", "LineEach",
    "Digits", "JoinOrPart", "LegLength", "TurnAndRolls",
    "OtherName", "OneOf", "OnlyOrders", "ThenBetween", "RollOrNothing", "LinePerShip", "Capitals", "Search", "Buy",
    "HerOwnLine",
]  # fmt: skip


class Slip(Struct, frozen=True, omit_defaults=True):
    """`typed` is the player's words, and `meant` our suggestion. `name` is a name in play, and `kind` what it is.

    `kinds` or `choices` is what would have done, and `more` how many choices are left out.
    `example` is a grammar, and the word under which its EXAMPLES show the order.
    """

    type: Cause
    typed: str = ""
    fix: Fix | None = None
    meant: str = ""
    name: str = ""
    kind: str = ""
    kinds: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    more: int = 0
    example: tuple[str, str] = ("", "")


class SlipError(Exception):
    """How a builder refuses an order that the grammar allows."""

    def __init__(self, cause: Cause, typed: str = "", name: str = "") -> None:
        self.slip = Slip(cause, str(typed), name=str(name))


_CAUSES: dict[Cause, str] = {
    "Unreadable": "This could not be read.",
    "NotAnOrder": "{quoted} is not an order.",
    "Unfinished": "{quoted} is not a whole order.",
    "StrayWord": "{quoted} does not belong in this order.",
    "StrayOpening": "{quoted} is not part of an order.",
    "NoShip": "This order names no ship.",
    "SeveralShips": "These are not all ships of yours.",
    "NationOrder": "{quoted} is an order for the nation, not for a ship.",
    "UnknownName": "There is no {kinds} called {quoted}.",
    "AmbiguousName": "{quoted} could be {choices}.",
    "WrongKind": "{name} is no {kinds}, but {a_kind}.",
    "BadNumber": "{quoted} is not a number that fits here.",
    "HugeNumber": f"A number in an order may be at most {LARGEST_NUMBER:,}.",
    "LikeAnother": "A ship called {quoted} could be taken for {name}.",
    "NameIsOrder": "{quoted} reads as part of an order, so it cannot be a ship's name.",
    "TooManyLetters": f"A nation may send {MOST_LETTERS} letters in a turn, of {MOST_LETTER_TEXT:,} characters in all.",
    "NoLetters": 'This game allows no letters, but to the GM: "say GM: ...".',
    "OnlyPublicLetters": 'This game allows only letters to all: "say all: ...".',
    "Declined": "{name} has declined this offer already, so it does not stand.",
    "NotTried": "So much of this line could not be read that the rest of it was not tried.",
    "Negation": "{quoted} may take an order back, so none of this line is obeyed.",
    "Question": "{quoted} makes this a question, so none of this line is obeyed.",
    "Condition": "An order cannot hang on {quoted}, so none of this line is obeyed.",
    "Maybe": "{quoted} leaves it in doubt, so none of this line is obeyed.",
    "Past": "{quoted} tells of what is past, so none of this line is obeyed.",
    "SecondShip": "{quoted} begins the orders of another ship, so none of this line is obeyed.",
    "Pronoun": "{quoted} may mean a ship that would not get this order, so none of this line is obeyed.",
    "RunsOn": "{quoted} may be a name and an order that could not be read.",
    "TwoWays": "{quoted} could be read in two ways.",
    # The campaign
    "TwoCourses": "{quoted} gives her two courses at once.",
    "Fraction": "{typed} is not a whole number.",
    "BadPoint": '"{typed}" is not one of the eight points of the compass.',
    "BrokenPlan": "A step of this plan could not be read, so she begins none of it.",
    "StrayStep": '"repeat" goes only after the last step of a plan, and "resume" only before the first.',
    "AfterPatrol": "A patrol never ends, so no step can follow it.",
    "BrokenPurchase": "Her plan could not be read, so she is not bought.",
    "ShipCount": f"One order buys from 1 to {MOST_BOUGHT} ships.",
    "NameCount": 'Name each of the ships, with "and" between, or none of them.',
    "BrokenCourse": "The rest of this course could not be read, so she sails none of it.",
    "ZeroTruce": "A truce lasts at least 1 turn.",
    "SecondTruce": "An offer has one truce at most.",
    # Cannons & Coastlines
    "CarriesOn": "{quoted} could mean to roll ahead, or to keep to her voyage.",
    "BadBearing": '"{typed}" is not a point of the compass, such as N, NE or ENE.',
    "PastCircle": "A circle has 360 degrees, not {typed}.",
    "FractionOfRoll": "A ship rolls a whole number of times, not {typed}.",
    "SignalNeedsMove": 'Signal Flags need the move that she makes: "spend signal flags on {name}: port 30, roll 1".',
    "EvasionNeedsSide": 'Evasive Maneuvers need a side: "spend evasive maneuvers on {name}: port".',
    "CoinWithMove": "Only Signal Flags come with a move. Put her other moves on {name}'s own line.",
    "CoinWithSide": 'Only Evasive Maneuvers come with a side alone. A turn has degrees too: "{typed} 30".',
    "CoinCount": "It takes 2 coins to raise a ship, not {typed}.",
}
_FIXES: dict[Fix, str] = {
    "Example": 'Write it like "{example}".',
    "ExampleOrComment": 'Write it like "{example}". A comment begins with #.',
    "MeantName": "Did you mean {meant}?",
    "MeantWord": 'Did you mean "{meant}"?',
    "Choose": "Choose {choices}.",
    "FullName": "Write the name in full.",
    "WriteOnly": "Write only {meant_quoted}.",
    "OtherName": "Choose another name, or give none.",
    "OneOf": "Write {readings}.",
    "OnlyOrders": "Write only what is to be done, and leave out the rest.",
    "ThenBetween": 'Leave one out, or put "then" between them.',
    "RollOrNothing": 'Write "roll", or nothing: after "sail to" she sails on by herself.',
    "LinePerShip": 'Give each ship a line, or both the same orders: "SHIP and SHIP: stay".',
    "HerOwnLine": "Leave that word out, or give each ship a line of her own.",
    "Capitals": "Mend the order, or give each word of the name a capital.",
    "Search": 'To see what you may buy, send "ships", or a search such as "ships under 10 points".',
    "Buy": 'For a new ship, write "buy {meant}".',
    "OwnLine": "Put it on a line of its own.",
    "LineEach": 'Write it like "SHIP and SHIP: stay", or "all ships: stay".',
    "Digits": "Write it in plain digits, with no sign.",
    "JoinOrPart": 'Write "{meant_joined}", or "{meant}" for separate legs.',
    "LegLength": 'Give each leg a length, as in "long north, short east", or "Ne" for short.',
    "TurnAndRolls": 'A move is a turn and some rolls ahead, as in "roll 2" or "port 30, roll 1".',
}
# What people try to order, though it needs no order, by the slip's `example`.
NEEDLESS = {("campaign", "unload"): " Gold is unloaded by itself when she docks at her home port, and nowhere else."}


def cause_and_fix(slip: Slip) -> tuple[str, str]:
    """A slip may come from an untrusted report, so every figure has a wording, whatever it holds."""
    grammar, word = slip.example
    figures = {
        "typed": slip.typed,
        "quoted": _quoted(slip.typed),
        "meant": slip.meant,
        "meant_quoted": _quoted(slip.meant),
        "meant_joined": slip.meant.replace(" ", ""),
        "name": slip.name,
        "a_kind": f"{'an' if slip.kind.startswith(tuple('AEIOU')) else 'a'} {slip.kind.lower()}",
        "kinds": noun(slip.kinds),
        "choices": listed([*slip.choices, f"{slip.more} others"] if slip.more else slip.choices, "or"),
        "readings": listed((f'"{each}"' for each in slip.choices), "or"),
        "example": EXAMPLES.get(grammar, {}).get(word, ""),
    }
    cause = _CAUSES[slip.type] + (NEEDLESS.get(slip.example, "") if slip.typed == word else "")
    return cause.format_map(figures), _FIXES[slip.fix].format_map(figures) if slip.fix else ""


def noun(kinds: Iterable[str]) -> str:
    """`ship or island`."""
    return listed(sorted((kind.lower() for kind in kinds), reverse=True), "or")


def _quoted(typed: str) -> str:
    return f'"{typed}"' if len(typed) <= LONGEST_QUOTE else f'"{typed[:LONGEST_QUOTE]}..."'
