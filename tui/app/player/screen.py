"""All that a player can do in a turn. The one table of bindings feeds the footer, the help and the palette."""

from contextlib import suppress
from typing import ClassVar

import click
from textual import events
from textual.app import SuspendNotSupported
from textual.binding import Binding

from campaign.core.aide import Choice
from campaign.core.chart import Layer
from campaign.office.reports.first_release import offered
from campaign.office.reports.page import why_blocks
from campaign.office.reports.report import AnyReport
from campaign.office.sheets.computer import computer_lines
from campaign.office.storage.game import Game
from grammar.refusal import Refusal
from tui.app import desktop
from tui.app.app import admiralty, task
from tui.app.player import letters, messages
from tui.app.player.fleet_builder import FleetBuilder
from tui.app.player.order_chart import OrderChart
from tui.app.player.panels import PlayerPanels
from tui.app.player.rehearsal import RehearsalScreen
from tui.app.player.send_dialog import SendDialog
from tui.app.player.sheet_edits import each_order, filled_in, without_order, without_orders
from tui.app.widgets.chart import LAYER_KEYS
from tui.app.widgets.dialogs import Busy, PageDialog
from tui.app.widgets.form import FormDialog
from tui.app.widgets.picker import Picker
from tui.app.widgets.replay import open_replay
from tui.app.widgets.war_replay import open_war

# The keys lie as the compass does.
_HELM = {"q": "nw", "e": "ne", "a": "w", "d": "e", "z": "sw", "x": "s", "s": "s", "c": "se"}
_PICK_FIRST = "Pick one of your ships first: click her, or press ] or n."


def _act(keys: str, action: str, label: str, does: str, show: bool = False, named: str | None = None) -> Binding:
    return Binding(keys, action, label, show, named, tooltip=does)


class PlayerScreen(PlayerPanels):
    """With `leave`, a sheet that is submitted dismisses the screen with True. Esc dismisses it with False."""

    HELP = "Giving orders\n\nPick one of your ships, then click the sea to send her there, or steer her, or choose \
from her orders, or type. Each is written on the sheet, and nothing goes to the GM until you finish."
    BINDINGS: ClassVar = [
        _act("n,ctrl+n", "next", "Next ship", "Go to the next ship that needs a decision, or else a refusal.", True),
        _act("w", "steer('n')", "Steer north", "Steer her: the keys lie as the compass does.", named="qwe a d zxc"),
        *(Binding(key, f"steer('{point}')", show=False) for key, point in _HELM.items()),
        _act("enter,ctrl+o", "menu", "Orders", "List the orders that she can give, and why not the others.", True),
        _act("f,ctrl+s", "finish", "Finish", "Review the receipt, then submit, mail or save the sheet.", True),
        _act("g,ctrl+g", "suggest", "Suggest", "Let the computer order the ships that you have not.", True),
        _act("i", "type", "Type", "Type on the sheet.", True),
        _act("r,f2", "report", "Report", "Read the whole report.", True),
        _act("b,f4", "market", "Spend", "See what there is to spend on, or build your fleet.", True),
        _act("j,f6", "add_step", "Add step", "Join a step to her plan, as a Shift, Ctrl or Alt click does.", True),
        _act("h,f5,ctrl+r", "rehearse", "Rehearse", "Play this draft many times, and see the odds.", True),
        _act("p,f3", "replay", "Replay", "Step through last turn.", True),
        _act("P", "war", "Whole war", "Replay the whole war, if the game is on this machine."),
        _act("t,ctrl+t", "parley", "Talks", "See truces, offers and letters. Answer them, or write your own.", True),
        _act("L", "letters", "Letters", "Read your conversations, and write to a nation or the GM at once.", True),
        _act("k,f8", "rules", "Rules", "Search the rules.", True),
        _act("backspace,delete", "clear", "Clear her orders", "Rub out her orders.", named="Backspace"),
        _act("o", "take_back", "Take back", "Choose one order to take off the sheet, such as a purchase."),
        _act("u,ctrl+z", "sheet('undo')", "Undo", "Take back the last change to the sheet."),
        _act("U,ctrl+y", "sheet('redo')", "Redo", "Make that change again."),
        _act("right_square_bracket", "fleet(1)", "Following ship", "Pick your next ship, ordered or not."),
        _act("left_square_bracket", "fleet(-1)", "Previous ship", "Pick the one before."),
        _act("y", "why", "Why", "Explain her last turn, with the rules and the dice. With none picked, your score."),
        *LAYER_KEYS,
        _act("space", "enlarge", "Enlarge", "Fill the screen with the panel in use. Tab goes to the next panel."),
        _act("v,f9", "editor", "Open in editor", "Edit the sheet in your own editor, $EDITOR."),
        _act("escape", "back", "Back", "Drop what is picked, or go back to the screen before."),
    ]

    def __init__(self, report: AnyReport, game: Game | None = None, *, leave: bool = False) -> None:
        super().__init__(report, game)
        self.leave = leave
        self.finish_words = "end your turn" if leave else self.finish_words
        self.guesses = ""

    def on_mount(self) -> None:
        if self.report.awaited and self.draft.aide.musters(self.draft.view) and not self.draft.checked.sheet.has_orders:
            self.call_after_refresh(self.action_market)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "layer" or parameters[0] in self.draft.aide.layers

    def on_chart_view_pointed(self, event: OrderChart.Pointed) -> None:
        if self.selected and self.selected in self.draft.fleet:
            self.give(self.draft.aide.course_towards(self.draft.view, self._orders(), self.selected, event.point))

    def on_order_chart_clicked(self, event: OrderChart.Clicked) -> None:
        choice = None
        if self.selected and self.selected in self.draft.fleet:
            choice = self.draft.aide.call_at(self.draft.view, self._orders(), self.selected, event.names[0])
        if choice:
            self.give(choice)
        else:
            self.sea.pick_next(event.names)

    def on_order_chart_extended(self, event: OrderChart.Extended) -> None:
        if self.selected and self.selected in self.draft.fleet:
            self.give(self.draft.aide.add_step(self.draft.view, self._orders(), self.selected, event.goal))
        else:
            admiralty(self).tell(_PICK_FIRST, bad=True)

    @task
    async def on_paste(self, event: events.Paste) -> None:
        """Away from the sheet there is no cursor to be seen, so the text goes on lines of its own, at the end."""
        self.need_turn()
        if not self.editor.has_focus:
            self.rewrite([*self.editor.text.rstrip("\n").split("\n"), *event.text.strip().splitlines()])
            self.editor.go_to(len(self.editor.lines) - 1)
            self.action_type()

    def action_next(self) -> None:
        self.need_turn()
        self.check()
        receipt, fleet = self.draft.checked.receipt, list(self.draft.fleet)
        start = fleet.index(self.selected) + 1 if self.selected in fleet else 0
        refused = sorted(note.line - 1 for note in receipt.refused if note.line)
        undecided = receipt.undecided
        if ship := next((name for name in fleet[start:] + fleet[:start] if name in undecided), None):
            self.select(ship, close=True)
        elif refused:
            self.editor.go_to(next((row for row in refused if row > self.editor.cursor_location[0]), refused[0]))
            self.editor.focus()
        elif self.draft.aide.musters(self.draft.view):
            self.action_market()
        else:
            admiralty(self).tell("Every ship has an order.")

    def action_fleet(self, way: int) -> None:
        if fleet := list(self.draft.fleet):
            place = fleet.index(self.selected) + way if self.selected in fleet else min(way, 0)
            self.select(fleet[place % len(fleet)], close=True)

    def action_steer(self, point: str) -> None:
        self.give(self.draft.aide.steer(self.draft.view, self._orders(), self._own_ship(), point))

    @task
    async def action_menu(self) -> None:
        name = self.selected or self._own_ship()
        choices = offered(self.report, self.draft.aide.menu(self.draft.view, self._orders(), name))
        if not choices:
            raise Refusal(f"{name} takes no orders from you. Press n for a ship that does.")
        self.give(await Picker(f"Orders for {name}", choices).answer())

    @task
    async def action_add_step(self) -> None:
        ship = self._own_ship()
        choices = self.draft.aide.next_steps(self.draft.view, self._orders(), ship)
        if not choices or self.report.format == 1:
            raise Refusal("This game has no plans. Enter lists her orders.")
        self.give(await Picker(f"Next step for {ship}", choices).answer())

    @task
    async def action_market(self) -> None:
        aide, orders, choice = self.draft.aide, self._orders(), None
        if not aide.musters(self.draft.view):
            choices = aide.market(self.draft.view, orders, self.selected)
            choice = await Picker(aide.market_title, choices, self.draft.checked.receipt.forecast[:1]).answer()
        if choice and choice.order:
            self.give(choice)
        else:
            self.app.push_screen(FleetBuilder(self))

    @task
    async def action_parley(self) -> None:
        parley = self.draft.aide.parley(self.draft.view)
        forms = {form.title: form for form in parley.forms}
        choices = [*(Choice(title, "") for title in forms), *offered(self.report, parley.choices)]
        if choices and self.report.awaited:
            choice = await Picker("Talks", choices, parley.blocks).answer()
            self.give(choice if choice.order else Choice("", await FormDialog(forms[choice.label]).answer()))
        else:
            self.app.push_screen(PageDialog("Talks", parley.blocks))

    action_letters = letters.open_letters

    @task
    async def action_suggest(self) -> None:
        self.need_turn()
        rules, before = self.report.rules, self.editor.lines
        lines = await Busy("Thinking").during(
            lambda: computer_lines(rules, self.draft.view, rules.levels[-1], 0, "none")
        )
        self.rewrite(filled_in(before, [line for line in lines if line != "pass"], self.draft.read))
        changed = self.editor.lines != before
        admiralty(self).tell("Suggested. Press u to undo." if changed else "There is nothing to add to your orders.")

    def action_clear(self) -> None:
        self.rewrite(without_orders(self.editor.lines, self.selected or self._own_ship(), self.draft.read))

    @task
    async def action_take_back(self) -> None:
        lines, read = self.editor.lines, self.draft.read
        places = {Choice(words, "", detail=f"line {at[0] + 1}"): at for words, *at in each_order(lines, read)}
        if not places:
            raise Refusal("There is no order on the sheet.")
        choice = await Picker("Take back which order?", list(places)).answer()
        self.rewrite(without_order(lines, *places[choice]))

    async def action_sheet(self, action: str) -> None:
        await self.editor.run_action(action)

    def action_type(self) -> None:
        self.need_turn()
        self.minimize()
        self.editor.go_to(self.editor.cursor_location[0])
        self.editor.focus()

    def action_leave_sheet(self) -> None:
        self.sea.focus()

    def action_editor(self) -> None:
        self.need_turn()
        self.draft.save(self.editor.text, always=True)
        failure = None
        try:
            with self.app.suspend():
                # An error that left this block would leave the terminal suspended.
                try:
                    desktop.edit(self.draft.path)
                except click.ClickException as error:
                    failure = error
        except SuspendNotSupported as error:
            raise Refusal(f"This terminal cannot open an editor. The draft is {self.draft.path}.") from error
        self.rewrite(self.draft.saved().split("\n"))
        if failure:
            raise Refusal(f"{failure.message}. Set EDITOR to the command of your editor.")

    def action_layer(self, layer: Layer) -> None:
        self.layers_shown ^= {layer}
        self.sea.show(self.report.chart(self.layers_shown), self.sea.marks)
        self.sea.name_layers(self.draft.aide.layers, self.layers_shown)

    def action_enlarge(self) -> None:
        if self.maximized:
            self.minimize()
        elif self.focused:
            self.maximize(self.focused, container=False)

    @task
    async def action_report(self) -> None:
        page = await Busy("Opening the report").during(lambda: messages.readable(self.report))
        self.app.push_screen(PageDialog(page.title, page.blocks))

    def action_why(self) -> None:
        if not self.selected:
            # A ruleset that cannot explain a score asks for a ship.
            with suppress(Refusal):
                self.app.push_screen(PageDialog("Score", why_blocks(self.report, "score")))
                return
        name = self.selected or self._own_ship()
        self.app.push_screen(PageDialog(f"Last turn: {name}", why_blocks(self.report, name)))

    def action_war(self) -> None:
        open_war(self, self.draft.game, self.report.nation)

    def action_replay(self) -> None:
        open_replay(self, self.report.rules, self.draft.view)

    def action_rules(self) -> None:
        from tui.app.widgets.rules import RulesScreen  # Markdown would add 40 ms to the first screen

        self.app.push_screen(RulesScreen(self.report.rules, self.report.view))

    @task
    async def action_rehearse(self) -> None:
        self._orders()
        screen = RehearsalScreen(self.draft, self.guesses, self.selected)
        await self.app.push_screen_wait(screen)
        self.guesses = screen.editor.text

    @task
    async def action_finish(self) -> None:
        if not self.leave or self.report.awaited:
            await self._send()
        if self.leave:
            self.dismiss(True)
        else:
            admiralty(self).tell("Submitted. You may send another sheet until the turn is run.")

    async def _send(self) -> None:
        """Only a sheet that is submitted lets the task go on."""
        self._orders()
        self.draft.sheet()
        try:
            await SendDialog(self.draft, self.leave).answer()
        finally:
            self.show_standing()

    def action_back(self) -> None:
        if not self.sea.has_focus:
            self.sea.focus()
        elif self.selected:
            self.select(None)
        elif self.leave or self is not admiralty(self).first:
            self.dismiss(False)

    def _orders(self) -> object:
        self.need_turn()
        self.check()
        return self.draft.checked.orders

    def _own_ship(self) -> str:
        """The ship that is picked or, with nothing picked, the first that needs a decision."""
        if self.selected is None:
            self.action_next()
        if self.selected is None or self.selected not in self.draft.fleet:
            raise Refusal(_PICK_FIRST)
        return self.selected
