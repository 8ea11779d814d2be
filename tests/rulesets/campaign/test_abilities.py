"""Abilities on the pages, in the app's aide and in the computers' hands. tests/cases has their rules."""

import re
from pathlib import Path

import pytest

from campaign.core.manual import manual_page
from campaign.render.text import blocks_text
from campaign.rulesets.campaign.abilities import KINDS
from campaign.rulesets.campaign.pages.subjects.abilities import MEANINGS, meaning
from tests.tools.table import Table

CASES = (Path(__file__).parents[2] / "cases/campaign/abilities.toml").read_text("utf-8")


def table(dover=(), perla=(), **world):
    classes = {"able": {"abilities": list(dover)}, "foe": {"abilities": list(perla)}}
    return Table("worlds/abilities.toml", classes=classes, **world)


def flat(blocks):
    return " ".join(blocks_text(blocks).split())


def test_every_kind_has_a_line_a_rule_and_a_case():
    assert set(MEANINGS) == set(KINDS)
    assert [kind for kind in KINDS if f"`{kind}" not in manual_page("abilities")] == []
    assert [kind for kind in KINDS if not re.search(rf'abilities = \[.*"{kind}', CASES)] == []


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ("cannon -1 against non-Pirate forts", "She takes 1 from each cannon die against forts that are not Pirate."),
        ("proof against ships within S", "Ships cannot fire at her from within S."),
        ("no fire when full with explorer", "She cannot fire while her hold is full and she has an explorer."),
    ],
)
def test_a_line_gives_the_figure_and_every_condition(words, sentence):
    assert meaning(words) == sentence


def test_why_explains_the_others_ability_that_decided_a_roll():
    played = table(perla=["proof against long cannon", "oars"]).play()
    told = flat(played.rules.why(played.view("England"), "Dover"))
    assert "No L cannon" in told and "oars" not in told


def test_the_app_shows_a_strangers_abilities_and_offers_only_the_orders_that_a_ship_has():
    game = table(["raids a coin", "steals a coin"], ["shell"])
    aide = game.rules.aide

    def offered(nation, ship):
        return {choice.label for choice in aide.menu(game.view(nation), game.check(nation, ""), ship)}

    assert "shell: Her first 2 hits" in flat(aide.detail(game.view("England"), "Perla").blocks)
    assert {"raid Havana", "steal from Perla"} <= offered("England", "Dover")
    assert not [label for label in offered("Spain", "Perla") if label.startswith(("raid", "steal"))]


def test_a_plans_timetable_allows_for_the_load_that_will_slow_her():
    def home_by(*abilities):
        game = table(abilities, ships={"Dover": {"at": [47.5, 10]}})
        notes = game.receipt("England", "Dover: explore then sail home").notes
        return int(re.findall(r"turn (\d+)", " ".join(note.text for note in notes))[-1])

    assert home_by("move +L") < home_by("move +L when empty") == home_by()
    assert home_by("move +L") < home_by("move +L after loading gold") < home_by()


@pytest.mark.parametrize(
    ("dover", "perla", "ships", "order", "given"),
    [
        (["raids a coin"], [], {"Dover": {"at": [87.5, 10]}}, "raid", True),
        (["raids a coin"], [], {"Dover": {"at": [87.5, 10], "raided": "Havana"}}, ", raid", False),
        (["steals a coin"], [], {"Perla": {"masts": 1}}, "steal from Perla", True),
        (["boards from S"], [], {"Perla": {"at": [28, 30], "masts": 0}}, "board Perla", True),
        ([], [], {"Perla": {"at": [28, 30], "masts": 0}}, "board Perla", False),
        ([], [], {"Perla": {"masts": 1}}, "target Perla", True),
        (["boards from S"], ["ghost"], {"Perla": {"masts": 1}}, "board Perla", False),
        (["boards from S"], [], {"Perla": {"masts": 1}}, "board Perla", True),
        ([], ["proof"], {"Perla": {"masts": 1}}, "target Perla", False),
    ],
)
def test_a_computer_uses_her_abilities_and_allows_for_others(dover, perla, ships, order, given):
    game = table(dover, perla, ships=ships, islands={name: {"owner": "England"} for name in ("Tortuga", "Nevis")})
    sheet = game.rules.admiral(game.view("England"), "commodore", 1)
    assert (order in next(line for line in sheet if line.startswith("Dover")).partition("#")[0]) == given
    assert not game.receipt("England", "\n".join(sheet)).refused


@pytest.mark.parametrize("name", ["Raid", "Steal", "From", "Raid Havana"])
def test_a_ship_that_is_called_as_an_order_takes_orders(name):
    game = table(ships={name: {"nation": "England", "class": "sloop", "at": [40, 40]}})
    assert game.play(England=f"{name}: n\nDover: follow {name}").world.ships[name].at == (40, 42)


def test_a_new_ship_may_still_be_named_raid():
    assert "Raid" in table().play(England="buy sloop named Raid").world.ships


def test_a_computer_hires_no_one_whose_work_an_ability_does():
    game = table(["explores under sail", "cannon reroll"], ships={"Dover": {"at": [12.5, 10]}})
    sheet = "\n".join(game.rules.admiral(game.view("England"), "commodore", 1))
    assert "hire helmsman" in sheet and "hire explorer" not in sheet and "hire cannoneer" not in sheet
