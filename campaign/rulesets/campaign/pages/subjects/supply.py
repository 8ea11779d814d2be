"""A nation's chains of supply as a view shows them: where they are weak, and what would restore those that are cut."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from msgspec import Struct

from campaign.core.page import Paragraph
from campaign.core.prose import capital, named
from campaign.rulesets.campaign.pages.phrases import docked_at, knows_supply
from campaign.rulesets.campaign.rules.income import yield_of
from campaign.rulesets.campaign.rules.supply import blockaded, chains
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.waters import Waters
from campaign.rulesets.campaign.world import Island, World
from campaign.sea.plane import Point
from campaign.sea.territory import crossing
from grammar.refusal import listed

# How many single islands are offered as ways to restore one chain.
_CHOICES = 6
# How many key islands or remedies a report lists, and how many islands it names for each loss.
_NAMED, _FEW = 8, 3


class Remedy(Struct, frozen=True, order=True):
    """The islands that she `needs` to take, or to free of a blockade, and the `route` from home that it would open."""

    needs: tuple[str, ...]
    route: tuple[str, ...]


class Network(Struct, frozen=True):
    """`links` has each island in supply, with the one before it on its chain, which may be an ally's.

    `keys` has each island whose loss would cut others off, with those others. `remedies` has each island that is cut
    off, with the ways to restore it that need the fewest islands.
    """

    links: dict[str, str | None]
    keys: dict[str, list[str]]
    remedies: dict[str, list[Remedy]]


def networks(view: View) -> dict[str, Network]:
    """That of each nation whose supply the view shows. Ask for them with `view.once`."""
    world, found, closed = view.world, {}, _blockades(view.world)
    for nation in world.playing():
        if knows_supply(view, nation):
            cut = {island.name for island in world.held(nation) if not island.in_supply}
            links = chains(world, nation, cut | {name for name in closed if world.islands[name].owner != nation})
            remedies = _remedies(world, nation, links, closed)
            found[nation] = Network(_needed(world, nation, links), _keys(world, nation, links), remedies)
    return found


def _needed(world: World, nation: str, links: dict[str, str | None]) -> dict[str, str | None]:
    """Less an ally's islands that lead to none of her own."""
    needed: set[str | None] = set()
    for name, source in reversed(links.items()):
        if name in needed or world.islands[name].owner == nation:
            needed |= {name, source}
    return {name: source for name, source in links.items() if name in needed}


def _blockades(world: World) -> set[str]:
    if not world.rules.blockade:
        return set()
    present: dict[str, set[str]] = {}
    for ship, island in docked_at(world, [ship for ship in world.ships.values() if ship.masts]).items():
        present.setdefault(island, set()).add(world.ships[ship].nation)
    return blockaded(world, present)


def _keys(world: World, nation: str, links: dict[str, str | None]) -> dict[str, list[str]]:
    # What every chain to an island passes through: at first one chain's islands, less those that others go round.
    through: dict[str, set[str]] = {}
    for name, source in links.items():
        through[name] = through[source] | {name} if source else set()
    settled = False
    while not settled:
        settled = True
        for name in list(links)[1:]:
            ways_in = (through[each] for each in world.islands[name].neighbours if each in links)
            common = through[name].intersection(*ways_in) | {name}
            if common != through[name]:
                through[name], settled = common, False
    keys: dict[str, list[str]] = {}
    for name in sorted(name for name in links if world.islands[name].owner == nation):
        for key in sorted(through[name] - {name}):
            keys.setdefault(key, []).append(name)
    return keys


def _remedies(world: World, nation: str, links: dict[str, str | None], closed: set[str]) -> dict[str, list[Remedy]]:
    """Clause 1.8: no home port can be taken, nor a partner's island while the truce lasts, so that is a last resort."""
    cut = {island.name for island in world.held(nation)} - links.keys()
    if not cut:
        return {}
    ports = {world.nations[other].home for other in set(world.playing()).difference(world.side(nation))}
    found = _search(world, nation, cut, closed, ports | _partners_islands(world, nation))
    if not cut <= found.keys():
        found = _search(world, nation, cut, closed, ports) | found
    return {name: sorted(way for way in found.get(name, ()) if way.needs) for name in sorted(cut)}


def _partners_islands(world: World, nation: str) -> set[str]:
    partners = {other for truce in world.truces if nation in truce.nations for other in truce.nations}
    return {island.name for partner in partners.difference(world.side(nation)) for island in world.held(partner)}


def _search(world: World, nation: str, cut: set[str], closed: set[str], barred: set[str]) -> dict[str, list[Remedy]]:
    free = frozenset(island.name for each in world.side(nation) for island in world.held(each)) - closed
    borders = tuple((name, island.neighbours) for name, island in world.islands.items())
    return _outward(borders, world.nations[nation].home, frozenset(cut), free, frozenset(barred))


# With no fog, every nation's report asks the same of each. This saves 1.2 s in 20 reports of 400 islands.
@lru_cache(maxsize=64)
def _outward(
    borders: tuple[tuple[str, tuple[str, ...]], ...],
    home: str,
    cut: frozenset[str],
    free: frozenset[str],
    barred: frozenset[str],
) -> dict[str, list[Remedy]]:
    """From the home port, by how many islands she would need, and then by the shorter route."""
    neighbours, found = dict(borders), dict[str, list[Remedy]]()
    needs: tuple[str, ...] = () if home in free else (home,)
    queue: list[tuple[int, int, tuple[str, ...], tuple[str, ...]]] = [(len(needs), 1, needs, (home,))]
    while queue:
        count, length, needs, route = heappop(queue)
        if count > 1 and cut <= found.keys():
            break
        if known := found.get(route[-1]):
            is_choice = count == 1 and len(known) < _CHOICES and all(() != each.needs != needs for each in known)
            if not is_choice:
                continue
        found.setdefault(route[-1], []).append(Remedy(needs, route))
        for name in neighbours[route[-1]]:
            further = count + (name not in free)
            if (further == 1 or name not in found) and name not in barred:
                heappush(queue, (further, length + 1, (*needs, name) if further > count else needs, (*route, name)))
    return found


def supply_line(world: World, route: Sequence[str]) -> list[Point]:
    """From island to island through each shared border, and so through no other island's waters."""
    centres = world.waters.islands.centroids
    line = [centres[route[0]]]
    for one, other in pairwise(route):
        around = world.islands[one].neighbours + world.islands[other].neighbours
        line += [_crossing(world.waters, one, other, around), centres[other]]
    return line


# With no fog, every nation's chart has the same chains. This saves 0.2 s in 20 reports of 400 islands.
@lru_cache(maxsize=4096)
def _crossing(waters: Waters, one: str, other: str, around: tuple[str, ...]) -> Point:
    centres = waters.islands.centroids
    return crossing(centres[one], centres[other], [centres[name] for name in set(around) - {one, other}], waters.size)


def supply_news(view: View) -> Iterator[Paragraph]:
    """The reader's own cut chains and key islands."""
    network = view.once(networks).get(view.nation or "")
    if network is None or view.nation is None:
        return
    if cut := network.remedies:
        cost = f"{'It pays' if len(cut) == 1 else 'Each pays'} 1 gold, not 2, and a fort there loses a cannon a turn."
        alike: dict[str, list[str]] = {}
        for name, remedies in cut.items():
            alike.setdefault(remedy_in_words(view.world, view.nation, remedies), []).append(name)
        cures = [f"{remedy} would restore {listed(names)}." for remedy, names in alike.items()]
        yield Paragraph(" ".join([f"Cut off from supply: {listed(cut)}.", cost, *cures[:_NAMED]]), "warning")
    if keys := sorted(network.keys.items(), key=lambda each: (-len(each[1]), each[0])):
        losses = [f"{key} would cut off {_some(names)}" for key, names in keys[:_NAMED]]
        more = f"; and {len(keys) - _NAMED} more" if len(keys) > _NAMED else ""
        yield Paragraph(f"Key islands: losing {'; '.join(losses)}{more}.")


def why_supply(view: View, island: Island) -> Iterator[str]:
    """How an island's supply stands, if the view shows that."""
    world, owner = view.world, island.owner
    if owner is None or not (network := view.once(networks).get(owner)):
        return
    if island.name in _blockades(world):
        docked = docked_at(world, [ship for ship in world.ships.values() if ship.masts])
        there = (world.ships[name] for name, at in docked.items() if at == island.name)
        foes = [ship.name for ship in there if world.hostile(owner, ship.nation)]
        yield f"It is blockaded by {named(foes)}, with no ship docked there to defend it. (house rule blockade)"
    pays = f"pays {yield_of(world, island)} gold a turn"
    if island.name in network.remedies:
        remedy = remedy_in_words(world, owner, network.remedies[island.name])
        yield f"It is cut off from supply, and {pays}. {remedy} would restore it. (rules 5.1 and 7.2)"
    else:
        yield f"It is in supply, and {pays}. (rules 5.1 and 7.2)"


def remedy_in_words(world: World, nation: str, remedies: Sequence[Remedy]) -> str:
    """The subject of `... would restore it`."""
    if not remedies:
        return "No island that can be taken"
    names = [name for way in remedies for name in way.needs]
    own = [name for name in names if world.islands[name].owner in world.side(nation)]
    word = "or" if len(remedies) > 1 else "and"
    spared = {name: f"{name} (after the truce)" for name in _partners_islands(world, nation)}
    deeds = {"taking": [spared.get(name, name) for name in names if name not in own], "lifting the blockade of": own}
    said = f" {word} ".join(f"{deed} {listed(those, word)}" for deed, those in deeds.items() if those)
    return capital(said)


def _some(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= _FEW else f"{len(names)} islands"
