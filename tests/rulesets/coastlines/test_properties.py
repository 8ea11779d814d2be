"""What must hold in any position, tried on crowded tables with players who order at random."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from campaign.core.dice import Dice
from campaign.core.ruleset import Onlooker
from campaign.core.toml_files import without_nulls
from campaign.rulesets.coastlines.events import Drew, Failed, Moved, Said
from campaign.rulesets.coastlines.world import Rules
from tests.rulesets.coastlines.invariants import check_turn
from tests.rulesets.coastlines.positions import COINS, EVERY_SETTING, duel, melee, sheets, ship, table
from tests.tools.table import Table

MODES = ("default", "group", "phases")
SEEDS = st.integers(0, 10**6)


def tries(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def test_no_setting_is_left_out_of_these_tests():
    assert list(EVERY_SETTING) == list(Rules.__struct_fields__)
    assert all(value != getattr(Rules(), name) for name, value in EVERY_SETTING.items())


@pytest.mark.parametrize("mode", MODES)
@tries(5)
@given(SEEDS)
def test_hulls_never_overlap_and_coins_are_conserved(mode, seed):
    game = Table(melee(seed, mode))
    while not game.world.over and game.world.round <= 3:
        before = game.world
        game.play(**sheets(game, seed, "random" if game.world.round % 2 else "admiral"))
        check_turn(before, game.world, game.events)


@tries(8)
@given(SEEDS, st.randoms(use_true_random=False))
def test_in_group_mode_the_order_of_sheets_ships_and_nations_changes_nothing(seed, chance):
    def shuffled(things):
        return dict(chance.sample(list(things.items()), len(things)))

    scenario = melee(seed, "group")
    game, other = (
        Table(scenario),
        Table(scenario | {key: shuffled(scenario[key]) for key in ("ships", "nations", "islands")}),
    )
    for _ in range(2):
        written = sheets(game, seed)
        game.play(**written)
        other.play(**shuffled(written))
        assert replace(other.world, awaiting=(), winners=()) == replace(game.world, awaiting=(), winners=())
        assert set(other.world.winners) == set(game.world.winners)


@pytest.mark.parametrize("mode", MODES)
@tries(2)
@given(SEEDS)
def test_a_game_carries_on_from_its_state_and_from_its_files(mode, seed):
    game = Table(melee(seed, mode))
    for _ in range(3):
        game.play(**sheets(game, seed))
        assert game.rules.load(without_nulls(game.state), None) == game.world
        view = game.view("Red")
        assert msgspec.json.decode(msgspec.json.encode(view), type=game.rules.view_type) == view


@tries(6)
@given(SEEDS, st.lists(st.sampled_from(COINS), min_size=15, max_size=15))
def test_no_one_can_tell_which_coins_are_in_another_hoard_or_the_bag(seed, coins):
    scenario = melee(seed, "group")
    blue = scenario["nations"]["Blue"] | {"coins": coins[:8], "voyages": {"Ship 2": "Skull"}}
    games = Table(scenario), Table(scenario | {"bag": coins[8:], "nations": scenario["nations"] | {"Blue": blue}})
    wishes = [line for line in sheets(games[0], seed, "admiral")["Blue"].split("\n") if "collect" in line]
    wishes += [] if "Ship 2:" in str(wishes) else ["Ship 2: stay"]
    sheet = sheets(games[0], seed)["Red"]
    assert games[0].view("Red") == games[1].view("Red")
    assert games[0].receipt("Red", sheet) == games[1].receipt("Red", sheet)
    for game in games:
        game.play(Blue="\n".join(wishes))
    for who in ("Red", Onlooker.PUBLIC):
        assert games[0].view(who) == games[1].view(who)


def test_another_sees_how_many_coins_were_drawn_and_not_which():
    game = table(ships={"Valiant": ship("Red", 10.8, 22)}, islands={"Skull": {"owner": "Red"}}).play(
        Red="Valiant: collect"
    )
    (ours,), (theirs,) = ([each for each in game.view(who).events if isinstance(each, Drew)] for who in ("Red", "Blue"))
    assert (ours.coins, ours.rolls[0].key) == (("full sail",), "hidden")
    assert (theirs.coins, theirs.rolls) == (("unknown",), ())
    assert "full sail" not in game.report("Blue")


def test_a_coin_that_is_not_spent_is_not_given_away():
    ships = {"Valiant": ship("Red", 12.5, 22, 270), "Regent": ship("Red", 30, 30)}
    wasted = "spend signal flags on Valiant: roll\nspend full sail on Valiant\nspend repair crew on Valiant"
    games = [duel(["signal flags", "full sail", "repair crew"], ships=ships) for _ in range(2)]
    games[0].play(Red=f"{wasted}\nValiant: roll, roll\nRegent: roll")
    games[1].play(Red="Regent: N, roll 1")
    assert {type(event) for event in games[0].view("Red").events} >= {Failed, Moved}
    assert games[0].view("Blue") == games[1].view("Blue")


def test_letters_and_offers_are_seen_only_by_those_they_concern():
    game = table(nations={"Green": {"faction": "Corsairs"}}, ships={"Heron": ship("Green", 45, 4)})
    game.play(Red="ally Blue\nsay Blue: Green is ours.\nsay all: Fair winds.")
    assert [event.text for event in game.view("Green").events if isinstance(event, Said)] == ["Fair winds."]
    assert "alliance" not in game.report("Green")
    assert game.view("Green").world.nations["Red"].offers == ()
    assert "Green is ours." in game.report("Blue")
    assert "Red offered an alliance" in game.report("Blue")


def test_each_coin_in_the_bag_is_as_likely_as_another():
    game = table(ships={"Valiant": ship("Red", 10.8, 22)}, islands={"Skull": {"owner": "Red"}}, bag=COINS)
    orders = {"Red": game.check("Red", "Valiant: collect")}
    drawn = [
        game.rules.resolve(game.world, orders, Dice.practice(seed))[0].nations["Red"].coins[0] for seed in range(700)
    ]
    assert all(70 < drawn.count(coin) < 130 for coin in COINS)


def test_a_prize_that_two_want_goes_to_one_by_lot_and_the_other_keeps_her_coins():
    purse = ["boarding party", "repair crew"]
    game = table(
        rules={"mode": "group"},
        nations={"Red": {"coins": purse}, "Green": {"faction": "Sun Fleet", "coins": purse}},
        ships={"Valiant": ship("Red", 20, 10), "Jackal": ship("Blue", 21.5, 10, hp=1), "Heron": ship("Green", 23, 10)},
    )
    orders = {
        "Red": game.check("Red", "Valiant: capture Jackal"),
        "Green": game.check("Green", "Heron: capture Jackal"),
    }
    worlds = [game.rules.resolve(game.world, orders, Dice.practice(seed))[0] for seed in range(10)]
    results = {
        (each.ships["Jackal"].nation, len(each.nations["Red"].coins), len(each.nations["Green"].coins))
        for each in worlds
    }
    assert results == {("Red", 0, 2), ("Green", 2, 0)}
