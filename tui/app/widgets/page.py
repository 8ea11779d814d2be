"""A page in a panel. Only the lines in view are drawn, so a long report costs no more than a short one."""

from collections.abc import Sequence

from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from campaign.core.page import Block
from campaign.render.terminal import Row, block_rows

_ROOMY = 9


class PageView(ScrollView, can_focus=True):
    # With no gutter kept, a scrollbar that came or went would change the width, and so whether it is needed.
    DEFAULT_CSS = "PageView { overflow: hidden auto; padding-left: 1; scrollbar-gutter: stable; }"

    def __init__(self, blocks: Sequence[Block] = (), id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.blocks = blocks
        self._rows: list[Row] = []
        self._width, self._cramped = 0, False

    def show(self, blocks: Sequence[Block], keep_place: bool = False) -> None:
        if blocks != self.blocks:
            self.blocks = blocks
            self._lay_out(self._width, afresh=True)
            self.refresh(layout=self.styles.is_auto_height)
            if self.scroll_y and not keep_place:
                self.scroll_home(animate=False, immediate=True)

    def on_resize(self) -> None:
        self._lay_out(self.size.width - 1)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if width - 1 != self._width:
            self._lay_out(width - 1)
        return len(self._rows)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual now and then sends no Resize to a widget that has grown.
        if self._width != self.size.width - 1 and not self.styles.is_auto_height:
            self.on_resize()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        row = Strip(self._rows[y] if y < len(self._rows) else [])
        return row.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    @property
    def _is_cramped(self) -> bool:
        """Too low to spare blank lines and rules, or asked by its class not to."""
        return self.has_class("tight") or (self.size.height < _ROOMY and not self.styles.is_auto_height)

    def _lay_out(self, width: int, afresh: bool = False) -> None:
        if afresh or (width, self._is_cramped) != (self._width, self._cramped):
            self._width, self._cramped = width, self._is_cramped
            self._rows = block_rows(self.blocks, width) if width > 0 else []
            if self._cramped:
                self._rows = [row for row in self._rows if any(segment.text.strip(" ─") for segment in row)]
        # Each change of this lays the whole screen out again, so all pages that fit are called one size.
        fits = len(self._rows) <= self.size.height and not self.styles.is_auto_height
        self.virtual_size = Size(max(width, 0), 1 if fits else len(self._rows))
        self.refresh()
