"""What holds of any plan, and what the pages and the aide make of one. The cases have the rules themselves."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.core.chart import Pin, Stroke
from campaign.rulesets.campaign.pages.phrases import written
from campaign.rulesets.campaign.plans.steps import PLANS
from grammar.campaign import orders as o
from grammar.refusal import Refusal
from tests.rulesets.campaign.invariants import check_turn
from tests.rulesets.campaign.positions import joined, plans, position
from tests.rulesets.campaign.test_properties import all_that_she_gets, without_nulls
from tests.tools.table import Table

seeded = settings(derandomize=True, deadline=None, max_examples=8, database=None)
seeds = st.integers(0, 10**6)
HOUSE_RULES = st.sampled_from([{}, {"wary_pilot": True}, {"sight": 4, "wary_pilot": True}])
NEVIS = {"coast": [[24, 8], [28, 8], [28, 12], [24, 12]], "treasure": [5, 3]}


def under_way(seed, rules):
    table = Table(position(seed, **rules))
    return table.play(**joined(plans(table.state, seed)))


def without_plans(state):
    for piece in (*state["ships"].values(), *state["islands"].values()):
        for key in ("plan", "always", "sailing_to"):
            piece.pop(key, None)
    return state


def swift(**more):
    ships = {"Swift": {"nation": "England", "class": "sloop", "at": [12.5, 10]}}
    return Table(islands={"Nevis": NEVIS}, ships=ships | more)


@seeded
@given(seeds, HOUSE_RULES)
def test_a_plan_does_nothing_that_a_sheet_could_not(seed, rules):
    table = under_way(seed, rules)
    for _ in range(3):
        before, by_hand = table.world, Table(without_nulls(without_plans(table.state)), secret=seed)
        sheets = {}
        for nation in before.playing():
            checked = table.check(nation, "")
            plain = [each for each in checked.given if not isinstance(each.order, (*PLANS, o.SailTo, o.Always))]
            lines = [f"{each.subject}: {written(each.order)}" for each in plain if each.order.slot != "course"]
            lines += [f"{name}: {written(o.Course(legs))}" for name, legs in checked.courses.items()]
            sheets[nation] = "\n".join(lines)
        if not before.over:
            assert without_plans(table.play().state) == without_plans(by_hand.play(**sheets).state)
            check_turn(before, table.world, table.events)


@seeded
@given(seeds, HOUSE_RULES)
def test_plans_are_stored_and_read_back_whatever_the_order_of_the_ships(seed, rules):
    table = under_way(seed, rules)
    state = without_nulls(table.state)
    copy = Table(state | {"ships": dict(reversed(state["ships"].items()))}, secret=seed)
    assert copy.state == table.state
    assert copy.play().play().state == table.play().play().state
    view = table.view("Spain")
    assert msgspec.json.decode(msgspec.json.encode(view), type=table.rules.view_type) == view
    assert not table.receipt("Spain", "\n".join(table.rules.blank_sheet(view))).refused


@seeded
@given(seeds, HOUSE_RULES)
def test_no_one_learns_of_anothers_plans_or_steers_by_them(seed, rules):
    state = without_nulls(under_way(seed, rules).state)
    own = {name: dict(ship) for name, ship in state["ships"].items() if ship["nation"] == "England"}
    one = Table(state)
    other = Table(without_plans(state) | {"ships": state["ships"] | own})
    sheet = joined(plans(state, seed)).get("England", "")
    assert all_that_she_gets(other, "England", sheet) == all_that_she_gets(one, "England", sheet)
    assert all_that_she_gets(other, "England", "") == all_that_she_gets(one, "England", "")


def test_the_report_opens_with_the_ships_that_need_a_decision():
    table = swift().play(England="Swift: explore Nevis")
    opening = table.report("England").split("NEWS")[0].split("News")[0]
    assert "Idle: English Guard" in opening and "Swift" not in opening


def test_the_blank_sheet_shows_her_plan_and_always_orders():
    table = swift().play(England="Swift: explore Nevis then sail home then repeat, always hold fire")
    sheet = " ".join(" ".join(table.rules.blank_sheet(table.view("England"))).replace("#", "").split())
    assert "plan: sail to Nevis then explore then sail to Port Royal then repeat (next course ee)" in sheet
    assert "always hold fire" in sheet


def test_the_receipt_draws_the_whole_plan():
    marks = swift().receipt("England", "Swift: explore Nevis then sail home").marks
    routes = [mark.points for mark in marks if isinstance(mark, Stroke) and mark.kind == "route"]
    assert [(route[0][0], route[-1][0]) for route in routes] == [(12.5, 24), (24, 12)]
    assert [mark.text for mark in marks if isinstance(mark, Pin) and mark.kind == "note"] == ["turn 3", "turn 7"]


@pytest.mark.parametrize(
    ("before", "draft", "goal", "plan"),
    [
        ("", "", "Nevis", "sail to Nevis then explore"),
        ("", "Swift: explore Nevis", "Port Royal", "sail to Nevis then explore then sail to Port Royal"),
        ("", "Swift: nn, hold fire", (30.04, 30), "nn then sail to 30, 30"),
        ("Swift: explore Nevis", "", "Spanish Guard", "resume then hunt Spanish Guard"),
        ("", "", "English Guard", "follow English Guard"),
    ],
)
def test_the_aide_adds_a_step(before, draft, goal, plan):
    table = swift().play(England=before)
    choice = table.rules.aide.add_step(table.view("England"), table.check("England", draft), "Swift", goal)
    assert (choice.order, choice.why_not) == (plan, "")
    assert not table.receipt("England", f"Swift: {choice.order}").refused


def test_every_step_that_the_aide_offers_can_be_written():
    table = swift()
    choices = table.rules.aide.next_steps(table.view("England"), table.check("England", "Swift: nn"), "Swift")
    assert choices[0].order == "nn then repeat"
    for choice in choices:
        assert bool(table.receipt("England", f"Swift: {choice.order}").refused) == bool(choice.why_not)


def test_the_caretaker_lets_a_plan_run_and_takes_one_up_when_the_battle_is_over():
    held = {"steps": [{"type": "SailTo", "place": [60, 50]}], "held": True}
    table = swift(Lark={"nation": "England", "class": "sloop", "at": [40, 50], "plan": held})
    table.play(England="Swift: stay then stay then explore Nevis")
    lines = table.rules.admiral(table.view("England"), "caretaker", 0)
    assert [line for line in lines if line.startswith(("Swift", "Lark"))] == ["Lark: resume"]


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        ({"steps": []}, "needs a step"),
        ({"steps": [{"type": "Stay"}] * 13}, "at most 12"),
        ({"steps": [{"type": "Resign"}]}, "ships.Lark.plan.steps"),
    ],
)
def test_a_scenario_s_bad_plan_is_refused_with_its_key(plan, fault):
    with pytest.raises(Refusal, match=fault):
        swift(Lark={"nation": "England", "class": "sloop", "at": [40, 50], "plan": plan})


@pytest.mark.parametrize("step", [{"type": "SailTo", "place": "Atlantis"}, {"type": "Hunt", "name": "Ghost"}])
def test_a_plan_for_what_is_not_there_ends(step):
    table = swift(Lark={"nation": "England", "class": "sloop", "at": [40, 50], "plan": {"steps": [step]}})
    assert "Her plan ends" in table.receipt("England", "pass").notes[-2].text
    assert "Lark, at 40, 50. Her plan has ended." in table.play().report("England")


def test_to_edit_where_she_is_sailing_redirects_a_lone_voyage_but_not_a_longer_plan():
    def redirected(order):
        state = without_nulls(swift().play(England=order).state)
        state["ships"]["Swift"]["sailing_to"]["place"] = [16.5, 30]
        return Table(state)

    assert redirected("Swift: sail to Nevis").play().world.ships["Swift"].at == (16.5, 14)
    with pytest.raises(Refusal, match="no such voyage"):
        redirected("Swift: sail to Nevis then sail home")


def ship(at, nation="England", **more):
    return {"nation": nation, "class": "sloop", "at": at, **more}


def receipt(table, sheet):
    return " ".join(f"{note.text} {note.fix}" for note in table.receipt("England", sheet).notes)


def report(table):
    return " ".join(table.report("England").split())


def test_an_enemy_at_the_island_holds_a_plan_up():
    table = swift(Swift=ship([23.5, 10]), Perla=ship([28.5, 10], "Spain"))
    table.play(England="Swift: explore Nevis then sail home, hold fire", Spain="Perla: hold fire")
    assert "Her plan is held up. A hostile ship with a mast was docked at Nevis." in report(table)
    table.play(Spain="Perla: east").play(England="Swift: resume")
    assert table.world.islands["Nevis"].owner == "England"


@pytest.mark.parametrize("step", ["follow Lark", "hunt Perla", "north"])
def test_the_report_names_a_step_and_not_the_course_worked_out_for_it(step):
    table = swift(Lark=ship([12.5, 30]), Perla=ship([40, 50], "Spain")).play(England=f"Swift: {step} then stay")
    assert f'Swift, "{step}": Sailed' in report(table)


@pytest.mark.parametrize("course", ["sail home", "north", "nn", "sail to Nevis then sail home"])
def test_a_derelict_that_is_left_out_of_a_course_for_all_keeps_her_plan(course):
    plan = {"steps": [{"type": "Repair"}, {"type": "SailTo", "place": "Nevis"}]}
    table = swift(Hulk=ship([40, 50], masts=0, plan=plan))
    assert "She is a derelict" in receipt(table, f"all ships: {course}")
    hulk = table.play(England=f"all ships: {course}").world.ships["Hulk"]
    assert (hulk.masts, hulk.plan.steps[-1]) == (1, o.SailTo("Nevis"))


@pytest.mark.parametrize(
    ("spare", "sheet", "promise"),
    [
        (0, "buy sloop with helmsman then sail to Nevis", "hires"),
        (-1, "buy sloop then sail to Nevis", "(turn"),
        (0, "buy sloop\nSwift: hire helmsman then sail to Nevis", "(turn"),
    ],
)
def test_the_receipt_counts_on_nothing_that_there_is_no_gold_for(spare, sheet, promise):
    table = swift()
    table.world.nations["England"].gold = 99
    assert promise in receipt(table, sheet)
    table.world.nations["England"].gold = table.world.price("sloop") + spare
    assert promise not in receipt(table, sheet)


def test_the_receipt_says_that_then_parts_a_diagonal():
    said = receipt(swift(), "Swift: short north then east")
    assert 'two steps: short north, and then a whole move east. For one leg, write "short north-east".' in said


@pytest.mark.parametrize(
    ("line", "news"),
    [
        ("Swift and Lark bamboozle Nevis", "(Swift and Lark: bamboozle Nevis)"),
        ("Swift might go over to Nevis sometime tomorrow", "(Swift might go over to Nevis...)"),
    ],
)
def test_the_news_of_a_refusal_names_its_ships_once_and_cuts_no_word(line, news):
    assert news in report(swift(Lark=ship([12.5, 30])).play(England=line))


def test_an_offer_that_follows_a_deal_is_another():
    table = swift().play(Spain="offer England: give 1 gold")
    table.play(England="accept Spain", Spain="offer England: give 1 gold")
    assert "Spain offered another deal" in report(table)


def test_a_long_list_of_idle_ships_is_cut_short():
    ships = {f"Sloop {n}": {"nation": "England", "class": "sloop", "at": [20 + n, 50]} for n in range(30)}
    assert "and 19 more." in " ".join(Table(ships=ships).report("England").split())
