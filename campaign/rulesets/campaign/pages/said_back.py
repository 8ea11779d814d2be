"""An order that stands, as a receipt says it back."""

from campaign.rulesets.campaign.matchups import boarding_range, theft, theft_range
from campaign.rulesets.campaign.pages.phrases import a, named, terms_in_words, written
from campaign.rulesets.campaign.pages.subjects import muster
from campaign.rulesets.campaign.pages.words import SAID_BACK
from campaign.rulesets.campaign.plans.steps import plan_of
from campaign.rulesets.campaign.powers import powers
from campaign.rulesets.campaign.review import Orders
from campaign.rulesets.campaign.rules.crew import exchange_cost
from campaign.rulesets.campaign.rules.repairs import hull_cost
from campaign.rulesets.campaign.rules.shipyard import flagged, own_name
from campaign.rulesets.campaign.ships import COSTS, Ship
from campaign.rulesets.campaign.shipyard.for_sale import is_unique
from campaign.rulesets.campaign.world import World, proposal
from grammar.campaign import orders as typed
from grammar.campaign.courses import in_words
from grammar.lines import Given, Order
from grammar.refusal import counted, listed

_FIRE = {"will": "fires at will", "hold": "holds fire", "return": "fires only if fired upon"}


def said_back(world: World, orders: Orders, given: Given[Order]) -> str:
    match order := given.order:
        case typed.Fire() | typed.Target() if (ship := world.ships.get(given.subject)) and not ship.masts:
            return "is a derelict, and has no cannon to fire"
        case typed.Fire(when):
            return _FIRE[when]
        case typed.Board(name) if boarding_range(world.rules, able := powers(world, world.ships[given.subject])) > 1:
            return f"boards {name}, if she comes within {boarding_range(world.rules, able):g}"
        case typed.Steal(name) if name in world.ships:
            ability = theft(world.rules, powers(world, world.ships[given.subject]), powers(world, world.ships[name]))
            reach, swaps = theft_range(world.rules, ability), ability and ability.kind == "swaps a coin"
            near = f"within {reach:g}" if reach > 1 else "alongside"
            return f"{'swaps a coin with' if swaps else 'steals from'} {name}, if she comes {near}"
        case typed.AlwaysFire() | typed.AlwaysSacrifice() | typed.AlwaysRetreat():
            return f"from now on, {_always(order)}"
        case typed.Offer(nation):
            return f"offers {nation}: {terms_in_words(proposal(given.nation, order), given.nation)}"
        case typed.Accept(nation) if terms := world.offer(nation, given.nation):
            return f"accepts the offer of {nation}: {terms_in_words(terms, given.nation)}"
        case typed.Say(nation, text):
            return f'writes to {nation or "all"}: "{text}"'
        case typed.BuildFort(island):
            return f"builds a fort on {island or given.subject}, for {world.rules.fort_cost} gold"
        case typed.Buy(ship_class, name):
            crew = orders.crews.get(given, ())
            her = f"{a(ship_class)} named {flagged(world, given.nation, name)}" if name else a(ship_class)
            if is_unique(world, ship_class):
                name = own_name(world, ship_class)
                her = name if name == ship_class else f"{ship_class} (as {name}, since that name is taken)"
            if given in orders.points:
                return muster.said(world, orders, given, her)
            hands = f", and hires {listed(map(a, crew))}" if crew else ""
            return f"buys {her}, for {world.price(ship_class)} gold{hands}"
    if type(order) in SAID_BACK:
        return SAID_BACK[type(order)].format(order)
    return _said_of_ship(world, orders, world.ships[given.subject], order)


def _always(order: typed.Always) -> str:
    match order:
        case typed.AlwaysFire(when):
            return _FIRE[when]
        case typed.AlwaysSacrifice(trade):
            return f"loses {a(trade) if trade else 'no one'} in place of a mast"
        case typed.AlwaysRetreat(int(masts)):
            return f"drops her plan and sails home when she is down to {counted(masts, 'mast')}"
    return "never retreats"


def _destination(world: World, orders: Orders, ship: Ship) -> str:
    """The pilot is given only the point at which a convoy is due."""
    place, stint = orders.destinations[ship.name].place, orders.stints.get(ship.name)
    for convoy in world.convoys.values():
        if convoy.at == place and stint and typed.SailTo(convoy.name) in stint.plan.steps:
            return f"the {convoy.name} ({named(place)})"
    return named(place)


def _said_of_ship(world: World, orders: Orders, ship: Ship, order: Order) -> str:
    match order:
        case typed.Course(legs):
            return in_words(legs)
        case typed.Stay():
            return (
                "lies still, and drops her standing order"
                if plan_of(ship) and ship.name not in orders.stints
                else "lies still"
            )
        case typed.SailTo(explore=explore):
            place, course = _destination(world, orders, ship), in_words(orders.courses.get(ship.name, ()))
            purpose = ", to explore it" if explore else ""
            return f"sails for {place}{purpose}; this turn {course}" if course else f"is at {place} already"
        case typed.CastOff():
            return f"casts off {ship.towing} before she moves"
        case typed.Repair():
            return f"raises {'two masts' if powers(world, ship).masts_per_repair == 2 else 'a mast'}, unless she is hit"
        case typed.RepairHull():
            terms = f"for {hull_cost(world, ship)} gold" if ship.damage else "if it is damaged this turn"
            return f"repairs her hull, {terms}"
        case typed.Sacrifice(trade):
            return f"loses {a(trade)} in place of a mast, if hit"
        case typed.Hire(trade):
            return f"hires {a(trade)}, for {COSTS[trade]} gold"
        case typed.Exchange(trade):
            return f"exchanges a prisoner for {a(trade)}, for {exchange_cost(trade)} gold"
    return written(order)
