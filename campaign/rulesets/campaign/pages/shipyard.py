"""The shipyard: in a report, and as the answer to a search."""

import re
from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from campaign.core.page import Block, Bullets, Paragraph, Table
from campaign.core.prose import capital
from campaign.rulesets.campaign.pages.outcomes import sentences
from campaign.rulesets.campaign.pages.subjects.abilities import in_full
from campaign.rulesets.campaign.powers import takes_crew
from campaign.rulesets.campaign.ships import COSTS, ShipClass
from campaign.rulesets.campaign.shipyard.for_sale import for_sale, left_out, muster_points, mustering, owns
from campaign.rulesets.campaign.shipyard.search import respelled, search
from campaign.rulesets.campaign.view import View
from grammar.refusal import counted, did_you_mean, listed
from grammar.ship_queries import Limit, Query, read_query

# A report lists a shipyard whole if it is short, and otherwise a few ships from across its prices.
SHORT_LIST, _SAMPLED, _SAMPLED_LATER = 40, 24, 8
_PAGE = 24
_ORDERS = {"points": "dearest", "masts": "most masts", "cargo": "most cargo", "speed": "fastest"}
HOW_TO_SEARCH = 'by points, masts, cargo, speed, faction, or words of a name or an ability, as "ships 3 masts, fast"'


class Found(Struct):
    """`summary` says back what was asked, and counts the answer."""

    classes: list[ShipClass]
    summary: str


def why_not(view: View, built: ShipClass) -> str:
    """Why the nation may not buy her, in a few words, or nothing."""
    if not owns(view.world, view.nation, built):
        return "not yours to buy"
    return "" if built.name in view.once(_on_offer) else "afloat"


def _on_offer(view: View) -> set[str]:
    return {built.name for built in for_sale(view.world, view.nation)}


def found(view: View, query: Query) -> Found:
    """Those that she may buy. If there are none, or she asks, then the rest that fit too."""
    world = view.world

    def described(built: ShipClass) -> str:
        return " ".join([*in_full(world, built), *built.no_effect])

    fits = search(world, query, described)
    if query.affordable and view.nation:
        gold, points = 0 if mustering(world) else view.treasury or 0, muster_points(world, view.nation)
        fits = [built for built in fits if built.points <= points or world.price(built.name) <= gold]
    hers = [built for built in fits if not why_not(view, built)]
    asked, others = _in_words(query), len(fits) - len(hers)
    asked = f" ({asked})" if asked else ""
    missing = f" {sentences(why)}" if (why := left_out(world, query.text)) else ""
    if not fits:
        meant = "" if missing else respelled(world, query, described)
        hint = missing or (f' Did you mean "{meant}"?' if meant else did_you_mean(query.text, world.classes))
        return Found([], f"No ship fits{asked}.{hint}")
    if others and (query.everything or not hers):
        return Found(fits, f"{counted(len(fits), 'ship')}{asked}, of which you may buy {len(hers) or 'none'}.{missing}")
    whose = " that you may buy" if view.nation else ""
    return Found(hers, f"{counted(len(hers), 'ship')}{whose}{asked}.{missing}")


def answer(view: View, words: str, whole: bool = False) -> list[Block]:
    """One page of what fits, unless the `whole` is wanted and no page is named."""
    query = read_query(words)
    result = found(view, query)
    if not result.classes:
        return [Paragraph(result.summary, "warning"), Paragraph(f"Search {HOW_TO_SEARCH}.")]
    size = len(result.classes) if whole and not re.search(r"(?i)\bpage \w", words) else _PAGE
    pages = ceil(len(result.classes) / size)
    page = min(query.page, pages)
    shown = result.classes[(page - 1) * size : page * size]
    blocks = [Paragraph(result.summary), _listing(view, shown)]
    if pages > 1:
        following = " ".join(filter(None, ["ships", query.text, f"page {page + 1}"]))
        more = f' For more, write "{following}".' if page < pages else ""
        blocks.append(Paragraph(f"This is page {page} of {pages}.{more} Narrow the search {HOW_TO_SEARCH}."))
    if view.nation and (built := next((each for each in shown if not why_not(view, each)), None)):
        crew = " with helmsman" if takes_crew(view.world, built, ("helmsman",)) else ""
        blocks.append(Paragraph(f'To have one, put a line like "buy {built.name}{crew}" on your sheet.', "quiet"))
    return blocks


def shipyard(view: View) -> list[Block]:
    """What she may buy, and the class of every ship that she can see."""
    world = view.world
    hers = shown = for_sale(world, view.nation)
    if len(hers) > SHORT_LIST:
        points = muster_points(world, view.nation)
        within = [built for built in hers if built.points <= points] or hers
        count = min(_SAMPLED if points or not view.events else _SAMPLED_LATER, len(within))
        shown = [within[(2 * place + 1) * len(within) // (2 * count)] for place in range(count)]
    seen = {ship.ship_class for ship in world.ships.values()} | {each.ship_class for each in view.remembered.values()}
    others = [world.classes[name] for name in sorted(seen - {built.name for built in shown})]
    crew = ", ".join(f"{trade} {cost}" for trade, cost in COSTS.items())
    afloat: list[Block] = [Paragraph("These are afloat too:"), _afloat(others)] if others else []
    return [
        *([Paragraph(said)] if (said := _extent(view, hers, len(shown))) else []),
        *([_listing(view, shown)] if shown else []),
        Paragraph(f"Crew, hired at home: {crew}. A fort costs {world.rules.fort_cost}."),
        *afloat,
    ]


def _extent(view: View, hers: Sequence[ShipClass], shown: int) -> str:
    world = view.world
    if shown == len(hers) == len(world.classes):
        return ""
    if not hers:
        return "There is no ship for you to buy now."
    factions = world.nations[view.nation].faction if view.nation else ()
    whose = f"You sail for the {listed(factions)} faction{'s' * (len(factions) > 1)}. " if factions else ""
    costs = f"{hers[0].points} to {hers[-1].points}" if hers[0].points < hers[-1].points else hers[0].points
    said = f"{whose}{'You' if view.nation else 'Nations'} may buy {counted(len(hers), 'ship')}, of {costs} points."
    if shown == len(hers):
        return said
    return f'{said} {shown} of them are below. Reply "ships under 10 points" for others, or search {HOW_TO_SEARCH}.'


def _listing(view: View, classes: Sequence[ShipClass]) -> Block:
    """Abilities are sentences, which a table would leave no room for on a phone."""
    world = view.world
    if any(in_full(world, built) for built in classes):
        return Bullets([Paragraph(in_a_line(view, built)) for built in classes])
    rows = [
        (built.name, _price(view, built), str(built.points), built.cannons, str(built.cargo), built.move)
        for built in classes
    ]
    head = "Class", "Price", "Points" if muster_points(world, view.nation) else "Hull", "Cannons", "Cargo", "Move"
    if len({built.faction for built in classes}) > 1:
        return Table(
            (*head, "Faction"), [(*row, each.faction) for row, each in zip(rows, classes, strict=True)], (1, 2, 4)
        )
    return Table(head, rows, (1, 2, 4))


def _afloat(classes: Sequence[ShipClass]) -> Table:
    """The report has given their abilities already."""
    rows = [(each.name, str(each.points), each.cannons, str(each.cargo), each.move) for each in classes]
    return Table(("Class", "Hull", "Cannons", "Cargo", "Move"), rows, (1, 3))


def _price(view: View, built: ShipClass) -> str:
    if not owns(view.world, view.nation, built):
        return "not yours"
    return why_not(view, built) or str(view.world.price(built.name))


def in_a_line(view: View, built: ShipClass) -> str:
    price = why_not(view, built) or ("" if mustering(view.world) else f"{view.world.price(built.name)} gold")
    cost = ", ".join(filter(None, [built.faction, counted(built.points, "point"), price]))
    figures = f"{built.name} ({cost}): cannons {built.cannons}, cargo {built.cargo}, move {built.move}."
    return " ".join([figures, *map(capital, in_full(view.world, built))])


def _in_words(query: Query) -> str:
    """What the search was taken to mean."""
    parts = [*map(_limit, query.limits), *(f"a cannon of {each}" for each in query.cannons)]
    parts += [*(f'"{word}"' for word in query.words), *(f'not "{word}"' for word in query.without)]
    parts += [" or ".join(map(_in_words, ways)) for ways in query.either]
    parts += ["within your means"] * query.affordable + ["nothing unplayed"] * query.played
    return ", ".join(parts + ([f"{_ORDERS[query.order[0]]} first"] if query.order and query.order[1] else []))


def _limit(limit: Limit) -> str:
    value = limit.value if isinstance(limit.value, str) else f"{limit.value:g}"
    amount = f"{limit.sign} {value}".removeprefix("exactly ")
    return f"{limit.figure} {amount}" if limit.figure in ("cargo", "speed") else f"{amount} {limit.figure}"
