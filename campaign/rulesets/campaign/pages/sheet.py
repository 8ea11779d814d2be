"""The blank sheet: every ship on a line of her own, with her state in a comment."""

from campaign.render.widths import cell_len, wrapped
from campaign.rulesets.campaign.matchups import RAIDS, THEFTS
from campaign.rulesets.campaign.pages.phrases import (
    always_written,
    condition,
    docked_at,
    hold,
    standing_orders,
    terms_in_words,
    those_true,
)
from campaign.rulesets.campaign.pages.subjects.muster import example
from campaign.rulesets.campaign.powers import powers
from campaign.rulesets.campaign.rules.plunder import may_ever
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.shipyard.for_sale import for_sale, muster_points, mustering
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import World
from campaign.sea.plane import spoken
from grammar.refusal import counted

# Short enough that a mail client need not wrap a line when it quotes it.
_WIDTH = 68


def blank_sheet(view: View) -> list[str]:
    world = view.world
    fleet = [] if mustering(world) else world.fleet(view.nation)
    docked = docked_at(world, fleet)
    sheet = [line for ship in fleet for line in _commented(f"{ship.name}:", _state(world, ship, docked.get(ship.name)))]
    for island in world.held(view.nation):
        if island.fort and not mustering(world):
            orders = "; ".join(always_written(island.always)) or "needs no order"
            sheet += _commented(f"{island.name}:", f"fort, {counted(island.fort, 'cannon')}; {orders}")
    sheet.append("")
    for offer in world.offers:
        if offer.to == view.nation:
            terms = terms_in_words(offer, offer.to)
            sheet += _commented("", f'To take the offer ({terms}), write "accept {offer.sender}".')
    return sheet + _commented("", _means(view))


def _means(view: View) -> str:
    world = view.world
    if lines := example(world, view.nation):
        points = counted(muster_points(world, view.nation), "point")
        return f'You have {points} to muster. Write a line for each ship, like "{lines[0][0]}".'
    cheapest = [] if mustering(world) else for_sale(world, view.nation)[:1]
    prices = (f' "buy {each.name}" costs {world.price(each.name)}.' for each in cheapest)
    return f"You have {view.treasury} gold.{''.join(prices)}"


def _state(world: World, ship: Ship, dock: str | None) -> str:
    built = world.class_of(ship)
    masts, damage = f"masts {ship.masts}/{built.masts}", f"damage {ship.damage}/{built.points}"
    wear = those_true({masts: 0 < ship.masts < built.masts, damage: ship.damage})
    kind = "" if ship.name == ship.ship_class else f"{ship.ship_class} "
    place, move = f"{kind}at {dock or spoken(ship.at)}", f"move {powers(world, ship).move}"
    return "; ".join(
        [
            place,
            move,
            *wear,
            *condition(world, ship),
            *hold(ship),
            *standing_orders(world, ship),
            *_may_order(world, ship),
        ]
    )


def _may_order(world: World, ship: Ship) -> list[str]:
    return those_true(
        {'may "raid"': may_ever(world, ship.ship_class, RAIDS), 'may "steal"': may_ever(world, ship.ship_class, THEFTS)}
    )


def _commented(start: str, comment: str) -> list[str]:
    """`start`, then the comment, which runs on to lines of its own."""
    lead = f"{start}   # " if start else "# "
    if cell_len(lead) > _WIDTH // 2 + 10:
        return [start, *_commented("", comment)]
    first, *rest = wrapped(comment, _WIDTH - cell_len(lead))
    return [lead + first, *(f"{' ' * (cell_len(lead) - 2)}# {line}" for line in rest)]
