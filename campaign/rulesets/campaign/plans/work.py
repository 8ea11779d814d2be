"""A nation's plans, worked into this turn's plain orders."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from campaign.rulesets.campaign import pilot
from campaign.rulesets.campaign.facts import Plain, Unreachable
from campaign.rulesets.campaign.house_rules import ALONGSIDE
from campaign.rulesets.campaign.matchups import boarding_range
from campaign.rulesets.campaign.plans import always, pursuit
from campaign.rulesets.campaign.plans.steps import (
    PLANS,
    adopted,
    caught_up,
    course_of,
    ends_plan,
    is_over,
    plan_of,
    shares_turn,
)
from campaign.rulesets.campaign.powers import Powers, powers, waters_for
from campaign.rulesets.campaign.review import Orders, Remark, Review, Stint
from campaign.rulesets.campaign.rules.battle import may_reach
from campaign.rulesets.campaign.rules.movement import within
from campaign.rulesets.campaign.rules.tows import alongside
from campaign.rulesets.campaign.ships import Ship, ShipPlan
from campaign.sea.plane import Point, between, rounded
from grammar.campaign import orders as o
from grammar.lines import Given, Order

# Whether these need doing does not depend on where an earlier step takes her.
_WHEREVER = (o.Repair, o.RepairHull, o.Target, o.Hire, o.CastOff)


class Planner:
    """The review has accepted the `sheet`'s plans and `always` orders, and has yet to see its plain ones."""

    def __init__(self, review: Review, sheet: Sequence[Given[Order]]) -> None:
        self.review, self.world = review, review.world
        self.stints = review.orders.stints
        self._written: dict[str, list[Given[Order]]] = {}
        for given in sheet:
            self._written.setdefault(given.subject, []).append(given)
        self._worked: dict[str, list[Given[Order]]] = {}

    def orders(self) -> list[Given[Order]]:
        accepted = {given.subject: given for kind in PLANS for given in self.review.everyones(kind)}
        for ship in self.review.fleet.values():
            if stint := self._stint(ship, accepted.get(ship.name)):
                self.stints[ship.name] = stint
        # Leaders go first, so that a long line of ships does not recur deeply.
        for name in sorted(self.stints, key=lambda name: len(self._line_ahead(name))):
            self._orders_of(self.review.fleet[name])
        return [given for name in self.stints for given in self._orders_of(self.review.fleet[name])]

    def _stint(self, ship: Ship, written: Given[Order] | None) -> Stint | None:
        plan = ship.plan
        if written:
            plan = adopted(written.order, self.review.nation.home, plan_of(ship))
        elif any(map(ends_plan, self._written.get(ship.name, ()))):
            return None
        elif (told := self.review.earlier(ship.name, o.AlwaysRetreat)) and not self._has(ship, o.Work):
            plan = always.retreat(self.world, ship, told[0].masts) or plan
        if plan is None:
            return None
        # A lone order is the checker's to answer, even if there is nothing to do.
        as_it_is = plan.held or (written and len(plan.steps) == 1 and not plan.again)
        ahead = plan if as_it_is else caught_up(self.review.view, ship, plan)
        return Stint(ahead, written) if isinstance(ahead, ShipPlan) else Stint(plan, written, ended=ahead)

    def _has(self, ship: Ship, kind: type[Order]) -> bool:
        return any(isinstance(given.order, kind) for given in self._written.get(ship.name, ()))

    def _orders_of(self, ship: Ship) -> list[Given[Order]]:
        if ship.name not in self._worked:
            self._worked[ship.name] = []
            stint = self.stints.get(ship.name)
            if stint and not stint.ended and not stint.plan.held:
                self._work(ship, stint)
        return self._worked[ship.name]

    def _work(self, ship: Ship, stint: Stint) -> None:
        begun: list[Order] = []
        for at, step in enumerate(stint.plan.steps):
            able = self._powers(ship)
            if at in stint.carriers or (at and isinstance(step, _WHEREVER) and self._is_over(ship, step)):
                continue
            if not shares_turn(begun, step, able):
                return
            if isinstance(step, o.Follow | o.Hunt):
                self._pursue(ship, stint, at, step)
                return
            if isinstance(step, o.SailTo):
                if not self._voyage(ship, stint, at, step, begun):
                    return
            elif isinstance(step, o.Course | o.Steer):
                course, count = course_of(stint.plan.steps[at:], able.move)
                stint.carriers |= dict.fromkeys(range(at, at + count), self._give(ship, course))
                begun.append(course)
            else:
                stint.carriers[at] = self._give(ship, step)
                # She cannot board or tow from afar without a course, so that holds none up.
                if not isinstance(step, o.Grapple | o.Tow) or self._is_at_hand(ship, step):
                    begun.append(step)

    def _is_at_hand(self, ship: Ship, step: o.Grapple | o.Tow) -> bool:
        reach = boarding_range(self.world.rules, self._powers(ship)) if isinstance(step, o.Board) else ALONGSIDE
        return alongside(ship, self.world.ships.get(step.name, ship), reach)

    def _is_over(self, ship: Ship, step: o.Step) -> bool:
        return is_over(self.review.view, ship, step, self.stints[ship.name].plan.again) is not None

    def _powers(self, ship: Ship) -> Powers:
        orders = (*self._written.get(ship.name, ()), *self._worked.get(ship.name, ()))
        return powers(self.world, ship, cast_off=any(isinstance(given.order, o.CastOff) for given in orders))

    def _give(self, ship: Ship, order: Order) -> Given[Order]:
        """The order that carries out a step. It is the sheet's own, if that has the same."""
        own = (given for given in self._written.get(ship.name, ()) if order.slot and given.order == order)
        written = self.stints[ship.name].written
        if given := next((each for each in own if each is not written), None):
            return given
        given = Given(order, ship.nation, ship.name)
        if written:
            alone = isinstance(written.order, o.Steer) or _is_one_voyage(written.order)
            # The first order alone says how the plan was read.
            plain = "" if self._worked[ship.name] else written.plain
            given = replace(written, order=order, text=written.text if alone else "", plain=plain)
        self._worked[ship.name].append(given)
        return given

    def _voyage(self, ship: Ship, stint: Stint, at: int, step: o.SailTo, begun: list[Order]) -> bool:
        """Whether it should be over in this turn."""
        steps, view = stint.plan.steps, self.review.view
        name = step.place if isinstance(step.place, str) else ""
        if convoy := self.world.convoys.get(name):
            # The step keeps the name, and so lasts until the convoy is taken or gone.
            stint.carriers[at] = self._give(ship, replace(step, place=convoy.at))
            return False
        if seen := self.world.ships.get(name) or view.remembered.get(name):
            step = replace(step, place=seen.at)
            stint.plan = replace(stint.plan, steps=(*steps[:at], step, *steps[at + 1 :]))
        stint.carriers[at] = self._give(ship, step)
        turns, able = self._passage(ship, step), self._powers(ship)
        if turns is None:
            return False
        if len(turns) > 1 or (turns and step.explore and not able.explores_under_sail):
            stint.early = {at: self._give(ship, each) for at, each in self._on_the_way(ship, steps, at + 1)}
            return False
        begun += [step if turns else o.Stay(), *([o.Explore()] if step.explore else [])]
        return True

    def _passage(self, ship: Ship, order: o.SailTo) -> tuple[pilot.Steps, ...] | None:
        world, place = self.world, order.place or self.review.nation.home
        if isinstance(place, str) and place not in world.islands:
            return None
        forts = pilot.shunned(world, ship)
        return pilot.plan(waters_for(world, ship), world.rules, ship.at, self._powers(ship).move, place, forts)

    def _on_the_way(self, ship: Ship, steps: Sequence[o.Step], start: int) -> Iterator[tuple[int, o.Step]]:
        """Clause 9.2: the next steps, where they need not wait for her to arrive."""
        holds = always.in_force(self.review, ship).fire != "will"
        ready = takewhile(lambda step: isinstance(step, o.Target | o.Grapple | o.Repair), steps[start:])
        slots = set()
        for at, step in enumerate(ready, start):
            if isinstance(step, o.Target | o.Grapple):
                possible = self._is_fair_game(ship, step.name) and not (holds and isinstance(step, o.Target))
            else:
                possible = self._powers(ship).repairs_under_sail and not self._is_over(ship, step)
            if possible and step.slot not in slots:
                yield at, step
            slots.add(step.slot)

    def _is_fair_game(self, ship: Ship, name: str) -> bool:
        quarry = self.world.ships.get(name) or self.world.islands.get(name)
        nation = quarry.nation if isinstance(quarry, Ship) else quarry.owner if quarry and quarry.fort else None
        hostile = self.world.hostile(ship.nation, nation)
        return bool(quarry and hostile and ship.masts and may_reach(self.world, ship, quarry))

    def _pursue(self, ship: Ship, stint: Stint, at: int, step: o.Follow | o.Hunt) -> None:
        other, move = self.world.ships.get(step.name), self._powers(ship).move
        if other is None or self._is_over(ship, step):
            return
        if not move or (isinstance(step, o.Hunt) and not ship.masts):
            stint.ended = Plain("prize sails" if ship.prize else "derelict sails")
            return
        if isinstance(step, o.Hunt):
            meeting = pursuit.intercept(self.world, ship, other, stint.plan.quarry_at)
            helm = pursuit.towards(self.world, ship, move, meeting) or pursuit.towards(self.world, ship, move, other.at)
            stint.plan = replace(stint.plan, quarry_at=other.at)
        else:
            helm = pursuit.towards(self.world, ship, move, self._station(ship, other))
        if helm is None:
            stint.ended = Unreachable("no way", other.name, self.world.size)
            return
        stint.carriers[at] = self._give(ship, helm)
        if isinstance(step, o.Hunt) and self._is_fair_game(ship, other.name) and not self._has(ship, o.Target):
            stint.early[at] = self._give(ship, o.Target(other.name))

    def _station(self, ship: Ship, leader: Ship) -> Point | pilot.Near:
        """Ships that follow each other in a ring have no course to allow for, so each goes half way."""
        if ship.name in self._line_ahead(ship.name):
            return rounded(between(ship.at, leader.at, 0.5))
        return pilot.Near(self._end_of(leader) if leader.nation == ship.nation else leader.at, self.world.rules.short)

    def _line_ahead(self, name: str) -> set[str]:
        """The ship that she follows, the one that that follows, and so on."""
        line: set[str] = set()
        while (name := self._leader_of(name)) and name not in line:
            line.add(name)
        return line

    def _leader_of(self, name: str) -> str:
        stint = self.stints.get(name)
        steps = stint.plan.steps if stint and not stint.plan.held else ()
        helm = next((step for step in steps if isinstance(step, o.Helm)), None)
        leader = self.review.fleet.get(helm.name) if isinstance(helm, o.Follow) else None
        return (self.review.tug(leader) or leader).name if leader else ""

    def _end_of(self, ship: Ship) -> Point:
        """Where one of her own will be, if nothing stops her."""
        ship = self.review.tug(ship) or ship
        givens = self._orders_of(ship) if ship.name in self.stints else self._written.get(ship.name, [])
        helms = [given.order for given in givens if isinstance(given.order, o.Helm)]
        if ship.sailing_to and not helms and ship.name not in self.stints:
            helms = [o.SailTo(ship.sailing_to.place)]
        match helms:
            case [o.SailTo() as voyage] if turns := self._passage(ship, voyage):
                return turns[0][-1].end
            case [o.Course(legs)] if within(legs, self._powers(ship).move):
                return rounded(waters_for(self.world, ship).plot([(ship.at, legs)], self.world.rules)[0].points[-1])
        return ship.at


def _is_one_voyage(order: Order) -> bool:
    """Its words are then those of the plain order too."""
    return isinstance(order, o.Plan) and not order.resumes and [type(step) for step in order.steps] == [o.SailTo]


def end_refused_plans(review: Review) -> None:
    """A plan ends at a step that is refused. Unless it is on this sheet, that is no fault of the sheet's."""
    checked = review.orders
    if not checked.stints:
        return
    refused = {remark.given: remark.fact for remark in checked.remarks if remark.verdict == "refused"}
    never_begun = set()
    for name, stint in list(checked.stints.items()):
        causes = [refused[given] for given in stint.carriers.values() if given in refused]
        if stint.written and causes and next(iter(stint.carriers.values())) in refused:
            never_begun.add(checked.stints.pop(name).written)
        elif causes:
            stint.ended = causes[0]
    checked.remarks = [
        replace(remark, verdict="warning") if _is_unwritten(checked, remark) else remark
        for remark in checked.remarks
        if remark.given not in never_begun
    ]


def _is_unwritten(checked: Orders, remark: Remark) -> bool:
    stint = checked.stints.get(remark.given.subject)
    return remark.verdict == "refused" and remark.given in checked.piloted and bool(stint and not stint.written)
