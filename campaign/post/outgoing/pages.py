"""What the post says to players, besides reports."""

from collections.abc import Sequence
from datetime import datetime

from campaign.core.close_ups import pictures_of_orders
from campaign.core.page import Block, Bullets, Heading, Page, Paragraph, Table, Verbatim
from campaign.core.plot import Plot
from campaign.core.receipt import Receipt
from campaign.core.times import spoken, time_left
from campaign.office.press.settings import MODES, Press
from campaign.office.reports.page import HEADER_ONLY
from campaign.office.reports.report import AnyReport
from campaign.office.sheets.check import Checked
from campaign.office.status import prospect
from campaign.office.storage.game import Game
from campaign.render.receipt import UNDERSTOOD
from grammar.refusal import counted
from grammar.sheet.header import Header, write_sheet

QUESTION_KEPT = "What you wrote is kept for the GM to read. This answer is only the game's."
OVERTAKEN = (
    "The GM's server held this mail back, and your later sheet stands. If you want these orders, send them again."
)
_MOST_PICTURES = 3


def welcome(report: AnyReport) -> list[Block]:
    if report.awaited:
        first = "Read this report. Further down it teaches the orders, and ends with your order sheet."
    else:
        first = (
            "Read this report. Further down it teaches the orders. Your order sheet will come in another, when it is"
            " your go. Until then you can reply to this one with a letter or a command."
        )
    steps = [
        first,
        f"{'Reply' if report.awaited else 'Reply to that report'}, and type your orders at the top, one ship to a line."
        " Leave the quoted report below them: the sheet in it has your password.",
        "A receipt comes back, with each order in words. If one is wrong, reply again.",
        "When every sheet is in, or the deadline passes, the turn is played and your next report comes. Yours may be"
        ' the last sheet, so add the line "wait" if you want to see the receipt first.',
    ]
    return [
        Heading("Welcome"),
        Paragraph(f"You command {report.nation} in {report.game}, a naval game played by mail. A phone is enough."),
        Bullets([Paragraph(step) for step in steps]),
        Paragraph('For a close-up, reply "map" and a ship\'s name. To rehearse some orders, write "try" above them.'),
        Paragraph('Reply with the one word "help" at any time. Do not forward this mail to another player.', "quiet"),
    ]


def why_the_gazette(game: Game, nation: str | None) -> Paragraph:
    why = f"{nation} is out of {game.name}" if nation else f"the GM has made you an onlooker of {game.name}"
    said = f"You get this gazette because {why}. It tells only what every nation can see."
    return Paragraph(f'{said} To get no more, reply with the one word "stop".', "quiet")


def receipt(game: Game, checked: Checked) -> Page:
    how = (
        'To alter some orders in a turn that is still open, reply with the word "change" on the first line, and those'
        ' orders under it. A reply without "change" replaces the whole sheet.'
    )
    if not checked.is_sheet:
        return Page(checked.page.title, [*checked.blocks, *in_hand(game, checked.nation)], due(game))
    blocks = [
        *with_orders_drawn(checked.blocks, game.ruleset.plot(game.view(checked.nation)), checked.receipt),
        Heading("The sheet that the game now holds"),
        Paragraph(how),
        _sheet(game, checked.nation),
    ]
    return Page(checked.page.title, blocks, due(game))


def with_orders_drawn(said: Sequence[Block], plot: Plot, receipt: Receipt) -> list[Block]:
    """A receipt's words, with its pictures after what needs mending."""
    pictures, more = pictures_of_orders(plot, receipt.marks, _MOST_PICTURES)
    rest = f'The courses in {counted(more, "other place")} are not drawn. To see one, send it under the word "try".'
    at = said.index(UNDERSTOOD) + 1 if UNDERSTOOD in said else len(said)
    return [*said[:at], *pictures, *([Paragraph(rest, "quiet")] if more else []), *said[at:]]


def answer(game: Game, nation: str, topic: str, blocks: Sequence[Block]) -> Page:
    """It ends with her sheet, so that she can reply to it with orders."""
    held = in_hand(game, nation)
    sheet = [Heading("Your sheet"), *held] if held else []
    return Page(f"{game.name}, turn {game.turn}: {topic}", [*blocks, *sheet], due(game))


def no_more_today(game: Game, nation: str, word: str) -> Page:
    said = f'You have had all the answers to "{word}" that the game gives in a day. Nothing was stored. Ask tomorrow.'
    return answer(game, nation, "no more today", [Paragraph(said, "warning"), Paragraph("Orders are still taken.")])


def old_report(game: Game) -> str:
    now = "The game is over" if game.standing.over else f"The game is at turn {game.turn}"
    return f"This is an old report, and its sheet can no longer be used. {now}."


def still_awaits(turn: int) -> str:
    return f"Turn {turn} still awaits your orders."


def in_hindsight(body: str, turn: int) -> str:
    """The body of a mail that was written in a turn, and goes after it is played."""
    return body.replace(still_awaits(turn), f"When this was written, you had sent no orders for turn {turn}.")


def since_played(turn: int) -> str:
    return f"Turn {turn} has now been played, so it is too late to alter its orders. Its report comes in another mail."


def sent_from_elsewhere(game: Game, nation: str, sender: str) -> Page:
    said = (
        f"A sheet for {nation}, with the right password, came from {sender}, and was taken. If it was not yours, send"
        " your own again, and ask the GM for a new password."
    )
    return Page(f"{game.name}, turn {game.turn}: a sheet came from another address", [Paragraph(said, "warning")])


def not_fetched(game: Game, nation: str) -> Page:
    said = "A mail has come from you that the GM's server will not open. If it held orders, please send them again."
    return Page(f"{game.name}: a mail could not be read", [Paragraph(said, "warning"), *in_hand(game, nation)])


def refusal(game: Game, cause: str, nation: str | None, hint: str = "") -> Page:
    """With no `nation`, the writer gave no right password, and learns nothing but the cause."""
    blocks: list[Block] = [Paragraph(cause, "bad"), *([Paragraph(hint)] if hint else [])]
    if nation is None:
        lost = 'If you have lost your password, send the one word "password" from the address that your reports go to.'
        return Page(f"{game.name}: no orders were taken", [*blocks, Paragraph(lost)])
    return Page(f"{game.name}: no orders were taken", [*blocks, *in_hand(game, nation)], due(game))


def question_kept(game: Game, nation: str | None) -> Page:
    said = "No order was found in it, so nothing has changed. To give orders, reply to your latest report with them."
    held = in_hand(game, nation) if nation else []
    return Page(f"{game.name}: your message to the GM", [Paragraph(said), *held], due(game) if nation else "")


def help_page(game: Game, nation: str | None, commands: Sequence[tuple[str, str]]) -> Page:
    ways = [
        "Reply to your latest report, and type your orders at the top. Or fill in its sheet, or attach it as a text.",
        'A later sheet replaces an earlier one. With the line "change", it replaces only the ships that it names.',
        'Before a holiday, write "away 2 turns". No one waits for you, your plans run, and a caretaker defends.',
        'With nothing to order, write "pass". Your first report teaches the orders, and "rules" has the rest.',
        f'To write a letter, reply with "say NATION: ..." or "say all: ...". {MODES[Press.of(game).mode]} A mail of'
        " letters alone is not your sheet.",
        'To answer a letter, reply to it in plain words, and with no orders. To an offer, reply "accept" or "decline".',
        'To reach the GM, write "say GM: ...", or send a mail that is only prose.',
    ]
    return Page(
        f"{game.name}: how to play by mail",
        [
            Bullets([Paragraph(way) for way in ways]),
            Paragraph("You may also reply with one of these, on a line of its own:"),
            Table(["Write", "What it does"], commands),
            *(in_hand(game, nation) if nation else []),
        ],
    )


def status(game: Game, nation: str) -> Page:
    sheets, awaited = game.sheets, game.without_orders
    rows = [[each, "not yet" if each in awaited else "in" if each in sheets else "away"] for each in game.people]
    blocks: list[Block] = [Table(["Nation", "Sheet"], rows)] if rows else [Paragraph(prospect(game))]
    return Page(f"{game.name}, turn {game.turn}: status", [*blocks, *in_hand(game, nation)], due(game))


def waited(game: Game, nation: str) -> Page:
    until = "its deadline" if game.calendar.deadline else "the GM resolves it"
    said = (
        f'The turn will wait until {until}, or until you send a sheet without "wait".'
        if nation in game.sheets
        else 'The turn is waiting for your sheet already. To hold it after that too, put the line "wait" in the sheet.'
    )
    return Page(f"{game.name}, turn {game.turn}: wait", [Paragraph(said), *in_hand(game, nation)], due(game))


def password(game: Game, nation: str) -> Page:
    said = "Someone asked for your password. It is in this sheet, and has gone only to this address."
    return Page(f"{game.name}: the password for {nation}", [Paragraph(said), _sheet(game, nation, held=False)])


def unknown_writer(game: Game) -> Page:
    said = (
        "Only a player can ask that. Reply to one of your reports, or write from the address that they go to. A report"
        " or a password is only ever sent to that address."
    )
    return Page(f"{game.name}: who is asking?", [Paragraph(said)])


def reminder(game: Game, nation: str, moment: datetime) -> Page:
    assert game.calendar.deadline
    said = f"No sheet has come from {nation}, and the deadline is in {time_left(game.calendar.deadline - moment)}."
    how = 'Reply with your orders, or with "pass" if you have none to give.'
    blocks: list[Block] = [Paragraph(said, "warning"), Paragraph(how), _sheet(game, nation)]
    return Page(f"{game.name}, turn {game.turn}: reminder for {nation}", blocks, due(game))


def new_deadline(game: Game, nation: str) -> Page:
    said = f"The GM has changed the deadline. {due(game)}"
    return Page(f"{game.name}, turn {game.turn}: new deadline", [Paragraph(said), *in_hand(game, nation)])


def paused_or_resumed(game: Game, nation: str) -> Page:
    if game.pause:
        what, said = "paused", f"{prospect(game)} Sheets and letters are still taken, and nothing is late."
    else:
        what, said = "the game goes on", f"The pause is over. {due(game)}"
    return Page(f"{game.name}, turn {game.turn}: {what}", [Paragraph(said), *in_hand(game, nation)])


def due(game: Game) -> str:
    calendar = game.calendar
    if game.pause:
        return prospect(game)
    if calendar.deadline is None:
        return "" if game.standing.over else "There is no deadline."
    return f"The deadline is {spoken(calendar.deadline, calendar.zone)}."


def in_hand(game: Game, nation: str) -> list[Block]:
    if game.standing.over or game.seats[nation].computer:
        return []
    if nation not in game.people:
        return [Paragraph(HEADER_ONLY), _with_header(game, nation, [])]
    said = (
        f"Your sheet for turn {game.turn} is in hand."
        if nation in game.sheets and not game.sheets[nation].only_deals
        else still_awaits(game.turn)
    )
    if nation in game.sheets and game.sheets[nation].only_deals:
        said += " The deals that you made by reply are kept, and need not be written below."
    return [Paragraph(said), _sheet(game, nation)]


def _sheet(game: Game, nation: str, held: bool = True) -> Verbatim:
    """The sheet in hand or else the blank one, so that a reply to this mail has a header to quote."""
    sheet = game.sheets.get(nation) if held else None
    lines = sheet.lines if sheet and not sheet.only_deals else game.ruleset.blank_sheet(game.view(nation))
    if sheet and sheet.wait:
        lines = [*lines, "wait"]
    return _with_header(game, nation, lines)


def _with_header(game: Game, nation: str, lines: Sequence[str]) -> Verbatim:
    header = Header(game.name, nation, game.turn, game.password(nation), game.edition)
    return Verbatim(write_sheet(header, lines).rstrip("\n"))
