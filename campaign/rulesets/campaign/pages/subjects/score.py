"""The standings, and how a score is made up. All is counted from the view, so it can betray nothing."""

from collections import Counter

from campaign.core.page import Block, Heading, Paragraph, Table
from campaign.rulesets.campaign.house_rules import HouseRules
from campaign.rulesets.campaign.pages.subjects.dominion import way_to_dominion
from campaign.rulesets.campaign.rules.score import ISLAND_WORTH, Score, score, ship_worth
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import World
from grammar.refusal import listed

_SHIPS_LISTED = 30


def standings(view: View) -> list[Block]:
    """Ranked by what can be seen of every nation, which leaves out her own gold and crew too."""
    world, scores = view.world, view.once(_scores)
    counts = {"Islands": Counter(island.owner for island in world.islands.values())}
    if _has_convoys(world):
        counts["Convoys"] = Counter({name: nation.convoys for name, nation in world.nations.items()})
    counts["Forts"] = Counter(island.owner for island in world.islands.values() if island.fort is not None)
    counts["Ships"] = Counter(ship.nation for ship in world.ships.values())
    seen = {name: each.total - (0 if view.complete else each.gold + each.crew) for name, each in scores.items()}
    ranked = sorted(world.nations, key=lambda name: (world.nations[name].out, -seen[name], name))
    rows = [
        (
            f"{name} (out)" if world.nations[name].out else name,
            *(str(each[name]) for each in counts.values()),
            _total(view, name),
        )
        for name in ranked
    ]
    table = Table(("Nation", *counts, "Score"), rows, tuple(range(1, len(counts) + 2)))
    return [table, *_outranked(view, ranked, seen), *_unseen(view), *_own(view), *_allies(view), *way_to_dominion(view)]


def _scores(view: View) -> dict[str, Score]:
    return {name: score(view.world, name) for name in view.world.nations}


def _has_convoys(world: World) -> bool:
    return bool(world.rules.convoys or world.convoys or any(nation.convoys for nation in world.nations.values()))


def _total(view: View, name: str) -> str:
    exact = view.knows_all_of(name) or view.world.nations[name].out
    return f"{view.once(_scores)[name].total}{'' if exact else '?' if view.unseen else '+'}"


def _outranked(view: View, ranked: list[str], seen: dict[str, int]) -> list[Block]:
    """Why a lower figure stands above her own."""
    me, scores = view.nation, view.once(_scores)
    if me is None or all(scores[name].total >= scores[me].total for name in ranked[: ranked.index(me)]):
        return []
    secret = "gold and crew" if scores[me].crew else "gold"
    return [Paragraph(f"You are ranked by {seen[me]}, without your {secret}, as the others are without theirs.")]


def _unseen(view: View) -> list[Block]:
    if view.complete:
        return []
    secret = "her gold" if view.world.rules.score == "prices" else "her gold and crew"
    if view.unseen:
        fog = "This counts only what you can see through the fog, and islands as they were last seen."
        return [Paragraph(f"{fog} A score with ? also leaves out {secret}.", "quiet")]
    return [Paragraph(f"A score with + leaves out {secret}, which you cannot see.", "quiet")]


def _own(view: View) -> list[Block]:
    if view.nation is None or view.world.nations[view.nation].out:
        return []
    own = view.once(_scores)[view.nation]
    parts = [f"{points} for {part}" for part in own.__struct_fields__ if (points := getattr(own, part))]
    return [Paragraph(f'Your score is {own.total}: {listed(parts)}. "why score" explains it.')]


def _allies(view: View) -> list[Block]:
    said = []
    for side in (side for side in view.world.sides() if len(side) > 1):
        mean = round(sum(view.once(_scores)[name].total for name in side) / len(side), 1)
        said.append(f"{listed(side)}, {mean:g}{'' if view.complete else ' or so' if view.unseen else ' or more'}")
    return [Paragraph(f"Allies count their mean score: {'; '.join(said)}.")] if said else []


def _meanings(rules: HouseRules) -> dict[str, str]:
    each = f"{ISLAND_WORTH[rules.score]} each"
    places = {"islands": f"{each}, the home port too", "convoys": f"{each}, once taken"}
    if rules.score == "prices":
        return places | {"ships": "their prices, whatever their state", "gold": "the treasury"}
    return places | {
        "ships": f"their prices, less {rules.price} a point of damage; half that with no mast",
        "forts": f"{rules.fort_cost} each, or a share for each cannon that stands",
        "crew": "their prices, aboard or in forts",
        "gold": "half the treasury",
    }


def why_score(view: View, nation: str | None = None) -> list[Block]:
    """That nation's, or else the reader's own."""
    world, name = view.world, nation or view.nation
    if name is None:
        return [Heading("Scores"), *standings(view)]
    heading = Heading("Your score" if name == view.nation else f"The score of {name}")
    if world.nations[name].out:
        return [heading, Paragraph("A nation that is out scores nothing. (rule 8.5)")]
    parts, secret = score(world, name), () if view.knows_all_of(name) else ("gold", "crew")
    rows = [
        (part.capitalize(), meaning, "secret" if part in secret else str(getattr(parts, part)))
        for part, meaning in _meanings(world.rules).items()
        if part != "convoys" or _has_convoys(world)
    ]
    blocks: list[Block] = [
        heading,
        Table(("", "Counts", "Score"), [*rows, ("In all", "", _total(view, name))], (2,), True),
    ]
    if 0 < len(fleet := world.fleet(name)) <= _SHIPS_LISTED:
        blocks.append(Paragraph(f"Ships: {', '.join(f'{ship.name} {ship_worth(world, ship)}' for ship in fleet)}."))
    clause = "8.5" if world.rules.score == "prices" else "8.7"
    rule = f"If the game ends on points, the highest score wins. Coins count only once they are home. (rule {clause})"
    return [*blocks, *(_unseen(view) if secret else ()), Paragraph(rule), *_allies(view), *way_to_dominion(view)]
