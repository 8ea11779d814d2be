"""Topics of the manual as blocks of a page, for a mail. It knows only the Markdown that the rules are written in."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import dedent

from campaign.core.page import Block, Heading, Paragraph, Table, Verbatim
from campaign.core.topics import Topic
from grammar.sheet.header import KEYS

_FENCED = re.compile(r"^ *```.*\n((?s:.*?))^ *```", re.M)
_LINK = re.compile(r"\[([^][]+)\]\([^()]+\)")
_EMPHASIS = re.compile(r"\*\*|(?<!\S)\*(?=\w)|(?<=\w)\*(?!\w)")
_SOURCE = re.compile(r"\[[VBR]\]")
_SOURCES = "A rule marked [V] comes from the variant, [B] from the base game, and [R] is our ruling."


def topic_blocks(topics: Sequence[Topic]) -> list[Block]:
    blocks: list[Block] = []
    for topic in topics:
        blocks.append(Heading(_plain(topic.title)))
        for head, passages in groupby(topic.passages, lambda passage: passage.head):
            texts = [passage.text for passage in passages]
            if head:
                blocks.append(Table(_cells(head.partition("\n")[0]), [_cells(text) for text in texts]))
            else:
                blocks += [block for text in texts for block in _prose_and_examples(text)]
    marked = any(_SOURCE.search(topic.markdown) for topic in topics)
    return [*blocks, Paragraph(_SOURCES, "quiet")] if marked else blocks


def _prose_and_examples(text: str) -> Iterator[Block]:
    for index, part in enumerate(_FENCED.split(text)):
        if part.strip():
            yield _example(part) if index % 2 else Paragraph(_plain(part.removeprefix("- ")))


def _example(text: str) -> Verbatim:
    """With no header and no `end`, so that a reply which quotes it is not taken to hold a sheet."""
    lines = (line for line in dedent(text).splitlines() if line.partition(" ")[0] not in (*KEYS, "end"))
    return Verbatim("\n".join(lines).strip())


def _cells(row: str) -> list[str]:
    return [_plain(cell) for cell in re.split(r"(?<!\\)\|", row.strip())[1:-1]]


def _plain(text: str) -> str:
    return " ".join(_EMPHASIS.sub("", _LINK.sub(r"\1", text)).replace("`", '"').replace("\\|", "|").split())
