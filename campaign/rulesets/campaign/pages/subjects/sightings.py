"""News of the forts and fleets that are newly near a nation's ships and islands."""

from campaign.core.bearings import lies, nearest, own_landmarks
from campaign.core.lookout import fleets_come_near
from campaign.core.page import Paragraph
from campaign.rulesets.campaign.events import Fortified, Launched, Sailed, Sighted
from campaign.rulesets.campaign.pages.plot import CampaignPlot
from campaign.rulesets.campaign.view import View
from campaign.sea.plane import Point
from grammar.refusal import listed

# In long legs: about two turns' sail.
_NEAR = 4
_MOST_FORTS = 4


def sightings(view: View) -> list[Paragraph]:
    if view.nation is None or view.world.over or not view.events:
        return []
    plot, were, near = view.once(CampaignPlot), _starts(view), _NEAR * view.world.rules.long
    return [*_forts(view, plot, were, near), *fleets_come_near(plot, were, near)]


def _starts(view: View) -> dict[str, Point]:
    """Where each ship lay as the turn began, but for those that are newly launched, or newly seen through the fog."""
    new = {event.name for event in view.told(Launched)} | {name for each in view.told(Sighted) for name in each.names}
    still = {name: ship.at for name, ship in view.world.ships.items()}
    starts = still | {event.name: event.points[0] for event in view.told(Sailed)}
    return {name: at for name, at in starts.items() if name not in new}


def _forts(view: View, plot: CampaignPlot, were: dict[str, Point], near: float) -> list[Paragraph]:
    """Those just built, nearby or on a bordering island, and those that her ships have just come near or sighted."""
    world, landmarks = view.world, own_landmarks(plot.chart)
    built = {event.name for event in view.told(Fortified)}
    held = (each for each in world.islands.values() if each.owner not in (None, view.nation))
    strangers = (each for each in held if not world.allied(each.owner, view.nation))
    forts = [each for each in strangers if each.fort and each.name not in view.unseen and landmarks]
    centres = [world.waters.islands.centroids[fort.name] for fort in forts]
    earlier = {name: were.get(name, at) for name, at in landmarks.items()}
    # She may have been near for some time, and only now have seen it.
    noticed = min(near, world.rules.sight or near)
    found = []
    for fort, at, fix, was in zip(forts, centres, nearest(landmarks, centres), nearest(earlier, centres), strict=True):
        coasts, where = world.waters.islands, f"{fort.name}, {lies(plot, at, fix)}"
        if fort.name in built and (fix.gap <= near or not landmarks.keys().isdisjoint(fort.neighbours)):
            found.append((fix.gap, fort.name, f"{fort.owner} built a fort on {where}."))
        elif was.gap > fix.gap and coasts.distance(fort.name, fix.at) <= noticed < coasts.distance(fort.name, was.at):
            found.append((fix.gap, fort.name, f"A fort of {fort.owner} is near: {where}."))
    found.sort()
    news = [Paragraph(text, "warning") for *_, text in found[:_MOST_FORTS]]
    if others := [name for _, name, _ in found[_MOST_FORTS:]]:
        news.append(Paragraph(f"Forts are near on {listed(others)} too.", "warning"))
    return news
