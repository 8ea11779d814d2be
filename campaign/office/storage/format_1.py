"""All that differs in format 1, which kept a sheet as its text and an outcome as its sentence."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace


def upgrade(kind: str, table: dict[str, Any]) -> None:
    """Make a file's JSON that of format 2. Its sentences stay, and stand in for the facts that it lacks."""
    if kind == "game":
        for head in table.get("game", {}).values():
            head.pop("format", None)
        for sheet in table.get("sheets", {}).values():
            # An undo wrote `wait` on each sheet that it kept.
            sheet |= {"orders": None, "wait": sheet["wait"] and not sheet["kept"]}
    elif kind == "turn":
        for sheet in table.get("sheets", ()):
            sheet["orders"] = None


def orders_in(ruleset: str, view: Any, lines: Sequence[str]) -> list[Any]:
    """A sheet's orders as they were understood. It takes the names that its nation knew, so `upgrade` cannot do it."""
    from grammar.format_1 import campaign, coastlines  # Only an old sheet needs Lark loaded for it.

    world = view.world
    if ruleset == "campaign":
        names = {"SHIP": [*view.remembered, *world.ships], "ISLAND": world.islands, "NATION": world.nations}
        return campaign.read(lines, view.nation, names, world.classes)
    sunk = [name for nation in world.nations.values() for name in nation.sunk]
    names = {"SHIP": [*world.ships, *sunk], "ISLAND": world.islands, "NATION": world.nations}
    return coastlines.read(lines, view.nation, names, world.rules.mode == "default")


def as_kept(events: Sequence[Any]) -> list[Any]:
    """Events with no more in them than format 1 kept."""
    kept = (event for event in events if type(event).__name__ not in ("OfferLapsed", "Sighted"))
    return [replace(event, fact=None) if hasattr(event, "fact") else event for event in kept]
