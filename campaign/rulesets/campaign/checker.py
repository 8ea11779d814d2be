"""Clause 0.7: the one checker, for the offline check, the receipt, the app and the turn."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec.structs import replace

from campaign.rulesets.campaign.facts import OfIsland, OfNation, Plain, Unreadable
from campaign.rulesets.campaign.plans import always, checks
from campaign.rulesets.campaign.plans.steps import PLANS, ends_plan
from campaign.rulesets.campaign.plans.work import Planner, end_refused_plans
from campaign.rulesets.campaign.review import OrderRules, Orders, Refused, Remark, Review, refuse_if
from campaign.rulesets.campaign.rules import (
    alliances,
    battle,
    boarding,
    crew,
    deals,
    income,
    islands,
    movement,
    plunder,
    repairs,
    supply,
    tows,
    truces,
    victory,
    wrecks,
)
from campaign.rulesets.campaign.shipyard.for_sale import mustering
from campaign.rulesets.campaign.view import View
from grammar.campaign import orders
from grammar.lines import Given, Order, Unread
from grammar.refusal import Refusal

_SUBJECTS = (
    movement, islands, battle, boarding, tows, wrecks, repairs, deals, truces, alliances, crew, supply, victory,
    checks, always, plunder,
)  # fmt: skip
RULES: OrderRules = {kind: rule for subject in _SUBJECTS for kind, rule in subject.ORDERS.items()}


def kinds_of(*families: type[Order]) -> set[type[Order]]:
    """To look an order's type up in these is several times as quick as `isinstance`."""
    return {kind for kind in RULES if issubclass(kind, families)}


_HELMS = kinds_of(orders.Helm)
# Courses depend on casting off, and the rest on these others, whichever lines they are on.
_STAGES: dict[type[Order], str] = {
    orders.CastOff: "casting off",
    **dict.fromkeys(_HELMS, "helm"),
    **dict.fromkeys(kinds_of(orders.Tow, orders.Explore, orders.Rescue, orders.Accept, orders.Decline), "early"),
}
_LASTING = kinds_of(*PLANS, orders.Always)
_SPENDING = (orders.Hire, orders.Exchange, orders.RepairHull)


def check(view: View, sheet: Sequence[Given[Order]]) -> Orders:
    if view.nation is None:
        raise Refusal("Only a nation can give orders.")
    if mustering(view.world):
        return _mustered(Review(view, view.nation, sheet))
    review = _reviewed(Review(view, view.nation, sheet))
    if any(given.to_all for given in sheet):
        if unable := _unable_to_join(review):
            places = {_place(remark.given) for remark in unable}
            review = _reviewed(Review(view, view.nation, [given for given in sheet if _place(given) not in places]))
            review.orders.remarks += unable
        _excuse_some_of_all(review)
    return review.orders


def _mustered(review: Review) -> Orders:
    """Clause 10.3: only the nation's own orders stand, so there is no course to lay off and no plan to work."""
    income.expect_treasure(review)
    _check(review, review.sheet)
    review.orders.given = [remark.given for remark in review.orders.remarks if remark.verdict == "accepted"]
    return review.orders


def _reviewed(review: Review) -> Review:
    sheet = review.sheet
    helms = [given for given in sheet if type(given.order) in _HELMS]
    rivals = _refuse_rivals(review, helms)
    standing = [given for given in sheet if given not in rivals] if rivals else sheet
    plain, worked = [given for given in standing if type(given.order) not in _LASTING], []

    if len(plain) < len(standing) or any(ship.plan for ship in review.fleet.values()):
        lasting = (given for given in standing if type(given.order) in _LASTING)
        _check(review, sorted(lasting, key=lambda given: type(given.order) not in _HELMS))
        worked = Planner(review, sheet).orders()
        review.orders.piloted.update(worked)
        as_given = _places(review, sheet, worked)
        plain = sorted([*plain, *worked], key=lambda given: as_given.get(given, -1))
    as_written = _places(review, sorted(sheet, key=attrgetter("line", "start")), worked)
    _check_plain(review, plain, helms)
    end_refused_plans(review)
    always.give_orders(review)

    review.orders.remarks.sort(key=lambda remark: as_written.get(remark.given, -1))
    review.orders.given = [remark.given for remark in review.orders.remarks if remark.verdict == "accepted"]
    return review


def _unable_to_join(review: Review) -> list[Remark]:
    """Clause 9.9: the refusals of a course for all ships that would cost a ship her own plan."""
    refused = [each for each in review.orders.remarks if each.given.to_all and each.verdict == "refused"]
    planned = {name for name, ship in review.fleet.items() if ship.plan and name not in review.orders.stints}
    return [each for each in refused if each.given.subject in planned and isinstance(each.given.order, orders.Helm)]


def _place(given: Given[Order]) -> tuple[str, int, int]:
    """The same for a plan and for the orders that it is worked into."""
    return given.subject, given.line, given.start


def _places(review: Review, sheet: Sequence[Given[Order]], worked: Sequence[Given[Order]]) -> dict[Given[Order], int]:
    """Standing orders come first, and then the sheet's. But the sheet has first call on gold."""
    place = {given: at for at, given in enumerate(sheet)}
    for given in worked:
        if written := review.orders.stints[given.subject].written:
            place[given] = place[written]
        elif isinstance(given.order, _SPENDING):
            place[given] = len(sheet)
    return place


def _check_plain(review: Review, sheet: Sequence[Given[Order]], helms: Sequence[Given[Order]]) -> None:
    stages: dict[str, list[Given[Order]]] = defaultdict(list)
    for given in sheet:
        stages[_STAGES.get(type(given.order), "rest")].append(given)
    _check(review, stages["casting off"])
    _check(review, stages["helm"])
    _carry_on_passages(review, helms)
    movement.lay_off_courses(review)
    income.expect_treasure(review)
    _check(review, stages["early"])
    movement.explore_on_arrival(review)
    _check(review, stages["rest"])


def _refuse_rivals(review: Review, helms: Sequence[Given[Order]]) -> set[Given[Order]]:
    """Two courses for one ship are both refused."""
    last = {given.subject: given for given in helms}
    torn = {given.subject for given in helms if last[given.subject] is not given}
    rivals = [given for given in helms if given.subject in torn]
    for given in rivals:
        review.refuse(given, Plain("rival courses"))
    return set(rivals)


def _check(review: Review, sheet: Iterable[Given[Order]]) -> None:
    for given in sheet:
        order = given.order
        try:
            if type(order) is Unread:
                raise Refused(Unreadable(order.slip))
            _check_taker(review, given)
            earlier = review.earlier(given.subject, type(order)) if order.slot else ()
            if earlier and (first := next((each for each in earlier if each.slot == order.slot), None)):
                refuse_if(first != order, Plain("conflict"))
            else:
                review.accept(given, RULES[type(order)].check(review, given))
        except Refused as refusal:
            review.refuse(given, refusal.fact)


def _check_taker(review: Review, given: Given[Order]) -> None:
    name, taker = given.subject, RULES[type(given.order)].taker
    if given.nation != review.nation.name:
        raise Refused(OfNation("foreign order", given.nation))
    if review.nation.out:
        raise Refused(OfNation("out", given.nation))
    if taker == "nation":
        refuse_if(name and not isinstance(given.order, orders.BuildFort), Plain("nation's order"))
    elif mustering(review.world):
        raise Refused(Plain("muster"))
    elif island := review.world.islands.get(name):
        refuse_if(island.owner != given.nation or island.fort is None, OfIsland("no own fort", name))
        refuse_if(taker == "ship", Plain("ship's order"))
    elif name not in review.fleet:
        raise Refused(OfNation("foreign ship", review.known(name).nation))


def _carry_on_passages(review: Review, helms: Sequence[Given[Order]]) -> None:
    """Clause 1.9: the pilot writes the course of each ship that has a standing order, and no new one."""
    bound = {name: ship.sailing_to for name, ship in review.fleet.items() if ship.sailing_to}
    with_a_course = {*(given.subject for given in helms if ends_plan(given)), *review.orders.stints} if bound else ()
    for name, passage in bound.items():
        if name not in with_a_course:
            given = Given(orders.SailTo(passage.place, passage.explore), review.nation.name, name)
            review.orders.piloted.add(given)
            try:
                movement.check_sail_to(review, given)
                review.accept(given)
            except Refused as refusal:
                review.warn(given, refusal.fact)


def _excuse_some_of_all(review: Review) -> None:
    """An order to all ships leaves out those that cannot obey it, unless none can."""
    remarks = review.orders.remarks
    obeyed = {
        (each.given.line, each.given.start) for each in remarks if each.given.to_all and each.verdict == "accepted"
    }
    for at, remark in enumerate(remarks):
        if remark.given.to_all and remark.verdict == "refused" and (remark.given.line, remark.given.start) in obeyed:
            remarks[at] = replace(remark, verdict="warning")
