"""News of the ships and flags that are newly within a shot of a nation's ships and islands."""

from campaign.core.bearings import islands, lies, nearest, own_landmarks
from campaign.core.lookout import fleets_come_near
from campaign.core.page import Paragraph
from campaign.rulesets.coastlines.events import Flagged
from campaign.rulesets.coastlines.pages.plot import CoastlinesPlot
from campaign.rulesets.coastlines.view import View


def sightings(view: View, plot: CoastlinesPlot) -> list[Paragraph]:
    world, landmarks = view.world, own_landmarks(plot.chart)
    if world.over or world.setting_up or not (view.turns and landmarks):
        return []
    near, centres = world.rules.carry[1] + world.rules.roll, islands(plot.chart)
    # The loss of one of her own is told already.
    flagged = {each.island: None for each in view.events if isinstance(each, Flagged) and each.owner != view.nation}
    taken = [name for name in flagged if world.islands[name].owner in plot.hostile]
    flags = [
        Paragraph(f"{world.islands[name].owner} gained the cannon of {name}, {lies(plot, centres[name], fix)}.")
        for name, fix in zip(taken, nearest(landmarks, [centres[name] for name in taken]), strict=True)
        if fix.gap <= near
    ]
    began, _ = view.turns[0]
    return [*fleets_come_near(plot, {name: ship.at for name, ship in began.ships.items()}, near), *flags]
