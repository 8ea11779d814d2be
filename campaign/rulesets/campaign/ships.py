"""Classes, ships, their cannons and their crew: clauses 0.3 and 6.1."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, field

from campaign.core.tables import Count, Positive
from campaign.sea.plane import Point
from grammar.campaign.orders import FireAt, Step, Trade

T = TypeVar("T")
Legs = Annotated[int, Meta(ge=0, le=100)]
Handling = Literal["loading gold", "loading cargo", "unloading gold", "unloading cargo"]

COSTS: dict[Trade, int] = {
    "captain": 3,
    "helmsman": 2,
    "shipwright": 2,
    "explorer": 1,
    "cannoneer": 2,
    "musketeer": 3,
    "oarsman": 1,
}


class Cannon(Struct, frozen=True):
    rank: int
    long: bool

    def __str__(self) -> str:
        return f"{self.rank}{'L' if self.long else 'S'}"


class Move(Struct, frozen=True):
    """How many legs of each length she may sail. False if there are none."""

    long: Legs
    short: Legs

    def __bool__(self) -> bool:
        return self.long + self.short > 0

    def __str__(self) -> str:
        return "+".join("S" * self.short + "L" * self.long) or "none"


class ShipClass(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True, omit_defaults=True):
    """`cannons`, `move` and `abilities` are spelled as in a scenario: `2L-3S`, `S+L` and `boarding +1`.

    `no_effect` and `unplayed` are sentences of a collector's list: those that mean nothing here, and those that would.
    """

    name: str
    points: Positive
    cannons: str
    cargo: Count
    move: str
    faction: str = ""
    abilities: tuple[str, ...] = ()
    no_effect: tuple[str, ...] = ()
    unplayed: tuple[str, ...] = ()

    @property
    def masts(self) -> int:
        return self.cannons.count("-") + 1


class Destination(Struct, frozen=True, forbid_unknown_fields=True):
    """The island or point that the pilot is taking her to."""

    place: str | Point
    explore: bool = False


class ShipPlan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The `steps` that are left, and those that she then does `again` and again, while a round is `useful`.

    A battle has `held` it up, unless it is her `retreat`. `quarry_at` is where the ship that she hunts lay last turn.
    """

    steps: tuple[Step, ...]
    again: tuple[Step, ...] = ()
    held: bool = False
    retreat: bool = False
    useful: bool = False
    quarry_at: Point | None = None


class AlwaysOrders(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`retreat` is the masts at which she does."""

    fire: FireAt = "will"
    sacrifice: tuple[Trade, ...] = ()
    retreat: Count | None = None


class Ship(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """`raided` is the port that she raided, until she leaves it. Her shell is `holed` in so many panels.

    Her masts fall from the end of her `rig`, if one has been picked off. For this turn, fear may have `cowed` or
    `slowed` her, and she may have `handled` cargo in the last.
    """

    name: str
    nation: str
    ship_class: str = field(name="class")
    at: Point
    masts: Count
    damage: Count
    crew: tuple[Trade, ...] = ()
    coins: tuple[Positive, ...] = ()
    prize: bool = False
    towing: str | None = None
    sailing_to: Destination | None = None
    plan: ShipPlan | None = None
    always: AlwaysOrders | None = None
    raided: str | None = None
    holed: Count = 0
    rig: tuple[Count, ...] = ()
    cowed: bool = False
    slowed: bool = False
    handled: tuple[Handling, ...] = ()


def without(crew: tuple[T, ...], hand: T) -> tuple[T, ...]:
    """The crew, less one like that."""
    at = crew.index(hand)
    return crew[:at] + crew[at + 1 :]
