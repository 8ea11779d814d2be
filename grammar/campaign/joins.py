"""Orders that run across a comma, and slips that the grammar alone would explain badly."""

import re

from grammar.campaign.orders import Course, Explore, Helm, Plan, SailTo, Steer
from grammar.campaign.steps import with_plans
from grammar.lines import Clause, Order, Problem
from grammar.patterns import deferred
from grammar.refusal import nearest_word
from grammar.slips import LONGEST_QUOTE, Slip

_COURSE_WORDS = ("long", "short", "north", "south", "east", "west", "sail", "go", "home", "follow", "hunt", "patrol")
# A ship's name may hold one of those words.
_OTHER_ORDERS = ("fire", "target", "attack", "board", "tow", "steal")
# Compass letters with one slip among them, or a length: `Nq`, `x e`, `2`, `L`.
_LIKE_A_LEG = deferred(r"[nsew]+.?[nsew]*|.[nsew]+|l|\d+|(north|south)\w+", re.IGNORECASE)


def join(text: str, clauses: list[Clause], problems: list[Problem]) -> tuple[list[Clause], list[Problem]]:
    """One order of those that run on, a plan of its steps, and nothing of a course that is read only in part."""
    joined: list[Clause] = []
    for clause in clauses:
        if joined and (both := _together(joined[-1].order, clause.order, text[joined[-1].end : clause.start])):
            joined[-1] = Clause(both, joined[-1].start, clause.end)
        else:
            joined.append(clause)
    clauses, problems = with_plans(text, joined, [_explained(text, problem) for problem in problems])
    if fault := _broken_course(text, clauses, problems) or _lengthless_leg(text, clauses):
        return [each for each in clauses if not isinstance(each.order, Helm | Explore)], [*problems, fault]
    return clauses, problems


def _broken_course(text: str, clauses: list[Clause], problems: list[Problem]) -> Problem | None:
    """If one leg is misspelled she sails none, and does not explore where she lies."""
    rest = [clause for clause in clauses if isinstance(clause.order, Helm | Explore)]
    voyage = any(isinstance(clause.order, Plan) for clause in rest)
    if rest and any(_is_of_a_course(text[each.start : each.end], voyage) for each in problems):
        return Problem(rest[0].start, rest[-1].end, rest[0].start, Slip("BrokenCourse"))
    return None


def _lengthless_leg(text: str, clauses: list[Clause]) -> Problem | None:
    """`S east` is one course gone wrong, and not two."""
    helms = [clause for clause in clauses if isinstance(clause.order, Course | Steer)]
    if len(helms) < 2 or not any(isinstance(clause.order, Steer) for clause in helms):
        return None
    start, end = helms[0].start, helms[-1].end
    return Problem(start, end, start, Slip("TwoCourses", text[start:end][: LONGEST_QUOTE + 1], "LegLength"))


def _together(first: Order, second: Order, gap: str) -> Order | None:
    """`long north, short east` is one order, and so is `sail to Nevis, then explore`."""
    if isinstance(first, Course) and isinstance(second, Course) and first.spelled and second.spelled:
        return None if "then" in gap.lower() else Course(first.legs + second.legs, True)
    if isinstance(first, SailTo) and not first.explore and second in (Explore(), SailTo(first.place, True)):
        return SailTo(first.place, True)
    return None


def _is_of_a_course(text: str, voyage: bool) -> bool:
    """`explore` is part of a `voyage`."""
    words = re.findall(r"\w+", text)[:3]
    if not words or words[0].lower() in _OTHER_ORDERS:
        return False
    known = (*_COURSE_WORDS, "explore") if voyage else _COURSE_WORDS
    spelled = any(nearest_word(word, known, 0.75) for word in words)
    return spelled or any(map(_LIKE_A_LEG.fullmatch, (words[0], "".join(words))))


def _explained(text: str, problem: Problem) -> Problem:
    typed = text[problem.start : problem.end]
    if not re.fullmatch("[nsew]+([-.][nsew]+)+", typed, re.IGNORECASE):
        return problem
    slip = Slip("TwoWays", typed, "JoinOrPart", re.sub("[-.]", " ", typed))
    return Problem(problem.start, problem.end, problem.start, slip)
