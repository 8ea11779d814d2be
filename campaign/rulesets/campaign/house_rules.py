"""The settings of a scenario's `[rules]` table. Every disputed reading of the variant is one of these."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from campaign.core.tables import Count, Length, Positive

# Clause 0.1: every test of "within" a distance allows this much.
ALLOWANCE = 0.01
# Clause 0.2: docked at a coast, or alongside a ship.
ALONGSIDE = 1.0
# Distances this close are a tie. Positions are rounded, so equal ones come out a little apart.
TIE = 1e-5
# Clause 8.9.
CONVOY_GOLD = 20


class HouseRules(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    short: Length = 2
    long: Length = 3
    to_hit: Literal["above", "equal"] = "above"
    damage: Literal["rank", "roll"] = "rank"
    hull_repair: Literal["as-written", "per-point"] = "as-written"
    price: Positive = 1
    siege: Count = 5
    fleetless: Count = 3
    parting_shot: bool = False
    friendly: Literal["own", "truce"] = "own"
    fort_cost: Count = 4
    fort_cannons: Annotated[int, Meta(ge=0, le=100)] = 4
    blockade: bool = False
    sight: Annotated[float, Meta(ge=0)] | None = None
    wary_pilot: bool = False
    flagged_names: bool = False
    abilities: bool = False
    unique: bool = False
    muster: Annotated[int, Meta(ge=1, le=1000)] | None = None
    last_turn: Positive | None = None
    score: Literal["prices", "worth"] = "prices"
    dominion: Count = 0
    dominion_from: Positive = 1
    dominion_turns: Positive = 4
    convoys: Count = 0
    prize_crews: bool = False
    fixed_roll: Annotated[int, Meta(ge=1, le=6)] | None = None
    alliances: bool = False

    def length(self, long: bool) -> float:
        return self.long if long else self.short

    def changed(self, usual: "HouseRules | None" = None) -> dict[str, object]:
        """The settings that differ from the `usual` ones, or from the default."""
        usual = usual or HouseRules()
        settings = {name: getattr(self, name) for name in self.__struct_fields__}
        return {name: value for name, value in settings.items() if value != getattr(usual, name)}


# The settings that come nearest to the variant's own text. The defaults differ, since old games rely on them.
AS_WRITTEN = HouseRules(siege=0, fleetless=0, parting_shot=True, friendly="truce", wary_pilot=True)
