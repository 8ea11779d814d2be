import asyncio

import pytest
from textual._compositor import Compositor

from campaign.office.new import new_game
from tests.tools.cases import merged
from tests.tools.commands import SCENARIOS


@pytest.fixture(autouse=True)
def own_machine(tmp_path, monkeypatch):
    """Drafts, saved sheets and settings all stay in the test's folder, and a fault of ours fails the test."""
    for name in ("ADMIRALTY_SAVES", "XDG_CONFIG_HOME", "HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    monkeypatch.setenv("ADMIRALTY_DEBUG", "1")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("campaign.office.practice.rehearsal.ROLLS", 20)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def painted_only_when_looked_at(monkeypatch):
    """Frames that no one sees are half of these tests' time. `Player.sees` paints the screen as it then is."""
    monkeypatch.setattr(Compositor, "render_update", lambda compositor, **_: compositor._dirty_regions.clear())


@pytest.fixture(autouse=True)
def no_sleep_after_a_key(monkeypatch):
    """Pilot sleeps for 40 ms or more in case the app is busy. `Player.waits` asks the app instead."""
    monkeypatch.setattr("textual.app.wait_for_idle", asyncio.sleep)


@pytest.fixture
def start(tmp_path):
    def started(ruleset="campaign", **more):
        return new_game(tmp_path / "game", merged(SCENARIOS[ruleset], more))

    return started
