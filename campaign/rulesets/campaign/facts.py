"""What an order comes to: said back, warned of, refused, done or failed. `pages/words.py` has the words.

Facts that have the same figures share a class, and `what` tells them apart. They are stored, so no name may change.
"""

from typing import Literal

from msgspec import Struct

from campaign.rulesets.campaign.ships import Move
from campaign.rulesets.campaign.waters import Obstacle
from campaign.sea.plane import Point
from grammar.campaign.orders import Course, Goods, Trade
from grammar.slips import Slip

# A key of `WORDS`, which is their only list. A test reads the rules, and holds each name that they give to its words.
Name = str


class Figures(Struct, frozen=True, tag=True, tag_field="kind", omit_defaults=True):
    pass


class Plain(Figures, frozen=True):
    what: Name


class OfShip(Figures, frozen=True):
    """`ship` may be a fort's island, where she is a target."""

    what: Name
    ship: str


class OfIsland(Figures, frozen=True):
    what: Name
    island: str


class OfNation(Figures, frozen=True):
    what: Name
    nation: str


class OfCrew(Figures, frozen=True):
    what: Name
    trade: Trade


class OfClass(Figures, frozen=True):
    what: Name
    ship_class: str


class LeftOut(Figures, frozen=True):
    """A ship of the list that the rules cannot play, for the `cell` in that `column`."""

    what: Literal["left out"]
    ship_class: str
    row: int
    column: str
    cell: str


class OfGarrison(Figures, frozen=True):
    what: Name
    trade: Trade
    island: str


class OfProperty(Figures, frozen=True):
    """`name` is an island or ship of that nation's."""

    what: Name
    name: str
    nation: str


class Amount(Figures, frozen=True):
    what: Name
    amount: int


class Unreadable(Figures, frozen=True):
    slip: Slip


class Unknown(Figures, frozen=True):
    what: Literal["unknown ship", "unknown island", "unknown nation", "unknown class"]
    name: str


class Shortfall(Figures, frozen=True):
    what: Literal["will lack gold", "lacked gold", "over muster"]
    cost: int
    held: int


class Lack(Figures, frozen=True):
    """The first part of her side of a deal that a nation does not hold."""

    what: Literal["lacks for offer", "lacks for deal", "lacked for deal"]
    goods: Goods


Dock = Literal[
    "needs home",
    "needs yard",
    "needs friendly yard",
    "needs fort",
    "needs island",
    "needs open island",
    "needs hostile port",
]


class Undocked(Figures, frozen=True):
    what: Dock
    home: str
    sails: bool


class TooLong(Figures, frozen=True):
    course: Course
    move: Move
    towing: bool


class Unreachable(Figures, frozen=True):
    what: Literal["off chart", "no way"]
    place: str | Point
    chart: Point


class Log(Figures, frozen=True):
    """Where she ended, and the ship or fort that she was stopped `by`."""

    what: Literal["lay", "sailed", "ghosted", "alongside", "in range", "under fort"]
    at: Point
    by: str = ""


class Grounded(Figures, frozen=True):
    at: Point
    obstacle: Obstacle


Hindrance = Literal[
    "silenced",
    "holding fire",
    "in truce",
    "in alliance",
    "out of range",
    "screened",
    "not attacked",
    "foiled",
    "could not fire",
]


class Unfired(Figures, frozen=True):
    """Why she did not fire at her `target`, and whom she fired at `instead`. `partner` is for a truce."""

    what: Hindrance
    target: str
    partner: str | None
    instead: str | None


class Won(Figures, frozen=True):
    """A boarding. The `plunder` is a prisoner's trade, or a coin. An ability may take `more` coins, or kill."""

    winner: str
    totals: tuple[int, int]
    plunder: Trade | int | None
    more: tuple[int, ...] = ()
    killed: int = 0


class Stolen(Figures, frozen=True):
    """From a ship, or by a raid from the treasury of a `port`. In a swap she `left` some gold."""

    victim: str
    coins: tuple[int, ...]
    port: bool = False
    left: int = 0


class Explored(Figures, frozen=True):
    """What is `left` is for want of room, unless it is the `last` coin, which she may not take."""

    island: str
    coins: tuple[int, ...]
    left: int
    last: bool = False


class Rescued(Figures, frozen=True):
    crew: tuple[Trade, ...]


class Hired(Figures, frozen=True):
    """In exchange, if there is a prisoner given for him, of the nation `exchanged`."""

    trade: Trade
    gold: int
    exchanged: str | None = None


class Mended(Figures, frozen=True):
    damage: int
    gold: int


class Bought(Figures, frozen=True):
    """`gold` is her own price, unless `points` paid for her and her crew. She had no room or gold for the `unhired`."""

    ship: str
    gold: int
    renamed: bool
    crew: tuple[Trade, ...] = ()
    unhired: tuple[Trade, ...] = ()
    points: int = 0


class Item(Figures, frozen=True):
    """The ship, island or nation that a line of the ledger is about, with the hand or the class that was paid for."""

    name: str
    trade: Trade | None = None
    ship_class: str | None = None


class Income(Figures, frozen=True):
    islands: int
    each: int


Fact = (
    Plain | OfShip | OfIsland | OfNation | OfCrew | OfGarrison | OfProperty | Amount | Unreadable | Unknown | Shortfall
    | Lack | Undocked | TooLong | Unreachable | Log | Grounded | Unfired | Won | Explored | Rescued | Hired | Mended
    | Stolen | Bought | Item | Income | OfClass | LeftOut
)  # fmt: skip
