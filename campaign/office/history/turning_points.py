"""The few moments by which a war is remembered."""

from collections.abc import Iterator, Sequence

from campaign.core.page import Graph
from campaign.core.story import Chapter, News, TurningPoint, Weight

_MOST = 9
_LEAST = Weight.NOTABLE + 5
# The first of its kind matters more than the same news would later.
_FOR_A_FIRST = 25


def turning_points(chapters: Sequence[Chapter], graph: Graph, measure: str) -> list[TurningPoint]:
    """The weightiest news, one piece to a turn, and the last change of lead. `measure` names what the graph counts."""
    best: dict[int, News] = {}
    for place, news in sorted(_news(chapters), key=lambda each: -each[1].weight):
        repeated = any(news.headline == each.headline for each in best.values())
        if news.weight >= _LEAST and len(best) < _MOST and not repeated:
            best.setdefault(place, news)
    points = [TurningPoint(place, news.headline, news.text) for place, news in best.items()]
    return sorted([*_lasting_lead(graph, measure), *points], key=lambda point: point.chapter)


def _news(chapters: Sequence[Chapter]) -> Iterator[tuple[int, News]]:
    seen = {""}
    for place, chapter in enumerate(chapters):
        for news in sorted(chapter.story.news, key=lambda each: -each.weight):
            if news.first in seen:
                yield place, news
            else:
                seen.add(news.first)
                yield place, News(news.first, news.text, news.weight + _FOR_A_FIRST)


def _lasting_lead(graph: Graph, measure: str) -> Iterator[TurningPoint]:
    """When the nation that leads at the last went ahead, and was not caught again."""
    columns = [dict(zip(graph.series, values, strict=True)) for values in zip(*graph.series.values(), strict=True)]
    leaders = [_leader(column) for column in columns]
    leader, since = leaders[-1], len(leaders) - 1
    while since and leaders[since - 1] == leader:
        since -= 1
    if leader and since:
        column = columns[since]
        rival = max((nation for nation in column if nation != leader), key=lambda nation: column[nation])
        margin = f"{column[leader]} against {column[rival]} for {rival}"
        kept = " No one caught her after that." if since < len(leaders) - 1 else ""
        text = f"{leader} drew ahead of all the others in {measure}, with {margin}.{kept}"
        # To outlast every rival is other news.
        if column[rival]:
            yield TurningPoint(since, f"The lead passes to {leader}", text)


def _leader(values: dict[str, int]) -> str | None:
    best = [nation for nation, value in values.items() if value == max(values.values())]
    return best[0] if len(best) == 1 else None
