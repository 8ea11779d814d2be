"""The words for each fact: its cause, and the likely fix."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from campaign.rulesets.coastlines import facts
from campaign.rulesets.coastlines.events import Event, Failed, Fired, Moved
from campaign.rulesets.coastlines.rules.layout import GAP, MARGIN, STRIP
from campaign.rulesets.coastlines.view import View
from campaign.sea.hulls.shores import EDGE
from grammar.coastlines.orders import Move, bearing_text, place_text
from grammar.refusal import counted, listed
from grammar.slips import cause_and_fix

_SECOND: dict[facts.Doubler, str] = {"full sail": "move", "skilled gunner": "shot"}
# For the facts that have several causes. Any fix follows a bar.
CAUSES: dict[type[facts.Tagged], dict[str, str]] = {
    facts.Unable: {
        "sunk": "She has been sunk",
        "dead": "She is dead in the water, and cannot move | She can still fire, or be repaired",
        "unaided": "She is dead in the water, and no other ship of yours is touching her",
        "braced": "She is braced already, and has room for only one coin",
        "undamaged": "She has all her fittings",
        "cramped": "She has no room on that side, so the coin is kept",
        "at sea": "She is not touching an island",
        "no mark": "No cannon bears on an enemy, so she holds her fire",
        "not raisable": "She is not one of your sunk ships",
    },
    facts.Unlawful: {
        "island ordered": 'An island takes no orders | Give it to a ship that touches it: "SHIP: fire from island"',
        "self scuttled": "A ship cannot fire at herself | Give the order to another that bears on her",
        "teams": "Teams are fixed for the whole game. Alliances are for a free-for-all",
        "no return": "Only the Shadow Fleet raises sunk ships",
    },
    facts.NoCourse: {
        "arrived": "She is at {place} already",
        "no way": 'The pilot finds her no way towards {place} | Steer her yourself, as in "port 30, roll 1"',
        "off the table": "{place} is off the table",
    },
    facts.SetupFault: {
        "not begun": 'The table is still being set | Write "NAME: place at X, Y"',
        "placed": "That is not waiting to be placed",
        "islands first": "Ships are placed once every island is",
        "one island": "You place one island in a turn, and have placed yours",
        "home waters": "She starts at your home island | The referee will put her there",
    },
    facts.ShipFault: {
        "sunk": "{name} has been sunk",
        "not touching": "She is not touching {name}",
        "friend": "{name} is no enemy of yours",
        "not a prize": '{name} is not dead in the water | "board {name}" would deal her a hit',
        "idle party": 'This line does nothing | "{name}: board SHIP" spends the coin by itself',
    },
    facts.TargetFault: {
        "sunk": "{name} has been sunk, so she holds her fire",
        "out of line": "No cannon bears on {name}, so she holds her fire",
        "friend": "{name} is a friend, and would take no harm",
        "own ship": "{name} is a friend, and would take no harm"
        ' | To sink a dead ship of your own, write "scuttle {name}"',
        "not dead": "{name} is not dead in the water",
    },
    facts.IslandFault: {
        "not touching": "She is not touching {name}",
        "not landed": "She was not touching {name} when your last turn ended | Raise it next turn",
        "flagged": "{name} already flies your flag",
        "unflagged": '{name} does not fly your flag | First "raise flag"',
        "no harbour": "{name} does not fly your flag",
        "no berth": "There is no room for her at {name}",
    },
    facts.NationFault: {
        "owner": "She belongs to {name}",
        "unallied owner": "She belongs to {name}, with whom you have no alliance",
        "allied": "You are allied with {name} already",
        "unallied": "You have no alliance with {name}",
        "self treaty": "You are {name} | Name another nation",
        "self letter": 'You are {name} | Name another nation, or write "say all"',
        "wrong sheet": "This order is for {name}, and not for you",
    },
    facts.SecondFault: {
        "unpaid": "A second {deed} takes a {coin} coin",
        "paid twice": "She already has a {coin} coin this turn, and another gives no third {deed}",
        "unused": "She makes no second {deed}, so the coin is kept",
        "third": "No coin gives her a third {deed}",
    },
    facts.Contested: {
        "earlier": "{island} is contested by {rivals} as this turn begins"
        " | A first flag goes up only on the turn after the fight",
        "now": "No flag goes up while an enemy touches {island}: {rivals}",
        "lot": "{rivals} raised a flag on {island} first, by lot",
    },
}

_MISPLACED = {
    "margin": f"Its coast would be within {MARGIN} of the {{other}} edge",
    "gap": f"Its coast would be within {GAP} of {{other}}",
    "offshore": f"All of her hull must lie within {STRIP} of the {{other}} edge",
    "claimed": "The {other} edge is taken",
    "overlap": "That would overlap {other}",
}


def obstacle(name: str) -> str:
    return "the table's edge" if name == EDGE else name


def worded(view: View) -> View:
    return replace(view, events=tuple(told(each) if isinstance(each, Failed) else each for each in view.events))


def unworded(events: Sequence[Event]) -> list[Event]:
    """The events with no sentence of ours, and no echo of an order."""
    quiet = (replace(each, cause="", fix="") if isinstance(each, Failed) else each for each in events)
    return [replace(each, order="") if isinstance(each, Moved | Fired | Failed) else each for each in quiet]


def told(event: Failed) -> Failed:
    """The event with its fact in words. One of format 1 has no fact, and keeps the words that it has."""
    if event.fact is None:
        return event
    cause, fix = words(event.fact)
    return replace(event, cause=cause, fix=fix)


def words(fact: facts.Fact) -> tuple[str, str]:
    if isinstance(fact, facts.Refused):
        # The receipt gave the fix, while it could be of use.
        return words(fact.fault)[0].rstrip("."), ""
    if isinstance(fact, facts.Caused):
        figures = asdict(fact)
        if isinstance(fact, facts.SecondFault):
            figures["deed"] = _SECOND[fact.coin]
        elif isinstance(fact, facts.Contested):
            figures["rivals"] = listed(fact.rivals)
        cause, _, fix = CAUSES[type(fact)][fact.cause].partition(" | ")
        return cause.format_map(figures), fix.format_map(figures)
    if isinstance(fact, facts.SpotFault):
        return _of_spot(fact)
    return _of_sheet(fact) if isinstance(fact, facts.SheetFault) else _of_deed(fact)


def _of_sheet(fact: facts.SheetFault) -> tuple[str, str]:
    match fact:
        case facts.Unreadable(slip):
            return cause_and_fix(slip)
        case facts.UnknownName(name):
            return f"{name} is not in this game", ""
        case facts.WrongPhase(phase):
            other = "action" if phase == "movement" else "movement"
            return f"This is the {phase} phase", f"Give it in the next {other} phase"
        case facts.AlreadyOrdered(ship, first, coin):
            fix = "A ship takes one action in a turn, and the first stands"
            if coin:
                fix = f'A second {_SECOND[coin]} takes a coin: "spend {coin} on {ship}"'
            return f'She already has her order, "{first}"', fix
        case facts.TooEarly(now, earliest):
            return f"No one may declare before round {earliest}, and this is {now}", ""
        case facts.TooFewPoints(score, needed, team):
            whose = "Your team has" if team else "You have"
            return f"{whose} {score} points as the turn begins, and it takes {needed}", ""


def _of_deed(fact: facts.DeedFault) -> tuple[str, str]:
    match fact:
        case facts.TooFewCoins(held=held) if held:
            return f"You have only {counted(held, f'{fact.coin} coin')}, and this needs another", ""
        case facts.TooFewCoins():
            return f"You have no {fact.coin} coin", ""
        case facts.TurnTooWide(helm, heading, widest, rolls):
            turn = f"That is a turn of {abs(helm):.4g} from her heading of {bearing_text(heading)}"
            hard_over = Move(helm=widest if helm > 0 else -widest, rolls=rolls)
            return f"{turn}, and she turns at most {widest:g}", f'Try "{hard_over}"'
        case facts.TooManyRolls(most):
            return f"She makes at most {counted(most, 'roll')} in a move", f'Write "roll {most}"'
        case facts.NoSuchSlot(guns, slots):
            return f"She has no {guns} slot", f"She can fire {listed(slots, 'or')}"
        case facts.NoSuchBearing(islands, bearings):
            choices = listed(map(bearing_text, bearings), "or")
            return f"No cannon of {listed(islands, 'or')} has that bearing", f"Choose {choices}"
        case facts.ForeignScuttle(target, owner):
            return f"{target} belongs to {owner}", f'Write "fire at {target}"'


def _of_spot(fact: facts.SpotFault) -> tuple[str, str]:
    match fact:
        case facts.TooManyCollectors(island, most):
            return f"Only {counted(most, 'ship')} may collect at {island} in a turn", ""
        case facts.NotRestocked(island, restocked):
            return f"{island} has no more coins until round {restocked}", ""
        case facts.Misplaced(cause, other, nearest):
            fix = f"The nearest place that will do is {place_text(nearest)}" if nearest else ""
            return _MISPLACED[cause].format(other=obstacle(other)), fix
