"""A new ship's name is refused if it could mislead: her owner, another player, or the reader of their sheets."""

from collections.abc import Callable, Sequence

from grammar.attempt import SMALL_WORDS
from grammar.language import NATION, PIECE
from grammar.lines import Clause
from grammar.names import Names, fault_in_name
from grammar.patterns import deferred
from grammar.slips import Slip
from grammar.words import Word, words_of

_OF_A_SHEET = {"game", "nation", "turn", "password", "end", "change", "wait", "status", "resend", "help"}
# The lines in which a name must not do duty as an order, or as the end of one.
_TRIALS = ((NATION, "{}"), (NATION, "{}: ahoy"), (PIECE, "{}"), (PIECE, "sail {}"), (PIECE, "fire {}"))
# `News` spells a course, but no one would write one so.
_WORD_OF_POINTS = deferred("[NSEW][nsew]{3,}|[nsew]{4,}")
# This could be a ship's name before it was an order, and still can.
_OLDER_THAN_ITS_ORDER = ["raid"]

# `Wren if I can afford it` is a name and a condition, but `Catch me if you can` is all name.
_CONDITION = deferred(
    r"(?:[A-Z]\S* )+((?:if|unless|when|once)(?= [a-zI])|(?:next (?:turn|week)|tomorrow|maybe|perhaps)$)"
)
# `Hare then sial home` is a name and a plan gone wrong.
_RUNS_ON = deferred(r"(?:[A-Z]\S* )+(?:and )?then [a-z]")
# `Hare with a gunner` and `Hare please` may be a name and more, in everyday words.
_COURTESY = "please|pls|plz|thanks|thank you|thx|cheers"
_MAY_RUN_ON = deferred(
    rf" (?:(?:with|then) (?!the )[a-z0-9]|(?:{_COURTESY}|now|asap|as well|instead|at once|this (?:turn|week))\b)"
)
# So may `Hare and a brig`. `Search and rescue` is all name, as it goes on to nothing that is in play.
_LINK = deferred(r" (?:and|&|to|plus|w/|[-–—+]) |[.;!] | \(")
_IN_EVERY_GAME = deferred(r"\b(?:home|hire|captain|helmsman|shipwright|explorer|cannoneer|gunner|musketeer|oarsman)")
# `As you please` is all name.
_ENDS_POLITELY = deferred(rf"(?<! you) (?:{_COURTESY})$")


def may_run_on(name: str, in_play: Sequence[Names]) -> bool:
    """Whether a new name, as plain orders read it, may be a name and more in everyday words."""
    tail = name[link.end() :] if (link := _LINK.search(name)) else ""
    rest = words_of(tail)
    named = (names.spot(rest, at) for at in range(len(rest)) for names in in_play)
    return bool(_MAY_RUN_ON.search(name) or (tail and _IN_EVERY_GAME.search(tail))) or any(named)


def less_courtesy(text: str, clauses: Sequence[Clause]) -> str:
    """The line, with blanks for a `please` that ends a new name, unless that is in quotation marks."""
    for clause in clauses:
        named = _ENDS_POLITELY.search(clause.order.new_name or "") and not text.startswith(tuple('"”“»'), clause.end)
        if named and (word := _ENDS_POLITELY.search(text[: clause.end])):
            return text[: word.start()].ljust(clause.end) + text[clause.end :]
    return text


def slip_in_name(name: str, in_play: Names, reads: Callable[[str, str, Sequence[Word]], bool]) -> Slip | None:
    """`reads` says whether words make an order. A name that is taken or unfit is left for the rules to replace."""
    if name in in_play or fault_in_name(name):
        return None
    if condition := _CONDITION.match(name):
        return Slip("Condition", condition[1], "OnlyOrders")
    if _RUNS_ON.match(name):
        return Slip("RunsOn", name, "Capitals")
    if twin := in_play.lookalike(name):
        return Slip("LikeAnother", name, "OtherName", name=twin)
    keys = [word.key for word in words_of(name)]
    bare = all(key in SMALL_WORDS or key in _OF_A_SHEET or key.isdecimal() for key in keys)
    harmless = _WORD_OF_POINTS.fullmatch(name) or keys == _OLDER_THAN_ITS_ORDER
    lines = () if harmless else ((rule, line.format(name)) for rule, line in _TRIALS)
    if bare or any(reads(rule, line, words_of(line)) for rule, line in lines):
        return Slip("NameIsOrder", name, "OtherName")
    return None
