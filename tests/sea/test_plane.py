"""Stored games were rounded by `round`, so the quicker way must agree with it to the last bit."""

from math import inf
from random import Random

from campaign.sea.plane import GRID, PLACES, rounded


def test_a_place_is_rounded_as_python_rounds():
    chance = Random(1)
    anywhere = [chance.uniform(-1, 10_000) for _ in range(2000)]
    halfway = [(chance.randrange(10**9) + 0.5) * GRID for _ in range(2000)]
    for x in (*anywhere, *halfway, 0, -0.0, -GRID / 3, 7, inf):
        assert repr(rounded((x, 1))) == repr((round(x, PLACES) + 0.0, 1.0))
