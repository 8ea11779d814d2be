"""Text fitted to a terminal's columns, where a wide character takes two and an accent none."""

import re
from collections.abc import Collection
from functools import lru_cache

from grammar.text import plain


def flat(text: str) -> str:
    """Text on one line, with nothing in it that could drive a terminal."""
    return text if text.isprintable() else plain(text).replace("\t", " ").replace("\n", " ")


def cell_len(text: str) -> int:
    """As Rich's, whose tables take 2 ms to load and are not needed for ASCII."""
    if text.isascii() and text.isprintable():
        return len(text)
    from rich import cells

    return cells.cell_len(text)


def widest(texts: Collection[str]) -> int:
    """The columns that the widest of some `flat` texts fills. In ASCII that is its length, which is quicker to find."""
    return max(map(len if "".join(texts).isascii() else cell_len, texts), default=0)


# Most paragraphs of one nation's report are in every other's too.
@lru_cache(8192)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """Break text at its line feeds and between words, and within a word only if it is longer than a line."""
    if text.isprintable() and cell_len(text) <= width:
        return (text,)
    if text.isascii() and text.isprintable() and text[:1].strip() and max(map(len, text.split())) <= width:
        # Where each letter is one column and each word fits, this breaks as Rich does, and far more quickly.
        return tuple(re.findall(rf"\S.{{0,{width - 1}}}(?<! )(?= |$)", text))
    from campaign.render import layout

    return layout.wrap("\n".join(map(flat, text.split("\n"))), max(width, 2))
