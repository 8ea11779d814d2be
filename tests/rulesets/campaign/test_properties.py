"""What holds of any position."""

import re
from copy import deepcopy
from typing import get_args

import msgspec
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from campaign.core.dice import Dice
from campaign.core.ruleset import Onlooker
from campaign.core.toml_files import without_nulls
from campaign.rulesets.campaign.fog import Lookout
from campaign.rulesets.campaign.house_rules import HouseRules
from campaign.rulesets.campaign.ships import Ship
from campaign.rulesets.campaign.world import Island, Nation, World
from grammar.campaign.orders import AnyOrder
from grammar.lines import numbered
from tests.rulesets.campaign.invariants import check_turn
from tests.rulesets.campaign.positions import EVERY_SETTING, NATIONS, SIZE, joined, position, sheets
from tests.tools.cases import differences
from tests.tools.table import Table

seeded = settings(derandomize=True, deadline=None, max_examples=14, database=None)
seeds = st.integers(0, 10**6)
AS_WRITTEN = {"parting_shot": True, "friendly": "truce", "fleetless": 0, "siege": 0}
UNDER_WAY = {name: value for name, value in EVERY_SETTING.items() if name != "muster"}
IN_CLEAR_AIR = {name: value for name, value in UNDER_WAY.items() if name != "sight"}
HOUSE_RULES = st.sampled_from([{}, AS_WRITTEN, {"abilities": True}, UNDER_WAY, IN_CLEAR_AIR, EVERY_SETTING])
SIGHTING = {"nation": "England", "class": "brig", "at": [1, 1], "masts": 1, "damage": 0, "turn": 1}
# What no other nation may know, not even an ally, with a value to give it away by.
SECRETS = {
    Nation: {
        "gold": 99,
        "reserve": ["captain"],
        "prisoners": [{"trade": "oarsman", "nation": "England"}],
        "sightings": {"Wraith": SIGHTING},
        "surveys": {"Isle H": {"turn": 1, "fort": 2}},
        "ships": ["cutter"],
        "points": 7,
        "character": "Sly.",
    },
    Ship: {
        "crew": ["shipwright"],
        "coins": [9],
        "sailing_to": {"place": "Isle H"},
        "plan": {"steps": [{"type": "SailTo", "place": "Isle H"}, {"type": "Repair"}]},
        "always": {"fire": "hold", "sacrifice": ["oarsman"]},
        "raided": "Isle A",
        "handled": ["loading gold"],
    },
    Island: {"treasure": [7, 7], "garrison": ["musketeer", "shipwright"], "always": {"fire": "hold"}},
    World: {"offers": [{"from": "Spain", "to": "France", "give": {"gold": 4}}]},
}
PUBLIC = {
    Nation: "name home harbour out fleetless besieged dominion convoys team allies faction",
    Ship: "name nation ship_class at masts damage prize towing holed rig cowed slowed",
    Island: "name coast owner fort marooned in_supply neighbours",
    World: "name size rules classes nations islands rocks reefs ships truces turn over winners ended_by record stock"
    " mainland convoys left_out unread_abilities",
}


def all_that_she_gets(table, nation, sheet):
    view, rules = table.view(nation), table.rules
    pages = rules.report(view), rules.blank_sheet(view), rules.chart(view, ("supply", "ranges", "tracks"))
    advice = table.receipt(nation, sheet), rules.aide.replay(view), rules.admiral(view, "captain", 1)
    asked = rules.why(view, "score"), rules.ships(view, ""), rules.story(None, table.view(Onlooker.PUBLIC))
    return msgspec.to_builtins([view, pages, advice, asked])


def test_no_setting_order_or_secret_is_left_out_of_these_tests():
    assert HouseRules(**EVERY_SETTING).changed().keys() == set(HouseRules.__struct_fields__) - {"fixed_roll"}
    for kind, secrets in SECRETS.items():
        assert {*secrets, *PUBLIC[kind].split()} == set(kind.__struct_fields__)
    table, unused = Table(position(0, **UNDER_WAY)), set(get_args(AnyOrder))
    for seed in range(40):
        for nation, lines in joined(sheets(table.state, seed)).items() if unused else ():
            for order in (each.order for each in table.rules.read(table.view(nation), numbered(lines.split("\n")))):
                unused -= {type(each) for each in (order, *getattr(order, "steps", ()))}
    assert unused == set()


@seeded
@given(seeds, HOUSE_RULES)
def test_no_ship_ends_on_land_and_all_gold_is_accounted_for(seed, rules):
    table = Table(position(seed, **rules))
    for _ in range(4):
        before, untouched = table.world, table.state
        if not before.over:
            table.play(**joined(sheets(table.state, seed)))
            check_turn(before, table.world, table.events)
            assert table.rules.dump(before) == untouched


@seeded
@given(seeds, HOUSE_RULES)
def test_a_game_carries_on_from_its_state(seed, rules):
    table = Table(position(seed, **rules))
    table.play(**joined(sheets(table.state, seed)))
    copy = Table(without_nulls(table.state), secret=seed)
    assert copy.state == table.state
    written = joined(sheets(table.state, seed))
    assert copy.play(**written).state == table.play(**written).state


@seeded
@given(seeds, HOUSE_RULES, st.randoms(use_true_random=True))
def test_shuffling_the_sheets_ships_and_nations_changes_nothing(seed, rules, chance):
    def shuffled(items):
        return chance.sample(list(items), len(items))

    scenario = position(seed, **rules)
    tables = {key: dict(shuffled(scenario[key].items())) for key in ("nations", "islands", "ships", "classes")}
    one, other = Table(scenario), Table(scenario | tables)
    for _ in range(2 + ("muster" in rules)):
        written = sheets(one.state, seed)
        one.play(**joined(written))
        other.play(
            **joined({nation: [*shuffled(lines[:-1]), lines[-1]] for nation, lines in shuffled(written.items())})
        )
        assert other.state == one.state


def mirrored(value, key=""):
    if key in ("at", "harbour"):
        return [SIZE[0] - value[0], value[1]]
    if key in ("coast", "outline"):
        return [mirrored(corner, "at") for corner in value]
    return {name: mirrored(each, name) for name, each in value.items()} if isinstance(value, dict) else value


@seeded
@given(seeds, st.sampled_from([1, 3, 4, 6]))
def test_a_mirrored_world_gives_the_mirrored_result(seed, roll):
    scenario = position(seed, fixed_roll=roll)
    one, other = Table(scenario), Table(mirrored(scenario))
    for _ in range(2):
        written = joined(sheets(one.state, seed))
        swap = str.maketrans("ew", "we")
        turned = {
            n: re.sub(r"\b[ns]?[ew]\b", lambda leg, swap=swap: leg[0].translate(swap), s) for n, s in written.items()
        }
        assert list(differences(mirrored(one.play(**written).state), other.play(**turned).state)) == []


@seeded
@given(seeds, HOUSE_RULES)
def test_another_nations_secrets_change_neither_a_report_nor_a_receipt(seed, rules):
    scenario = position(seed, **rules)
    # A spy is meant to see a secret.
    for built in (each for each in scenario["classes"].values() if "abilities" in each):
        built["abilities"] = [each for each in built["abilities"] if not each.startswith("spies")]
    changed = deepcopy(scenario) | SECRETS[World]
    for nation in "Spain", "France":
        changed["nations"][nation] |= SECRETS[Nation]
    scenario["truces"], changed["truces"] = ([{"nations": ["Spain", "France"], "turns": turns}] for turns in (3, 9))
    for ship in changed["ships"].values():
        if ship["nation"] != "England":
            ship |= SECRETS[Ship] | ({"crew": []} if "no crew" in str(scenario["classes"][ship["class"]]) else {})
    for island in changed["islands"].values():
        if "treasure" in island and island.get("owner") != "England":
            island["treasure"] = SECRETS[Island]["treasure"]
        if "garrison" in island and island["owner"] != "England":
            island |= SECRETS[Island]
    one, other = Table(scenario), Table(changed)
    sheet = joined(sheets(one.state, seed))["England"]
    assert all_that_she_gets(other, "England", sheet) == all_that_she_gets(one, "England", sheet)

    # Nor after a turn in which the secrets stay secret: no one fights, and the others deal behind her back.
    forts = [(name, island["owner"]) for name, island in scenario["islands"].items() if "fort" in island]
    pieces = [*((name, ship["nation"]) for name, ship in scenario["ships"].items()), *forts]
    still = {name: f"{name}: hold fire{', stay' * (name in scenario['ships'])}" for name, _ in pieces}
    quiet = {nation: "\n".join(still[name] for name, owner in pieces if owner == nation) for nation in NATIONS}
    one.play(**quiet)
    other.play(
        **quiet | {"Spain": quiet["Spain"] + "\nsay France: Psst.", "France": quiet["France"] + "\naccept Spain"}
    )
    assert all_that_she_gets(other, "England", sheet) == all_that_she_gets(one, "England", sheet)


@seeded
@given(seeds, HOUSE_RULES)
def test_in_fog_unseen_changes_alter_nothing_that_a_player_gets(seed, rules):
    scenario = position(seed, **rules | {"sight": 1.5})
    one = Table(scenario)
    lookout = Lookout(one.world, "England")
    hidden = [name for name in scenario["ships"] if name not in lookout.ships]
    assume(len(hidden) >= 2)
    changed = deepcopy(scenario)
    changed["ships"]["Phantom"] = changed["ships"].pop(hidden[0]) | {
        "class": "frigate",
        "masts": 4,
        "crew": [],
        "at": scenario["ships"][hidden[1]]["at"],
    }
    changed["ships"][hidden[1]]["damage"] = 0
    for name, island in changed["islands"].items():
        if name not in lookout.islands and "treasure" in island:
            island |= {"owner": "Spain", "fort": 2, "marooned": ["captain"]}
    sheet = joined(sheets(one.state, seed))["England"] + "\nShip 0: target Phantom"
    assert all_that_she_gets(Table(changed), "England", sheet) == all_that_she_gets(one, "England", sheet)


@seeded
@given(seeds, HOUSE_RULES)
def test_every_view_can_be_stored_shown_and_rehearsed(seed, rules):
    table = Table(position(seed, **rules))
    table.play(**joined(sheets(table.state, seed)))
    game, view = table.rules, table.view("Spain")
    assert msgspec.json.decode(msgspec.json.encode(view), type=game.view_type) == view
    assert max(map(len, [*table.report("Spain").split("\n"), *game.blank_sheet(view)])) <= 72
    assert not table.receipt("Spain", "\n".join(game.blank_sheet(view))).refused
    for name in (*view.world.ships, *view.world.islands):
        assert game.why(view, name) and game.aide.detail(view, name).blocks
    orders = table.check("Spain", joined(sheets(table.state, seed)).get("Spain", ""))
    world, events = game.resolve(game.imagine(view), {"Spain": orders}, Dice.practice(seed))
    assert ("Treasury", f"{world.nations['Spain'].gold} gold") in game.outcomes(view, game.view(world, "Spain", events))
