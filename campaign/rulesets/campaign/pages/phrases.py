"""Phrases that the report, the receipt, the blank sheet and the app share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import astuple

from campaign.rulesets.campaign.events import Account
from campaign.rulesets.campaign.pilot import next_course, shunned
from campaign.rulesets.campaign.powers import powers, rig, waters_for
from campaign.rulesets.campaign.ships import AlwaysOrders, Ship, ShipPlan
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.waters import Obstacle
from campaign.rulesets.campaign.world import Island, Proposal, World
from campaign.sea.coasts import points
from campaign.sea.plane import Point, spoken
from grammar.campaign import orders as typed
from grammar.campaign.courses import POINTS, notation
from grammar.campaign.orders import Buy, Course, Fire, Goods, Offer, SailTo, Say, Trade
from grammar.lines import Order, Unread
from grammar.patterns import deferred
from grammar.refusal import counted, listed

DUTIES: dict[Trade, str] = {
    "captain": "+1 to boarding, and she may repair as she sails",
    "helmsman": "one more short leg",
    "shipwright": "a repair raises two masts",
    "explorer": "she may explore as she sails",
    "cannoneer": "her first miss rolls again",
    "musketeer": "one more cannon, 3S",
    "oarsman": "rows a derelict one short leg",
}
ACCOUNTS: dict[Account, str] = {
    "deal": "Deal with {}",
    "prize money": "Prize money for {}",
    "wreck": "Washed up from {}",
    "treasure": "Treasure from {}",
    "hull": "Hull of {}",
    "crew": "Signed on: {}",
    "ship": "Bought {}",
    "fort": "Fort on {}",
    "income": "Income: {}",
    "tribute": "Tribute, {}",
    "raid": "Raid by {}",
    "premium": "Premium on the treasure of {}",
    "convoy": "Taken from the {}",
}

_VOWEL_SOUND = deferred(
    # Initials are spelled out. Then come a silent h, and numbers such as 8, 11 and 80.
    r"[FHLMNRSX](?:[B-DF-HJ-NP-TV-XZ.]{0,4})(?![^\W\d])|(?i:hour|hono|hones|heir)|8|1[18](?!\d)"
    r"|(?!U[B-DF-HJ-NP-TV-XZ.]{0,4}(?![^\W\d])|(?i:eu|ewe|one\b|uni[^dmn]|u[rst][aeiou]))(?i:[aeiou])"
)


def a(noun: str) -> str:
    """`a captain`, `an oarsman`, `an HMS Titan`, `a USS Eagle`: by the sound, as far as the spelling shows it."""
    return f"{'an' if _VOWEL_SOUND.match(unicodedata.normalize('NFD', noun)) else 'a'} {noun}"


def with_class(name: str, ship_class: str) -> str:
    """`Swift, a sloop`. A unique ship is the only one of her class."""
    return name if name == ship_class else f"{name}, {a(ship_class)}"


def classed(name: str, ship_class: str) -> str:
    """`sloop Swift`."""
    return name if name == ship_class else f"{ship_class} {name}"


def those_true(phrases: Mapping[str, object]) -> list[str]:
    return [phrase for phrase, holds in phrases.items() if holds]


def named(place: str | Point) -> str:
    return place if isinstance(place, str) else spoken(place)


def landmark(obstacle: Obstacle) -> str:
    """`Tortuga`, `the rock Needle`."""
    kind, name = obstacle.kind, obstacle.name
    return name if kind == "island" else "the edge of the chart" if kind == "edge" else f"the {kind} {name}"


def written(order: Order | str) -> str:
    """An order as a sheet has it. Most are the words of their class's name, and then their fields."""
    match order:
        case str():
            return order
        case Unread():
            return "..."
        case Course(legs):
            return notation(legs)
        case SailTo(place, explore):
            return f"sail to {named(place or 'home')}{' then explore' if explore else ''}"
        case Fire(when):
            return "fire at will" if when == "will" else f"{when} fire"
        case typed.Steal(name):
            return f"steal from {name}"
        case typed.RaidPort(port):
            return f"raid {port}"
        case Offer(nation, truce, give, ask, alliance):
            terms = those_true({"alliance": alliance, f"truce {counted(truce, 'turn')}": truce})
            return f"offer {nation}: {', '.join([*terms, *_terms('give', give), *_terms('ask', ask)])}"
        case Say(nation, text):
            return f"say {nation or 'all'}: {text}"
        case Buy(ship_class, name, crew, plan):
            more = {f"named {name}": name, f"with {listed(crew)}": crew, f"then {written(plan or '')}": plan}
            return " ".join([f"buy {ship_class}", *those_true(more)])
        case typed.Plan() | typed.Steer() | typed.Patrol() | typed.Always():
            return _lasting(order)
    verb = map(str.lower, re.findall("[A-Z][a-z]+", type(order).__name__))
    return " ".join([*verb, *filter(None, astuple(order))])


def _lasting(order: typed.Plan | typed.Steer | typed.Patrol | typed.Always) -> str:
    match order:
        case typed.Plan(steps, repeat, resumes):
            ends = ["resume"] if resumes else [], ["repeat"] if repeat else []
            return " then ".join([*ends[0], *map(written, steps), *ends[1]])
        case typed.Steer(point):
            return POINTS[point]
        case typed.Patrol(places):
            return f"patrol {' and '.join(named(place or 'home') for place in places)}"
        case typed.AlwaysFire(when):
            return f"always {written(Fire(when))}"
        case typed.AlwaysSacrifice(trade):
            return f"always sacrifice {trade or 'nobody'}"
        case typed.AlwaysRetreat(int(masts)):
            return f"always retreat at {counted(masts, 'mast')}"
    return "always fight"


def abridged(order: str, most: int) -> str:
    """Cut between words, unless the first is too long by itself."""
    return order if len(order) <= most else f"{order[: most - 3].rsplit(' ', 1)[0]}..."


def plan_written(plan: ShipPlan) -> str:
    """What is left of it, and the round that she then repeats."""
    steps = written(typed.Plan(plan.steps, repeat=plan.again == plan.steps))
    return steps if plan.again in ((), plan.steps) else f"{steps}; after that, {written(typed.Plan(plan.again, True))}"


def always_written(always: AlwaysOrders | None) -> list[str]:
    if always is None:
        return []
    fire = [] if always.fire == "will" else [typed.AlwaysFire(always.fire)]
    retreat = [] if always.retreat is None else [typed.AlwaysRetreat(always.retreat)]
    return [written(order) for order in (*fire, *map(typed.AlwaysSacrifice, always.sacrifice), *retreat)]


def _terms(side: str, goods: Goods) -> list[str]:
    gold = those_true({f"{goods.gold} gold": goods.gold, f"{goods.tribute} gold per turn": goods.tribute})
    things = [*gold, *(f"prisoner {trade}" for trade in goods.prisoners), *(f"ship {name}" for name in goods.ships)]
    return [f"{side} {thing}" for thing in (*things, *(f"island {name}" for name in goods.islands))]


def terms_in_words(terms: Proposal, nation: str) -> str:
    """A deal as `nation` sees it."""
    gives, gets = map(goods_in_words, (terms.give, terms.ask) if terms.sender == nation else (terms.ask, terms.give))
    peace = {"an alliance": terms.alliance, f"a truce of {counted(terms.truce, 'turn')}": terms.truce}
    return "; ".join(those_true({**peace, f"you give {gives}": gives, f"you get {gets}": gets}))


def goods_in_words(goods: Goods) -> str:
    gold = those_true({f"{goods.gold} gold": goods.gold, f"{goods.tribute} gold a turn": goods.tribute})
    prisoners = (f"{a(trade)} prisoner" for trade in goods.prisoners)
    return listed([*gold, *prisoners, *goods.ships, *(f"the island {name}" for name in goods.islands)])


def hands(crew: Iterable[str]) -> str:
    """`captain, oarsman x2`."""
    counts = sorted(Counter(crew).items()) if crew else ()
    return ", ".join(trade if count == 1 else f"{trade} x{count}" for trade, count in counts)


def docked_at(world: World, ships: list[Ship]) -> dict[str, str]:
    """The island at which each of these ships is docked, for those that are."""
    docks = world.waters.docks(points([ship.at for ship in ships]))
    return {ship.name: dock[0] for ship, dock in zip(ships, docks, strict=True) if dock}


def condition(world: World, ship: Ship) -> list[str]:
    """What anyone can see of her, beyond her masts and damage."""
    if ship.masts and not (ship.towing or ship.holed or ship.rig or ship.cowed or ship.slowed):
        return []
    state = "prize" if ship.prize else "derelict"
    built = world.class_of(ship)
    guard = "outrigger" if "outrigger" in " ".join(built.abilities) else "panel"
    picked = ship.rig and 0 < ship.masts < built.masts
    standing = "-".join(built.cannons.split("-")[at] for at in rig(built, ship)[: ship.masts]) if picked else ""
    return those_true(
        {
            state: not ship.masts,
            f"towing {ship.towing}": ship.towing,
            f"{counted(ship.holed, guard)} lost": ship.holed,
            f"{standing} standing": standing,
            "cowed: no ability or crew works this turn": ship.cowed,
            "slowed by fear this turn": ship.slowed,
        }
    )


def hold(ship: Ship) -> list[str]:
    """What only her own nation knows."""
    return those_true({hands(ship.crew): ship.crew, f"{sum(ship.coins)} gold": ship.coins})


def standing_orders(world: World, ship: Ship) -> list[str]:
    """Her plan, with the pilot's next course, and her `always` orders."""
    plan, bound, said = ship.plan, ship.sailing_to, []
    if plan:
        said = [f"{'HELD UP' if plan.held else 'retreat' if plan.retreat else 'plan'}: {plan_written(plan)}"]
    if bound:
        move, forts = powers(world, ship).move, shunned(world, ship)
        legs = next_course(waters_for(world, ship), world.rules, ship.at, move, bound.place, forts)
        coming = "no way there" if legs is None else f"next course {notation(legs)}" if legs else "she is there"
        said = [f"{said[0] if plan else written(SailTo(bound.place, bound.explore))} ({coming})"]
    return [*said, *always_written(ship.always)]


def island_notes(view: View, island: Island) -> list[str]:
    survey = view.unseen.get(island.name)
    notes = {
        "home port": view.world.is_home(island),
        "CUT OFF": is_cut_off(view, island),
        f"fort with {counted(island.fort or 0, 'cannon')}": island.fort is not None,
        f"garrison: {hands(island.garrison)}": island.garrison,
        f"{sum(island.treasure)} gold to load": island.treasure,
        f"marooned: {hands(island.marooned)}": island.marooned,
        f"last seen on turn {survey.turn}" if survey else "not yet seen": island.name in view.unseen,
    }
    return [*those_true(notes), *always_written(island.always)]


def knows_supply(view: View, nation: str | None) -> bool:
    """In fog, no one can trace another's chains, but for an ally's."""
    return view.world.rules.sight is None or view.knows_all_of(nation) or view.world.allied(view.nation, nation)


def is_cut_off(view: View, island: Island) -> bool:
    return island.owner is not None and not island.in_supply and knows_supply(view, island.owner)
