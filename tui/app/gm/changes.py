"""The GM's steps that change the game. Each shows what it would do before it does it."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from campaign.core.aide import Field, Form
from campaign.core.page import Block, Bullets, Paragraph
from campaign.core.ruleset import Onlooker
from campaign.core.toml_files import toml_table
from campaign.office.amend import amend
from campaign.office.deadline import changed, in_words
from campaign.office.end import end
from campaign.office.pause import pause, resume
from campaign.office.resolve import resolve
from campaign.office.seat import reseat, shared_address
from campaign.office.state import state_toml
from campaign.office.status import prospect, resolved_blocks
from campaign.office.storage.game import Game, read_game
from campaign.office.storage.records import now
from campaign.office.undo import last_step, undo
from grammar.refusal import Refusal, counted, listed
from tui.app.app import task
from tui.app.gm.actions import change
from tui.app.gm.dialogs import DecisionDialog, TextDialog
from tui.app.gm.panels import GMPanels
from tui.app.widgets.dialogs import Busy, Confirm
from tui.app.widgets.form import FormDialog
from tui.app.widgets.picker import pick

Tell = Callable[[Game, Mapping[str, str]], str]

_PERSON, _RESUME = "a person", "resume now"


@task
async def ask_to_resolve(screen: GMPanels) -> None:
    folder, secrets = screen.snapshot.game.folder, screen.snapshot.who is Onlooker.GM
    seen, blocks = await Busy("Working it out").during(lambda: _preview(folder, secrets))
    await DecisionDialog(f"Resolve turn {seen.turn}?", blocks, "Resolve").answer()
    await screen.do("The turn", lambda: change(seen, lambda game: resolved_blocks(game, resolve(game, force=True))))


def _preview(folder: Path, secrets: bool) -> tuple[Game, list[Block]]:
    """A GM who saw the outcome could change her own orders, so it is shown only with every secret."""
    seen = read_game(folder)
    if seen.standing.over or seen.pause:
        raise Refusal(prospect(seen))
    missing = f"No sheet has come from {listed(seen.missing)}. The turn would go ahead without."
    sheets = Paragraph(missing, "warning") if seen.missing else Paragraph("Every sheet is in.")
    if not secrets:
        return seen, [sheets, Paragraph("The outcome is not shown while secrets are hidden.", "quiet")]
    tried = read_game(folder)
    summary = resolved_blocks(tried, [replace(each, silent=[]) for each in resolve(tried, force=True)], dry_run=True)
    return seen, [sheets, *summary, *tried.ruleset.report(tried.view(Onlooker.GM))]


@task
async def ask_to_undo(screen: GMPanels) -> None:
    seen = screen.snapshot.game
    step = await Busy("Looking back").during(lambda: last_step(read_game(seen.folder)))
    told = Paragraph("The sheets are kept, and the turn will be played with new dice. Every player is told.")
    reason = await DecisionDialog(f"Take back {step}?", [told], "Take it back", ask_why=True).answer()

    def work(game: Game) -> list[Block]:
        undo(game, reason)
        return [Paragraph(f"{step.capitalize()} is taken back, with {counted(len(game.sheets), 'sheet')} in hand.")]

    await screen.do("Undo", lambda: change(seen, work))


@task
async def ask_to_end(screen: GMPanels) -> None:
    seen = screen.snapshot.game
    if seen.standing.over:
        raise Refusal(prospect(seen))
    told = Paragraph("It is decided on points, and sheets in hand are not played. Every player is told. u undoes it.")
    reason = await DecisionDialog(f"End the game before turn {seen.turn}?", [told], "End it", ask_why=True).answer()

    def work(game: Game) -> list[Block]:
        end(game, reason)
        return [Paragraph(prospect(game))]

    await screen.do("The end", lambda: change(seen, work))


@task
async def ask_to_amend(screen: GMPanels) -> None:
    seen = screen.snapshot.game
    if screen.snapshot.who is not Onlooker.GM:
        await Confirm("To amend the world you must see all of it, with every nation's secrets.", "Show it").answer()
    text = await Busy("Writing out the world").during(lambda: state_toml(seen))
    review = partial(_review_amendment, screen, seen)
    screen.app.push_screen(TextDialog(f"The world at turn {seen.turn}", text, "See the changes", review))


@task
async def _review_amendment(screen: GMPanels, seen: Game, box: TextDialog) -> None:
    edited = box.area.text.encode(errors="replace")

    def work(game: Game, reason: str) -> list[Block]:
        changes = amend(game, toml_table(edited, "The text"), reason)
        return [Paragraph(f"{counted(len(changes), 'change')} made."), Bullets(list(map(Paragraph, changes)))]

    blocks = await Busy("Checking").during(lambda: work(read_game(seen.folder), ""))
    reason = await DecisionDialog("Make these changes?", blocks[1:], "Amend", ask_why=True).answer()
    await screen.do("Amend", lambda: change(seen, lambda game: work(game, reason)), box)


@task
async def ask_for_deadline(screen: GMPanels) -> None:
    calendar = screen.snapshot.game.calendar
    if screen.snapshot.game.standing.over:
        raise Refusal(prospect(screen.snapshot.game))

    def tell(game: Game, answers: Mapping[str, str]) -> str:
        if not answers["when"]:
            raise Refusal(f"{in_words(calendar, now())} Try Friday 20:00, tomorrow 18:00, +2d or none.")
        game.calendar = changed(calendar, answers["when"], now(), answers["zone"] or None)
        return in_words(game.calendar, now())

    fields = [Field("when", "When", "text"), Field("zone", "Time zone, to change it", "text")]
    await fill_in(screen, "The deadline", fields, tell)


@task
async def ask_to_pause(screen: GMPanels) -> None:
    def tell(game: Game, answers: Mapping[str, str]) -> str:
        if answers["until"] or answers.get("do") != _RESUME:
            pause(game, answers["until"])
            return prospect(game)
        resume(game)
        return f"{prospect(game)} {in_words(game.calendar, now())}"

    choice = [Field("do", "Do", "choice", [_RESUME, "stay paused"])] if screen.snapshot.game.pause else []
    await fill_in(screen, "A pause", [Field("until", "Until, if you know", "text"), *choice], tell)


@task
async def ask_for_seat(screen: GMPanels) -> None:
    seen = screen.snapshot.game
    nation = await pick("Whose seat?", dict.fromkeys(seen.seats, ""))
    seat = seen.seats[nation]

    def tell(game: Game, answers: Mapping[str, str]) -> str:
        computer = None if answers["player"] == _PERSON else answers["player"]
        if not answers["email"] and computer == seat.computer:
            raise Refusal(f"That seat is held by {seat.player}. Type an address, or choose a computer's level.")
        fresh = reseat(game, nation, email=answers["email"] or seat.email, computer=computer)
        renewed = ", with a new password" if fresh and not computer else ""
        moved = f"The seat of {nation} goes to {game.seats[nation].player}{renewed}."
        return f"{moved} {shared_address(game, nation)}".strip()

    players = list(dict.fromkeys([seat.computer or _PERSON, _PERSON, *seen.ruleset.levels]))
    fields = [Field("email", "New address", "text"), Field("player", "Played by", "choice", players)]
    await fill_in(screen, f"The seat of {nation}", fields, tell)


async def fill_in(screen: GMPanels, title: str, fields: list[Field], tell: Tell) -> None:
    """As the form is filled in, `tell` is tried on a copy of the game that is never saved."""
    seen = screen.snapshot.game
    last: dict[str, str] = {}

    def trial(answers: Mapping[str, str]) -> str:
        last.update(answers)
        return tell(read_game(seen.folder), answers)

    await FormDialog(Form(title, fields, trial)).answer()
    await screen.do(title, lambda: change(seen, lambda game: [Paragraph(tell(game, last))]))
