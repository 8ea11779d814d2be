"""All that a GM can do in the app. Until she asks to see them, no key shows her a player's secrets."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.binding import Binding

from campaign.core.chart import Layer
from campaign.core.ruleset import Onlooker
from campaign.office.reports.make import report_for
from campaign.post.incoming.files import read_sheet_file, read_texts
from grammar.refusal import Refusal
from grammar.sheet.finder import Source, headers_in
from tui.app.app import admiralty, task
from tui.app.gm import actions, changes, letters
from tui.app.gm.dialogs import TextDialog
from tui.app.gm.panels import GMPanels
from tui.app.player.screen import PlayerScreen
from tui.app.widgets.chart import LAYER_KEYS
from tui.app.widgets.dialogs import Busy, PageDialog
from tui.app.widgets.file_dialog import FileDialog, typed_path
from tui.app.widgets.picker import pick
from tui.app.widgets.replay import open_replay
from tui.app.widgets.rules import RulesScreen
from tui.app.widgets.war_replay import open_war

_SHEET_FILES = (".txt", ".eml")


class GMScreen(GMPanels):
    HELP = "Running a game\n\nTake in each sheet, or let the post do it, and then resolve. A sheet or a file's path \
can be pasted straight onto this screen."
    BINDINGS: ClassVar = [
        Binding("t", "take", "Take", tooltip="Take in a sheet from a text file or a saved mail."),
        Binding("v", "paste", "Paste", tooltip="Take in a sheet that you paste or type."),
        Binding("f", "resolve", "Resolve", tooltip="See what the turn would come to, and then resolve it."),
        Binding("u", "undo", "Undo", tooltip="Take back the last turn. Every player is told."),
        Binding("left_square_bracket", "turn(-1)", "History", True, "[ ]", tooltip="Look at earlier or later turns."),
        Binding("right_square_bracket", "turn(1)", show=False),
        Binding("s", "secrets", "Secrets", tooltip="Choose whose secrets you see: no one's, your own, or all."),
        Binding("g", "post", "Mail", tooltip="Take mail, answer it, resolve if the turn is due, and send."),
        Binding("o", "play", "Play", tooltip="Write the orders of the nation whose secrets you see."),
        Binding("r", "report", "Report", tooltip="Read the report of the turn that is shown."),
        Binding("p", "replay", "Replay", tooltip="Step through the turn that led here."),
        Binding("P", "war", "Whole war", False, tooltip="Replay the whole war, a turn at a time."),
        Binding("L", "letters", "Letters", tooltip="Read what was written to you, announce, or set the press."),
        Binding("a", "amend", "Amend", tooltip="Correct the world. Every player is told."),
        Binding("d", "deadline", "Deadline", tooltip="Set or extend the deadline."),
        Binding("e", "seat", "Seats", tooltip="Change who plays a nation, or her address."),
        Binding("z", "end", "End game", tooltip="End the game on points, as it stands. Every player is told."),
        Binding("b", "pause", "Pause", False, tooltip="Pause the game, or end its pause. Every player is told."),
        Binding("j", "jump", "Go to turn", False, tooltip="Go to any turn of the history."),
        *LAYER_KEYS,
        Binding("k", "rules", "Rules", False, tooltip="Search the rules."),
        Binding("escape", "back", "Back", False, tooltip="Drop what is picked, return to the present, or leave."),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "layer" or not parameters or parameters[0] in self.snapshot.offered

    def on_paste(self, event: events.Paste) -> None:
        text = event.text.strip()
        if len(text.splitlines()) == 1 and typed_path(text).suffix.lower() in _SHEET_FILES:
            self._take_file(typed_path(text))
        elif text:
            self._take_text(text)

    @task
    async def action_take(self) -> None:
        self._take_file(await FileDialog("Take in a sheet", _SHEET_FILES).answer())

    def action_paste(self) -> None:
        dialog = TextDialog("Paste or type a sheet", "", "Take it in", lambda box: self._take_text(box.area.text, box))
        self.app.push_screen(dialog)

    @task
    async def action_post(self) -> None:
        await self.do("The post", lambda: actions.post_round(self.snapshot.game.folder))

    action_resolve = changes.ask_to_resolve
    action_letters = letters.open_letters
    action_undo = changes.ask_to_undo
    action_amend = changes.ask_to_amend
    action_end = changes.ask_to_end
    action_deadline = changes.ask_for_deadline
    action_pause = changes.ask_to_pause
    action_seat = changes.ask_for_seat

    def action_turn(self, way: int) -> None:
        game = self.snapshot.game
        turn = (self.snapshot.turn or game.turn) + way
        if turn not in game.turns:
            raise Refusal(f"This is the {'first' if way < 0 else 'latest'} turn.")
        self.look(self.snapshot.who, turn)

    @task
    async def action_jump(self) -> None:
        turns = {str(turn): "" for turn in reversed(self.snapshot.game.turns)}
        self.look(self.snapshot.who, int(await pick("Which turn?", turns)))

    @task
    async def action_secrets(self) -> None:
        # No nation's name has a colon.
        onlookers = {"Secrets: none": Onlooker.PUBLIC, "Secrets: all": Onlooker.GM}
        options = dict(zip(onlookers, ["Only what every player knows.", "For a GM who does not play."], strict=True))
        options |= dict.fromkeys(self.snapshot.game.seats, "What this nation knows, for a GM who plays her.")
        who = await pick("What may you see?", options)
        self.look(onlookers.get(who, who), self.snapshot.turn)

    def action_play(self) -> None:
        game, who = self.snapshot.game, self.snapshot.who
        if isinstance(who, Onlooker):
            raise Refusal("Press s and choose your nation first.")
        self.app.push_screen(PlayerScreen(report_for(game, who), game), lambda _: self.look(who, None))

    def action_report(self) -> None:
        self.app.push_screen(PageDialog(f"{self.snapshot.game.name}: {self.snapshot.when}", self.snapshot.report))

    def action_replay(self) -> None:
        open_replay(self, self.snapshot.game.ruleset, self.snapshot.view)

    def action_war(self) -> None:
        open_war(self, self.snapshot.game, self.snapshot.who)

    def action_layer(self, layer: Layer) -> None:
        self.look(self.snapshot.who, self.snapshot.turn, self.snapshot.layers ^ {layer})

    def action_rules(self) -> None:
        game = self.snapshot.game
        self.app.push_screen(RulesScreen(game.ruleset, game.view(Onlooker.PUBLIC)))

    def action_back(self) -> None:
        if self.selected:
            self.select(None)
        elif self.snapshot.turn is not None:
            self.look(self.snapshot.who, None)
        elif self is not admiralty(self).first:
            self.dismiss()

    def _take_file(self, path: Path) -> None:
        self._take(lambda: read_sheet_file(str(path.absolute())))

    def _take_text(self, text: str, box: TextDialog | None = None) -> None:
        self._take(lambda: read_texts(text.encode(errors="replace")), box)

    @task
    async def _take(self, read: Callable[[], Sequence[Source]], box: TextDialog | None = None) -> None:
        """A sheet with no password is taken on the GM's word for whose it is."""
        seen, nation = self.snapshot, None
        sources = await Busy("Reading").during(read)
        if not any(header.password for header in headers_in(sources)):
            nation = await pick("The sheet has no password. Whose is it?", actions.senders(seen.game))
        await self.do("Receipt", lambda: actions.take(seen.game.folder, sources, nation, seen.may_see), box)
