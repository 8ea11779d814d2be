"""The names that the campaign's source gives to its facts, where mypy knows only that they are strings."""

import ast
import re
from functools import cache
from pathlib import Path
from typing import get_args

from campaign.rulesets.campaign import facts

OPEN = {kind.__name__: kind for kind in get_args(facts.Fact) if kind.__annotations__.get("what") is facts.Name}
_ASKED = re.compile(rf"""\.what (?:[=!]= (".*?")|(?:not )?in (\(.*?\)))|case .*\b(?:{"|".join(OPEN)})\((".*?")[,)]""")


@cache
def names_given():
    """For each kind of fact that takes any name, those that it is made with."""
    given = {kind: set() for kind in OPEN.values()}
    for file in Path(facts.__file__).parent.rglob("*.py"):
        source = file.read_text("utf-8")
        for node in ast.walk(ast.parse(source)) if "facts" in source else ():
            match node:
                case ast.Call(ast.Name(kind) | ast.Attribute(attr=kind), arguments) if kind in OPEN:
                    given[OPEN[kind]] |= _spelt(arguments[0] if arguments else node, file)
    return given


def names_asked():
    """Those that a fact's `what` is compared with."""
    sources = (file.read_text("utf-8") for file in Path(facts.__file__).parent.rglob("*.py"))
    return {
        name for source in sources for found in _ASKED.findall(source) for name in re.findall('"(.*?)"', "".join(found))
    }


def _spelt(node, file):
    if isinstance(node, ast.IfExp):
        return _spelt(node.body, file) | _spelt(node.orelse, file)
    assert isinstance(node, ast.Constant), f"{file}, line {node.lineno}: write a fact's name out, where it is made."
    return {node.value}
