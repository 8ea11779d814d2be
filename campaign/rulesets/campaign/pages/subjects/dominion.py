"""The count towards dominion, for reports and for stories. Every nation is told it, in fog too."""

from collections.abc import Iterator

from campaign.core.page import Block, Paragraph
from campaign.core.prose import named, sentences, several
from campaign.core.story import News, Weight
from campaign.rulesets.campaign.events import CountStopped
from campaign.rulesets.campaign.rules import dominion
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import World
from grammar.refusal import counted, listed


def unit(world: World) -> str:
    return "islands and convoys" if world.rules.convoys or world.convoys else "islands"


def terms(world: World) -> str:
    turns = counted(world.rules.dominion_turns, "turn")
    start = f" from turn {world.rules.dominion_from} on" if world.turn <= world.rules.dominion_from > 1 else ""
    return f"hold the most {unit(world)}, and at least {dominion.needed(world)}, for {turns} running{start}"


def way_to_dominion(view: View) -> list[Block]:
    world, me = view.world, view.nation
    if not world.rules.dominion or world.over:
        return []
    said = f"To win by dominion, {terms(world)}."
    if me and not world.nations[me].out:
        who = "Allies count their mean, and yours is" if len(world.side(me)) > 1 else "You have"
        said += f" {who} {round(dominion.standings(world)[me], 2):g}."
    if counting := _counting(world):
        said += f" The count stands at {world.nations[counting[0]].dominion}, for {listed(counting)}."
    return [Paragraph(said)]


def _counting(world: World) -> list[str]:
    """A teammate who is out is among them, as she counts in the mean and shares the win."""
    sides = world.sides() if world.rules.dominion and not world.over else ()
    return [name for side in sides for name in side if world.nations[name].dominion]


def _last_turn(world: World, nation: str) -> int:
    """The turn after which she wins, unless she is stopped."""
    return world.turn - 1 + max(world.rules.dominion_turns - world.nations[nation].dominion, 1)


def _too_late(world: World, last: int) -> bool:
    return last > (world.rules.last_turn or last)


def countdown(view: View) -> Iterator[Paragraph]:
    world, me = view.world, view.nation
    stopped = [event.nation for event in view.told(CountStopped)]
    if me in stopped and world.nations[me].dominion:
        yield Paragraph("Your count towards dominion begins again, since you left your alliance.", "bad")
    elif me and me in stopped:
        again = "" if world.over else " It would begin again from nothing."
        yield Paragraph(f"Your count towards dominion is stopped: {_why_stopped(view, me)}.{again}", "bad")
    elif stopped:
        yield Paragraph(f"The count of {listed(stopped)} towards dominion is stopped.", "good" if me else "plain")
    if not (counting := _counting(world)):
        return
    last, needed = _last_turn(world, counting[0]), dominion.needed(world)
    when = "after this turn" if last == world.turn else f"in {last - world.turn + 1} turns, after turn {last}"
    if _too_late(world, last):
        yield Paragraph(f"Dominion is held by {listed(counting)}, but the game will end before the count does.")
    elif me in counting:
        keep = "your side stays together and its mean is still" if len(counting) > 1 else "you keep"
        yield Paragraph(
            f"DOMINION: you win {when}, if {keep} the most {unit(world)}, and at least {needed}.", "warning"
        )
    else:
        her = "her" if len(counting) == 1 else "their mean"
        mean = dominion.standings(world).get(me) if me and len(world.side(me)) > 1 else None
        level = (
            "hold as many yourself" if mean is None else f"raise your side's mean, now {round(mean, 2):g}, to as many"
        )
        stop = f"To stop it, bring {her} under {needed} {unit(world)}, or {level}"
        yield Paragraph(f"DOMINION: {listed(counting)} will win {when}. {stop}.", "bad")


def _why_stopped(view: View, me: str) -> str:
    """It follows from her own holdings, so it tells nothing more of what the fog hides."""
    world = view.world
    held, needed = dominion.standings(world).get(me, 0), dominion.needed(world)
    if held >= needed:
        return f"another side now has as many {unit(world)}, or more"
    who = "your side's mean is" if len(world.side(me)) > 1 else "you have"
    return f"{who} {round(held, 2):g} of the {needed} {unit(world)} that it takes"


def dominion_news(view: View) -> Iterator[News]:
    """A count matters more the longer it has run."""
    world = view.world
    if stopped := [event.nation for event in view.told(CountStopped)]:
        text = f"dominion of the sea slipped from the grasp of {named(stopped)}, and the count was stopped"
        yield News(f"A check for {named(stopped)}", sentences(text), Weight.GREAT + 15)
    if counting := _counting(world):
        who, first = named(counting), world.nations[counting[0]]
        last = _last_turn(world, first.name)
        left = several(last - world.turn + 1, "more turn")
        end = (
            "the war would be over too soon for that to win it"
            if _too_late(world, last)
            else f"{left} of it would win the war"
        )
        headline = f"A bid for dominion by {who}" if first.dominion == 1 else f"The count goes on for {who}"
        text = sentences(f"dominion of the sea {'passed to' if first.dominion == 1 else 'stayed with'} {who}", end)
        yield News(headline, text, Weight.GREAT + 10 + 2 * min(first.dominion, 10), first.harbour)
