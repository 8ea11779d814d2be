"""Orders that stand, but may not be what was meant: fire on a prize, a namesake, a name that runs on."""

from collections.abc import Iterator, Sequence

from campaign.rulesets.campaign.powers import powers
from campaign.rulesets.campaign.reader import reader
from campaign.rulesets.campaign.review import Orders
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import Sighting
from campaign.sea.plane import spoken
from grammar.attempt import SMALL_WORDS
from grammar.campaign import orders as typed
from grammar.lines import Given, Order
from grammar.patterns import deferred
from grammar.refusal import listed

# An order, the warning about it, and the fix.
MixUp = tuple[Given[Order], str, str]
_PARTING = deferred(r"\w{4}[.!] |[;(]| [-–—+] ")
_PARTICLES = SMALL_WORDS | {"by", "in", "de", "del", "des", "du", "la", "le", "van", "von"}
_GOLD = deferred(r"(?i)\b(?:gold|treasure|loot)\b")


def mix_ups(view: View, orders: Orders) -> list[MixUp]:
    return [*_prizes_under_fire(view, orders), *_namesakes(view, orders), *_long_names(orders), *_no_bank(view, orders)]


def _prizes_under_fire(view: View, orders: Orders) -> Iterator[MixUp]:
    """Clause 0.6: battle comes before boarding, and a derelict is fired at only by name."""
    world = view.world
    plans = {name: stint.plan.steps for name, stint in orders.stints.items() if not (stint.ended or stint.plan.held)}
    boardings = {(each.subject, each.order.name): each for each in orders.given if isinstance(each.order, typed.Board)}
    for ship, steps in plans.items():
        for step in steps:
            if isinstance(step, typed.Board):
                given = orders.stints[ship].written or Given(step, orders.nation, ship)
                boardings.setdefault((ship, step.name), given)
    for (ship, name), given in boardings.items():
        if name not in world.ships or world.ships[name].masts:
            continue
        planned = [each for each, steps in plans.items() if typed.Hunt(name) in steps or typed.Target(name) in steps]
        holding = {each.subject for each in orders.given if each.order in (typed.Fire("hold"), typed.Fire("return"))}
        now = [
            each.subject for each in orders.given if each.order == typed.Target(name) and each.subject not in holding
        ]
        later = planned if typed.Board(name) in plans.get(ship, ()) else []
        for gunner in dict.fromkeys([*now, *later]):
            if powers(world, world.ships.get(gunner) or world.islands[gunner]).cannons:
                if gunner not in planned:
                    who, fix = gunner, f'Leave out "target {name}".'
                elif gunner == ship:
                    who, fix = f"{gunner}, by her plan,", f'Write only "{ship}: sail to {name} then board {name}".'
                else:
                    who, fix = f"{gunner}, by her plan,", f'Give {gunner} a new course or "stay", which ends her plan.'
                yield given, f"{who} fires at {name}, a derelict, and may sink her before she is boarded.", fix


def _namesakes(view: View, orders: Orders) -> Iterator[MixUp]:
    """A whole name wins over one that ends in it, as `Paragon` does over `France's Paragon`."""
    known: dict[str, Ship | Sighting] = {**view.remembered, **view.world.ships}
    own, said = reader(view).own, set()
    for given in (remark.given for remark in orders.remarks if remark.given.line):
        for step in _steps(given.order):
            name = _ship_in(step)
            aimed = isinstance(step, typed.Hunt | typed.Target | typed.Grapple)
            if name in known and (aimed or name not in own) and (given.line, name) not in said:
                said.add((given.line, name))
                others = [each for each in reader(view).names.ending_in(name) if each in known and each not in own]
                if rivals := [f"{each} ({spoken(known[each].at)})" for each in others]:
                    cause = f"This names {name} ({spoken(known[name].at)}), but there is also {listed(rivals)}."
                    yield given, cause, "If you mean the other, write her name in full."


def _long_names(orders: Orders) -> Iterator[MixUp]:
    for given in orders.given:
        name = given.order.new_name
        # An order's text ends with its last word, so only the opening mark is in it.
        if name and _runs_on(name) and not any(mark + name in given.text for mark in '"“„«'):
            yield given, f'All of "{name}" is taken as her name.', "If you mean less, put the rest on another line."


def _runs_on(name: str) -> bool:
    """A name has capitals, but for its small words. One typed with none is doubted only if it is long."""
    first, *rest = name.split()
    plain = any(word.islower() and word not in _PARTICLES for word in rest)
    return bool(_PARTING.search(name)) or (plain and (len(rest) > 1 or not first.islower()))


def _no_bank(view: View, orders: Orders) -> Iterator[MixUp]:
    """Clause 5.2: `take the gold to Nevis` is only a voyage."""
    home = view.world.nations[orders.nation].home
    for given in (remark.given for remark in orders.remarks if remark.given.plain and remark.verdict == "accepted"):
        match _steps(given.order):
            case [typed.SailTo(str(place), False)] if place != home and place in view.world.islands:
                if _GOLD.search(given.text.replace(place, "")):
                    yield given, f"Gold is unloaded only at {home}, not at {place}.", 'To bank it, write "sail home".'


def _steps(order: Order) -> Sequence[Order]:
    plan = order.plan if isinstance(order, typed.Buy) else order
    return plan.steps if isinstance(plan, typed.Plan) else [order]


def _ship_in(step: Order) -> str:
    match step:
        case typed.Hunt(name) | typed.Follow(name) | typed.Target(name) | typed.Grapple(name) | typed.SailTo(str(name)):
            return name
    return ""
