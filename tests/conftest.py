import gc
import os
import shutil
import sys

import pytest

from tests.post.players import start_game
from tests.tools.drawing import blank_charts


def pytest_configure():
    """The tests copy and delete thousands of games, which is quicker in memory. $TMPDIR chooses another place."""
    in_memory = sys.platform == "linux" and "TMPDIR" not in os.environ and os.access("/dev/shm", os.W_OK)
    if in_memory and shutil.disk_usage("/dev/shm").free > 10**9:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


def pytest_collection_finish():
    """As `main` does. Searching thousands of collected tests for garbage, again and again, slows every test."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def drawing():
    """A test that wants real charts in its reports calls this."""
    with blank_charts() as restore:
        yield restore


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell."""
    monkeypatch.setattr("os.fsync", lambda file: None)


@pytest.fixture(scope="session")
def mail_game(tmp_path_factory):
    with blank_charts():
        return start_game(tmp_path_factory.mktemp("mail"))


@pytest.fixture
def game(mail_game, tmp_path):
    """A new game of three with addresses."""
    return shutil.copytree(mail_game, tmp_path / "game")
