"""A turn as a short story, for the gazette and the chronicle. It tells what the views show, and no more."""

from collections import Counter
from collections.abc import Iterator

from campaign.core.page import Block, Bullets, Heading, Paragraph, Quotation, Table
from campaign.core.prose import by_nation, clauses, each_did, in_turn, named, one_of, sentences, several, whose
from campaign.core.story import News, Story, Weight
from campaign.rulesets.campaign import events as told
from campaign.rulesets.campaign.matchups import RAIDS
from campaign.rulesets.campaign.pages.outcomes import sentence
from campaign.rulesets.campaign.pages.phrases import classed, goods_in_words, hands, hold, is_cut_off
from campaign.rulesets.campaign.pages.subjects import score
from campaign.rulesets.campaign.pages.subjects.battles import battles
from campaign.rulesets.campaign.pages.subjects.convoys import convoy_story
from campaign.rulesets.campaign.pages.subjects.diplomacy import breaches, truces_and_deals
from campaign.rulesets.campaign.pages.subjects.dominion import dominion_news
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import Proposal, World
from grammar.refusal import listed

_DEFEATS = {
    "resigned": ("The war given up by {nation}", "{nation} hauled down her flag, and left the war to the others"),
    "no fleet": ("{nation} swept from the sea", "with no fleet left to send to sea, {nation} went out of the war"),
    "besieged": ("{home} falls", "{home} could hold out no longer, and with its fall {nation} went out of the war"),
}
_ENDINGS = {None: "the last turn was played", "vote": "every nation voted for peace", "gm": "the GM called a halt"}
_CONQUESTS = (
    "{victor} wrested {islands} from {loser}",
    "{loser} lost {islands} to a landing party from {victor}",
    "on {islands}, {losers} flag came down and that of {victor} went up",
)


def story(before: View | None, view: View) -> Story:
    standings, secrets = score.standings(view), _secrets(view)
    if before is None:
        return Story("The opening position", [*_ending(view.world), _opening(view)], standings, secrets=secrets)
    turn = before.world.turn
    news = [
        *_ending(view.world),
        *_defeats(view),
        *dominion_news(view),
        *battles(before, view),
        *convoy_story(view),
        *_sieges(before.world, view.world),
        *_conquests(turn, view),
        *_raids(view),
        *_alliances(turn, view),
        *_truces(turn, before.world, view),
        *_supply(turn, before, view),
        *_landings(turn, view),
        *_building(turn, view),
        *_deals(view),
        *_treasure(turn, view),
    ]
    if all(each.weight < Weight.MINOR for each in news):
        news.append(_calm(turn, view))
    post = (Quotation(f"From {each.sender}, to all:", each.text) for each in view.told(told.Letter) if each.to_all)
    return Story(f"Turn {turn}", news, standings, list(dict.fromkeys(post)), secrets)


def _opening(view: View) -> News:
    world = view.world
    ports = named(f"{name} from {world.nations[name].home}" for name in world.playing())
    wild = len(world.held(None))
    prize = f"between them lay {several(wild, 'island')} that flew no flag" if wild and not view.unseen else ""
    fog = "fog hid all the rest" if view.unseen else ""
    sailed = f"{several(len(world.playing()), 'nation')} made ready for sea: {ports}"
    return News("The fleets make ready", sentences(sailed, prize, fog))


def _calm(turn: int, view: View) -> News:
    if view.unseen and view.nation is None:
        return News("Fog on the water", "Fog lay over the sea, and what the fleets did in it only they can tell.")
    if not (sailing := len(view.told(told.Sailed))):
        return News("The fleets lie at anchor", "No ship was seen to weigh anchor.")
    ships = several(sailing, "ship")
    text = one_of(
        turn,
        f"{ships} put on sail, and not a gun was fired",
        f"the lookouts counted {ships} under way, and heard no cannon",
        f"the guns were silent, with {ships} at sea on errands of their nations' own",
    )
    return News(one_of(turn, "Sails on the horizon", "A quiet sea", "An uneasy calm"), sentences(text))


def _ending(world: World) -> Iterator[News]:
    if not world.over:
        return
    winners, left = named(world.winners), len(world.playing())
    if world.ended_by == "dominion":
        how = f"the count ran out, and dominion of the sea gave the war to {winners}"
    elif len(world.sides()) > 1:
        how = f"{_ENDINGS[world.ended_by]}, the fortunes were counted, and the war went to {winners}"
    else:
        last = "with no enemy left" if len(world.winners) > 1 else "the last nation left"
        how = f"the sea belonged to {winners}, {last}" if left else f"{winners} fell together"
    yield News(f"Victory for {winners}" if left else "A war without a victor", sentences(how), Weight.FINAL)


def _defeats(view: View) -> Iterator[News]:
    for event in view.told(told.Defeated):
        nation = view.world.nations[event.nation]
        headline, text = (each.format(nation=nation.name, home=nation.home) for each in _DEFEATS[event.cause])
        yield News(headline, sentences(text), Weight.DECISIVE, nation.harbour)


def _sieges(before: World, world: World) -> Iterator[News]:
    """A siege matters more the longer it has lasted."""
    for name in () if world.over else world.playing():
        nation, was = world.nations[name], before.nations[name].besieged
        port, weight = f"{nation.home}, {whose(name)} home port", Weight.NOTABLE + 8 * max(nation.besieged, was)
        left = f"{several(world.rules.siege - nation.besieged, 'more turn')} of it would put {name} out of the war"
        if nation.besieged and not was:
            text = sentences(f"enemy sails closed in on {port}, and a siege began", left)
            yield News(f"{nation.home} under siege", text, weight, nation.harbour)
        elif nation.besieged:
            text = sentences(f"the siege of {nation.home} dragged on", left)
            yield News(f"{nation.home} holds out", text, weight, nation.harbour)
        elif was:
            text = f"{name} breathed again: after {several(was, 'turn')}, the siege of {nation.home} was lifted."
            yield News(f"{nation.home} is relieved", text, weight - 1, nation.harbour)


def _conquests(turn: int, view: View) -> Iterator[News]:
    events = [event for event in view.told(told.Claimed) if event.other]
    if not events:
        return
    taken: dict[tuple[str, str], list[str]] = {}
    for event in events:
        taken.setdefault((event.nation, event.other or ""), []).append(event.name)
    wordings = in_turn(turn, _CONQUESTS)
    deeds = [
        next(wordings).format(victor=victor, loser=loser, islands=named(islands), losers=whose(loser))
        for (victor, loser), islands in taken.items()
    ]
    victors, islands = {victor for victor, _ in taken}, named(event.name for event in events)
    headline = f"{islands} taken by {named(victors)}" if len(victors) == 1 else f"New masters for {islands}"
    weight = Weight.NOTABLE + 4 + 4 * min(len(events), 5)
    yield News(headline, sentences(*deeds), weight, events[0].at, "The first conquest")


def _landings(turn: int, view: View) -> Iterator[News]:
    events = [event for event in view.told(told.Claimed) if not event.other]
    if not events:
        return
    claims = by_nation((event.nation, event.name) for event in events)
    text = sentences(each_did(claims, one_of(turn, "raised her flag over", "planted her colours on", "laid claim to")))
    if len(claims) == 1:
        headline = f"{named(event.name for event in events)} claimed by {named(claims)}"
        yield News(headline, text, Weight.MINOR + 1, events[0].at)
    else:
        headline = one_of(turn, "A scramble for islands", f"New flags on {several(len(events), 'island')}")
        yield News(headline, text, Weight.MINOR + 1)


def _alliances(turn: int, view: View) -> Iterator[News]:
    for made in view.told(told.Allied):
        pair = f"{made.nation} and {made.partner}"
        text = one_of(turn, f"{pair} swore to stand or fall together", f"{pair} made common cause, as allies")
        yield News(f"{pair} join forces", sentences(text), Weight.GREAT, first="The first alliance")
    for left in view.told(told.AllianceLeft):
        text = f"{left.nation} turned her back on {left.partner}, and their alliance is at an end"
        yield News(f"{left.partner} deserted by {left.nation}", sentences(text), Weight.GREAT + 5)
    for gift in view.told(told.Ceded):
        text = f"not a shot was fired as {gift.name} passed from {gift.other} to {gift.nation}, by treaty"
        yield News(f"{gift.name} ceded by {gift.other}", sentences(text), Weight.NOTABLE, gift.at)


def _truces(turn: int, before: World, view: View) -> Iterator[News]:
    broken = breaches(view.world)
    for event in broken:
        text = one_of(
            turn,
            f"{event.nation} tore up her truce with {event.partner}, and all the world heard of it",
            f"{event.nation} broke her word to {event.partner}, and their truce is at an end",
        )
        yield News(f"{event.partner} betrayed by {event.nation}", sentences(text), Weight.GREAT + 5)
    then, now = ({_pair(*truce.nations) for truce in world.truces} for world in (before, view.world))
    if signed := sorted(now - then):
        if len(signed) == 1:
            pair = listed(signed[0])
            headline = f"{pair} make a truce"
            text = one_of(turn, f"{pair} came to terms, and signed a truce", f"envoys of {pair} sealed a truce")
        else:
            headline = "The envoys are busy"
            truces = each_did(by_nation(signed), "made a truce with")
            text = one_of(turn, f"the envoys were busy: {truces}", f"much sealing wax was spent, as {truces}")
        yield News(headline, sentences(text), Weight.MINOR + 5)
    out = {name for name, nation in view.world.nations.items() if nation.out}
    explained = {_pair(event.nation, event.partner) for event in broken}
    if lapsed := [
        pair for pair in sorted(then - now - explained) if out.isdisjoint(pair) and not view.world.allied(*pair)
    ]:
        one = f"the truce between {listed(lapsed[0])} ran its course"
        text = one if len(lapsed) == 1 else each_did(by_nation(lapsed), "saw the end of her truce with")
        yield News("The end of a truce", sentences(text), Weight.MINOR)


def _pair(one: str, other: str) -> tuple[str, str]:
    return min(one, other), max(one, other)


def _supply(turn: int, before: View, view: View) -> Iterator[News]:
    cut = [
        (island.owner, name)
        for name, island in view.world.islands.items()
        if island.owner and is_cut_off(view, island)
        if (was := before.world.islands.get(name)) and was.owner == island.owner and was.in_supply
    ]
    if cut:
        chains, islands = named(whose(nation) for nation, _ in cut), named(name for _, name in cut)
        text = one_of(
            turn,
            f"{chains} supply lines were cut, and no stores could reach {islands}",
            f"the watch on {islands} looked in vain for {chains} supply ships",
        )
        at = view.world.waters.islands.centroids[cut[0][1]]
        yield News(f"{islands} cut off", sentences(text), Weight.MINOR + min(2 * len(cut), 9), at)


def _building(turn: int, view: View) -> Iterator[News]:
    if forts := view.told(told.Fortified):
        builders = by_nation((event.nation, event.name) for event in forts)
        text = each_did(builders, one_of(turn, "raised walls on", "mounted guns on"))
        yield News(f"Guns on {named(event.name for event in forts)}", sentences(text), Weight.MINOR, forts[0].at)
    if launched := view.told(told.Launched):
        yards = by_nation((event.nation, f"the {classed(event.name, event.ship_class)}") for event in launched)
        ships = clauses(f"{named(ships)} for {nation}" for nation, ships in yards.items())
        text = one_of(turn, f"the yards launched {ships}", f"down the slipways came {ships}")
        yield News("Hammers in the shipyards", sentences(text), Weight.ROUTINE + 2)


def _raids(view: View) -> Iterator[News]:
    if raids := [feat for feat in view.told(told.Feat) if feat.ability.startswith(RAIDS)]:
        deeds = (f"{whose(raid.nation)} {raid.name} broke into the treasury at {raid.target}" for raid in raids)
        yield News(
            f"A raid on {named(dict.fromkeys(raid.target for raid in raids))}",
            sentences(clauses(deeds)),
            Weight.NOTABLE,
            raids[0].at,
        )


def _deals(view: View) -> Iterator[News]:
    for terms in dict.fromkeys(deal.terms for deal in view.told(told.Deal) if not sentence(deal)):
        if gifts := _gifts(terms):
            yield News("A secret bargain", sentences(f"behind closed doors, {clauses(gifts)}"), Weight.MINOR + 2)


def _gifts(terms: Proposal) -> list[str]:
    sides = (terms.sender, terms.to, goods_in_words(terms.give)), (terms.to, terms.sender, goods_in_words(terms.ask))
    return [f"{giver} gave {taker} {goods}" for giver, taker, goods in sides if goods]


def _treasure(turn: int, view: View) -> Iterator[News]:
    landed = Counter[str]()
    for entry in view.told(told.Entry):
        if entry.account == "treasure":
            landed[entry.nation] += entry.gold
    if landed:
        sums = named(f"{gold} gold for {nation}" for nation, gold in landed.most_common())
        text = one_of(turn, f"the treasure ships brought home {sums}", f"chests were swung ashore, with {sums}")
        yield News("Treasure comes home", sentences(text), Weight.ROUTINE + 1)


def _secrets(view: View) -> list[Block]:
    if not view.complete:
        return []
    rows = [
        (name, str(nation.gold), hands(f"{each.trade} of {each.nation}" for each in nation.prisoners))
        for name, nation in view.world.nations.items()
    ]
    blocks: list[Block] = [Heading("Treasuries", 2), Table(("Nation", "Gold", "Prisoners"), rows, (1,))]
    if buried := [f"{name} {sum(each.treasure)}" for name, each in view.world.islands.items() if each.treasure]:
        blocks.append(Paragraph(f"Gold still buried: {', '.join(buried)}."))
    if deals := truces_and_deals(view):
        blocks += [Heading("Truces and offers", 2), Bullets(deals)]
    ships = view.world.ships.values()
    if laden := by_nation((ship.nation, f"{ship.name} ({', '.join(hold(ship))})") for ship in ships if hold(ship)):
        cargoes = [Paragraph(f"{nation}: {', '.join(each)}.") for nation, each in laden.items()]
        blocks += [Heading("Crews and cargoes", 2), Bullets(cargoes)]
    return blocks
