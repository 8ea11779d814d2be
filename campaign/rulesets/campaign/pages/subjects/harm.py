"""Why a ship or fort is not as the hits on her would have it. All is inferred from the view, so it betrays nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.rulesets.campaign.abilities import read_ability
from campaign.rulesets.campaign.events import Battered, Broadside, Feat, Sank, Witnessed
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import World


class Cause(NamedTuple):
    """A report tells it in `brief`, and `why` adds the `rule`."""

    brief: str
    rule: str


_SACRIFICE = Cause("Crew fell in place of a mast.", "Her owner may give up one of her crew for each hit. (rule 6.2)")
_STOUT = Cause("An ability saved a mast.", "It takes two hits of one broadside to fell a mast of hers. (rule 11.3)")
_EITHER = Cause("Crew or an ability saved a mast.", "The shots came from out of sight. (rules 6.2 and 11.3)")
_MENDED = Cause("Her hull has since been mended.", "Hulls are repaired after battle, at a port or fort. (rule 4.2)")
_RAISED = Cause("She has since raised a mast.", "Masts are raised after battle. (rule 4.1)")
_REGAINED = Cause("It has since regained one.", "A fort in supply regains a cannon each turn, after battle. (rule 7.4)")
_STARVED = Cause("It has since lost one more.", "A fort out of supply loses a cannon each turn. (rule 7.4)")


def causes(view: View) -> dict[Battered, list[Cause]]:
    """Ask for them with `view.once`."""
    fire: dict[str, list[Broadside]] = {}
    for broadside in view.told(Broadside):
        fire.setdefault(broadside.target, []).append(broadside)
    blows = view.told(Battered)
    found = {blow: list(_spared(view.world, blow, fire.get(blow.name, ()))) for blow in blows}
    # A new ship may have a wreck's name, and these feats tell their own tale.
    told = {wreck.name for wreck in view.told(Sank)}
    told |= {feat.name for feat in view.told(Feat) if read_ability(feat.ability).kind == "returns home"}
    refitted = {feat.name for feat in view.told(Feat) if read_ability(feat.ability).kind == "sinking raises a mast"}
    for blow in blows:
        if blow.name not in told:
            found[blow] += _since(view, blow, blow.name in refitted)
    return found


def brief_causes(view: View, event: Witnessed) -> str:
    """To follow the sentence that tells of the event. Only a blow has any."""
    return "".join(f" {cause.brief}" for cause in view.once(causes)[event]) if type(event) is Battered else ""


def _spared(world: World, blow: Battered, fire: Sequence[Broadside]) -> Iterator[Cause]:
    """Why she lost fewer masts than she took hits, though she had more to lose."""
    if not (blow.damage and blow.left):
        return
    hits = due = 0
    for broadside in fire:
        struck = sum(shot.damage > 0 for shot in broadside.shots)
        stout = any(read_ability(edge.ability).kind == "two hits a mast" for edge in broadside.edges)
        hits, due = hits + struck, due + (struck // 2 if stout else struck)
    if blow.lost < hits and due < hits:
        yield _STOUT
    if (saved := due - blow.lost) > 0:
        yield Cause(f"Crew fell in place of {saved} masts.", _SACRIFICE.rule) if saved > 1 else _SACRIFICE
    elif not (blow.lost or hits):
        yield _EITHER if world.rules.abilities else _SACRIFICE


def _since(view: View, blow: Battered, refitted: bool) -> Iterator[Cause]:
    if blow.fort:
        island = view.world.islands[blow.name]
        if island.owner and island.name not in view.unseen and (island.fort or 0) != blow.left:
            yield _REGAINED if (island.fort or 0) > blow.left else _STARVED
    elif ship := view.world.ships.get(blow.name):
        if ship.damage < blow.damage:
            yield _MENDED
        if ship.masts > blow.left and not refitted:
            yield _RAISED
