"""What a ruleset is. The office, the post and the app are written against this, and against no game."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

    from campaign.core.aide import Aide
    from campaign.core.chart import Chart, Layer
    from campaign.core.dice import Dice
    from campaign.core.offers import Terms
    from campaign.core.page import Block
    from campaign.core.plot import Plot
    from campaign.core.receipt import Receipt
    from campaign.core.story import Story
    from grammar.lines import Given, Line, Order
    from grammar.reader import Reader

# A scenario as TOML or JSON gives it.
Scenario = dict[str, Any]

W = TypeVar("W")  # the whole world
V = TypeVar("V")  # one nation's view of it
C = TypeVar("C")  # one nation's checked orders
E = TypeVar("E")  # an event

# The `ending` of a game that was cut short, in any ruleset.
CUT_SHORT = {"vote": "on points, as every nation voted to end the game", "gm": "on points, as the GM ended the game"}


class Onlooker(Enum):
    """Someone with a view and no nation: the GM sees everything, and the public only what every nation does."""

    GM = "gm"
    PUBLIC = "public"


class Standing(Struct, frozen=True):
    """Where a game stands. `turn` is the one that awaits orders, from the nations in `awaiting`.

    `round` is the same as `turn` unless players take turns. `ending` says in a few words how a finished game ended.
    `votes` has the nations whose vote to end the game still stands from an earlier turn. In a game that ended on
    points, `pooled` has each side of several nations, which counts the mean of their fortunes.
    """

    name: str
    turn: int
    round: int
    nations: tuple[str, ...]
    awaiting: tuple[str, ...]
    out: tuple[str, ...] = ()
    over: bool = False
    winners: tuple[str, ...] = ()
    ending: str = ""
    fixed_roll: int | None = None
    votes: tuple[str, ...] = ()
    pooled: tuple[tuple[str, ...], ...] = ()


class Dealing(Struct, frozen=True, array_like=True):
    """`nation` `paid` her partner at once for a truce, `sold` her one, or just `signed` one.

    Then it `ended`, or she was `betrayed`.
    """

    nation: str
    deed: Literal["paid", "sold", "signed", "ended", "betrayed"]
    partner: str


class Tally(Struct, frozen=True):
    """One turn in figures, for the graph of fortunes and for `simulate`. It holds secrets until the game is over.

    `sides` is what else win rates are told by, such as each nation's faction. `happenings` counts things by name.
    `actions` counts, for each nation, what her ships did with their turn. `last_turn` is the game's, if it has one.
    """

    fortunes: dict[str, int]
    fleets: dict[str, int]
    happenings: dict[str, int] = {}
    sides: dict[str, str] = {}
    actions: dict[str, dict[str, int]] = {}
    last_turn: int | None = None
    dealings: list[Dealing] = []


class Ruleset(Protocol[W, V, C, E]):
    """A game's rules. Every method is pure, and leaves its arguments as they were.

    Worlds, views and events are msgspec types, and are stored as JSON. Bad input raises `Refusal`.
    """

    name: str
    title: str
    # What a tally's fortunes count, as the graph's caption.
    fortune: str
    # The computer's levels, weakest first.
    levels: Sequence[str]
    # Pages of `docs/rules/`, without `.md`.
    manual: Sequence[str]

    @property
    def scenarios(self) -> Mapping[str, str]:
        """The bundled scenarios, each with a line about it. A form offers the first."""

    @property
    def world_type(self) -> type[W]: ...

    @property
    def view_type(self) -> type[V]: ...

    @property
    def event_type(self) -> Any: ...

    @property
    def order_type(self) -> Any: ...

    @property
    def aide(self) -> Aide[V, C]: ...

    # Setting up

    def scenario(self, name: str | None, nations: Sequence[str], seed: int) -> Scenario:
        """A bundled or generated scenario. With no name, the one that suits `nations`, which may be empty."""

    def load(self, scenario: Scenario, read_file: Callable[[str], bytes]) -> W:
        """Check a scenario, less the office's keys, and fill in its defaults. `read_file` fetches one that it names."""

    def dump(self, world: W) -> Scenario:
        """The world as `state --json` shows it. With its nulls dropped, `load` gives the same world back."""

    def advice(self, world: W) -> list[str]:
        """What whoever starts this game should know: how its rules differ from their source, and any trap in them."""

    def house_rules(self, view: V) -> list[str]:
        """A sentence for each setting in which this game differs from the rulebook."""

    def fairness(self, world: W) -> list[Block]:
        """How fair the chart is to each nation, and what cannot be reached. It may have nothing to say."""

    def standing(self, known: W | V) -> Standing: ...

    # A turn

    def view(self, world: W, who: str | Onlooker, events: Sequence[E] = ()) -> V:
        """All that `who` may know of the world, and of the events that led to it."""

    def views(self, world: W, nations: Iterable[str]) -> Iterable[V]:
        """Each one's `view`, with no events. They may share what is public."""

    def reader(self, view: V) -> Reader:
        """The grammar, with the names that the nation knows."""

    def read(self, view: V, lines: Sequence[Line]) -> list[Given[Order]]:
        """A sheet's lines, without its header, as typed orders. These are stored, so the reading is free to change."""

    def check(self, view: V, given: Sequence[Given[Order]]) -> C:
        """Set aside the orders that are refused. From here on, a game's rules change only by its settings."""

    def receipt(self, view: V, orders: C) -> Receipt: ...

    def resolve(self, world: W, orders: Mapping[str, C], dice: Dice) -> tuple[W, list[E]]:
        """The next world. A nation that is missing from `orders` sent none."""

    def about_to_win(self, world: W, nation: str) -> bool:
        """Whether the nation is about to win outright, and so a computer in her seat would not agree to stop."""

    def denied_a_chance(self, world: W) -> Sequence[str]:
        """The losers of a game that a vote has just ended, in whose seats a computer would rather have played on."""

    def end(self, world: W) -> W:
        """The game ended on points by the GM, as it stands."""

    def tally(self, world: W, events: Sequence[E]) -> Tally: ...

    def facts(self, events: Sequence[E]) -> list[E]:
        """The events as an audit compares them: with no sentence, clause number or echo of an order's words."""

    def with_past(self, world: W, past: Iterable[tuple[W, Sequence[E]]]) -> W:
        """A world of format 1, with what today's remember of earlier turns: each one's opening world and its events."""

    # Between turns

    def terms(self, nation: str, order: Order) -> Terms | None:
        """What an order of that nation's offers to its `partner`, if it is an offer."""

    def acceptance(self, other: str) -> str:
        """The line that accepts an offer which the other nation made in an earlier turn."""

    def refusal(self, view: V, other: str) -> str | None:
        """The line that declines such an offer, if one stands and the rules have such an order."""

    # Presenting a view

    def worded(self, view: V) -> V:
        """The view as a report's JSON has it, with a sentence beside each `fact`."""

    def blank_sheet(self, view: V) -> list[str]:
        """The lines between a blank sheet's header and its `end`."""

    def report(self, view: V, written_by: str | None = None) -> list[Block]:
        """The body of a report. `written_by` is who wrote the last orders, if its reader did not."""

    def primer(self, view: V) -> list[Block]:
        """Enough of the rules to play by replying, with examples that use the nation's own ships."""

    def chart(self, view: V, layers: Collection[Layer] | None = None) -> Chart:
        """With no `layers`, those that suit a report."""

    def plot(self, view: V) -> Plot:
        """What close-ups and bearings are made from."""

    def why(self, view: V, name: str) -> list[Block]:
        """A ship's last turn: each order, what came of it, the clause and the dice. `name` is as a player typed it."""

    def ships(self, view: V, words: str, whole: bool = False) -> list[Block]:
        """The ships for sale that fit a search, as a player typed it: one page of them, or the `whole`."""

    def story(self, before: V | None, view: V) -> Story:
        """The turn between two views, as a short story with some news. With none `before`, the opening position."""

    # Looking ahead

    def imagine(self, view: V) -> W:
        """A world that fits the view, to rehearse in. What is hidden is left empty or guessed."""

    def outcomes(self, before: V, after: V) -> list[tuple[str, str]]:
        """What a rehearsal came to, as (subject, a few words). Equal pairs are counted to give the odds."""

    def admiral(self, view: V, style: str, seed: int) -> list[str]:
        """The lines of a computer's sheet. `style` is a level, `caretaker`, `random`, or another of `styles`."""

    def styles(self) -> Sequence[str]:
        """Every style that `admiral` knows."""

    def temper(self, nation: str, style: str, seed: int) -> str:
        """A word for how that admiral is inclined, to tell win rates by."""


AnyRuleset = Ruleset[Any, Any, Any, Any]


def play_turn(
    rules: Ruleset[W, V, C, E], world: W, orders: Mapping[str, Sequence[Given[Order]]], dice: Dice
) -> tuple[W, list[E]]:
    """A turn from typed orders, each nation's checked against her own view. No text is read or written."""
    views = zip(orders, rules.views(world, orders), strict=True)
    checked = {nation: rules.check(view, orders[nation]) for nation, view in views}
    return rules.resolve(world, checked, dice)
