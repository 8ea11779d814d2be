"""The receipt: each order said back, where each course ends, and what the treasury should come to."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from campaign.core.chart import Mark, Pin, Stroke
from campaign.core.page import Block, Paragraph, Table
from campaign.core.receipt import Note, Receipt, with_plain_form
from campaign.rulesets.campaign.events import Account
from campaign.rulesets.campaign.facts import Item, Plain
from campaign.rulesets.campaign.pages.mix_ups import mix_ups
from campaign.rulesets.campaign.pages.outcomes import words
from campaign.rulesets.campaign.pages.phrases import ACCOUNTS, landmark, written
from campaign.rulesets.campaign.pages.said_back import said_back
from campaign.rulesets.campaign.pages.subjects import muster, plans
from campaign.rulesets.campaign.pages.subjects.abilities import abilities_of, is_common, unplayed
from campaign.rulesets.campaign.pages.subjects.dangers import Dangers
from campaign.rulesets.campaign.plans.forecast import Milestone, forecast
from campaign.rulesets.campaign.plans.steps import PLANS, adopted
from campaign.rulesets.campaign.powers import powers
from campaign.rulesets.campaign.review import Orders, Remark
from campaign.rulesets.campaign.rules.income import yield_of
from campaign.rulesets.campaign.rules.shipyard import new_ship
from campaign.rulesets.campaign.ships import ShipPlan
from campaign.rulesets.campaign.shipyard.for_sale import mustering
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import World
from campaign.sea.plane import spoken
from grammar.campaign import orders as typed
from grammar.campaign.courses import POINTS, in_words
from grammar.lines import Given, Order, Unread
from grammar.refusal import listed

_SAILING = (typed.Course, typed.SailTo)
_STANDING = (typed.Helm, typed.Fire, typed.Sacrifice)
_UNDER_SAIL = (
    Plain("repairs under sail"),
    Plain("hull under sail"),
    Plain("explores under sail"),
    Plain("explores on passage"),
)


def receipt(view: View, orders: Orders) -> Receipt:
    notes, marks, timetables = (
        [*_halted_plans(orders), *_split_diagonals(orders)],
        list[Mark](),
        dict[Given[Order], str](),
    )
    for given, plan, milestones in _plans(view, orders):
        marks += plans.marks(milestones, orders.nation)
        notes += [replace(_warning(given, cause), fix=fix) for cause, fix in plans.hitches(milestones)]
        timetables[given] = plans.timetable(plan, milestones)
    plain = [each for each in orders.remarks if each.verdict != "accepted" or not isinstance(each.given.order, PLANS)]
    notes[:0] = [_note(view.world, orders, remark, timetables.get(remark.given, "")) for remark in plain]
    courses = [each for each in orders.given if isinstance(each.order, _SAILING) and each.subject in orders.tracks]
    dangers = view.once(Dangers).along(
        [(given.subject, tuple(orders.tracks[given.subject].points)) for given in courses]
    )
    for given, danger in zip(courses, dangers, strict=True):
        track, piloted = orders.tracks[given.subject], _is_the_pilots(orders, given)
        marks.append(Stroke("course", track.points, orders.nation))
        marks.append(Pin("aground" if track.aground and not piloted else "end", track.points[-1]))
        if track.aground and not piloted:
            place = f"{landmark(track.aground)} at {spoken(track.points[-1])}"
            notes.append(_warning(given, f"She runs onto {place}, and stops there unharmed."))
        if parting := view.once(Dangers).parting(given.subject, track.points):
            shot = f"She starts under the guns of {listed(parting)}, and may get a parting shot wherever she ends."
            notes.append(_warning(given, shot))
        if far := view.once(Dangers).long_shots(given.subject, danger[0] if danger else track.points[-1]):
            notes.append(_warning(given, f"As ships now lie, she ends within the double range of {listed(far)}."))
        if danger:
            at, guns = danger
            marks.append(Pin("danger", at, guns))
            notes.append(_warning(given, f"As ships now lie, she comes under the guns of {guns} at {spoken(at)}."))
    notes += _unplayed(view.world, orders)
    notes += [replace(_warning(given, cause), fix=fix) for given, cause, fix in mix_ups(view, orders)]
    ships = {name: at for at, name in enumerate(dict.fromkeys(note.subject for note in notes))}
    notes.sort(key=lambda note: (note.line == 0, note.line, ships[note.subject], note.start))
    unordered = _unordered(view.world, orders)
    armed = {name for name in unordered if powers(view.world, view.world.ships[name]).masts}
    for names, one, several in (
        ([name for name in unordered if name in armed], "lies still and fires at will", "lie still and fire at will"),
        ([name for name in unordered if name not in armed], "lies derelict", "lie derelict"),
    ):
        if names:
            warning = f"No order for {listed(names)}, which {one if len(names) == 1 else several}."
            notes.append(Note("warning", warning, fix='Write "stay" if you mean that.'))
    notes += muster.warnings(view.world, orders)
    totals = [*muster.total(view.world, orders), *_forecast(view.world, orders)]
    return Receipt(notes, unordered, marks, totals, _halted(orders))


def _unplayed(world: World, orders: Orders) -> Iterator[Note]:
    for given in orders.given:
        if isinstance(given.order, typed.Buy):
            built = world.classes[given.order.ship_class]
            if text := unplayed(world, built):
                yield _warning(given, f"The price of {built.name} includes something that is not played: {text}")
            for each in (each for each in abilities_of(world, built) if is_common(world, each)):
                yield _warning(
                    given, f'The price of {built.name} includes "{each}", which every ship has in this game.'
                )


def _is_the_pilots(orders: Orders, course: Given[Order]) -> bool:
    """He runs onto a coast only on purpose."""
    stint = orders.stints.get(course.subject)
    steps = [stint.plan.steps[at] for at in stint.carriers] if stint else [course.order]
    return any(isinstance(step, typed.SailTo | typed.Hunt | typed.Follow) for step in steps)


def _note(world: World, orders: Orders, remark: Remark, timetable: str) -> Note:
    given, order = remark.given, remark.given.order
    text, fix = (
        words(remark.fact, given.text or written(order)) if remark.fact else (said_back(world, orders, given), "")
    )
    stint = orders.stints.get(given.subject)
    unwritten = given in orders.piloted and not (stint and stint.written and given in stint.orders)
    if remark.verdict == "accepted":
        text += ", if there is gold" if given in orders.unpaid and given not in orders.crews else ""
        text += " (standing order)" if unwritten and isinstance(order, _STANDING) else ""
        if isinstance(order, _SAILING) and given.subject in orders.tracks:
            track = orders.tracks[given.subject]
            text += f"{', through land as a ghost' * track.ghostly}, to {spoken(track.points[-1])}"
        if isinstance(order, typed.Fire) and order.when != "will" and stint and not unwritten:
            text += f', for this turn only ("always {written(order)}" lasts)'
        text += f"; {timetable}" if timetable else ""
    elif unwritten and (remark.fact == stint.ended if stint else isinstance(order, typed.SailTo)):
        text, fix = f"Her {'plan' if stint else 'standing order'} ends. {text}", ""
    elif remark.fact in _UNDER_SAIL and not _has_new_course(orders, given.subject):
        text = f"Her earlier plan sails her this turn. {text}"
        fix = f'Write "stay, {written(order)}", which ends that plan.'
    elif isinstance(order, typed.Board) and remark.verdict == "warning" and _steers_for(orders, given, order.name):
        fix = ""
    if isinstance(order, Unread):
        fix = muster.too_soon(world, orders, given.text, order.slip) or fix
    start = order.column if isinstance(order, Unread) else given.start
    return Note(
        remark.verdict, with_plain_form(text, given.plain), given.line, start, given.end, given.subject or None, fix
    )


def _steers_for(orders: Orders, given: Given[Order], quarry: str) -> bool:
    plans = (each.given.order for each in orders.remarks if each.given.subject == given.subject)
    steps = (step for plan in plans if isinstance(plan, typed.Plan) for step in plan.steps)
    return any(step in (typed.SailTo(quarry), typed.Hunt(quarry)) for step in steps)


def _has_new_course(orders: Orders, ship: str) -> bool:
    return any(each.subject == ship and each.line and isinstance(each.order, typed.Helm) for each in orders.given)


def _warning(given: Given[Order], text: str) -> Note:
    return Note("warning", text, given.line, given.start, given.end, given.subject or None)


def _unordered(world: World, orders: Orders) -> list[str]:
    fleet = [] if mustering(world) else world.fleet(orders.nation)
    ordered = {given.subject for given in orders.given}
    seen_to = ordered | orders.stints.keys() | {ship.towing for ship in fleet}
    return [ship.name for ship in fleet if ship.name not in seen_to and not ship.prize]


def _halted(orders: Orders) -> list[str]:
    written = {given.subject for given in orders.given if given not in orders.piloted}
    stopped = (name for name, stint in orders.stints.items() if stint.plan.held or stint.ended)
    return [name for name in stopped if name not in written and not orders.stints[name].written]


def _plans(view: View, orders: Orders) -> Iterator[tuple[Given[Order], ShipPlan, list[Milestone]]]:
    """Each plan that goes on, with the order after which it is said back."""
    world, accepted = view.world, set(orders.given)
    casting_off = {each.subject for each in accepted - orders.piloted if isinstance(each.order, typed.CastOff)}
    for name, stint in orders.stints.items():
        last = next((given for given in reversed(stint.orders) if given in accepted), None)
        if last and not stint.ended and not (stint.written and isinstance(stint.written.order, typed.Steer)):
            ship = replace(world.ships[name], towing=None) if name in casting_off else world.ships[name]
            unpaid = min((at for at, given in stint.carriers.items() if given in orders.unpaid), default=None)
            yield last, stint.plan, forecast(view, ship, stint.plan.steps, world.turn, unpaid)
    for given in orders.given:
        if isinstance(given.order, typed.SailTo) and given.subject not in orders.stints:
            plan = adopted(given.order, world.nations[given.nation].home)
            yield given, plan, forecast(view, world.ships[given.subject], plan.steps, world.turn)
        elif isinstance(given.order, typed.Buy) and given.order.plan:
            ship = replace(new_ship(world, given.order, given.nation, ""), crew=orders.crews.get(given, ()))
            plan = adopted(given.order.plan, world.nations[given.nation].home)
            yield given, plan, forecast(view, ship, plan.steps, world.turn + 1, None if given in orders.crews else 0)


def _halted_plans(orders: Orders) -> Iterator[Note]:
    """Those that give no order this turn, so that no other note tells of them."""
    for name, stint in orders.stints.items():
        given = stint.written or Given(typed.Resume(), orders.nation, name)
        if stint.plan.held:
            fix = f'"{name}: resume" takes it up again.'
            yield replace(_warning(given, "Her plan is held up, so she lies still."), fix=fix)
        elif stint.ended and not stint.carriers:
            yield _warning(given, f"Her plan ends. {words(stint.ended)[0]}")


def _split_diagonals(orders: Orders) -> Iterator[Note]:
    """`long north then east` could be one leg, and was before there were plans."""
    for stint in orders.stints.values():
        for course, steer in pairwise(stint.plan.steps):
            if stint.written and isinstance(course, typed.Course) and course.spelled and isinstance(steer, typed.Steer):
                leg, point = course.legs[-1], course.legs[-1].point + steer.point
                if point in POINTS:
                    said = f"This is read as two steps: {in_words([leg])}, and then a whole move {written(steer)}."
                    fix = f'For one leg, write "{in_words([replace(leg, point=point)])}".'
                    yield replace(_warning(stint.written, said), fix=fix)


def _forecast(world: World, orders: Orders) -> list[Block]:
    nation = world.nations[orders.nation]
    rows = [(_budget_line(account, item), gold) for gold, account, item in orders.budget]
    rows.append(("Income, as islands now stand", sum(yield_of(world, island) for island in world.held(nation.name))))
    for truce in world.truces:
        if truce.tribute and nation.name in truce.nations:
            way, sign = ("to", -1) if truce.tribute.payer == nation.name else ("from", 1)
            rows.append((f"Tribute {way} {truce.partner(nation.name)}", sign * truce.tribute.gold))
    after = nation.gold + sum(gold for _, gold in rows)
    cells = [("Now", str(nation.gold)), *((what, f"{gold:+}") for what, gold in rows), ("After this turn", str(after))]
    return [
        Paragraph(f"Gold: {nation.gold} now, {after} after this turn."),
        Table(("Forecast", "Gold"), cells, (1,), total=True),
    ]


def _budget_line(account: Account, item: Item) -> str:
    if item.trade:
        return f"{item.trade.capitalize()} for {item.name}"
    return f"New {item.ship_class}" if item.ship_class else ACCOUNTS[account].format(item.name)
