"""A report as a page: the ruleset's account of the turn, with what the office adds before and after it."""

from campaign.core.page import Block, Bullets, Graph, Heading, Page, Paragraph, Verbatim
from campaign.core.prose import whose
from campaign.core.ruleset import AnyRuleset, Standing
from campaign.core.times import spoken
from campaign.office.press.pages import with_letters
from campaign.office.reports.first_release import without_newer
from campaign.office.reports.report import AnyReport
from campaign.office.storage.records import CARETAKER_AFTER
from grammar.refusal import counted, listed

HEADER_ONLY = (
    'No orders are wanted from you now. To write a letter, or to give a command such as "help", reply and leave this'
    " header quoted below your words: it has your password."
)


def report_page(report: AnyReport, primer: bool | None = None) -> Page:
    """The first report of a game teaches how to play, unless `primer` says otherwise."""
    standing = report.standing
    if primer is None:
        primer = report.awaited and (standing.round == 1 or report.turn == report.first_turn)
    blocks = [*_notices(report), *ending_blocks(report), *_account(report)]
    if primer:
        blocks += without_newer(report, report.rules.primer(report.view))
    if report.awaited:
        blocks += _orders(report)
    elif not standing.over:
        blocks += [Heading("Letters and commands"), Paragraph(HEADER_ONLY), Verbatim(report.sheet([]).rstrip("\n"))]
    when = "final report" if standing.over else f"turn {report.turn}"
    return Page(f"{report.game}, {when}: {report.nation}", [*blocks, *_dice(report)], _subtitle(report))


def _account(report: AnyReport) -> list[Block]:
    letters = [letter for letter in report.letters if letter.turn >= report.first_told]
    blocks = without_newer(report, report.rules.report(report.view, report.written_by))
    return with_letters(blocks, letters, report.nation)


def why_blocks(report: AnyReport, name: str) -> list[Block]:
    return [*report.rules.why(report.view, name), *_written_by(report)]


def _written_by(report: AnyReport) -> list[Block]:
    said = f"The {report.written_by} wrote {whose(report.nation)} last orders, not you."
    return [Paragraph(said, "warning")] if report.written_by else []


def ending_blocks(report: AnyReport) -> list[Block]:
    """The result of a finished game, and the graph of each nation's fortunes."""
    standing = report.standing
    if not standing.over:
        return []
    blocks: list[Block] = [
        Heading("The game is over"),
        Paragraph(result(standing), "good" if report.nation in standing.winners else "plain"),
    ]
    if standing.pooled and report.fortunes:
        blocks.append(_means(standing, {nation: line[-1] for nation, line in report.fortunes.items()}))
    if any(len(line) > 1 for line in report.fortunes.values()):
        blocks += fortune_blocks(report.rules, report.fortunes, report.first_turn)
    return blocks


def _means(standing: Standing, scores: dict[str, int]) -> Paragraph:
    """Without it, the highest line of the graph may seem to have won."""
    allied = {nation for side in standing.pooled for nation in side}
    sides = [*standing.pooled, *((each,) for each in standing.nations if each not in (*allied, *standing.out))]
    means = {side: sum(scores[nation] for nation in side) / len(side) for side in sides}
    ranked = (f"{listed(side)} {round(means[side], 1):g}" for side in sorted(sides, key=lambda side: -means[side]))
    return Paragraph(f"Allies count the mean of their scores, so the result is: {'; '.join(ranked)}.")


def fortune_blocks(rules: AnyRuleset, fortunes: dict[str, list[int]], first_turn: int) -> list[Block]:
    # Each value is how things stood after a turn, so the first is from before any.
    return [Heading("Each nation's fortunes", 2), Paragraph(rules.fortune, "quiet"), Graph(fortunes, first_turn - 1)]


def result(standing: Standing) -> str:
    """Who won a finished game, and how."""
    who = f"{listed(standing.winners)} won." if standing.winners else "No one won."
    return f"{who} {standing.ending[:1].upper()}{standing.ending[1:].rstrip('.')}." if standing.ending else who


def _subtitle(report: AnyReport) -> str:
    standing = report.standing
    if standing.over:
        return ""
    if report.nation in standing.out:
        return "You are out of the game."
    if not report.awaited:
        return f"This turn is for {listed(standing.awaiting)}. You will be written to when it is yours."
    if report.paused:
        return "The game is paused. You may still send orders."
    if report.away:
        return f"You are away for {counted(report.away, 'more turn')}, so no one waits for your orders."
    if report.deadline is None:
        return ""
    return f"Orders are due by {spoken(report.deadline, report.zone)}."


def _notices(report: AnyReport) -> list[Block]:
    # An old undo stays in the JSON for as long as an audit needs its keys.
    blocks: list[Block] = []
    for notice in report.notices:
        if notice.turn >= report.first_told:
            blocks.append(Paragraph(notice.text, "warning"))
            blocks += [Bullets([Paragraph(f"{change}.") for change in notice.changes])] if notice.changes else []
    blocks += _written_by(report)
    if report.missed and report.awaited:
        caretaker = (
            "A caretaker defends your nation until you write again."
            if report.missed >= CARETAKER_AFTER
            else f"After {CARETAKER_AFTER}, a caretaker defends your nation until you write again."
        )
        blocks.append(Paragraph(f"You have missed {counted(report.missed, 'deadline')}. {caretaker}", "warning"))
    return [Heading("From the GM"), *blocks] if blocks else []


def _orders(report: AnyReport) -> list[Block]:
    to = f" to {report.address}" if report.address else " to the GM"
    how = f"Fill in this sheet and send it{to}, or reply to this report. You may send another until the turn is run."
    return [Heading(f"Your orders for turn {report.turn}"), Paragraph(how), Verbatim(report.sheet().rstrip("\n"))]


def _dice(report: AnyReport) -> list[Block]:
    keys = report.keys
    lines = [f"Key of turn {each.turn}:\n  {each.key}" for each in keys.turns if each.key]
    lines += [f"SHA-256 of the key of turn {each.turn}:\n  {each.commitment}" for each in keys.turns if not each.key]
    lines += [
        f"Key of the hidden rolls:\n  {each.key}" if each.key else f"SHA-256 of the hidden key:\n  {each.commitment}"
        for each in keys.hidden
    ]
    how = (
        'The dice of a turn are fixed before its orders are written. "admiralty verify" checks them from your reports.'
    )
    return [Heading("The dice"), Paragraph(how, "quiet"), Verbatim("\n".join(lines))]
