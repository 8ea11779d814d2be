"""Plans in words: on a receipt, and where a report opens with the ships that need a decision."""

from collections.abc import Sequence

from campaign.core.chart import Mark, Pin, Stroke
from campaign.core.page import Paragraph, Tone
from campaign.rulesets.campaign.events import Launched, PlanChanged
from campaign.rulesets.campaign.pages.outcomes import plan_news, words
from campaign.rulesets.campaign.pages.phrases import docked_at, plan_written, written
from campaign.rulesets.campaign.plans.forecast import Milestone
from campaign.rulesets.campaign.plans.steps import guarded
from campaign.rulesets.campaign.ships import Ship, ShipPlan
from campaign.rulesets.campaign.view import View
from campaign.sea.plane import Point, spoken
from grammar.campaign import orders as typed
from grammar.refusal import listed

_LASTS = {
    typed.Hunt: "until she is sunk, taken or out of sight",
    typed.Follow: "for as long as she is in sight",
    typed.Repair: "if there is need",
    typed.RepairHull: "if there is need",
}

_MOST_IDLE = 12


def timetable(plan: ShipPlan, milestones: Sequence[Milestone]) -> str:
    """`plan: sail to Nevis (turn 3), explore (turn 4), and then all again`."""
    steps = []
    for each in milestones:
        when = f"turn {each.turn}" if each.turn else _LASTS.get(type(each.step))
        steps.append(f"{written(each.step)} ({when})" if when else written(each.step))
    if plan.again == plan.steps:
        steps.append("and then all again")
    elif plan.again:
        steps.append(f"and then, again and again, {written(typed.Plan(plan.again))}")
    return f"{'retreat' if plan.retreat else 'plan'}: {', '.join(steps)}"


def hitches(milestones: Sequence[Milestone]) -> list[tuple[str, str]]:
    """Why the plan is likely to miss a convoy or end early, and the fix."""
    said = [(written(each.step), words(each.hitch, written(each.step))) for each in milestones if each.hitch]
    late = (each.misses for each in milestones if each.misses)
    return [
        *((f"She will be too late for the {each.name}, which is due on turn {each.turn}.", "") for each in late),
        *((f'Her plan should end at "{step}". {cause}', fix) for step, (cause, fix) in said),
    ]


def marks(milestones: Sequence[Milestone], nation: str) -> list[Mark]:
    """Her whole way, and the turn in which she should reach each stop."""
    sailed = [each for each in milestones if each.track]
    stops: dict[Point, int | None] = {each.track[-1]: each.turn for each in reversed(sailed)}
    pins = (Pin("note", at, f"turn {turn}") for at, turn in reversed(stops.items()))
    return [*(Stroke("route", each.track, nation) for each in sailed), *pins]


def decisions(view: View) -> list[Paragraph]:
    """The ships whose plan is held up or has ended, and then those that have nothing to do."""
    world = view.world
    if view.nation is None or world.over:
        return []
    fleet = world.fleet(view.nation)
    news = {event.name: event for event in view.told(PlanChanged)}
    docks, towed = docked_at(world, fleet), {ship.towing for ship in fleet}
    launched = {event.name for event in view.told(Launched)}
    items, idle = [], []
    for ship in fleet:
        place, event = docks.get(ship.name) or spoken(ship.at), news.get(ship.name)
        if ship.plan and ship.plan.held:
            said = plan_news(event) if event else "Her plan is still held up."
            fix = f'"{ship.name}: resume" takes it up again: {plan_written(ship.plan)}.'
            items.append(Paragraph(f"{ship.name}, at {place}. {said} {fix}", "warning"))
        elif event:
            tone: Tone = "plain" if event.change == "done" else "warning"
            items.append(Paragraph(f"{ship.name}, at {place}. {plan_news(event)}", tone))
        elif ship.plan and (forts := guarded(view, ship, ship.plan.steps)):
            said = f"Her plan goes on, but she is to explore {listed(forts)}, where a hostile fort stands."
            items.append(Paragraph(f"{ship.name}, at {place}. {said}", "warning"))
        elif not (ship.plan or ship.sailing_to or ship.name in towed):
            idle.append(f"{ship.name} ({_state(ship, launched)}at {place})")
    if len(idle) > _MOST_IDLE + 1:
        idle[_MOST_IDLE:] = [f"{len(idle) - _MOST_IDLE} more"]
    return [*items, Paragraph(f"Idle: {listed(idle)}.")] if idle else items


def _state(ship: Ship, launched: set[str]) -> str:
    if ship.prize or not ship.masts:
        return "a prize, " if ship.prize else "derelict, "
    return "new, " if ship.name in launched else ""
