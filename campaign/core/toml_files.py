"""TOML that a GM edits: read within limits and with its slips explained, and written."""

import json
import re
from pathlib import Path
from typing import Any

import tomli  # As the standard tomllib, but compiled, and so three times as fast.
import tomli_w

from grammar.refusal import Refusal
from grammar.text import decode, read_file

SCENARIO_BYTES = 4_000_000
# Each of these marks begins a value or a table, and so costs the reader time and memory.
MOST_MARKS = 600_000
# Each part of a dotted key costs the TOML reader more than the one before.
_DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,99}+"|'[^'\n]{0,99}+')[ \t]*+){20}""")
# Quotation marks where a value or a key begins or ends.
_QUOTES = re.compile(r'(?m)(?:^|(?<=[=\[{,.]))[ \t]{0,9}["“”„]{1,3}|["“”„]{1,3}(?=[ \t]{0,9}(?:$|[=\]},.#]))')


def read_toml(path: str | Path) -> dict[str, Any]:
    return toml_table(read_file(path, SCENARIO_BYTES), path)


def toml_table(data: bytes, what: object) -> dict[str, Any]:
    """TOML in any encoding, or the JSON that `state --json` prints."""
    text = decode(data, what)
    # It may have been copied from a chat or a manual with its fence. The lines keep their numbers.
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^[ \t]*```\w*[ \t]*\r?$", "", text)
    is_json = text.lstrip().startswith("{")
    if _DEEP_KEY.search(text):
        raise Refusal(f"{what} has a key of more than 20 parts.")
    if sum(map(text.count, ",=[.")) > MOST_MARKS:
        raise Refusal(f"{what} has too many values: the limit is {MOST_MARKS:,} commas, dots, = and [ in all.")
    try:
        table: dict[str, Any] = without_nulls(json.loads(text)) if is_json else tomli.loads(text)
    except RecursionError as error:
        raise Refusal(f"{what} is nested too deeply.") from error
    except ValueError as error:
        # TextEdit and phones curl quotation marks as they are typed. Those in a file that can be read are meant.
        if re.search("[“”„]", text) and (straight := _QUOTES.sub(_straightened, text)) != text:
            return toml_table(straight.encode(), what)
        raise Refusal(f"{what} is not {'JSON' if is_json else 'TOML'}: {_explained(error, text)}") from error
    return table


def _straightened(marks: re.Match[str]) -> str:
    return re.sub("[“”„]", '"', marks[0])


def _explained(error: ValueError, text: str) -> str:
    cause = str(error)[:200]
    if "end of document" in cause and (opening := _left_open(text)):
        mark = "]" if opening[0].endswith("[") else opening[0][-3:]
        number = text.count("\n", 0, opening.end()) + 1
        return f"what line {number} opens is never closed. Put {mark} after its last line, before the next key."
    place = re.search(r"line (\d+)", cause)
    line = text.split("\n")[int(place[1]) - 1].strip() if place and int(place[1]) <= text.count("\n") + 1 else ""
    fix = _fix(cause, line)
    shown = f"\n    {line[:200]}" if line and not re.search("password|secret", line, re.I) else ""
    return f"{cause}.{fix}{shown}"


def _left_open(text: str) -> re.Match[str] | None:
    """The last long text that begins, or else the last list, if its end is not below it."""
    for start, end in (('"""', '"""'), ("'''", "'''"), ("[", "]")):
        for opening in list(re.finditer(rf"=[ \t]{{0,9}}{re.escape(start)}", text))[-1:]:
            if end not in text[opening.end() :]:
                return opening
    return None


def _fix(cause: str, line: str) -> str:
    """The likely fix for the commonest slips, as a sentence with its leading space, or nothing."""
    if re.search("twice|overwrite|Duplicate|immutable", cause):
        return " One name or key is given twice: rename one, or take it out."
    if re.search("[“”‘’„]", line):
        return ' Use straight quotes ("), and save it as plain text.'
    if "\\" in line and re.search("escape|hex value|scalar value", cause, re.I):
        return " In double quotes a \\ is special. Write a path with / in its place, or in single quotes."
    if table := re.fullmatch(r'\[(\w+)\.([^"\]]{1,80})\]', line):
        return f' A name with a space, a mark or an accent goes in quotes: [{table[1]}."{table[2].strip()}"]'
    if "Invalid value" in cause or "Expected newline" in cause:
        return ' Text goes in quotes ("Havana"), a list in brackets ([3, 1]), and true and false in lower case.'
    return ""


def without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [without_nulls(item) for item in value]
    return value


def toml_text(table: dict[str, Any]) -> str:
    """A coast goes on one line, where tomli-w would give each number a line of its own."""
    lines: list[str] = []
    open_lists = 0
    for line in tomli_w.dumps(table, indent=0).split("\n"):
        closing = line in ("]", "],")
        if not open_lists:
            lines.append(line)
        elif closing:
            lines[-1] = lines[-1].removesuffix(",") + line
        else:
            lines[-1] += line if lines[-1].endswith("[") else f" {line}"
        open_lists += line.endswith("[") - closing
    return "\n".join(lines)
