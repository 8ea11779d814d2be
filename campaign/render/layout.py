"""Rich lays out whatever does not fit. It takes 25 ms to load, so this is imported only when something does not."""

from functools import lru_cache

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

_CONSOLE = Console(color_system=None, quiet=True)


def wrap(text: str, width: int) -> tuple[str, ...]:
    return tuple(line.plain.rstrip() for line in Text(text).wrap(_CONSOLE, width))


@lru_cache(64)
def share(room: int, wanted: tuple[int, ...], least: tuple[int, ...]) -> tuple[int, ...]:
    """The widths of columns. One that Rich would make narrower than its `least` is held at that."""
    held: list[int | None] = [None] * len(wanted)
    while True:
        sample = Table.grid(*(Column(width=each, overflow="crop") for each in held))
        sample.add_row(*(Text("-" * each) for each in wanted))
        cells, *_ = _CONSOLE.render_lines(sample, _CONSOLE.options.update_width(room), pad=False)
        widths = tuple(len(cell.text) for cell in cells)
        if all(each >= floor for each, floor in zip(widths, least, strict=True)):
            return widths
        held = [floor if each <= floor else None for each, floor in zip(widths, least, strict=True)]
