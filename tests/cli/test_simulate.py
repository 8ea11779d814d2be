import re
import signal
from collections import Counter
from itertools import pairwise

import pytest

from campaign.office.practice.simulation import Result, Seat, Trial, _ctrl_c_put_off, _deal_styles, play_out
from campaign.office.practice.statistics import summary
from campaign.render.text import page_text
from tests.tools.commands import RULESETS, refusal, said, scenario_file
from tests.tools.needs import need

QUICK = "--scenario", "duel", "--turns", 2


def test_the_same_seed_gives_the_same_figures_on_one_core_or_two():
    flags = *QUICK, "--games", 3, "--styles", "captain,random", "--seed", 5
    alone = said("simulate", *flags, "--jobs", 1)
    assert "3 games of 2 nations, from seed 5" in alone
    assert "not ended 3 100.0%" in alone
    need("a process pool")
    assert alone == said("simulate", *flags, "--jobs", 2)


def test_ctrl_c_while_workers_start_is_heard_once_they_have():
    started = []
    with pytest.raises(KeyboardInterrupt), _ctrl_c_put_off():
        signal.raise_signal(signal.SIGINT)
        started.append(True)
    assert started


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_plays_a_scenario_file_of_either_ruleset(tmp_path, ruleset):
    page = said("simulate", "--scenario", scenario_file(tmp_path, ruleset), "--games", 1, "--turns", 3)
    assert re.search("Skirmish.*Length in turns 3 3.*Seat Played Won", page)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--styles", "admirl"], "Did you mean admiral?"),
        ([*QUICK, "--styles", "admiral,captain,random"], "3 styles for 2 nations"),
        (["--nations", "21"], "from 2 to 20"),
        (["--scenario", "dual"], "Did you mean duel?"),
        (["--games", "0"], "--games"),
    ],
)
def test_bad_choices_are_refused(flags, cause):
    assert cause in refusal("simulate", *flags)


def test_in_a_run_of_games_every_style_has_every_seat():
    trial = Trial(None, "club", ("A", "B", "C"), ("commodore", "captain", "random"), 1)
    seats = Counter((place, seat.style) for seed in range(3) for place, seat in enumerate(play_out(trial, seed).seats))
    assert len(seats) == 9


def test_a_shared_win_counts_in_part_and_refusals_are_shown():
    def seat(style, won, fortune, refused=()):
        return Seat(style, "bold", None, won, (won, 9, fortune), list(refused))

    games = [
        Result(0, 9, "on points", 4, {"prizes": 3}, [seat("rush", True, 5), seat("forts", True, 5)]),
        Result(1, 9, "on points", 6, {}, [seat("rush", True, 9), seat("forts", False, 2, ["turn 3, oops"])]),
    ]
    page = " ".join(page_text(summary("Trial", games)).split())
    for row in ("prizes 50.0% 1.5", "rush 2 75.0% 1.50", "forts rush 2 0.0% 50.0%", "Seed 1, forts, turn 3, oops"):
        assert row in page


def test_it_tells_how_soon_games_were_won_who_came_near_and_when_they_were_fought():
    def game(rounds, *seats):
        seats = [Seat(style, "", None, won, (won, rounds, last), [], {}, early) for style, won, early, last in seats]
        thirds = [{}, {"battles": 4, "islands captured": 1}, {"battles": 3, "islands captured": 3}]
        return Result(0, rounds, "on points", 4, {}, seats, thirds, last_turn=30)

    games = [
        game(30, ("rush", True, 9, 100), ("forts", False, 5, 75)),
        game(29, ("rush", True, 5, 100), ("forts", False, 9, 74)),
        game(15, ("rush", True, 5, 100), ("forts", False, 5, 0)),
        game(9, ("rush", False, None, 200), ("forts", True, None, 100)),
    ]
    page = " ".join(page_text(summary("Trial", games)).split())
    for row in ("last turn 4 75.0%", "turn 15 4 25.0%", "10 won 3 50.0%", "both 0.0 5.0 6.0 1.20", "forts 4 2 50.0%"):
        assert row in page


def test_in_a_run_of_games_each_style_has_every_seat_and_every_neighbour():
    trial = Trial(None, "club", (), ("a", "b", "c", "d"), 1)
    seatings = ["".join(_deal_styles(trial, "WXYZ", seed).values()) for seed in range(4)]
    assert all(sorted(seat) == list("abcd") for seat in zip(*seatings, strict=True))
    assert len({pair for seating in seatings for pair in pairwise(seating)}) == 12
