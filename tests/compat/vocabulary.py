"""Every tag, key and fixed word that a stored file may hold. No small game has them all, so a format keeps the list."""

from msgspec import inspect

from campaign import rulesets
from campaign.office.press.letters import Record
from campaign.office.press.settings import Press
from campaign.office.reports.report import Report
from campaign.office.storage.records import Entry, Head
from campaign.post.ledger import Ledger
from tests.tools.facts import names_given


def vocabulary():
    """Lines such as `campaign Outcome.result=done`. A class's name counts only if it is stored, as a tag."""
    office = {"turn": Entry, "head": Head, "letter": Record, "press": Press, "post": Ledger, "report": Report}
    words = {f"office {word}" for name, kind in office.items() for word in _words(inspect.type_info(kind), name, set())}
    for rules in map(rulesets.ruleset, rulesets.NAMES):
        seen = set()
        for name, kind in ("order", rules.order_type), ("event", rules.event_type), ("view", rules.view_type):
            words |= {f"{rules.name} {word}" for word in _words(inspect.type_info(kind), name, seen)}
    return words | {f"campaign {kind.__name__}.what={name}" for kind, names in names_given().items() for name in names}


def _words(kind, path, seen):
    match kind:
        case inspect.StructType() if kind.cls not in seen:
            seen |= {kind.cls} if kind.tag else set()
            yield (path := kind.tag or path)
            for field in kind.fields:
                yield f"{path}.{field.encode_name}"
                yield from _words(field.type, f"{path}.{field.encode_name}", seen)
        case inspect.LiteralType():
            yield from (f"{path}={value}" for value in kind.values)
        case inspect.UnionType() | inspect.TupleType():
            for each in kind.types if isinstance(kind, inspect.UnionType) else kind.item_types:
                yield from _words(each, path, seen)
        case inspect.CollectionType() | inspect.DictType():
            yield from _words(kind.value_type if isinstance(kind, inspect.DictType) else kind.item_type, path, seen)
