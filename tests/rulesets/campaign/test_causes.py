"""A report leaves no result unexplained, and `why` gives its clause."""

import pytest

from campaign.render.text import blocks_text
from grammar.refusal import Refusal
from tests.tools.table import Table

NEVIS = {"coast": [[28, 8], [32, 8], [32, 12], [28, 12]]}


def ship(nation, x, y, kind="brig", **more):
    return {"nation": nation, "class": kind, "at": [x, y], **more}


def report(game, nation="England"):
    return " ".join(game.report(nation).split())


def replay(game, nation="England"):
    return " ".join(line for frame in game.rules.aide.replay(game.view(nation)) for line in frame.lines)


def why(game, name, nation="England"):
    return " ".join(blocks_text(game.rules.why(game.view(nation), name)).split())


def test_the_fate_of_every_convoy_is_told():
    convoys = {f"{name} Convoy": {"at": [20 + 10 * at, 50], "turn": 1} for at, name in enumerate("ABCDE")}
    told = report(Table(convoys=convoys, ships={"Perla": ship("Spain", 60, 50)}).play())
    assert all(f"{name} Convoy slipped away" in told for name in "ABCD") and "Spain took the E Convoy" in told


@pytest.mark.parametrize(("french", "explained"), [("brig", True), ("cutter", False)])
def test_a_convoy_that_allies_drew_lots_for_says_so(french, explained):
    game = Table(
        rules={"alliances": True},
        nations={"England": {"allies": ["France"]}, "France": {"allies": ["England"]}},
        convoys={"Silk Convoy": {"at": [50, 50], "turn": 1}},
        ships={"Dover": ship("England", 52, 50), "Belle": ship("France", 48, 50, french)},
    ).play()
    for told in (report(game), report(game, "France"), why(game, "Silk Convoy")):
        assert ("or by lot" in told) == explained
    assert "or by lot" not in report(game, "Spain")


def test_a_convoy_is_not_named_like_an_island():
    game = Table(rules={"convoys": 30}, islands={"Port Silver": NEVIS})
    assert "Spice Convoy" in game.world.convoys and "Silver Convoy" not in game.world.convoys


def test_the_masts_that_crew_saved_are_counted():
    perla = ship("Spain", 87.5, 10, "frigate", crew=["oarsman", "helmsman"])
    game = Table(ships={"Dover": ship("England", 86, 10), "Perla": perla})
    game.play(England="Dover: target Perla", Spain="Perla: hold fire, sacrifice oarsman, sacrifice helmsman")
    assert "loses 1 mast. Crew fell in place of 2 masts." in report(game)


@pytest.mark.parametrize(
    ("perla", "order", "said", "rule"),
    [
        ({}, "repair hull", "loses 1 mast. Her hull has since been mended.", "4.2"),
        ({"crew": ["oarsman"]}, "sacrifice oarsman", "loses no mast. Crew fell in place of a mast.", "6.2"),
        ({"class": "stout"}, "stay", "loses no mast. An ability saved a mast.", "11.3"),
        ({"masts": 0}, "stay", "loses no mast: she was a derelict already.", "3.1"),
        ({"crew": ["oarsman"]}, "stay", "loses 1 mast. What came", "3.1"),
    ],
)
def test_a_rivals_ship_that_is_not_as_the_hits_would_have_her(perla, order, said, rule):
    stout = {"points": 9, "cannons": "3S-3S", "cargo": 1, "move": "L", "abilities": ["two hits a mast"]}
    ships = {"Dover": ship("England", 86, 10, "cutter"), "Perla": ship("Spain", 87.5, 10) | perla}
    game = Table(ships=ships, classes={"stout": stout}, rules={"abilities": True})
    game.play(England="Dover: target Perla", Spain=f"Perla: hold fire, {order}")
    assert f"Perla (Spain) takes 3 damage and {said}" in report(game)
    assert said.removesuffix(" What came") in replay(game)
    assert f"(rule {rule})" in why(game, "Perla") and "oarsman" not in why(game, "Perla")


@pytest.mark.parametrize(("owner", "x", "said"), [("Spain", 78, "regained one"), ("France", 8, "lost one more")])
def test_a_fort_that_changes_after_battle(owner, x, said):
    saba = {"coast": [[x, 18], [x + 4, 18], [x + 4, 22], [x, 22]], "owner": owner, "fort": 3}
    nevis = {"coast": [[28, 48], [32, 48], [32, 52], [28, 52]]}
    game = Table(islands={"Saba": saba, "Nevis": nevis}, ships={"Dover": ship("England", x - 1, 20, "cutter")}).play()
    assert f"1 cannon silenced, and 2 left. It has since {said}." in report(game)
    assert f"It has since {said}." in replay(game)
    assert "(rule 7.4)" in why(game, "Saba")


def test_why_tells_an_islands_turn():
    world = {"islands": {"Nevis": NEVIS | {"owner": "England"}}, "ships": {"Perla": ship("Spain", 24.5, 10)}}
    game = Table(rules={"blockade": True}, **world).play(Spain="Perla: E", England="build fort Nevis")
    told = why(game, "Nevis")
    assert '"build fort Nevis" failed' in told and "It was cut off from supply." in told
    assert "blockaded by Perla" in told and "pays 1 gold" in told and "no order" not in told
    assert "build fort" not in why(game, "Nevis", "Spain")


def test_why_knows_a_name_with_or_without_its_the():
    dutch = {"nations": {"The Dutch": {"home": "Nevis", "harbour": [27.5, 10]}}, "islands": {"Nevis": NEVIS}}
    game = Table(**dutch)
    assert all("The score of The Dutch" in why(game, name) for name in ("Dutch", "the dutch", "Dutch score"))
    assert why(game, "the English Guard") == why(game, "English Guard")
    with pytest.raises(Refusal, match="Did you mean The Dutch"):
        why(game, "Duch")


def test_the_standings_say_why_a_lower_figure_stands_above_her_own():
    game = Table(ships={"Perla": ship("Spain", 60, 50)})
    assert "without your gold, as the others are without theirs" in report(game)
    assert "You are ranked" not in report(game, "Spain")
