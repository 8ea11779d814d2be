"""Games between computers, played in memory, under any ruleset."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import cycle, islice, pairwise
from typing import Any

from msgspec import Struct

from campaign.core.dice import Dice
from campaign.core.ruleset import AnyRuleset, Tally
from campaign.office.new import set_up
from grammar.lines import numbered
from grammar.refusal import Refusal, did_you_mean, listed

# The turn after which a game's early leader is noted.
EARLY = 10
# Windows can wait for no more processes than this.
_MOST_JOBS = 61 if sys.platform == "win32" else sys.maxsize


class Turn(Struct, frozen=True):
    """One turn as it was played. `refused` says, by nation, which orders of its sheet did not stand."""

    before: Any
    sheets: dict[str, list[str]]
    refused: dict[str, list[str]]
    events: list[Any]
    after: Any


def play(rules: AnyRuleset, world: Any, styles: Mapping[str, str], seed: int) -> Iterator[Turn]:
    """Play until the game is over, which may be never. `styles` gives each nation's admiral."""
    # As in the office, a nation is told all that has happened since she was last awaited.
    unseen: dict[str, list[Any]] = {nation: [] for nation in styles}
    while not (standing := rules.standing(world)).over:
        sheets, orders, refused = {}, {}, {}
        for nation in standing.awaiting:
            view = rules.view(world, nation, unseen[nation])
            unseen[nation] = []
            sheet = sheets[nation] = rules.admiral(view, styles[nation], seed)
            orders[nation] = rules.check(view, rules.read(view, numbered(sheet)))
            if notes := rules.receipt(view, orders[nation]).refused:
                refused[nation] = [f'turn {standing.turn}, "{sheet[note.line - 1]}": {note.text}' for note in notes]
        after, events = rules.resolve(world, orders, Dice.practice((seed, standing.turn)))
        for news in unseen.values():
            news += events
        yield Turn(world, sheets, refused, events, after)
        world = after


class Trial(Struct, frozen=True):
    """What to play. `scenario` is a file, or the name of a bundled one, which is made afresh for each game."""

    ruleset: str | None
    scenario: str | None
    nations: tuple[str, ...]
    styles: tuple[str, ...]
    last_round: int
    shuffle: bool = True


class Seat(Struct, frozen=True):
    """How one nation did. Of two nations in a game, the one with the greater `finish` did better.

    `early_fortune` is hers after turn `EARLY`, if the game went on beyond it. Her `swindles` are the most truces that
    any one rival paid her for at once, and that she then broke. Those that she bought and broke are counted likewise.
    """

    style: str
    temper: str
    side: str | None
    won: bool
    finish: tuple[bool, int, int]
    refused: list[str]
    actions: dict[str, int] = {}
    early_fortune: int | None = None
    swindles: int = 0
    truces_bought_and_broken: int = 0


class Result(Struct, frozen=True):
    """One game. `ending` is None if it was cut short. `thirds` has the happenings of each third of its turns."""

    seed: int
    rounds: int
    ending: str | None
    biggest_fleet: int
    happenings: dict[str, int]
    seats: list[Seat]
    thirds: list[dict[str, int]] = []
    last_turn: int | None = None


def checked_styles(rules: AnyRuleset, styles: Sequence[str], seats: int) -> tuple[str, ...]:
    """The styles that are to play. With none given, the strongest level."""
    known = rules.styles()
    for style in styles:
        if style not in known:
            raise Refusal(f'There is no style "{style}".{did_you_mean(style, known)} Choose {listed(known, "or")}.')
    if len(styles) > seats:
        raise Refusal(f"There are {len(styles)} styles for {seats} nations. Give fewer styles, or more --nations.")
    return tuple(styles or rules.levels[-1:])


def results(trial: Trial, seeds: Sequence[int], jobs: int | None = None) -> Iterator[Result]:
    """A game for each seed, in their order, on `jobs` processes or on every core."""
    one: Callable[[int], Result] = partial(play_out, trial)
    jobs = min(jobs or os.cpu_count() or 1, len(seeds), _MOST_JOBS)
    if jobs <= 1:
        yield from map(one, seeds)
        return
    with ProcessPoolExecutor(jobs, initializer=_begin_worker, initargs=gc.get_threshold()) as pool:
        try:
            with _ctrl_c_put_off():
                played = pool.map(one, seeds)
            yield from played
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """Until the workers are started. They inherit the mask, and so do not hear it while they import."""
    heard: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: heard.append(number))
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
        signal.signal(signal.SIGINT, usual)
    if heard:
        signal.raise_signal(signal.SIGINT)


def _begin_worker(*threshold: int) -> None:
    """Ctrl+C is left to the parent. A worker that is not forked does not inherit how garbage is collected."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*threshold)


def play_out(trial: Trial, seed: int) -> Result:
    rules, _, world = set_up(trial.scenario, trial.nations, trial.ruleset, seed)
    standing = rules.standing(world)
    styles = _deal_styles(trial, standing.nations, seed)
    tallies = [rules.tally(world, ())]
    refused: dict[str, list[str]] = {nation: [] for nation in standing.nations}
    lasted = dict.fromkeys(standing.nations, 0)
    rounds = 0
    early: dict[str, int] = {}
    for turn in play(rules, world, styles, seed):
        rounds, standing = standing.round, rules.standing(turn.after)
        tallies.append(rules.tally(turn.after, turn.events))
        if rounds == EARLY and not standing.over:
            early = tallies[-1].fortunes
        for nation, lines in turn.refused.items():
            refused[nation] += lines
        lasted |= {nation: rounds for nation in standing.nations if nation not in standing.out}
        if standing.round > trial.last_round:
            break
    seats = []
    for nation, style in styles.items():
        won = nation in standing.winners
        finish = won, lasted[nation], tallies[-1].fortunes.get(nation, 0)
        temper, side = rules.temper(nation, style, seed), tallies[0].sides.get(nation)
        actions = sum((Counter(tally.actions.get(nation, {})) for tally in tallies), Counter[str]())
        tricks = _most_broken(tallies, nation, "paid"), _most_broken(tallies, nation, "sold")
        seats.append(Seat(style, temper, side, won, finish, refused[nation], dict(actions), early.get(nation), *tricks))
    biggest_fleet = max(size for tally in tallies for size in (0, *tally.fleets.values()))
    # The middle third and the last are of one length, and the first takes what is over.
    end, third = len(tallies), (len(tallies) - 1) // 3
    thirds = [_happenings(tallies[start:stop]) for start, stop in pairwise((0, end - 2 * third, end - third, end))]
    ending = standing.ending if standing.over else None
    return Result(seed, rounds, ending, biggest_fleet, _happenings(tallies), seats, thirds, tallies[0].last_turn)


def _most_broken(tallies: Sequence[Tally], breaker: str, deed: str) -> int:
    """The most truces of one kind that any one rival signed with her, and that she broke."""
    running: dict[str, str] = {}
    broken = Counter[str]()
    for each in (each for tally in tallies for each in tally.dealings if each.partner == breaker):
        if each.deed == "betrayed" and running.get(each.nation) == deed:
            broken[each.nation] += 1
        # A new truce takes the place of the last, which was not broken.
        running[each.nation] = each.deed
    return max(broken.values(), default=0)


def _happenings(tallies: Sequence[Tally]) -> dict[str, int]:
    return dict(sum((Counter(tally.happenings) for tally in tallies), Counter[str]()))


def _deal_styles(trial: Trial, nations: Sequence[str], seed: int) -> dict[str, str]:
    """The styles are repeated until every seat has one. Unless they are pinned, each game moves them round."""
    styles = list(islice(cycle(trial.styles), len(nations)))
    if trial.shuffle:
        # In each run of games every style has every seat once. Dealing in a zigzag changes its neighbours too.
        run, shift = divmod(seed, seats := len(styles))
        order = [int(place) for place in Dice.practice(run).lots("seats", map(str, range(seats)))]
        zigzag = (-seat // 2 if seat % 2 else seat // 2 for seat in range(seats))
        styles = [styles[order[(shift + step) % seats]] for step in zigzag]
    return dict(zip(nations, styles, strict=True))
