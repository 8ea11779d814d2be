"""What happens in a turn. Reports, the replay and the treasury's statement are all made from these.

An event is private to one nation, witnessed by all who can see its place, or announced to all. A witnessed or
announced event holds no secret, so a view need only choose among them.

Format 1 stored a sentence where there is now a `fact`. The rules leave it empty, and a report's JSON has both.
"""

from typing import Literal

from msgspec import Struct

from campaign.core.dice import Roll
from campaign.rulesets.campaign.facts import Fact
from campaign.rulesets.campaign.matchups import Edge
from campaign.rulesets.campaign.world import Convoy, Proposal
from campaign.sea.plane import Point
from grammar.campaign.orders import AnyOrder, Trade

Account = Literal[
    "deal", "prize money", "wreck", "treasure", "hull", "crew", "ship", "fort", "income", "tribute", "raid", "premium",
    "convoy",
]  # fmt: skip


class Happening(Struct, frozen=True, tag=True, tag_field="event", omit_defaults=True):
    nation: str


class Private(Happening, frozen=True):
    pass


class Announced(Happening, frozen=True):
    pass


class Witnessed(Happening, frozen=True, cache_hash=True):
    """`name` is the ship or island that it is about, and `other` a second nation that it happened to."""

    name: str
    at: Point
    other: str | None

    @property
    def places(self) -> tuple[Point, ...]:
        return (self.at,)


class Sailed(Witnessed, frozen=True):
    """She ended `at`. It gives no times, which would betray a helmsman."""

    points: tuple[Point, ...]

    @property
    def places(self) -> tuple[Point, ...]:
        return self.points


class Shot(Struct, frozen=True, omit_defaults=True):
    """A second roll is a cannoneer's or an ability's. A miss does no damage, and nor does a hit that is `ignored`.

    The target may have rolled to `dodge` it, and it may have cost her a `panel`.
    """

    cannon: str
    rolls: tuple[Roll, ...]
    damage: int
    bonus: int = 0
    ignored: bool = False
    dodge: Roll | None = None
    panel: bool = False


class Broadside(Witnessed, frozen=True):
    """The places of a `parting` shot are those at which the two began the turn."""

    target: str
    target_at: Point
    shots: tuple[Shot, ...]
    parting: bool = False
    edges: tuple[Edge, ...] = ()

    @property
    def places(self) -> tuple[Point, ...]:
        return self.at, self.target_at


class Battered(Witnessed, frozen=True):
    """All the hits on one ship or fort. It `lost` masts or cannons, and has some `left`."""

    damage: int
    lost: int
    left: int
    fort: bool = False


class Sank(Witnessed, frozen=True):
    """`by` the nations that did her most damage, or by none if she was scuttled. She `foundered` for want of a mast."""

    ship_class: str
    by: tuple[str, ...]
    foundered: bool = False


class Boarded(Witnessed, frozen=True):
    """The rolls and totals are the boarder's, then the target's. So are the `first` rolls, of any made again."""

    target: str
    rolls: tuple[Roll, Roll]
    totals: tuple[int, int]
    first: tuple[Roll | None, Roll | None] = (None, None)
    edges: tuple[Edge, ...] = ()


class Feat(Witnessed, frozen=True):
    """Her ability, in its short words, was used outside any fight: perhaps on a `target`, or to foil her."""

    ability: str
    target: str = ""
    target_at: Point | None = None
    roll: Roll | None = None

    @property
    def places(self) -> tuple[Point, ...]:
        return self.at, self.target_at or self.at


class Taken(Witnessed, frozen=True):
    """A derelict of the `other` nation became a prize of the ship `by`."""

    by: str


class Claimed(Witnessed, frozen=True):
    """An island passed from the `other` nation, or from none."""


class Ceded(Witnessed, frozen=True):
    """An island passed from the `other` nation by a deal."""


class Fortified(Witnessed, frozen=True):
    pass


class Launched(Witnessed, frozen=True):
    ship_class: str


class Outcome(Private, frozen=True):
    """What came of one order, under which clause. `subject` is None for an order of the nation.

    `order` is the player's own words, or the typed order if no one wrote it.
    """

    subject: str | None
    order: str | AnyOrder
    result: Literal["done", "failed", "refused"]
    cause: str = ""
    clause: str = ""
    rolls: tuple[Roll, ...] = ()
    fact: Fact | None = None


class Entry(Private, frozen=True):
    """A line of the ledger. Gold paid out is below zero."""

    gold: int
    account: Account
    detail: str = ""
    fact: Fact | None = None


class CrewLost(Private, frozen=True):
    """From the ship or fort `name`. `place` is where he is marooned, or the nation that holds him."""

    name: str
    trade: Trade
    fate: Literal["sacrificed", "captured", "marooned", "drowned", "killed"]
    place: str = ""
    roll: Roll | None = None


class PrisonerTaken(Private, frozen=True):
    name: str
    trade: Trade
    of: str


class CoinSeized(Private, frozen=True):
    """Each side of the boarding is told."""

    winner: str
    loser: str
    gold: int
    won: bool


class CoinLost(Private, frozen=True):
    """A hit destroyed it."""

    name: str
    gold: int


class Spied(Private, frozen=True):
    """Her ship `name` saw one coin or hand of the ship or island `mark`, or that there was none."""

    name: str
    mark: str
    found: Trade | int | None


class WashedUp(Private, frozen=True):
    island: str
    gold: int


class PrizeArrived(Private, frozen=True):
    name: str


class SupplyChanged(Private, frozen=True):
    island: str
    in_supply: bool


class FortChanged(Private, frozen=True):
    island: str
    cannons: int
    gained: bool


class Deal(Private, frozen=True):
    """Each side is told. It closed unless there is a `fact` or `hitch` to say why not."""

    terms: Proposal
    hitch: str = ""
    fact: Fact | None = None

    @property
    def closed(self) -> bool:
        return not (self.fact or self.hitch)


class OfferLapsed(Private, frozen=True):
    """Its maker is told. It was `declined`, or else had no answer."""

    terms: Proposal
    declined: bool = False


class TruceEnded(Private, frozen=True):
    partner: str
    cause: Literal["expired", "unpaid", "broken"]


class Letter(Private, frozen=True):
    sender: str
    text: str
    to_all: bool = False


PlanChange = Literal["done", "ended", "held", "retreats"]


class PlanChanged(Private, frozen=True):
    """The plan of the ship `name`, and why."""

    name: str
    change: PlanChange
    cause: str = ""
    fact: Fact | None = None


class Sighted(Private, frozen=True):
    """The strangers that are in sight through the fog, and were not as the turn began."""

    names: tuple[str, ...]


class NoSheet(Private, frozen=True):
    pass


class TruceBroken(Announced, frozen=True):
    partner: str


class Allied(Announced, frozen=True):
    partner: str


class AllianceLeft(Announced, frozen=True):
    partner: str


class Defeated(Announced, frozen=True):
    cause: Literal["resigned", "no fleet", "besieged"]


class CountStopped(Announced, frozen=True):
    """Her count towards dominion."""


class ConvoyDue(Announced, frozen=True):
    """It is of no `nation`. The `roll` chose her place."""

    convoy: Convoy
    roll: Roll


class ConvoyContested(Private, frozen=True):
    """Each nation that had a ship by the convoy `name` is told everyone's masts there."""

    name: str
    masts: tuple[tuple[str, int], ...]


class ConvoyMet(Announced, frozen=True):
    """`nation` is the one that took her, if any did."""

    convoy: Convoy
    fate: Literal["taken", "waits", "gone"]


Event = (
    Sailed | Broadside | Battered | Sank | Boarded | Taken | Claimed | Fortified | Launched
    | Feat | CoinLost | Spied
    | Outcome | Entry | CrewLost | PrisonerTaken | CoinSeized | WashedUp | PrizeArrived | SupplyChanged | FortChanged
    | Ceded | OfferLapsed | Allied | AllianceLeft
    | Deal | TruceEnded | Letter | NoSheet | PlanChanged | Sighted
    | CountStopped | ConvoyDue | ConvoyContested | ConvoyMet
    | TruceBroken | Defeated
)  # fmt: skip
