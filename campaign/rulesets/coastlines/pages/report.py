"""The report: what the player most needs first, then what happened, then how things stand."""

from collections.abc import Iterator, Sequence

from campaign.core.lookout import bearing_blocks, close_up_blocks
from campaign.core.page import Block, Bullets, ChartHere, Heading, Paragraph, Tone
from campaign.core.prose import whose
from campaign.rulesets.coastlines import events as ev
from campaign.rulesets.coastlines.pages import setup, tables
from campaign.rulesets.coastlines.pages.phrases import (
    coins_text,
    in_full,
    letters,
    occasion,
    sentence,
    title_of,
    with_hits,
)
from campaign.rulesets.coastlines.pages.plot import CoastlinesPlot
from campaign.rulesets.coastlines.pages.sightings import sightings
from campaign.rulesets.coastlines.pages.why import concerns
from campaign.rulesets.coastlines.rules.victory import points_needed, side_scores
from campaign.rulesets.coastlines.table import Table
from campaign.rulesets.coastlines.view import View
from grammar.refusal import listed

# With more ships than this, the report tells only the outcome of what others do among themselves.
_FEW_SHIPS = 24
# A rival within so many points of declaring is warned of.
_CLOSE = 5


def report(view: View, written_by: str | None = None) -> list[Block]:
    table, plot = Table(view.world), CoastlinesPlot(view)
    news = [*_losses_and_gains(view), *_prospects(view, table), *sightings(view, plot)]
    blocks: list[Block] = [Paragraph(_situation(view)), *([Bullets(news)] if news else []), ChartHere()]
    if post := letters(view.events):
        blocks += [Heading("Letters"), *post]
    if view.turns:
        blocks.append(Heading("What happened"))
    for began, events in view.turns:
        blocks += [Heading(title_of(began), 2), Bullets(_account(view, began, events))]
    if view.world.setting_up:
        placed = [Heading("Ships"), *tables.others(table, None)] if view.world.ships else []
        islands = [Heading("Islands"), tables.islands(table)] if view.world.islands else []
        return [*blocks, *placed, *islands, *setup.still_to_place(view.world)]
    for title, section in ("Close-ups", close_up_blocks(plot)), ("Bearings", bearing_blocks(plot)):
        blocks += [Heading(title), *section] if section else []
    if view.nation:
        blocks += [Heading("Your fleet"), *tables.fleet(table, view.nation)]
        blocks += [Heading("Your hoard"), *tables.hoard(view.world, view.nation)]
    blocks += [Heading("Other ships" if view.nation else "Ships"), *tables.others(table, view.nation)]
    if view.world.islands:
        blocks += [Heading("Islands"), tables.islands(table)]
    return [*blocks, Heading("Scores"), *tables.standings(view.world)]


def _situation(view: View) -> str:
    world = view.world
    if view.nation is None:
        return f"{occasion(world)}."
    nation, points = world.nations[view.nation], side_scores(world)[view.nation]
    faction = nation.faction.removeprefix("The ")
    if nation.resigned:
        return f"{occasion(world)}. You have resigned."
    if world.setting_up:
        return f"{occasion(world)}. You command the {faction}. {setup.instructions(world, view.nation)}"
    who = f"Your team, {nation.team}, has" if nation.team else "You have"
    goal = "" if world.over else f", and it takes {points_needed(world)} to declare victory"
    wait = f", from round {world.rules.earliest_victory}" if goal and world.round < world.rules.earliest_victory else ""
    return f"{occasion(world)}. You command the {faction}. {who} {points} points{goal}{wait}."


def _losses_and_gains(view: View) -> Iterator[Paragraph]:
    us = view.nation
    for event in view.events:
        match event:
            case ev.Hit(harm="scuttled") if event.owner == us:
                yield Paragraph(f"You have lost {event.target}, sunk by {event.ship}.", "bad")
            case ev.Hit(harm="scuttled") if event.nation == us:
                yield Paragraph(f"{event.ship} sank {whose(event.owner)} {event.target}.", "good")
            case ev.Hit(harm="fitting" | "dead in the water") if event.owner == us and event.target in view.world.ships:
                state = "is dead in the water" if event.hp == 1 else f"fell to {event.hp} HP"
                yield Paragraph(f"{event.target} was hit by {event.ship}, and {state}.", "bad")
            case ev.Captured() | ev.Flagged() if us and us in (event.nation, event.owner):
                yield Paragraph(sentence(event, us), "good" if event.nation == us else "bad")
            case ev.Treated(step="allied" | "broken") if us in (event.nation, event.other):
                yield Paragraph(sentence(event, us), "good" if event.step == "allied" else "warning")
            case ev.Resigned(nation) if nation != us:
                yield Paragraph(f"{nation} resigned.", "warning")
    had_ships = {ship.nation for began, _ in view.turns for ship in began.ships.values()}
    for name, player in view.world.nations.items():
        if name in had_ships - view.world.fleets and not player.resigned:
            yield Paragraph("You have no ship left." if name == us else f"No ship of {name} is left.", "warning")
    draws = (event for event in view.events if isinstance(event, ev.Drew) and event.nation == us)
    if drawn := [coin for draw in draws for coin in draw.coins]:
        yield Paragraph(f"You drew {coins_text(drawn)}.", "good")


def _prospects(view: View, table: Table) -> Iterator[Paragraph]:
    world, us = view.world, view.nation
    if world.over or world.setting_up or us is None:
        return
    rules, ours = world.rules, table.teammates(us)
    points, needed = side_scores(world), points_needed(world)
    ready = [name for name, score in points.items() if score >= needed]
    if us in ready and world.round >= rules.earliest_victory:
        yield Paragraph('You can win now. Write "declare victory".', "good")
    if (rivals := [name for name in ready if name not in ours]) and world.round + 1 >= rules.earliest_victory:
        yield Paragraph(f"Enough points to declare victory: {listed(rivals)}.", "warning")
    near = (name for name, score in points.items() if needed - _CLOSE <= score < needed)
    close = [f"{name} with {points[name]}" for name in near if name not in ours]
    if close and world.round + 2 >= rules.earliest_victory:
        yield Paragraph(f"Close to victory: {listed(close)}.", "warning")
    if world.round == rules.last_round:
        yield Paragraph("This is the last round. The highest score at its end wins.", "warning")
    elif world.adrift:
        yield Paragraph("No ship can move. If none can when this round ends, the highest score wins.", "warning")
    elif world.islands and all(island.owner for island in world.islands.values()):
        last = max(world.round + world.flags_changed, rules.earliest_stalemate)
        if last <= world.round + 1:
            stalemate = f"Every island is held. If none changes hands in round {last}, the highest score wins."
            yield Paragraph(stalemate, "warning")
    for name, island in world.islands.items():
        if island.owner == us and (raiders := table.defenders(name, us)):
            yield Paragraph(f"The enemy is at {name}: {listed(raiders)}.", "warning")
    for name, nation in world.nations.items():
        if us in nation.offers:
            yield Paragraph(f'{name} offered an alliance. To take it, write "ally {name}".', "warning")


def _account(view: View, began: ev.Began, events: Sequence[ev.Event]) -> list[Paragraph]:
    items = [Paragraph(f"No sheet came from {listed(began.silent)}.", "quiet")] if began.silent else []
    crowded = len(began.ships) > _FEW_SHIPS
    ours = {name for name, ship in began.ships.items() if ship.nation == view.nation}
    for event, hit in with_hits(events):
        if isinstance(event, ev.Said):
            continue
        if not crowded or event.nation == view.nation or concerns(event, ours):
            items.append(Paragraph(in_full(event, hit, view.nation), _tone(hit or event, view.nation)))
        elif isinstance(blow := hit or event, ev.Hit) and blow.harm == "scuttled":
            items.append(Paragraph(f"{blow.ship} ({blow.nation}) sinks {blow.target} ({blow.owner})."))
        elif isinstance(event, ev.Captured | ev.Flagged | ev.Returned | ev.Treated | ev.Declared | ev.Resigned):
            items.append(Paragraph(sentence(event, view.nation), _tone(event, view.nation)))
    if crowded:
        items.append(Paragraph('The replay and "admiralty why" have the moves and shots of the other ships.', "quiet"))
    return items or [Paragraph("Nothing of note.", "quiet")]


def _tone(event: ev.Happening, us: str | None) -> Tone:
    if isinstance(event, ev.Failed):
        return "warning"
    if isinstance(event, ev.Hit | ev.Captured | ev.Flagged) and us:
        return "bad" if event.owner == us else "good" if event.nation == us else "plain"
    return "plain"
