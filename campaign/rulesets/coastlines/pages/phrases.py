"""Events in words. The receipt says them of what is to come, and the report and `why` of what came."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from campaign.core.page import Quotation
from campaign.core.prose import whose
from campaign.rulesets.coastlines import events as ev
from campaign.rulesets.coastlines.pages.outcomes import obstacle, told
from campaign.rulesets.coastlines.world import Held, World
from campaign.sea.hulls.hull import Hull, helm_for
from campaign.sea.plane import distance, spoken
from grammar.coastlines.orders import Coin, bearing_text
from grammar.messages import in_paragraphs
from grammar.refusal import counted, listed

COIN_USES: dict[Coin, str] = {
    "brace for impact": "takes a ship's next hit",
    "signal flags": "a free move, for your ship or an ally's",
    "full sail": "a second move",
    "evasive maneuvers": "a slide of 1.4 to either side",
    "skilled gunner": "a second shot",
    "repair crew": "puts back one fitting",
    "boarding party": "a hit on a ship that yours touches",
}
_HARMS: dict[ev.Harm, str] = {
    "friend": "{target} is a friend, and takes no harm",
    "stone hull": "{whose} stone hull ignores it",
    "brace": "{whose} Brace coin takes it",
    "fitting": "{target} is down to {hp} HP",
    "dead in the water": "{target} is dead in the water",
    "scuttled": "{target} is scuttled",
    "already sunk": "{target} was already sinking",
}
_LEAVINGS = {
    ev.Voted: "votes to end the game, if every other nation does too",
    ev.Resigned: "resigns, taking every ship and flag off the table",
}
_TREATIES = {
    "offered": "offers {other} an alliance",
    "withdrawn": "drops the offer of an alliance with {other}",
    "allied": "makes an alliance with {other}",
    "broken": "breaks the alliance with {other}",
}
# A nation's name may be singular or plural, and the past tense agrees with both.
_PAST = {
    "breaks": "broke", "declares": "declared", "does": "did", "drops": "dropped", "has": "had", "makes": "made",
    "offers": "offered", "places": "placed", "resigns,": "resigned,", "votes": "voted", "writes": "wrote",
}  # fmt: skip


def lie(hull: Hull) -> str:
    return f"{spoken(hull.at)}, heading {bearing_text(hull.heading)}"


def percent(odds: float) -> str:
    """Only what is sure is 100%, and only what cannot be is 0%."""
    return f"{odds if odds in (0, 100) else min(max(round(odds), 1), 99):.0f}%"


def coins_text(coins: Iterable[Held]) -> str:
    return listed(coin if count == 1 else f"{count} {coin} coins" for coin, count in Counter(coins).items())


def occasion(world: World | ev.Began) -> str:
    if isinstance(world, World) and world.setting_up:
        return "The set-up"
    return f"Round {world.round}" + (f", {world.phase} phase" if world.phase else "")


def title_of(began: ev.Began) -> str:
    player = f", {began.nations[0]}" if len(began.nations) == 1 else ""
    return f"Turn {began.turn}{player}" + (f": the {began.phase} phase" if began.phase else "")


def slot_text(slot: str) -> str:
    """`port aft`, or for an island's cannon `from Skull 090`."""
    return f"from {slot}" if slot[-1:].isdigit() else slot


def _moves(event: ev.Moved) -> str:
    helm, run = helm_for(event.start.heading, event.turned.heading), distance(event.turned.at, event.end.at)
    nudge = distance(event.start.at, event.turned.at)
    side = "port" if helm < 0 else "starboard"
    steps = [f"turns {abs(round(helm, 1)):g} to {side}"] if 0.05 < abs(helm) < 180 else []
    steps += ["turns about"] if helm == 180 else []
    steps += [f"is nudged {nudge:.1f} clear"] if nudge >= 0.05 else []
    inches = f"{round(run, 1):g} {'inch' if round(run, 1) == 1 else 'inches'}"
    steps += [f"{'slides' if event.coin == 'evasive maneuvers' else 'rolls'} {inches}"] if run >= 0.05 else []
    words = f"{listed(steps)}, to {lie(event.end)}" if steps else f"stays at {lie(event.end)}"
    words += f", against {obstacle(event.against)}" if event.against else ""
    return f"spends {event.coin}, {words}" if event.coin else words


def _fires(event: ev.Fired) -> str:
    odds = f"{percent(event.odds)} to hit {event.mark}" if event.mark else "no enemy in line"
    aimed = f"fires {slot_text(event.slot)} ({odds})"
    if not event.rolls:
        return aimed
    return f"{aimed} and strikes {event.struck}" if event.struck else f"{aimed} and misses"


def flight(event: ev.Fired) -> str:
    """What the dice made of a ball."""
    side = f"{abs(event.scatter):.1f} degrees {'left' if event.scatter < 0 else 'right'}" if event.scatter else "true"
    words = f"The ball flies {side}, and can carry {event.carry:.1f} inches."
    if len(event.rolls) == 3:
        first, second, third = event.rolls
        words += f" Dice, 1 to {first.sides}: {first.value} and {second.value} for scatter, {third.value} for carry."
    return words


def _at_setup(event: ev.Placed | ev.Deployed | ev.LeftOut) -> str:
    if isinstance(event, ev.LeftOut):
        return f"has no room for {event.piece}, which is left out of the game"
    if isinstance(event, ev.Deployed):
        return f"is placed {'by the referee ' if event.by_referee else ''}at {lie(event.afloat.hull)}"
    return f"{'has the referee place' if event.by_referee else 'places'} {event.island} at {spoken(event.at)}"


def _draws(event: ev.Drew) -> str:
    coins = counted(len(event.coins), "coin") if "unknown" in event.coins else coins_text(event.coins) or "nothing"
    short = ", as the bag runs out" if len(event.coins) < event.due else ""
    return f"collects {coins} at {event.island}{short}" if event.island else f"plunders {coins}{short}"


def deed(event: ev.Happening) -> str:
    """What a ship or nation does, to follow her name."""
    match event:
        case ev.Moved():
            return _moves(event)
        case ev.Fired():
            return _fires(event)
        case ev.Drew():
            return _draws(event)
        case ev.Hit(target=target):
            harm = _HARMS[event.harm].format(target=target, whose=whose(target), hp=event.hp)
            return f"boards {target}; {harm}" if event.by == "boarding" else harm
        case ev.Captured():
            return f"captures {event.target} from {event.owner}"
        case ev.Spent():
            return f"spends {event.coin}" + (f", and has {event.hp} HP" if event.coin == "repair crew" else "")
        case ev.Returned():
            price = coins_text(event.coins)
            return f"returns from the deep at {event.island}, to {lie(event.afloat.hull)}, for {price}"
        case ev.Flagged():
            return f"raises the flag on {event.island}" + (f", taking it from {event.owner}" if event.owner else "")
        case ev.Placed() | ev.Deployed() | ev.LeftOut():
            return _at_setup(event)
        case ev.Voted() | ev.Resigned():
            return _LEAVINGS[type(event)]
        case ev.Treated():
            return _TREATIES[event.step].format(other=event.other)
        case ev.Said():
            return f"writes to {event.to or 'all'}: {event.text}"
        case ev.Declared():
            return f"declares victory with {event.score} points"
    assert isinstance(event, ev.Failed)
    return f'does not carry out "{event.order}". {told(event).cause}'


def sentence(event: ev.Happening, viewer: str | None) -> str:
    """A whole sentence, which names the nation of another's ship."""
    if isinstance(event, ev.Hit) and event.by == "shot":
        return f"{deed(event)}."
    if ship := getattr(event, "ship", None):
        flag = f" ({event.nation})" if event.nation not in (viewer, ship) else ""
        return f"{ship}{flag} {deed(event)}."
    verb, rest = deed(event).split(" ", 1)
    return f"{event.nation} {_PAST.get(verb, verb)} {rest}."


def letters(events: Sequence[ev.Event]) -> list[Quotation]:
    post = (event for event in events if isinstance(event, ev.Said))
    return [Quotation(f"{each.nation} wrote to {each.to or 'all'}:", in_paragraphs(each.text)) for each in post]


def in_full(event: ev.Happening, hit: ev.Hit | None, viewer: str | None) -> str:
    """An event, and the hit that it dealt."""
    return " ".join(sentence(each, viewer) for each in (event, hit) if each)


def with_hits(events: Sequence[ev.Event]) -> Iterator[tuple[ev.Happening, ev.Hit | None]]:
    """Each event, and with a shot the hit that it dealt, which in group mode lands later."""
    hits = [event for event in events if isinstance(event, ev.Hit) and event.by == "shot"]
    for event in events:
        if isinstance(event, ev.Fired):
            dealt = (at for at, hit in enumerate(hits) if (hit.ship, hit.target) == (event.ship, event.struck))
            at = next(dealt, None)
            yield event, None if at is None else hits.pop(at)
        elif isinstance(event, ev.Happening) and not (isinstance(event, ev.Hit) and event.by == "shot"):
            yield event, None
