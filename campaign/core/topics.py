"""The manual cut into topics, and the search of them that `admiralty rules` and the app share."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from campaign.core.manual import manual_page
from campaign.core.ruleset import AnyRuleset

_HEADING = re.compile(r"#+ (.*)")
_FENCE = "```"
_CLAUSE_NUMBER = re.compile(r"(?:clause |rule |§ ?)?(\d+\.\d+)\.?")
_CODE = re.compile(r"`([^`]+)`")


class Passage(Struct, frozen=True):
    """A clause, a paragraph, an example or a row of a table, as Markdown. A row needs its table's `head`."""

    text: str
    head: str = ""


class Topic(Struct, frozen=True):
    """What stands under one heading of a page. Its `markdown` does not repeat the title."""

    page: str
    title: str
    passages: tuple[Passage, ...]

    @property
    def markdown(self) -> str:
        parts = []
        for before, passage in zip((Passage(""), *self.passages), self.passages, strict=False):
            runs_on = passage.head == before.head and (passage.head or before.text[:2] == passage.text[:2] == "- ")
            parts += ["\n", passage.text] if runs_on else ["\n\n", passage.head, passage.text]
        return "".join(parts).lstrip("\n")


def topics(ruleset: AnyRuleset) -> list[Topic]:
    return [topic for page in ruleset.manual for topic in page_topics(page, manual_page(page))]


def house_topics(house_rules: Sequence[str]) -> list[Topic]:
    """A topic to go with any answer from the rulebook, whose figures they may change. None if there are none."""
    passages = Passage("These come before anything that the rulebook says."), *(Passage(f"- {r}") for r in house_rules)
    return [Topic("", "House rules of this game", passages)] if house_rules else []


def page_topics(page: str, markdown: str) -> list[Topic]:
    sections: list[tuple[str, list[str]]] = []
    fenced = False
    for line in markdown.splitlines():
        fenced ^= line.lstrip().startswith(_FENCE)
        if not fenced and (heading := _HEADING.fullmatch(line)):
            sections.append((heading[1], []))
        elif sections:
            sections[-1][1].append(line)
    return [Topic(page, title, tuple(_passages(lines))) for title, lines in sections]


def find_topics(among: Sequence[Topic], query: str) -> list[Topic]:
    """What answers a query, best first: a clause by its number, a page, headings and orders, or else any mention.

    A topic that is not asked for by its heading holds only the passages that answer.
    """
    query = " ".join(query.casefold().split())
    if not query:
        return list(among)
    if clause := _CLAUSE_NUMBER.fullmatch(query):
        opening = re.compile(rf"\W*{re.escape(clause[1])}\b")
        return _narrowed(among, lambda text: bool(opening.match(text)))
    if pages := [topic for topic in among if topic.page == query]:
        return pages
    if query.rstrip(".").isdigit():
        return [topic for topic in among if topic.title.startswith(query.rstrip(".") + ".")]
    words = [re.compile(rf"(?<!\w){re.escape(_stem(word))}") for word in query.split()]
    headed = [topic for topic in among if all(word.search(topic.title.casefold()) for word in words)]
    others = [topic for topic in among if topic not in headed]
    order = re.compile(rf"(?<!\w){re.escape(query)}(?!\w)")
    orders = _narrowed(others, lambda text: any(order.search(" ".join(code.split())) for code in _code(text)))
    mentions = _narrowed(others, lambda text: all(word.search(text) for word in words))
    return headed + orders if headed else _orders_or_mentions(orders, mentions)


def _code(text: str) -> list[str]:
    return [] if text.startswith(_FENCE) else _CODE.findall(text)


def _orders_or_mentions(orders: list[Topic], mentions: list[Topic]) -> list[Topic]:
    """An order's own passages, and the examples that use it. A word that is no order gets every mention."""
    if not orders:
        return mentions
    examples = _narrowed(mentions, lambda text: text.startswith(_FENCE))
    return orders + examples


def _stem(word: str) -> str:
    """`forts` finds `fort`, and `boarding` finds `board`."""
    return re.sub(r"(?<=\w{3})(ing|ies|es|(?<!s)s)$", "", word)


def _narrowed(among: Sequence[Topic], wanted: Callable[[str], bool]) -> list[Topic]:
    found = (
        Topic(topic.page, topic.title, tuple(each for each in topic.passages if wanted(each.text.casefold())))
        for topic in among
    )
    return [topic for topic in found if topic.passages]


def _passages(lines: list[str]) -> list[Passage]:
    passages = []
    for block in _blocks(lines):
        if block[0].startswith("|"):
            passages += [Passage(row, "\n".join(block[:2]) + "\n") for row in block[2:]]
        else:
            passages.append(Passage("\n".join(block)))
    return passages


def _blocks(lines: list[str]) -> list[list[str]]:
    """Runs of lines, parted by blank lines and bullets. What is indented or fenced stays with what it follows."""
    blocks: list[list[str]] = []
    fenced, gap = False, True
    for line in lines:
        if fenced:
            blocks[-1].append(line)
        elif blocks and line.startswith(" ") and line.strip():
            blocks[-1] += ["", line] if gap else [line]
        elif line.startswith("- ") or (gap and line.strip()):
            blocks.append([line])
        elif line.strip():
            blocks[-1].append(line)
        fenced ^= line.lstrip().startswith(_FENCE)
        gap = not line.strip()
    return blocks
