"""Convoys, dominion and scores, as a GM and a player meet them."""

import json

import pytest

from campaign.office.new import set_up
from campaign.render.text import blocks_text
from campaign.rulesets.campaign import pilot
from campaign.rulesets.campaign.ships import Move
from tests.tools.commands import admiralty, play, refusal, said, saved_report, scenario_file, start, state
from tests.tools.table import Table

RULES = {"convoys": 2, "dominion": 1, "dominion_turns": 2, "score": "worth", "sight": 4}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    game = start(tmp_path_factory.mktemp("convoys"), rules=RULES, nations={"Blue": {"convoys": 3}})
    play(game)
    return game


def test_a_convoys_die_is_audited_at_once_even_in_fog(game, tmp_path):
    report = saved_report(game)
    assert "Recomputed 1 roll" in said("verify", report)
    admiralty("verify", game)
    forged = json.loads(report.read_text("utf-8"))
    (roll,) = (event["roll"] for event in forged["view"]["events"] if event["event"] == "ConvoyDue")
    roll["value"] = roll["value"] % roll["sides"] + 1
    (tmp_path / "forged.json").write_text(json.dumps(forged), "utf-8")
    assert 'the roll for "convoy: 1"' in said("verify", tmp_path / "forged.json", status=3)


def test_a_convoy_is_on_both_charts_and_why_explains_her_and_the_scores(game, tmp_path):
    report, name = saved_report(game), list(state(game)["convoys"])[-1]
    assert "convoy (turn due)" in said("map", report)
    admiralty("map", report, name, "-o", tmp_path / "close.svg")
    assert f"{name} (4)" in (tmp_path / "close.svg").read_text("utf-8")
    assert "the die chose number" in said("why", name, "--report", report)
    assert "half the treasury" in said("why", "my score", "--report", report)
    assert "half the treasury secret" in said("why", "Blue", "--report", report)


def test_why_tells_by_how_far_a_convoy_was_missed():
    ships = {"Dover": {"nation": "England", "class": "frigate", "at": [40.5, 50]}}
    table = Table(convoys={"Silver Convoy": {"at": [50, 50], "turn": 1}}, ships=ships)
    view = table.play(England="Dover: sail to Silver Convoy").view("England")
    names = *view.world.ships, "Silver Convoy"
    why = {name: " ".join(blocks_text(table.rules.why(view, name)).split()) for name in names}
    assert "Dover, the nearest of your ships, ended 6.5 leagues from her, and only masts" in why["Silver Convoy"]
    assert "no one met her. Dover ended 6.5 leagues from her" in why["Dover"]
    assert "Convoy" not in why["English Guard"] + why["Spanish Guard"]


def test_the_report_and_the_chronicle_count_down_through_the_fog(game, tmp_path):
    assert "DOMINION: Blue will win after this turn" in said("report", game, "--nation", "Red")
    admiralty("chronicle", game, "-o", tmp_path / "war.html")
    assert "One more turn of it would win the war" in (tmp_path / "war.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"rules": {"dominion": 0.5}}, "rules.dominion"),
        ({"convoys": {"Red": {"at": [20, 20], "turn": 3}}}, "has the same name"),
        ({"convoys": {"Plate": {"at": [999, 20], "turn": 3}}}, "convoys.Plate.at"),
    ],
)
def test_a_faulty_ending_or_convoy_is_refused(tmp_path, more, cause):
    assert cause in refusal("new", tmp_path / "game", "--scenario", scenario_file(tmp_path, **more))


@pytest.mark.parametrize("scenario", ["leeward", "duel"])
def test_every_nation_can_reach_an_opening_convoy_in_time(scenario):
    _, _, world = set_up(scenario, (), None, 1)
    for nation in world.nations.values():
        ways = [pilot.plan(world.waters, world.rules, nation.harbour, Move(1, 1), c.at) for c in world.convoys.values()]
        assert min(map(len, ways)) <= 4
