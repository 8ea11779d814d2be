"""A page as HTML for a mail: one column, no script, nothing fetched, and legible if a client drops the styles."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape

from campaign.core.chart import CloseUp
from campaign.core.page import (
    Block,
    Bullets,
    ChartHere,
    Graph,
    Heading,
    Page,
    Paragraph,
    Quotation,
    Table,
    Tone,
    Verbatim,
)
from campaign.render.graph_bars import last_turn, sparks
from campaign.render.palette import liveries
from grammar.text import plain

_TONES: dict[Tone, str] = {"good": "#1e6b3c", "bad": "#a8231b", "warning": "#8a5a00", "quiet": "#6b6252"}
_MONO = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
_SERIF = "Georgia,'Times New Roman',serif"
# Styles for cells are said once: written on each, a large fleet would pass the size at which clients clip a mail.
_STYLE = """
.t { border-collapse: collapse; width: 100%; font-size: 14px; line-height: 1.3 }
.t th { border-bottom: 2px solid #8c7a55; font-size: 12px; color: #5a4c32; vertical-align: bottom }
.t td { border-bottom: 1px solid #e4d9bd; vertical-align: top }
.t .sum td { border-top: 2px solid #8c7a55; border-bottom: 0; font-weight: bold }
.t [align=right] + :not([align=right]) { padding-left: 12px }
.t .k { white-space: nowrap }
@media (max-width: 480px) {
  .page { padding: 12px 10px !important }
  .t { font-size: 13px }
  .t th, .t td { padding: 4px 3px }
}
@media (prefers-color-scheme: dark) {
  body { background: #0e1318 !important }
  .paper { background: #171e26 !important; color: #e6dfcd !important }
  .paper h2, .paper h3, .t th { color: #e3c477 !important }
  .inset { background: #232d38 !important }
  .t td { border-bottom-color: #33404d }
  .good { color: #7fd69b !important }
  .bad { color: #ff9288 !important }
  .warning { color: #f2c14e !important }
  .quiet { color: #b3ab9a !important }
  .bars { background: #fdfaf1 }
}
"""
_WHOLE_UP_TO = 11
_NEEDLESS = re.compile("</(?:td|tr|li)>")
_BREAKABLE = re.compile(r"\d.*[^\w/.]")


class Layered(str):
    """The address of a picture that loads another file, which a browser allows an `object` but not an `img`."""


def page_html(page: Page, chart_src: str | None = None, close_up_src: Callable[[CloseUp], str] | None = None) -> str:
    """A whole document. `chart_src` is the address of the chart's picture, such as `cid:chart`.

    `close_up_src` gives that of each close-up. A picture with no address is left out.
    """
    subtitle = f'<p style="margin:4px 0 0;font-style:italic;color:#c9d6e2">{_text(page.subtitle)}</p>'
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta name="color-scheme" content="light dark">',
        f"<title>{escape(plain(page.title))}</title>",
        f"<style>{_STYLE}</style></head>",
        '<body style="margin:0;padding:0;background:#e9e0c9">',
        '<div class="paper" style="max-width:760px;margin:0 auto;background:#fdfaf1;color:#262015;'
        f'font:16px/1.45 {_SERIF};overflow-wrap:break-word">',
        '<div class="page" style="padding:18px 24px;background:#17324a;border-bottom:4px solid #c59b3f">',
        f'<h1 style="margin:0;font-size:24px;font-weight:normal;color:#fdfaf1">{_text(page.title)}</h1>',
        subtitle if page.subtitle else "",
        '</div><div class="page" style="padding:8px 24px 24px">',
        *(block_html(block, chart_src, close_up_src) for block in page.blocks),
        "</div></div></body></html>\n",
    ]
    return "\n".join(filter(None, lines))


def for_browser(html: str) -> str:
    """A page less the commonest end tags that HTML does not need. A mail keeps them, as its readers' programs vary."""
    return _NEEDLESS.sub("", html)


# Most paragraphs of one nation's report are in every other's too.
@lru_cache(16384)
def _text(text: str) -> str:
    return escape(plain(text)).replace("\n", "<br>\n")


def block_html(block: Block, chart_src: str | None, close_up_src: Callable[[CloseUp], str] | None) -> str:
    match block:
        case Heading(text, 1):
            style = "margin:26px 0 8px;font-size:19px;color:#17324a;border-bottom:1px solid #c59b3f"
            return f'<h2 style="{style}">{_text(text)}</h2>'
        case Heading(text):
            return f'<h3 style="margin:16px 0 4px;font-size:16px;color:#17324a">{_text(text)}</h3>'
        case Paragraph():
            return f'<p style="margin:10px 0">{_toned(block)}</p>'
        case Bullets(items):
            return _list(tuple(items)) if items else ""
        case Table():
            return _table(block)
        case Verbatim(text):
            style = f"margin:8px 0;padding:10px;background:#f3ecd8;font:13px/1.4 {_MONO};white-space:pre-wrap"
            return f'<pre class="inset" style="{style}">\n{escape(plain(text))}</pre>'
        case Quotation(caption, text):
            # Not a blockquote, which mail clients fold away as an earlier mail.
            style = "margin:4px 0 12px;padding:6px 12px;border-left:4px solid #c59b3f;background:#f3ecd8"
            above = f'<p style="margin:10px 0 0"><b>{_text(caption)}</b></p>'
            return f'{above}\n<div class="inset" style="{style}"><i>{_text(text)}</i></div>'
        case Graph():
            return _graph(block)
        case ChartHere() if chart_src:
            style = "display:block;width:100%;max-width:100%;height:auto;margin:14px 0"
            if isinstance(chart_src, Layered):
                return f'<object data="{escape(chart_src)}" type="image/svg+xml" style="{style}">The chart</object>'
            return f'<img src="{escape(chart_src)}" alt="The chart" width="712" style="{style}">'
        case CloseUp(title) if close_up_src:
            style = "display:block;width:100%;max-width:520px;height:auto;margin:8px 0"
            return (
                f'<img src="{_address(close_up_src(block))}" alt="{escape(plain(title))}" width="520" style="{style}">'
            )
    return ""


def _address(address: str) -> str:
    """Only these need escaping in an attribute, and a picture that is its own address is full of the others."""
    return address.replace("&", "&amp;").replace('"', "&quot;")


@lru_cache(1024)
def _list(items: tuple[Paragraph, ...]) -> str:
    listed = "\n".join(f"<li>{_toned(item)}</li>" for item in items)
    return f'<ul style="margin:8px 0;padding-left:22px">\n{listed}\n</ul>'


def _toned(paragraph: Paragraph) -> str:
    colour = _TONES.get(paragraph.tone)
    text = _text(paragraph.text)
    return f'<span class="{paragraph.tone}" style="color:{colour}">{text}</span>' if colour else text


def _table(table: Table) -> str:
    numeric = tuple(table.numeric)
    rows = [f"<tr>{_cells('th', tuple(table.columns), numeric)}</tr>"] if any(table.columns) else []
    for index, row in enumerate(table.rows, 1):
        opening = '<tr class="sum">' if table.total and index == len(table.rows) else "<tr>"
        rows.append(f"{opening}{_cells('td', tuple(row), numeric)}</tr>")
    return _framed(rows)


# Most rows of one nation's report are in every other's too. This saves 0.15 s in 20 reports of 2,000 ships.
@lru_cache(8192)
def _cells(tag: str, row: tuple[str, ...], numeric: tuple[int, ...]) -> str:
    cells = []
    for index, cell in enumerate(row):
        align = ' align="right"' if index in numeric else ' align="left"' if tag == "th" else ""
        # A place or a row of cannons is misread if it breaks.
        whole = ' class="k"' if _BREAKABLE.match(cell) and len(cell) <= _WHOLE_UP_TO else ""
        cells.append(f"<{tag}{align}{whole}>{_text(cell)}</{tag}>")
    return "".join(cells)


def _framed(rows: list[str]) -> str:
    opening = '<div style="overflow-x:auto;margin:8px 0"><table class="t" cellpadding="5" cellspacing="0">'
    return "\n".join([opening, *rows, "</table></div>"])


def _graph(graph: Graph) -> str:
    """Bars made of characters, since mail clients drop SVG."""
    livery = liveries(list(graph.series))
    rows = [f"<tr>{_cells('th', ('', f'Turns {graph.first_turn} to {last_turn(graph)}', 'Last'), (2,))}</tr>"]
    for name, bars, last in sparks(graph, 30):
        style = f"font-family:{_MONO};letter-spacing:-1px;white-space:nowrap;color:{livery[name].ink}"
        drawn = f'<td class="bars" style="{style}">{bars}</td>'
        rows.append(f'<tr><td>{_text(name)}</td>{drawn}<td align="right">{last}</td></tr>')
    return _framed(rows)
