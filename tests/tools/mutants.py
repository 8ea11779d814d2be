"""`make mutants`: run mutmut over the rules, and print the share of its mutants that the cases catch.

It works on a copy in build/mutants. With no argument the run is whole. Arguments are mutmut's patterns, such as
`*.rules.truces.*`, and only those mutants are tried again. `--one-in 6` tries a sample, chosen by the mutants' names.
Survivors are written to build/mutants/survivors.diff.
"""

import argparse
import json
import os
import shutil
import signal
import sys
import time
import tomllib
import zlib
from collections import Counter
from contextlib import chdir
from pathlib import Path

import libcst
from mutmut import __main__ as mutmut
from mutmut.mutation.diff_apply import get_diff_for_mutant
from mutmut.mutation.trampoline import set_mutant_under_test
from mutmut.runners.harness import PytestRunner
from mutmut.stats import status_by_exit_code
from mutmut.workers.isolation import ForkRunner, MutantResult

ROOT = Path(__file__).parents[2]
COPY = ROOT / "build" / "mutants"
# Seconds of CPU after which a case, which takes a few thousandths, is taken to be in an endless loop.
ENDLESS = 2
# The exit status by which mutmut knows a mutant that was not tried.
SKIPPED = 34


class Undecorate(libcst.CSTTransformer):
    """mutmut passes over a decorated function, so `@checks def f` is written as `def f`, then `f = checks(f)`."""

    def leave_FunctionDef(self, original, function):
        name = function.name.value
        decorators = [libcst.Module([]).code_for_node(each.decorator) for each in reversed(function.decorators)]
        calls = [libcst.parse_statement(f"{name} = {decorator}({name})") for decorator in decorators]
        return libcst.FlattenSentinel([function.with_changes(decorators=[]), *calls])


class Cases(PytestRunner):
    """Keeps the tests that pytest collects, to call them again without it."""

    def execute_pytest(self, params, plugins=()):
        return super().execute_pytest(params, plugins=[*plugins, self])

    def pytest_collection_finish(self, session):
        self.tests = {item.nodeid: item for item in session.items}

    def pytest_runtest_setup(self):
        # An answer left in a cache would hide a mutant, and hide from mutmut that this test reaches the function.
        for name, module in list(sys.modules.items()):
            if name.startswith("campaign.rulesets."):
                for each in vars(module).values():
                    if hasattr(each, "cache_clear"):
                        each.cache_clear()

    def first_failure(self, names):
        self.pytest_runtest_setup()
        for name in names:
            signal.setitimer(signal.ITIMER_PROF, ENDLESS)
            try:
                self.tests[name].function(**self.tests[name].callspec.params)
            except Exception:
                return name
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        return None


class InProcess(ForkRunner):
    """The rules are pure, so mutants can share a process. A fork and a pytest for each cost far more than the cases."""

    def __init__(self, workers, one_in):
        super().__init__(workers, Cases())
        self.one_in = one_in

    def startup(self):
        super().startup()
        self.results, self.last_catch = [], Counter()
        signal.signal(signal.SIGPROF, give_up)

    def submit(self, mutant_name, tests, cpu_time_limit, estimated_time):
        if not is_sampled(mutant_name, self.one_in):
            self.results.append(MutantResult(mutant_name, SKIPPED, 0))
            return
        set_mutant_under_test(mutant_name)
        start = time.monotonic()
        # One function's mutants come together, and mostly fall to the same few cases.
        failure = self.test_runner.first_failure(sorted(tests, key=self.last_catch.__getitem__, reverse=True))
        self.last_catch[failure] = start
        self.results.append(MutantResult(mutant_name, 1 if failure else 0, time.monotonic() - start))

    def pending_count(self):
        return len(self.results)

    def has_capacity(self):
        return not self.results

    def wait_for_result(self):
        return self.results.pop()

    def shutdown(self):
        set_mutant_under_test("")
        assert not self.test_runner.first_failure(self.test_runner.tests), "A mutant left something behind."


def is_sampled(mutant, one_in):
    return zlib.crc32(mutant.encode()) % one_in == 0


def give_up(*_):
    raise TimeoutError


def copy_project():
    config = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["mutmut"]
    for folder in (*config["source_paths"], "tests/cases", "tests/tools"):
        shutil.rmtree(COPY / folder, ignore_errors=True)
        shutil.copytree(ROOT / folder, COPY / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy2(ROOT / "pyproject.toml", COPY)
    for file in (file for pattern in config["only_mutate"] for file in COPY.glob(pattern)):
        file.write_text(libcst.parse_module(file.read_text("utf-8")).visit(Undecorate()).code, "utf-8")
        # mutmut goes by a file's date, to tell whether to mutate it again.
        shutil.copystat(ROOT / file.relative_to(COPY), file)


def print_figures(one_in):
    with Path("survivors.diff").open("w", encoding="utf-8") as survivors:
        for ruleset in sorted(Path("mutants/campaign/rulesets").glob("[a-z]*/")):
            verdicts = Counter()
            for record in sorted(ruleset.rglob("*.py.meta")):
                source = record.relative_to("mutants").with_suffix("")
                for mutant, code in json.loads(record.read_text("utf-8"))["exit_code_by_key"].items():
                    if code is None or code == SKIPPED or not is_sampled(mutant, one_in):
                        continue
                    verdict = status_by_exit_code[code]
                    verdicts[verdict] += 1
                    if verdict != "killed":
                        print(
                            f"# {mutant}: {verdict}", get_diff_for_mutant(mutant, path=source), sep="\n", file=survivors
                        )
            if total := verdicts.total():
                caught = verdicts["killed"]
                print(f"{ruleset.name}: {caught} of {total} mutants caught, {caught / total:.1%}", dict(verdicts))


def main(patterns, one_in):
    if not patterns:
        shutil.rmtree(COPY, ignore_errors=True)
    copy_project()
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    mutmut.get_mutant_runner = lambda workers: InProcess(workers, one_in)
    with chdir(COPY):
        mutmut.cli(["run", "--max-children", "1", *patterns], standalone_mode=False)
        print_figures(one_in)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*")
    parser.add_argument("--one-in", type=int, default=1)
    main(**vars(parser.parse_args()))
