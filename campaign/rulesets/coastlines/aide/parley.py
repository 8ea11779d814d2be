"""Dealings with other nations: alliances and letters."""

from collections.abc import Iterator

from campaign.core.aide import Choice, Field, Form, Parley
from campaign.core.page import Block, Bullets, Paragraph
from campaign.core.prose import whose
from campaign.rulesets.coastlines.events import Treated
from campaign.rulesets.coastlines.pages import phrases, tables
from campaign.rulesets.coastlines.view import View
from grammar.coastlines import orders
from grammar.lines import VoteEnd


def parley(view: View) -> Parley:
    world, us = view.world, view.nation or ""
    others = [name for name in world.nations if name != us]
    news = [Paragraph(phrases.sentence(event, us)) for event in view.events if isinstance(event, Treated)]
    blocks: list[Block] = [
        *(tables.sides(world) or [Paragraph("There is no alliance.")]),
        *([Bullets(news)] if news else []),
    ]
    blocks += phrases.letters(view.events)
    fields = [Field("to", "To", "choice", [*others, "all"]), Field("text", "Letter", "text")]
    letter = Form("Write a letter", fields, lambda typed: str(orders.Say(typed["to"], " ".join(typed["text"].split()))))
    resign = Choice("Resign", str(orders.Resign()), detail="you leave the game for good when this turn ends")
    vote = Choice("Vote to end the game", str(VoteEnd()), detail="if every nation does, it ends on points")
    dealings = [choice for other in others for choice in _dealings(view, us, other)]
    return Parley(blocks, [*dealings, vote, resign], [letter])


def _dealings(view: View, us: str, other: str) -> Iterator[Choice]:
    ours, theirs = view.world.nations.get(us), view.world.nations[other]
    if ours is None or ours.team or theirs.team or theirs.resigned:
        return
    if other in ours.allies or other in ours.offers:
        what = "Break the alliance with" if other in ours.allies else "Withdraw your offer to"
        yield Choice(f"{what} {other}", str(orders.BreakAlliance(other)))
    else:
        what = f"Accept {whose(other)} offer of an alliance" if us in theirs.offers else f"Offer {other} an alliance"
        yield Choice(what, str(orders.Ally(other)), detail="allies do each other no harm, and score alone")
