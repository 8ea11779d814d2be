"""The rules, to browse and to search."""

from typing import ClassVar

from rich.markdown import Markdown
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from campaign.core.ruleset import AnyRuleset
from campaign.core.topics import find_topics, house_topics, topics
from tui.app.widgets.banner import Banner, KeyBar


class RulesScreen(Screen[None]):
    HELP = "The rules\n\nType a word, an order or a clause's number to search."
    DEFAULT_CSS = """
    RulesScreen { layout: horizontal; }
    RulesScreen #index { width: 32%; max-width: 44; }
    RulesScreen Input { margin-bottom: 1; }
    RulesScreen OptionList { height: 1fr; max-height: 100%; background: $background; }
    RulesScreen #text { width: 1fr; padding: 0 1; }
    RulesScreen #text Static { max-width: 110; }
    """
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar = [
        Binding("down", "topic('down')", "Topic", key_display="↑↓", priority=True, tooltip="Go to the next topic."),
        Binding("up", "topic('up')", show=False, priority=True),
        Binding("pagedown", "page('down')", "Scroll", key_display="PgUp PgDn", priority=True, tooltip="Read on."),
        Binding("pageup", "page('up')", show=False, priority=True),
        Binding("escape", "dismiss", "Close", tooltip="Close the rules."),
    ]

    def __init__(self, ruleset: AnyRuleset, view: object = None) -> None:
        """With a `view`, that game's house rules open the list, and end every answer."""
        super().__init__()
        self.banner = Banner(f"The rules: {ruleset.title}")
        self.topics = self.found = [topic for topic in topics(ruleset) if topic.passages]
        self.house = house_topics(ruleset.house_rules(view)) if view else []
        self.index, self.text = OptionList(compact=True), Static()
        self.index.can_focus = False
        self.page = VerticalScroll(self.text, id="text", classes="panel")

    def compose(self) -> ComposeResult:
        search = Input(placeholder="Type to search", compact=True)
        yield from (self.banner, Vertical(search, self.index, id="index", classes="panel"), self.page, KeyBar())

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value)

    def on_option_list_option_highlighted(self) -> None:
        if self.index.highlighted is not None:
            topic = self.found[self.index.highlighted]
            self.page.border_title = Text(topic.title)
            self.text.update(Markdown(topic.markdown, code_theme="ansi_dark", hyperlinks=False))
            self.page.scroll_home(animate=False)

    async def action_topic(self, way: str) -> None:
        await self.index.run_action(f"cursor_{way}")

    async def action_page(self, way: str) -> None:
        await self.page.run_action(f"page_{way}")

    def _search(self, query: str) -> None:
        found = find_topics(self.topics, query)
        if not query.strip():
            self.found = self.house + found
        else:
            self.found = found + self.house if found else []
        self.index.set_options(Text(topic.title) for topic in self.found).action_first()
        if not self.found:
            self.page.border_title = ""
            self.text.update("The rules do not mention that. Try one word, such as supply or repair.")
