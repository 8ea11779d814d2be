"""A fact or an outcome as a sentence: `words.py` with its blanks filled in."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from campaign.core.page import Paragraph
from campaign.rulesets.campaign import facts
from campaign.rulesets.campaign.events import Deal, Entry, Event, Outcome, PlanChanged, Witnessed
from campaign.rulesets.campaign.facts import Fact
from campaign.rulesets.campaign.pages.phrases import (
    a,
    abridged,
    goods_in_words,
    landmark,
    named,
    those_true,
    with_class,
    written,
)
from campaign.rulesets.campaign.pages.words import WORDS
from campaign.rulesets.campaign.rules.movement import within
from campaign.rulesets.campaign.view import View
from campaign.sea.plane import spoken
from grammar.campaign.courses import in_words, legs_of, notation
from grammar.names import fault_in_name
from grammar.refusal import counted, listed
from grammar.slips import cause_and_fix


def words(fact: Fact, order: str = "") -> tuple[str, str]:
    """A sentence, and the fix if there is one. `order` is the order as it was written."""
    if isinstance(fact, facts.Unreadable):
        return cause_and_fix(fact.slip)
    if isinstance(fact, facts.TooLong):
        return _too_long(fact, order)
    if isinstance(fact, _Unique):
        return _unique(fact), ""
    figures = asdict(fact) | _phrases(fact) | {"order": order}
    try:
        entry = WORDS[fact.what]
        cause, fix = (entry, "") if isinstance(entry, str) else entry
        return cause.format_map(figures), fix.format_map(figures)
    except KeyError:  # A report is untrusted, and may hold a fact that no rule yields.
        return f'Admiralty has no words for "{fact.what}".', ""


def sentences(fact: Fact, order: str = "") -> str:
    return " ".join(words(fact, order)).strip()


def _phrases(fact: Fact) -> dict[str, object]:
    """The figures that cannot go into a sentence as they are."""
    match fact:
        case facts.OfCrew() | facts.OfGarrison():
            return {"hand": a(fact.trade)}
        case facts.OfShip("unfit name"):
            return {"fault": fault_in_name(fact.ship)}
        case facts.Amount():
            return {"masts": counted(fact.amount, "mast")}
        case facts.Lack():
            return {"goods": goods_in_words(fact.goods) + (" as a derelict docked at home" if fact.goods.ships else "")}
        case facts.Undocked():
            return {"is_not": "will not be" if fact.sails else "is not"}
        case facts.Unreachable():
            return {"place": named(fact.place), "chart": spoken(fact.chart)}
        case facts.Log():
            return {"at": spoken(fact.at)}
        case facts.Unfired():
            return {"instead": f" Fired at {fact.instead} instead." if fact.instead else ""}
    return {}


_Unique = (
    facts.Grounded | facts.Won | facts.Explored | facts.Rescued | facts.Hired | facts.Mended | facts.Bought
    | facts.Stolen | facts.Item | facts.Income
)  # fmt: skip


def _unique(fact: _Unique) -> str:
    """What was done, where its figures are like no other's."""
    match fact:
        case facts.Grounded(at, obstacle):
            return f"Came to {landmark(obstacle)} at {spoken(at)}, and stopped there (rule 1.6)."
        case facts.Won(winner, (most, least), plunder, coins, killed):
            took = f"{a(plunder)} prisoner" if isinstance(plunder, str) else f"a coin of {plunder}"
            took += f", and {sum(coins)} gold besides" if coins else ""
            nothing = "nothing, as there was no crew to take, and no coin that she had room for"
            if killed and not plunder:
                return f"{winner} won, {most} to {least}, and killed {killed} of the crew."
            slew = f"killed {killed} of the crew, " if killed else ""
            return f"{winner} won, {most} to {least}, {slew}and took {took if plunder else nothing}."
        case facts.Stolen(victim, coins, port, left):
            nothing = f"The treasury at {victim} was empty." if port else f"Found no coin to steal aboard {victim}."
            swapped = f", and left {left}" if left else ""
            return f"Took {sum(coins)} gold from {victim}{swapped}. It counts once she is home." if coins else nothing
        case facts.Explored(island, coins, left, last):
            loaded = f"{sum(coins)} gold ({listed(map(str, coins))})" if coins else "no treasure"
            why = "as she leaves the last coin" if last else "for want of room"
            rest = f" {left} gold is left, {why}." if left else ""
            return f"{island} is yours. She loaded {loaded}.{rest}"
        case facts.Rescued(crew):
            return f"Rescued {listed(map(a, crew))}."
        case facts.Hired(trade, gold, nation):
            did = f"Exchanged {a(trade)} of {nation} for one of your own" if nation else f"Hired {a(trade)}"
            return f"{did}, for {gold} gold."
        case facts.Mended(damage, gold):
            return f"Mended {damage} damage, for {gold} gold."
        case facts.Bought(ship, gold, renamed, crew, unhired, points):
            more = {
                "The name that you gave could not be used.": renamed,
                f"She signed on {listed(map(a, crew))}.": crew,
                f"There was no room or no gold for {listed(map(a, unhired))}.": unhired,
            }
            paid = f"Mustered {ship}, for {counted(points, 'point')}." if points else f"Bought {ship}, for {gold} gold."
            return " ".join([paid, *those_true(more)])
        case facts.Item(name, trade, ship_class):
            return f"{trade} for {name}" if trade else with_class(name, ship_class) if ship_class else name
        case facts.Income(islands, each):
            return f"{counted(islands, 'island')}{' cut off,' if each == 1 else ''} at {each}"


def _too_long(fact: facts.TooLong, order: str) -> tuple[str, str]:
    legs, move = fact.course.legs, fact.move
    long = sum(leg.long for leg in legs)
    needs = in_words(legs) if len(legs) < 6 else f"{counted(len(legs), 'leg')}, {long} of them long"
    # A phone puts a capital first, which makes `Nw` of `nw`.
    small = legs_of(order.lower())
    if not fact.course.spelled and within(small, move) and not order.lower().strip("nsew +"):
        fix = f'Did you mean "{notation(small)}" ({in_words(small)})?'
    else:
        fix = f"She has {counted(move.long + move.short, 'leg')} a turn."
    towing = " while she tows" if fact.towing else ""
    return f"That is {needs}, but her move{towing} is {move}.", f"{fix} Capitals are long legs."


def sentence(event: Outcome | Entry | Deal) -> str:
    """Its fact in words, or else the sentence that format 1 stored."""
    if event.fact:
        return sentences(event.fact, written(event.order) if isinstance(event, Outcome) else "")
    return event.cause if isinstance(event, Outcome) else event.detail if isinstance(event, Entry) else event.hitch


def plan_news(event: PlanChanged) -> str:
    cause = words(event.fact)[0] if event.fact else ""
    return {
        "done": "Her plan is done.",
        "ended": f"Her plan has ended. {cause}",
        "held": f"Her plan is held up. {cause}",
        "retreats": "She is down to the masts at which she retreats, so she drops her plan and makes for home.",
    }[event.change]


def outcome_in_words(outcome: Outcome, clause: bool = False) -> Paragraph:
    """`"Nn": Sailed to 50, 55.`"""
    verdict = {"done": "", "failed": " failed", "refused": " was refused"}[outcome.result]
    order, cause = abridged(written(outcome.order), 80), sentence(outcome)
    dice = "".join(f" Rolled {roll.value}." for roll in outcome.rolls)
    cited = f" (rule {outcome.clause or '0.7'})" if verdict or (clause and "(rule " not in cause) else ""
    return Paragraph(f'"{order}"{verdict}: {cause}{dice}{cited}', "warning" if verdict else "plain")


def worded(view: View) -> View:
    events = [each if isinstance(each, Witnessed) else _reworded(each, blank=False) for each in view.events]
    return replace(view, events=events)


def unworded(events: Sequence[Event]) -> list[Event]:
    return [_reworded(event, blank=True) for event in events]


def _reworded(event: Event, blank: bool) -> Event:
    match event:
        case Outcome() if blank:
            return replace(event, order="", cause="", clause="")
        case Outcome():
            return replace(event, order=written(event.order), cause=sentence(event))
        case Entry():
            return replace(event, detail="" if blank else sentence(event))
        case PlanChanged():
            return replace(event, cause="" if blank else plan_news(event))
        case Deal():
            return replace(event, hitch="" if blank else sentence(event))
    return event
