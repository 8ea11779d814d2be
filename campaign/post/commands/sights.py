"""The commands that show a player more of what she may know: `map`, `why` and `rules`."""

from contextlib import suppress

from campaign.core.close_ups import close_up_of
from campaign.core.lookout import bearing_blocks, bearings_in
from campaign.core.page import Block, Bullets, ChartHere, Page, Paragraph
from campaign.core.topic_blocks import topic_blocks
from campaign.core.topics import find_topics, house_topics, topics
from campaign.office.reports.make import report_for
from campaign.office.reports.page import why_blocks
from campaign.post.commands.command import Request
from campaign.post.outgoing import pages
from grammar.reader import Reader
from grammar.refusal import Refusal

# Longer than these, what follows the word is prose, unless it is a name in play.
_WORDS_OF_A_NAME, _WORDS_OF_A_TOPIC = 4, 3


def is_name(argument: str, line: str, reader: Reader | None) -> bool:
    """`why Dovr` is the command, to be answered with a hint. `why not?` and `map is great` are for the GM."""
    if is_score(argument):
        return True
    if reader:
        with suppress(Refusal):
            return bool(reader.names.find(argument))
    words = argument.split()
    like_a_name = len(words) == 1 or (
        len(words) <= _WORDS_OF_A_NAME and words[0][0].isupper() and not words[-1].islower()
    )
    return like_a_name and "?" not in line


def is_score(argument: str) -> bool:
    return argument.lower().rstrip("?.") in ("score", "my score", "scores", "dominion")


def is_topic(argument: str, line: str, reader: Reader | None) -> bool:
    return len(argument.split()) <= (1 if "?" in line else _WORDS_OF_A_TOPIC)


def chart(request: Request) -> Page:
    game, name = request.post.game, request.argument
    plot = game.ruleset.plot(game.view(request.nation))
    if not name:
        return pages.answer(game, request.nation, "the chart", [ChartHere(), *bearing_blocks(plot)])
    picture = close_up_of(plot, name)
    return pages.answer(game, request.nation, picture.title, [picture, *bearings_in(plot, picture)])


def why(request: Request) -> Page:
    game, name = request.post.game, request.argument
    report = report_for(game, request.nation)
    blocks = why_blocks(report, name)
    # She may have left the chart.
    with suppress(Refusal):
        plot = game.ruleset.plot(report.view)
        picture = close_up_of(plot, name)
        blocks += [picture, *bearings_in(plot, picture)]
    return pages.answer(game, request.nation, f"why {name}", blocks)


def rules(request: Request) -> Page:
    game, query = request.post.game, request.argument
    manual = topics(game.ruleset)
    if query and (found := find_topics(manual, query)):
        house = house_topics(game.ruleset.house_rules(game.view(request.nation)))
        heed = Paragraph("This game's house rules, listed below, may change a figure here.", "warning")
        told = topic_blocks(found + house)
        return pages.answer(game, request.nation, f"the rules on {query}", [heed, *told] if house else told)
    blocks: list[Block] = [Paragraph(f'The rules say nothing of "{query}".', "warning")] if query else []
    how = 'Reply "rules" and one of these topics, or an order, or any word.'
    blocks += [Paragraph(how), Bullets([Paragraph(topic.title) for topic in manual])]
    return pages.answer(game, request.nation, "the rules", blocks)
