"""A preset lies beneath a scenario, and gives whatever the scenario leaves unsaid."""

from collections.abc import Iterator
from typing import Any, get_args

from campaign.core.ruleset import Scenario
from campaign.core.tables import Count, check_known, speller, typed
from campaign.data import bundled
from campaign.rulesets.campaign.house_rules import HouseRules
from grammar.words import fold

PRESETS = ("club",)


def with_preset(scenario: Scenario) -> Scenario:
    """The scenario written out, with no `preset`, and with the `gold` of all given to each nation."""
    made: Scenario = _laid_over(_preset_for(scenario), scenario)
    made.pop("preset", None)
    if isinstance(rules := made.get("rules"), dict):
        made["rules"] = dict(_settings(rules))
        if "muster" in made["rules"] and "fleet" not in scenario:
            made.pop("fleet", None)
    gold = typed(made.pop("gold", 0), Count, "gold")
    if gold and isinstance(nations := made.get("nations"), dict):
        made["nations"] = {name: _laid_over({"gold": gold}, nation) for name, nation in nations.items()}
    return made


def _preset_for(scenario: Scenario) -> Scenario:
    if "preset" not in scenario:
        return {}
    name = speller(PRESETS)(typed(scenario["preset"], str, "preset"))
    check_known(name, PRESETS, "preset", "preset")
    preset, own = bundled(f"{name}.toml"), scenario.get("classes")
    # With no class of its own a scenario has the bundled shipyard anyway, and a list of its own takes its place.
    if isinstance(own, dict) and "shipyard" not in scenario:
        respelled = {fold(each) for each in own} - set(own)
        classes = bundled("shipyard.toml")["classes"]
        preset["classes"] = {each: built for each, built in classes.items() if each not in respelled}
    return preset


def _laid_over(beneath: Any, above: Any) -> Any:
    if isinstance(beneath, dict) and isinstance(above, dict):
        return beneath | {key: _laid_over(beneath.get(key), value) for key, value in above.items()}
    return above


def _settings(rules: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML has no null, so `false` or "none" switches off a number. "default" is the rulebook's setting."""
    for name, typed_in in rules.items():
        usual = getattr(HouseRules(), name, "")
        choices = get_args(HouseRules.__annotations__.get(name)) if isinstance(usual, str) else ()
        value = speller((*choices, "default", "none"))(typed_in)
        off = value is False or value == "none"
        if name in HouseRules.__struct_fields__ and (value == "default" or (off and usual is None)):
            continue
        yield name, 0 if off and type(usual) in (int, float) else value
