"""The campaign's commands at every size, each against its yardstick."""

import shutil
import subprocess
import sys
import tempfile
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from tests.benchmarks.timing import ADMIRALTY, RUNS, cost, side_by_side

GAMES = {"500": (500,), "2000": (2000,), "5000": (5000,), "spread": (200,), "crowd": (200, True), "400": (400,)}


def set_up(folder):
    """In a process of its own, as a child's peak memory is never less than its parent's."""
    from campaign import api
    from campaign.office.new import new_game
    from tests.benchmarks.fleets import NATIONS, ready_game, scenario, sheet

    for name, size in GAMES.items():
        ready_game(folder / name, *size)
    (folder / "sheet.txt").write_text(sheet(scenario(400), NATIONS[0]))
    with (folder / "report.json").open("wb") as report:
        subprocess.run(
            [ADMIRALTY, "report", folder / "400", "--nation", NATIONS[0], "--format", "json"], stdout=report, check=True
        )
    leeward = new_game(folder / "leeward", seed=1)
    for nation, ships in (("England", "Swift"), ("Spain", "Perla"), ("France", "Hirondelle"), ("Holland", "Zeemeeuw")):
        api.submit(leeward, f"{ships}: sail to Tortuga then explore", nation=nation)


def resolve_a_copy(game):
    copy = shutil.copytree(game, game.with_name("copy"))
    spent = cost(ADMIRALTY, "resolve", copy)
    shutil.rmtree(copy)
    return spent


def main():
    with tempfile.TemporaryDirectory() as scratch, Pool(1) as pool:
        folder = Path(scratch)
        pool.apply(set_up, (folder,))
        dry_runs = {name: partial(cost, ADMIRALTY, "resolve", folder / name, "--dry-run") for name in GAMES}
        best = side_by_side(
            **dry_runs,
            reports=partial(resolve_a_copy, folder / "2000"),
            leeward=partial(resolve_a_copy, folder / "leeward"),
        )
        # These are so short that one hiccup of the machine would decide the ratio.
        best |= side_by_side(
            4 * RUNS,
            **{"2000": dry_runs["2000"]},
            diplomacy=partial(cost, sys.executable, Path(__file__).with_name("yardstick.py")),
            imports=partial(cost, sys.executable, "-c", "import shapely, lark"),
            check=partial(cost, ADMIRALTY, "check", folder / "sheet.txt", "--report", folder / "report.json"),
            help=partial(cost, ADMIRALTY, "--help"),
        )
    print(
        f"{f'Best of {RUNS}, and of {4 * RUNS} for the short ones':44} {'this':>7} {'against':>8} {'ratio':>6}  target"
    )
    for label, one, other, target in (
        ("dry run, 2,000 ships / diplomacy", "2000", "diplomacy", "under 0.5; aim for 0.33"),
        ("dry run, 5,000 ships / 500", "5000", "500", "at most 10"),
        ("dry run, 200 crowded / spread out", "crowd", "spread", "at most 5"),
        ("resolve with 20 reports / dry run", "reports", "2000", "at most 10"),
        ("check of 20 ships / import shapely, lark", "check", "imports", "at most 1.5"),
        ("--help / import shapely, lark", "help", "imports", "at most 0.5"),
    ):
        this, that = best[one].seconds, best[other].seconds
        print(f"{label:44} {this:6.3f}s {that:7.3f}s {this / that:6.2f}  {target}")
    this, that = best["5000"].megabytes, best["500"].megabytes
    print(f"{'memory, 5,000 ships / 500':44} {this:5.0f}MB {that:6.0f}MB {this / that:6.2f}  at most 10, and 500 MB")
    print(f"{'resolve of leeward, with its reports':44} {best['leeward'].seconds:6.3f}s {'':15}  under 1 s")


if __name__ == "__main__":
    main()
