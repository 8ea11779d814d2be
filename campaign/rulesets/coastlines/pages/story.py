"""A turn as a short story, for the gazette and the chronicle. It tells what the views show, and no more."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from campaign.core.chart import Vessel
from campaign.core.page import Block, Heading, Paragraph, Table
from campaign.core.prose import by_nation, capital, clauses, each_did, named, number, one_of, sentences, several, whose
from campaign.core.story import News, Story, Weight
from campaign.rulesets.coastlines import events as ev
from campaign.rulesets.coastlines.pages import tables
from campaign.rulesets.coastlines.pages.phrases import coins_text, letters, occasion
from campaign.rulesets.coastlines.rules.victory import points_needed, side_scores
from campaign.rulesets.coastlines.view import View
from campaign.rulesets.coastlines.world import Ending, World
from campaign.sea.plane import Point
from grammar.refusal import counted

E = TypeVar("E")

_MOST_BLOWS = 6
# A hit with fewer chances in 100 than this is remarked on.
_LONG_ODDS = 25
# The worst first, each with some ways to say it.
_HARMS: dict[ev.Harm, Sequence[str]] = {
    "scuttled": ("sent {} to the bottom", "finished off {}", "sank {}"),
    "dead in the water": ("left {} dead in the water", "crippled {}"),
    "fitting": ("tore a fitting from {}", "damaged {}", "sent splinters flying aboard {}"),
    "brace": ("found {} braced for the blow",),
    "stone hull": ("could not dent the stone hull of {}",),
    "friend": ("struck a friend, {}, and did no harm",),
    "already sunk": ("struck {} as she sank",),
}
_ENDINGS: dict[Ending, str] = {
    "victory declared": "with {points} on the table, {winners} declared victory, and the war was over",
    "last fleet standing": "no enemy was left afloat, and the sea belonged to {winners}",
    "stalemate": "every island flew a flag and none would change, so the war went to {winners}, with {points}",
    "last round": "the last round was played, and the war went to {winners}, with {points}",
    "vote": "every nation voted for peace, and the war went to {winners}, with {points}",
    "gm": "the GM called a halt, and the war went to {winners}, with {points}",
    "no ship can move": "not a ship could stir, so the war went to {winners}, with {points}",
}


def story(before: View | None, view: View) -> Story:
    world = view.world
    standings, secrets = [] if world.setting_up else tables.standings(world), _secrets(view)
    if before is None:
        return Story("The opening position", [*_ending(view), _opening(world)], standings, secrets=secrets)
    turn = before.world.turn
    news = [
        *_ending(view),
        *_departures(before.world, view),
        *_fighting(turn, view),
        *_flags(turn, view),
        *_alliances(view),
        *_returns(view),
        *_prospects(before.world, view),
        *_setting_up(view),
        *_collecting(turn, view),
    ]
    if all(each.weight < Weight.MINOR for each in news):
        news.append(_sailing(turn, view))
    to_all = [event for event in _all(view, ev.Said) if event.to is None]
    plain_turn = turn == before.world.round and not (before.world.phase or before.world.setting_up)
    when = f"Turn {turn}" if plain_turn else f"Turn {turn}, {occasion(before.world).lower()}"
    return Story(when, news, standings, letters(to_all), secrets, list(_wrecks(view)))


def _all(view: View, kind: type[E]) -> list[E]:
    return [event for event in view.events if isinstance(event, kind)]


def _place_of(view: View, ship: str) -> Point | None:
    """Where she lies, or last lay."""
    if ship in view.world.ships:
        return view.world.ships[ship].at
    places = [began.ships[ship].at for began in _all(view, ev.Began) if ship in began.ships]
    places += [move.end.at for move in _all(view, ev.Moved) if move.ship == ship]
    return places[-1] if places else None


def _wrecks(view: View) -> Iterator[Vessel]:
    for hit in _all(view, ev.Hit):
        if hit.harm == "scuttled" and hit.target not in view.world.ships and (at := _place_of(view, hit.target)):
            yield Vessel(hit.target, hit.owner, at, "sunk", 0)


def _opening(world: World) -> News:
    sides = named(f"{name} with the {each.faction.removeprefix('The ')}" for name, each in world.nations.items())
    islands = f"there {'was' if len(world.island_names) == 1 else 'were'} {several(len(world.island_names), 'island')}"
    stakes = f"{islands} to fight over, and it would take {points_needed(world)} points to win"
    return News("The fleets make ready", sentences(f"{several(len(world.nations), 'nation')} came: {sides}", stakes))


def _sailing(turn: int, view: View) -> News:
    fleets = by_nation((move.nation, move.ship) for move in _all(view, ev.Moved) if move.start != move.end)
    if not fleets:
        return News("The fleets lie at anchor", "No ship weighed anchor.")
    ships = f"{several(sum(map(len, fleets.values())), 'ship')} of {named(fleets)}"
    text = one_of(turn, f"{ships} put on sail, and not a gun was fired", f"the guns were silent as {ships} made way")
    return News(one_of(turn, "Sails on the horizon", "Jockeying for position", "An uneasy calm"), sentences(text))


def _ending(view: View) -> Iterator[News]:
    world = view.world
    if world.ending and world.winners:
        winners, points = named(world.winners), side_scores(world)[world.winners[0]]
        text = _ENDINGS[world.ending].format(winners=winners, points=counted(points, "point"))
        yield News(f"Victory for {winners}", sentences(text), Weight.FINAL)
    elif world.ending:
        yield News("A war without a victor", "The war was over, and no one was left to win it.", Weight.FINAL)


def _departures(before: World, view: View) -> Iterator[News]:
    for name, nation in view.world.nations.items():
        if nation.resigned and not before.nations[name].resigned:
            text = f"{name} hauled down her flag, and took her ships off the table."
            yield News(f"Surrender by {name}", text, Weight.DECISIVE)
        elif name in before.fleets - view.world.fleets:
            yield News(f"{name} swept from the sea", f"{name} had not one ship left afloat.", Weight.DECISIVE)


def _fighting(turn: int, view: View) -> Iterator[News]:
    shots, prizes = _all(view, ev.Fired), _all(view, ev.Captured)
    blows = sorted(_all(view, ev.Hit), key=lambda hit: list(_HARMS).index(hit.harm))
    if not (shots or blows or prizes):
        return
    # Of several blows on one ship, the worst is told.
    struck: dict[str, ev.Hit] = {}
    for hit in blows:
        struck.setdefault(hit.target, hit)
    worst = list(struck.values())
    sunk = [hit for hit in worst if hit.harm == "scuttled"]
    taken = (f"{whose(each.nation)} {each.ship} took {whose(each.owner)} {each.target} as a prize" for each in prizes)
    told = (_blow(turn + place, hit, shots) for place, hit in enumerate(worst[:_MOST_BLOWS]))
    text = sentences(_gunnery(turn, shots), *told, *taken)
    losses = len(sunk) + len(prizes)
    weight = Weight.NOTABLE + 10 * losses + min(2 * len(blows), 9) if blows or prizes else Weight.MINOR + 5
    focus = prizes[0].target if prizes else worst[0].target if worst else shots[0].ship
    first = "The first ship lost" if losses else "The first shots" if shots else ""
    yield News(_headline(turn, sunk, prizes, worst), text, weight, _place_of(view, focus), first)


def _headline(turn: int, sunk: Sequence[ev.Hit], prizes: Sequence[ev.Captured], blows: Sequence[ev.Hit]) -> str:
    if len(sunk) + len(prizes) > 1:
        return capital(f"{several(len(sunk) + len(prizes), 'ship')} lost in one turn")
    if sunk:
        return f"{sunk[0].ship} sinks {sunk[0].target}"
    if prizes:
        return f"{prizes[0].target} strikes her colours"
    if blows:
        crippled = blows[0].harm == "dead in the water"
        return f"{blows[0].target} {'dead in the water' if crippled else 'under attack'}"
    return one_of(turn, "Powder wasted", "Smoke and splashes")


def _gunnery(turn: int, shots: Sequence[ev.Fired]) -> str:
    if not shots:
        return ""
    hits = sum(1 for shot in shots if shot.struck and shot.mark)
    spoke = one_of(turn, "ran out the guns", "opened fire", "let fly")
    gunners = f"{named(shot.nation for shot in shots)} {spoke}"
    if len(shots) == 1:
        return gunners if hits else f"{gunners}, but {whose(shots[0].ship)} one shot went wide"
    if hits in (0, len(shots)):
        return f"{gunners}, and every shot {'told' if hits else 'went wide'}"
    return f"{gunners}, and {number(hits)} of {several(len(shots), 'shot')} struck home"


def _blow(variant: int, hit: ev.Hit, shots: Sequence[ev.Fired]) -> str:
    harm = one_of(variant, *_HARMS[hit.harm]).format(f"{whose(hit.owner)} {hit.target}")
    if hit.by == "boarding":
        return f"boarders from {hit.ship} {harm}"
    lucky = any((shot.ship, shot.struck) == (hit.ship, hit.target) and shot.odds < _LONG_ODDS for shot in shots)
    return f"against all the odds, {hit.ship} {harm}" if lucky else f"{hit.ship} {harm}"


def _flags(turn: int, view: View) -> Iterator[News]:
    flags = _all(view, ev.Flagged)
    for flag in flags:
        if flag.owner:
            text = one_of(
                turn,
                f"the crew of {flag.ship} wrested {flag.island} from {flag.owner} for {flag.nation}",
                f"{whose(flag.owner)} flag came down on {flag.island}, and {whose(flag.nation)} went up in its place",
            )
            headline, at = f"{flag.island} taken by {flag.nation}", _place_of(view, flag.ship)
            yield News(headline, sentences(text), Weight.NOTABLE + 8, at, "The first conquest")
    if claims := by_nation((flag.nation, flag.island) for flag in flags if not flag.owner):
        verb = one_of(turn, "raised her flag over", "planted her colours on", "laid claim to")
        headline = (
            "A scramble for islands" if len(claims) > 1 else f"{named(*claims.values())} claimed by {named(claims)}"
        )
        yield News(headline, sentences(each_did(claims, verb)), Weight.MINOR + 1, _place_of(view, flags[0].ship))


def _alliances(view: View) -> Iterator[News]:
    for event in _all(view, ev.Treated):
        one, other = event.nation, event.other
        if event.step == "allied":
            text = f"{one} and {other} swore an alliance, and sail as friends."
            yield News(f"{one} and {other} join forces", text, Weight.GREAT)
        elif event.step == "broken":
            text = f"{one} tore up her alliance with {other}, and all the world heard of it."
            yield News(f"{other} betrayed by {one}", text, Weight.GREAT + 5)
        elif event.step == "offered":
            yield News("A secret overture", f"Behind closed doors, {one} offered {other} an alliance.")


def _returns(view: View) -> Iterator[News]:
    for event in _all(view, ev.Returned):
        text = f"{whose(event.nation)} {event.ship}, given up for lost, rose from the deep at {event.island}."
        yield News(f"{event.ship} returns from the deep", text, Weight.NOTABLE + 5, event.afloat.at)
    if mended := [event.ship for event in _all(view, ev.Spent) if event.coin == "repair crew"]:
        yield News("Carpenters at work", f"The carpenters were busy aboard {named(mended)}.", Weight.ROUTINE + 1)


def _prospects(before: World, view: View) -> Iterator[News]:
    if view.world.over or before.setting_up:
        return
    then, needed = side_scores(before), points_needed(view.world)
    for nation, score in side_scores(view.world).items():
        if then[nation] < needed <= score:
            text = f"All eyes turned to {nation}, who now had {score} points: enough to win, if she could keep them."
            yield News(f"Victory in sight for {nation}", text, Weight.NOTABLE + 9)
        elif score < needed <= then[nation]:
            text = f"{nation} had held the points to win, and fell back to {score}."
            yield News(f"Victory slips from {nation}", text, Weight.GREAT)


def _setting_up(view: View) -> Iterator[News]:
    if islands := by_nation((event.nation, event.island) for event in _all(view, ev.Placed)):
        text = clauses(f"{nation} put {named(names)} on the chart" for nation, names in islands.items())
        yield News("The chart takes shape", sentences(text), Weight.MINOR)
    if fleets := by_nation((event.nation, event.ship) for event in _all(view, ev.Deployed)):
        text = clauses(f"{named(ships)} took station for {nation}" for nation, ships in fleets.items())
        yield News("The fleets take station", sentences(text), Weight.MINOR)


def _collecting(turn: int, view: View) -> Iterator[News]:
    coins = Counter[str]()
    for draw in _all(view, ev.Drew):
        coins[draw.nation] += len(draw.coins)
    if hauls := [f"{several(count, 'coin')} for {nation}" for nation, count in coins.most_common() if count]:
        text = one_of(turn, f"the boats came back with {named(hauls)}", f"the day's haul was {named(hauls)}")
        yield News("The hoards grow", sentences(text), Weight.ROUTINE + 2)


def _secrets(view: View) -> list[Block]:
    nations = view.world.nations
    rows = [(name, coins_text(nation.hoard)) for name, nation in nations.items() if nation.hoard]
    offers = [f"{name} offered {other} an alliance." for name, nation in nations.items() for other in nation.offers]
    hoards: list[Block] = [Heading("Hoards", 2), Table(("Nation", "Coins"), rows)] if rows else []
    return [*hoards, *map(Paragraph, offers)]
