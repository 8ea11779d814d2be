"""How a nation stands with the others: letters, alliances, truces, offers, prisoners and the record."""

from campaign.core.page import Block, Paragraph, Quotation, Table
from campaign.rulesets.campaign.events import AllianceLeft, Allied, Letter, TruceEnded
from campaign.rulesets.campaign.pages.phrases import hands, terms_in_words
from campaign.rulesets.campaign.view import View
from campaign.rulesets.campaign.world import Conduct, Truce, World
from grammar.messages import in_paragraphs
from grammar.refusal import counted, listed


def letters(view: View) -> list[Quotation]:
    # The GM sees each reader's copy of a letter to all, and needs only one.
    post = ((f"From {each.sender}, to {_reader(each, view.nation)}:", each.text) for each in view.told(Letter))
    return [Quotation(caption, in_paragraphs(text)) for caption, text in dict.fromkeys(post)]


def _reader(letter: Letter, me: str | None) -> str:
    return "all" if letter.to_all else "you" if me else letter.nation


def alliance_news(event: Allied | AllianceLeft, me: str | None) -> Paragraph:
    one, other = event.nation, event.partner
    if isinstance(event, Allied):
        if me in (one, other):
            return Paragraph(
                f"You are now allied with {other if me == one else one}, and every nation is told.", "good"
            )
        return Paragraph(f"{one} and {other} have made an alliance.", "warning" if me else "plain")
    if me == other:
        return Paragraph(f"{one} left your alliance.", "bad")
    return Paragraph(f"{'You' if me == one else one} left the alliance with {other}.")


def truces_and_deals(view: View) -> list[Paragraph]:
    world, me = view.world, view.nation
    if world.over:
        return []
    truces = sorted(world.truces, key=lambda truce: (me not in truce.nations, sorted(truce.nations)))
    sides = sorted((side for side in world.sides() if len(side) > 1), key=lambda side: me not in side)
    items = [Paragraph(_side(world, side, me)) for side in sides] + [Paragraph(_truce(truce, me)) for truce in truces]
    for offer in world.offers:
        if offer.to == me:
            items.append(Paragraph(f"{offer.sender} offered, this turn only: {terms_in_words(offer, me)}.", "warning"))
        else:
            who = "You have" if me else offer.sender
            items.append(Paragraph(f"{who} offered {offer.to}: {terms_in_words(offer, offer.sender)}."))
    if me:
        nation = world.nations[me]
        if prisoners := hands(f"{each.trade} of {each.nation}" for each in nation.prisoners):
            items.append(Paragraph(f"Your prisoners: {prisoners}."))
        if nation.reserve:
            items.append(Paragraph(f"In reserve at {nation.home}, free to hire: {hands(nation.reserve)}."))
    return items


def _side(world: World, side: list[str], me: str | None) -> str:
    team = world.nations[side[0]].team
    if me not in side:
        return f"{listed(side)} are {f'the team {team}' if team else 'allies'}."
    others = listed(name for name in side if name != me)
    shares = "You share sight, supply and repairs, and win together."
    if team:
        return f"You are in the team {team}, with {others}. {shares}"
    return f'You are allied with {others}, until one of you writes "leave alliance". {shares}'


def record(view: View) -> list[Block]:
    """Clause 5.12. It is left out until there is something on it."""
    world, rows = view.world, []
    for name in world.nations if world.record else ():
        own = [line for line in world.record if line.nation == name]
        kept, broken, left = ([line for line in own if line.deed == deed] for deed in ("kept", "broken", "left"))
        notes = [f"last broke with {line.partner}, turn {line.turn}" for line in broken[-1:]]
        notes += [f"left {counted(len(left), 'alliance')}, last with {line.partner}" for line in left[-1:]]
        rows.append((name, str(len(kept)), str(len(broken)), "; ".join(notes)))
    width = 4 if any(row[-1] for row in rows) else 3
    columns = "Record of truces", "Kept", "Broken", "Notes"
    return [Table(columns[:width], [row[:width] for row in rows], (1, 2))] if rows else []


def truce_news(world: World, event: TruceEnded) -> Paragraph:
    """Of one that ran out, or whose tribute was not paid."""
    me, partner = event.nation, event.partner
    end = "has run out."
    if event.cause == "unpaid":
        payers = [line.nation for line in breaches(world) if {line.nation, line.partner} == {me, partner}]
        blame = "".join(f" The record counts it as broken by {'you' if each == me else each}." for each in payers)
        end = f"has ended, as its tribute could not be paid.{blame}"
    still = " You are still allies." if world.allied(me, partner) else ""
    return Paragraph(f"Your truce with {partner} {end}{still}", "plain" if still else "warning")


def breaches(world: World) -> list[Conduct]:
    """The truces that were broken last turn, by an order or for want of tribute."""
    return [line for line in world.record if line.deed == "broken" and line.turn == world.turn - 1]


def _truce(truce: Truce, me: str | None) -> str:
    partner = truce.partner(me) if me and me in truce.nations else None
    who = f"You have a truce with {partner}" if partner else f"{listed(sorted(truce.nations))} have a truce"
    if not truce.turns:
        return f"{who}."
    tribute = f" {truce.tribute.payer} must pay {truce.tribute.gold} gold a turn." if truce.tribute else ""
    return f"{who} for {counted(truce.turns, 'more turn')}, this one included.{tribute}"
