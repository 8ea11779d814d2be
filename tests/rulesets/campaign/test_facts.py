"""The rules yield facts, and only the pages word them."""

from itertools import product
from typing import get_args

import msgspec
import pytest
from msgspec import inspect

from campaign.render.text import blocks_text
from campaign.rulesets.campaign.facts import Fact, Plain
from campaign.rulesets.campaign.pages import outcomes
from tests.rulesets.campaign.positions import joined, position, sheets
from tests.tools.facts import names_asked, names_given
from tests.tools.table import Table

NAME = "{0} {ship.__class__} %s"


def names(kind):
    return sorted(names_given().get(kind) or get_args(kind.__annotations__.get("what")))


def samples(kind):
    """A value of that type for each member of its literals and unions."""
    match kind:
        case inspect.LiteralType():
            return kind.values
        case inspect.UnionType():
            return [each for member in kind.types for each in samples(member)]
        case inspect.StructType():
            fields = (names(kind.cls) if field.name == "what" else samples(field.type) for field in kind.fields)
            return [kind.cls(*values) for values in product(*fields)]
        case inspect.TupleType():
            return [tuple(samples(item)[0] for item in kind.item_types)]
        case inspect.VarTupleType():
            return [(), tuple(samples(kind.item_type)[:2])]
        case inspect.StrType():
            return ["n"] if kind.pattern else [NAME, ""]
    return (
        [None] if isinstance(kind, inspect.NoneType) else [False, True] if isinstance(kind, inspect.BoolType) else [2]
    )


FACTS = [kind for kind in get_args(Fact) if kind.__name__ != "Unreadable"]


@pytest.mark.parametrize("kind", FACTS)
def test_every_fact_can_be_stored_and_worded_whatever_its_names(kind):
    for fact in samples(inspect.type_info(kind)):
        assert msgspec.json.decode(msgspec.json.encode(fact), type=Fact) == fact
        said = outcomes.sentences(fact, NAME)
        assert "{" not in said.replace(NAME, "") and "has no words" not in said, fact


def test_there_are_no_words_without_a_fact_and_no_two_facts_share_a_name():
    assert sorted(name for kind in FACTS for name in names(kind)) == sorted(outcomes.WORDS)


def test_no_rule_or_page_asks_for_a_fact_that_there_is_not():
    assert {"contested", "unfit name"} <= names_asked() <= outcomes.WORDS.keys()


@pytest.mark.parametrize("name", ["{0} mutiny", "in tow"], ids=["unknown", "without its figures"])
def test_a_fact_that_no_rule_yields_is_shown_by_its_name(name):
    assert outcomes.sentences(Plain(name)) == f'Admiralty has no words for "{name}".'


def played(seed):
    table = Table(position(seed))
    return table.play(**joined(sheets(table.state, seed)))


@pytest.mark.parametrize("seed", range(3))
def test_rewording_changes_the_report_and_not_what_is_stored(seed, monkeypatch):
    before = played(seed)
    report, worded = before.report("England"), before.rules.worded(before.view("England"))
    monkeypatch.setattr(outcomes, "WORDS", dict.fromkeys(outcomes.WORDS, "Reworded."))
    monkeypatch.setattr(outcomes, "_unique", lambda fact: "Reworded.")
    after = played(seed)
    assert "Reworded." in after.report("England") and "Reworded." not in report
    assert msgspec.json.encode(after.events) == msgspec.json.encode(before.events)
    assert after.rules.facts(worded.events) == after.rules.facts(after.view("England").events)


def test_a_sentence_is_in_a_reports_json_and_not_in_the_turn():
    table = Table(ships={"Swift": {"nation": "England", "class": "brig", "at": [15, 23]}}).play(England="Swift: n")
    stored, shown = (msgspec.to_builtins(x) for x in (table.events, table.rules.worded(table.view("England")).events))
    assert not {"cause", "detail", "hitch"} & {key for event in stored for key in event}
    assert [event["cause"] for event in shown if "cause" in event] == ["Sailed to 15, 25."]
    assert [event["detail"] for event in shown if "detail" in event] == ["1 island at 2"]


def test_an_event_of_format_1_shows_the_sentence_that_it_stored():
    old = [
        {"event": "Outcome", "subject": None, "order": "pass", "result": "done", "cause": "So {be} it."},
        {"event": "Entry", "gold": 2, "account": "income", "detail": "an old sum"},
        {"event": "Deal", "terms": {"from": "England", "to": "Spain"}, "hitch": "An old hitch."},
    ]
    table = Table()
    table.events = msgspec.convert([each | {"nation": "England"} for each in old], list[table.rules.event_type])
    report = " ".join(blocks_text(table.rules.report(table.view("England"))).split())
    assert all(words in report for words in ("So {be} it.", "Income: an old sum", "fell through. An old hitch."))
