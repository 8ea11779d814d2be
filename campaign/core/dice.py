"""Dice that can be audited: each roll is an HMAC of a turn's key and of what the roll is for."""

import hmac
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from msgspec import Struct


class Roll(Struct, frozen=True):
    """One die. An event that shows a die holds its Roll, which is all that an audit needs.

    A `hidden` roll uses the key that is revealed when the game ends. A `fixed` one is set by a house rule.
    """

    purpose: str
    value: int
    sides: int = 6
    key: Literal["open", "hidden", "fixed"] = "open"
    turn: int = 0


@lru_cache(maxsize=2)
def _keyed(key: bytes) -> hmac.HMAC:
    """Setting a key up takes longer than a roll does."""
    return hmac.new(key, digestmod="sha256")


def _signed(key: bytes, text: str) -> bytes:
    whole = _keyed(key).copy()
    whole.update(text.encode())
    return whole.digest()


def face(key: bytes, purpose: str, sides: int) -> int:
    """The number, from 1 to `sides`, that `key` gives for `purpose`."""
    return int.from_bytes(_signed(key, purpose)) % sides + 1


class Dice(Struct, frozen=True):
    """One turn's dice. The same purpose always gives the same roll, so no roll depends on another's order."""

    open_key: bytes
    hidden_key: bytes
    turn: int = 0

    @classmethod
    def practice(cls, seed: object) -> "Dice":
        """Dice for a rehearsal, a simulation or a test: nothing to do with any game's secret."""
        return cls(f"open {seed}".encode(), f"hidden {seed}".encode())

    def roll(self, *purpose: object, sides: int = 6, hidden: bool = False, fixed: int | None = None) -> Roll:
        label = ": ".join(map(str, purpose))
        if fixed is not None:
            return Roll(label, fixed, sides, "fixed", self.turn)
        if hidden:
            return Roll(label, face(self.hidden_key, label, sides), sides, "hidden", self.turn)
        return Roll(label, face(self.open_key, label, sides), sides, "open", self.turn)

    def lots(self, purpose: str, names: Iterable[str]) -> list[str]:
        """The names in an order drawn by lot, whatever order they came in."""
        return sorted(names, key=lambda name: _signed(self.open_key, f"lot: {purpose}: {name}"))
