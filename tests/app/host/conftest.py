import asyncio
from contextlib import asynccontextmanager

import pytest

from tests.tools.player import Player
from tui.app.app import Admiralty
from tui.app.start.screen import StartScreen


class Visitor(Player):
    @property
    def reads(self):
        """What the screen shows, as words, for a sentence that may wrap in a dialog."""
        return " ".join(self.sees.replace("│", " ").split())

    async def waits(self):
        """One piece of work may start another, so wait until the screens stop changing."""
        before = None
        while before != (now := list(self.app.screen_stack)):
            before = now
            # Pilot's own pause visits every widget, which is costly to do while work runs.
            while self.working:
                await asyncio.sleep(0.005)
            await super().waits()


@pytest.fixture
def visit():
    @asynccontextmanager
    async def visiting(first=None, size=(80, 24)):
        app = Admiralty(first or StartScreen())
        async with app.run_test(size=size, notifications=True) as pilot:
            visitor = Visitor(app, pilot)
            await visitor.waits()
            yield visitor

    return visiting
