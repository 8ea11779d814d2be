"""An ability as data, and the short words in which a class lists it: `cannon +1 against Spanish ships with captain`.

Classes are stored in these words, so words that a released game may hold must always read the same.
"""

import re
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from campaign.rulesets.campaign.shipyard.factions import faction_name
from grammar.campaign.orders import Trade
from grammar.refusal import Refusal, did_you_mean, listed

Kind = Literal[
    "cannon", "enemy cannon", "friends' cannon", "boarding", "treasure",
    "move", "move only", "oars", "crosses reefs", "explores under sail",
    "proof", "proof against long cannon", "ignores first hit", "two hits a mast", "keeps cannons", "keeps crew",
    "long cannons", "double range", "two shots", "one-roll broadside", "parting shot", "no fire", "misfires",
    "reroll", "cannon reroll", "hits take two masts", "hits kill crew", "hits destroy cargo", "sinking raises a mast",
    "boards from", "victory takes all coins", "victory kills all crew", "ramming kills crew", "ramming takes a mast",
    "steals a coin", "steals all coins", "raids a coin", "raids a full hold", "leaves the last coin",
    "returns home", "shell", "swaps a coin", "trades treasure", "prizes go home", "no crew",
    "fear", "ghost", "outrigger", "two outriggers", "hits pick masts", "spies on ships", "spies on islands",
    "repairs anywhere", "sinks when dismasted",
]  # fmt: skip
# Conditions on the ship herself, which any ability may have.
State = Literal[
    "when empty", "when full", "when carrying gold", "with all masts", "when docked", "near a friend",
    "after loading gold", "after loading cargo", "after unloading gold", "after unloading cargo",
]  # fmt: skip
# Conditions on the act, which suit only some kinds.
Case = Literal["within S", "in crossfire", "per friend", "when attacking", "once a turn", "by lot"]

KINDS: tuple[Kind, ...] = get_args(Kind)
STATES: tuple[State, ...] = get_args(State)
CASES: tuple[Case, ...] = get_args(Case)
_WITH_BONUS = ("cannon", "enemy cannon", "friends' cannon", "boarding", "treasure")
_WITH_LEG = {"move": "+", "move only": "", "boards from": ""}
_SUITS: dict[str, tuple[Kind, ...]] = {
    "against": ("cannon", "enemy cannon", "boarding", "proof", "steals a coin", "steals all coins"),
    "within S": ("cannon", "proof", "steals a coin", "steals all coins"),
    "by lot": ("steals all coins",),
    "in crossfire": ("cannon",),
    "per friend": ("cannon",),
    "when attacking": ("boarding",),
    "once a turn": ("hits take two masts", "hits kill crew", "hits destroy cargo"),
}


class Foe(Struct, frozen=True):
    """Those of a `faction` or, with `non`, all others. With no faction, any. `only` its ships or its forts."""

    faction: str = ""
    non: bool = False
    only: Literal["ships", "forts", ""] = ""

    def __str__(self) -> str:
        return f"{'non-' * self.non}{self.faction} {self.only}".strip()


class Ability(Struct, frozen=True):
    """A kind of effect, its figure (a `bonus` or a `leg`), and conditions that must all hold."""

    kind: Kind
    bonus: int = 0
    leg: Literal["S", "L", ""] = ""
    against: Foe | None = None
    cases: tuple[Case, ...] = ()
    states: tuple[State, ...] = ()
    crew: Trade | None = None

    def __str__(self) -> str:
        figure = f"{self.bonus:+}" if self.bonus else _WITH_LEG.get(self.kind, "") + self.leg
        against, crew = f"against {self.against}" * bool(self.against), f"with {self.crew}" * bool(self.crew)
        return " ".join(filter(None, (self.kind, figure, against, *self.cases, *self.states, crew)))


@lru_cache(maxsize=4096)
def read_ability(words: str) -> Ability:
    """The reverse of `str`, in any case and with the conditions in any order. A `Refusal` says what is wrong."""
    text = " ".join(words.replace("’", "'").replace("−", "-").replace(",", " ").split())
    fits = [kind for kind in KINDS if re.match(rf"{kind}(?![\w'])", text, re.IGNORECASE)]
    if not fits:
        hint = did_you_mean(re.split(r" ?[+\d]| against | when | with ", text)[0], KINDS)
        raise _unread(words, f"there is no such ability.{hint or ' The manual lists them.'}")
    kind = max(fits, key=len)
    bonus, leg, rest = _figure(words, kind, text[len(kind) :])
    conditions = (*CASES, *STATES, *(f"with {trade}" for trade in get_args(Trade)))
    rest = re.sub(r"(?i)\bwith an? ", "with ", rest)
    found = [each for each in conditions if re.search(rf"(?i)\b{each}\b", rest)]
    rest = re.sub(rf"(?i)\b(?:{'|'.join(conditions)})\b", "", rest).strip()
    # A mistyped condition must not pass for the end of a faction's name.
    foe = re.fullmatch(r"(?i)against (non[- ])?(.*?) ?\b(ships|forts)?", rest)
    stray = (
        re.search(
            r"(?i)\b(?:when|while|with|within|in|per|once|after|near|by|if|and|or|against|ships?|forts?)\b.*", foe[2]
        )
        if foe
        else None
    )
    if stray or (rest and not foe) or (foe and foe[1] and not foe[2]):
        wrong = stray[0] if stray else rest
        hint = (
            did_you_mean(wrong, conditions)
            or f" There are {listed(['against FACTION', *CASES, *STATES, 'with TRADE'])}."
        )
        raise _unread(words, f'"{wrong[:80]}" is not a condition.{hint}')
    for each in [*found, *(["against"] if foe else [])]:
        if kind not in _SUITS.get(each, KINDS):
            raise _unread(words, f'"{each}" goes only with {listed(_SUITS[each], "or")}.')
    if kind == "no crew" and found:
        raise _unread(words, "it takes no condition, since crew could be aboard when that came to hold.")
    trades = [trade for trade in get_args(Trade) if f"with {trade}" in found]
    if len(trades) > 1:
        raise _unread(words, "it may ask for only one of the crew.")
    against = None
    if foe:
        only = (foe[3] or "").lower()
        against = Foe(faction_name(foe[2]), bool(foe[1]), "ships" if only == "ships" else "forts" if only else "")
    cases = tuple(each for each in CASES if each in found)
    states = tuple(each for each in STATES if each in found)
    return Ability(kind, bonus, leg, against, cases, states, trades[0] if trades else None)


def _figure(words: str, kind: Kind, rest: str) -> tuple[int, Literal["S", "L", ""], str]:
    """The bonus, the leg, and the words after them."""
    if kind in _WITH_BONUS:
        signs = "+" if kind == "treasure" else "+-"
        if not (bonus := re.match(rf" ?([{signs}]) ?([1-5])(?!\S)", rest)):
            raise _unread(words, f'give a figure from 1 to 5 with its sign, as in "{kind} +1".')
        return int(bonus[1] + bonus[2]), "", rest[bonus.end() :]
    if kind in _WITH_LEG:
        if not (leg := re.match(rf"(?i) ?{re.escape(_WITH_LEG[kind])} ?([SL])(?!\S)", rest)):
            raise _unread(words, f'give S or L, as in "{kind} {_WITH_LEG[kind]}S".')
        return 0, "S" if leg[1] in "Ss" else "L", rest[leg.end() :]
    return 0, "", rest


def _unread(words: str, cause: str) -> Refusal:
    return Refusal(f'"{words[:80]}": {cause}')
