from contextlib import asynccontextmanager

import pytest

from campaign.office.reports.make import report_for
from campaign.office.storage.game import read_game
from tests.tools.player import Player
from tui.app.app import Admiralty
from tui.app.player.draft import Draft
from tui.app.player.screen import PlayerScreen


@pytest.fixture
def play():
    @asynccontextmanager
    async def playing(folder, nation="Red", size=(100, 30), local=True, draft=None, leave=False):
        game = read_game(folder)
        if draft is not None:
            Draft(report_for(game, nation)).save(draft)
        app = Admiralty(PlayerScreen(report_for(game, nation), game if local else None, leave=leave))
        async with app.run_test(size=size, notifications=True) as pilot:
            player = Player(app, pilot)
            await player.waits()
            yield player

    return playing
