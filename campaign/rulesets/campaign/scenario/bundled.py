"""The bundled scenarios. Those that have no file get a new chart from their seed."""

from collections.abc import Sequence
from typing import Any

from campaign.core.naming import check_bundled, check_distinct, namer
from campaign.core.ruleset import Scenario
from campaign.data import bundled
from campaign.rulesets.campaign.house_rules import AS_WRITTEN
from campaign.rulesets.campaign.scenario.preset import with_preset
from campaign.sea.archipelago import archipelago
from grammar.refusal import Refusal

SCENARIOS = {
    "leeward": "Four nations on a chart drawn for them, under the club rules",
    "club": "A new chart for 2 to 20 nations, under the club rules",
    "as-written": "A new chart for 2 to 20 nations, with the variant's own prices and ending",
    "duel": "Two nations with ready fleets, in a short game on a new chart",
    "powers": "Four nations, each with her own ships and abilities, who muster their fleets on a new chart",
    "fog": "As club, but each nation sees only what is near its ships and islands",
    "caribbean": "The real Caribbean, for 2 to 6 nations, under the club rules",
}

_RULES: dict[str, dict[str, Any]] = {
    "fog": {"sight": 8, "flagged_names": True},
    "duel": {"last_turn": 15, "dominion": 5, "dominion_from": 8},
}
# The fairest seats for fewer nations than a chart has. The other homes are then wild islands.
# `map` cannot see that one who lies between two others loses islands to both, so try any change with `simulate`.
_FEWER: dict[str, tuple[list[dict[str, Any]], ...]] = {
    "caribbean": (
        [{"home": "Curaçao", "harbour": [56.8, 12.5]}, {"home": "New Providence"}],
        [{"home": home} for home in ("Porto Bello", "Martinique", "Grand Bahama")],
        [{"home": home} for home in ("Roatan", "Martinique", "New Providence", "Cartagena")],
        [{"home": home} for home in ("Yucatan", "Martinique", "Curaçao", "San Salvador", "Darien")],
    )
}
_MOST_NATIONS = 20
# Charts are tried for fairness with a short leg and a long one, and the rulebook's distance for docking.
_USUAL_MOVE = 2.0, 3.0
_DOCKING = 1.0


def scenario(name: str | None, nations: Sequence[str], seed: int) -> Scenario:
    """With no name: `leeward`, or `club` if there are nations to seat."""
    name = name or ("club" if nations else "leeward")
    check_bundled(name, SCENARIOS)
    if name in ("leeward", "caribbean"):
        return _drawn(name, nations)
    if name == "powers":
        return _powers(nations, seed)
    nations = nations or bundled("names.toml")["nations"][: 4 if name in ("club", "fog") else 2]
    _check_seats(name, nations, 2, 2 if name == "duel" else _MOST_NATIONS)
    club = with_preset({"preset": "club", "rules": _RULES.get(name, {}), "nations": {each: {} for each in nations}})
    if name == "as-written":
        club["rules"] = AS_WRITTEN.changed()
    elif name == "duel":
        club["fleet"] += ["schooner", "frigate"]
    return {"name": name.capitalize(), "ruleset": "campaign", "rules": club["rules"], **_charted(nations, seed, club)}


def _check_seats(name: str, nations: Sequence[str], least: int, most: int) -> None:
    if not least <= len(nations) <= most:
        seats = f"{least} to {most}" if least < most else most
        fix = " Choose the scenario club for that many." if 2 <= len(nations) <= _MOST_NATIONS else ""
        raise Refusal(f"The scenario {name} is for {seats} nations, not {len(nations)}.{fix}")
    check_distinct(nations)


def _drawn(name: str, nations: Sequence[str]) -> Scenario:
    """A chart that is always the same, with those nations in its seats."""
    chart = bundled("scenarios", f"{name}.toml")
    own = chart["nations"]
    seatings = {len(seats): list(seats) for seats in (*_FEWER.get(name, ()), own.values())}
    nations = nations or list(own)
    _check_seats(name, nations, min(seatings), max(seatings))
    whose = {seat["home"]: nation for nation, seat in own.items()}
    seats = {seat["home"]: seat for seat in seatings[len(nations)]}
    # A nation that is on the chart keeps its own port, wherever it comes in the list.
    strangers = (nation for nation in nations if nation not in map(whose.get, seats))
    names = {home: whose[home] if whose.get(home) in nations else next(strangers) for home in seats}
    chart["nations"] = {names[home]: seat for home, seat in seats.items()}
    for ship in chart.get("ships", {}).values():
        ship["nation"] = names[own[ship["nation"]]["home"]]
    return {key: value for key, value in with_preset(chart).items() if key != "middle_coins"}


def _powers(nations: Sequence[str], seed: int) -> Scenario:
    own = bundled("scenarios", "powers.toml")
    seats = own["nations"]
    _check_seats("powers", nations or list(seats), len(seats), len(seats))
    # A nation of a seat's own name has that one's ships, wherever it comes in the list.
    strangers = (nation for nation in nations if nation not in seats)
    own["nations"] = {seat if seat in nations else next(strangers, seat): each for seat, each in seats.items()}
    club = with_preset(own)
    chart = _charted(list(club["nations"]), seed, club | {"fleet": []})
    return {"name": "Powers", "ruleset": "campaign", "rules": club["rules"], "classes": own["classes"], **chart}


def _charted(nations: Sequence[str], seed: int, club: dict[str, Any]) -> Scenario:
    chart = archipelago(len(nations), seed, _USUAL_MOVE, _DOCKING)
    names = namer(nations, seed)
    homes, isles, ships = names("homes", ""), names("islands", ""), names("ships", "")
    rocks, reefs = names("hazards", " Rock"), names("hazards", " Reef")
    made: Scenario = {"size": list(chart.size), "nations": {}, "islands": {}, "rocks": {}, "reefs": {}, "ships": {}}
    for nation, coast, harbour in zip(nations, chart.homes, chart.harbours, strict=True):
        home = next(homes)
        made["nations"][nation] = {"home": home, **club["nations"][nation], "harbour": list(harbour)}
        made["islands"][home] = {"coast": _plain(coast)}
        for ship_class in club["fleet"]:
            made["ships"][next(ships)] = {"nation": nation, "class": ship_class, "at": list(harbour)}
    for coasts, coins in ((chart.islands, club["coins"]), (chart.middle, club["middle_coins"])):
        made["islands"] |= {next(isles): {"coast": _plain(coast), "treasure": list(coins)} for coast in coasts}
    made["rocks"] = {next(rocks): {"outline": _plain(outline)} for outline in chart.rocks}
    made["reefs"] = {next(reefs): {"outline": _plain(outline)} for outline in chart.reefs}
    return made


def _plain(outline: Sequence[tuple[float, float]]) -> list[list[float]]:
    return [list(corner) for corner in outline]
