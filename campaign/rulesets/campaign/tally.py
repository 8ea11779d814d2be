"""A turn in figures, for the graph of fortunes and for simulations."""

from collections import Counter
from collections.abc import Iterator, Sequence

from campaign.core.ruleset import Dealing, Tally
from campaign.rulesets.campaign import events as told
from campaign.rulesets.campaign.facts import Mended, Stolen
from campaign.rulesets.campaign.rules.victory import fortune
from campaign.rulesets.campaign.world import World

_COUNTED = {
    told.Sailed: None,
    told.Battered: None,
    told.Broadside: "broadsides",
    told.Sank: "sinkings",
    told.Boarded: "boardings",
    told.Taken: "prizes",
    told.CountStopped: "counts stopped",
    told.Fortified: "forts built",
    told.Allied: "alliances",
}


def tally(world: World, events: Sequence[told.Event]) -> Tally:
    happenings = Counter(filter(None, map(_happening, events)))
    happenings += Counter("sieges" for nation in world.nations.values() if nation.besieged == 1 and not nation.out)
    fights = (event for event in events if type(event) is told.Broadside or type(event) is told.Boarded)
    # A battle is a turn's fighting between two nations.
    happenings += Counter(battles=len({frozenset((event.nation, event.other)) for event in fights}))
    fleets = Counter(ship.nation for ship in world.ships.values())
    return Tally(
        {nation: fortune(world, nation) for nation in world.nations},
        {nation: fleets[nation] for nation in world.nations},
        dict(sorted(happenings.items())),
        last_turn=world.rules.last_turn,
        dealings=list(_dealings(world, events)),
    )


def _dealings(world: World, events: Sequence[told.Event]) -> Iterator[Dealing]:
    """In the order that they happened."""
    for event in events:
        if type(event) is told.Deal and event.closed and (event.terms.truce or event.terms.alliance):
            terms = event.terms
            hers = event.nation == terms.sender
            partner, paid, got = (terms.to, terms.give, terms.ask) if hers else (terms.sender, terms.ask, terms.give)
            if paid.gold > got.gold or paid.ships or paid.prisoners or paid.islands:
                yield Dealing(event.nation, "paid", partner)
            elif got.gold > paid.gold or got.tribute > paid.tribute:
                yield Dealing(event.nation, "sold", partner)
            else:
                yield Dealing(event.nation, "signed", partner)
    broken = (each for each in world.record if each.deed != "kept" and each.turn == world.turn - 1)
    yield from (Dealing(each.partner, "betrayed", each.nation) for each in broken if events)
    yield from (Dealing(each.nation, "ended", each.partner) for each in events if type(each) is told.TruceEnded)


def _happening(event: told.Event) -> str | None:
    # `match` is slow, so it is kept from the commonest.
    if type(event) in _COUNTED:
        return _COUNTED[type(event)]
    if type(event) is told.Outcome and type(event.fact) not in (Stolen, Mended):
        return None
    match event:
        case told.Launched():
            return f"bought {event.ship_class}"
        case told.Claimed(other=str()):
            return "islands captured"
        case told.ConvoyMet(fate="taken" | "gone"):
            return f"convoys {event.fate}"
        case told.SupplyChanged(in_supply=False):
            return "cut chains"
        case told.Outcome(fact=Stolen(port=port)):
            return "raids" if port else "thefts"
        case told.Outcome(fact=Mended()):
            return "hull repairs"
        case told.Deal(fact=None, hitch="") if event.terms.truce and event.nation == event.terms.sender:
            return "truces"
    return None
