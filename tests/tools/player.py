"""Someone at the app, in a test."""

import asyncio
from inspect import iscoroutine

from textual.events import Key
from textual.geometry import Offset

from tests.tools.pictures import screen_text


def waits_for_her(worker):
    """Whether a worker has shown a screen, and can go no further until that is closed."""
    step = worker._task and worker._task.get_coro()
    while iscoroutine(step) and step.cr_code.co_name != "push_screen_wait":
        step = step.cr_await
    return iscoroutine(step)


class Player:
    """Someone at the app, who has the keys, the mouse and what the screen shows."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        """The topmost screen that has an order sheet, or else the one on top."""
        return next((each for each in reversed(self.app.screen_stack) if hasattr(each, "sheet")), self.app.screen)

    @property
    def sees(self):
        return screen_text(self.app)

    @property
    def orders(self):
        """The draft's lines that hold orders, less their comments."""
        lines = (line.partition("#")[0].strip() for line in self.screen.editor.lines)
        return [line for line in lines if line and not line.endswith(":")]

    @property
    def working(self):
        return any(not worker.is_finished and not waits_for_her(worker) for worker in self.app.workers)

    async def presses(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.waits()

    async def types(self, *texts):
        """All at once, as a slow link delivers it. A text in a list is the name of a key."""
        for text in texts:
            for key in text:
                self.app.post_message(Key(key, key if len(key) == 1 else None))
        await self.waits()

    async def waits(self):
        for _ in range(2):
            await self.pilot.pause(0)
            while not self.app.settled and self.app.is_running and self.app.return_code is None:
                await asyncio.sleep(0.002)
            while self.working:
                await asyncio.sleep(0.005)
            await self.pilot.pause(0)
            while self.app.screen._callbacks and self.app.is_running and self.app.return_code is None:
                await self.pilot.pause(0.002)  # Such as scrolling, which Textual puts off until it has drawn.
            await self.app.animator.wait_until_complete()

    async def clicks(self, point, button=1, **modifiers):
        sea = self.screen.sea
        column, row = sea.view.cell(point)
        await self.pilot.click(offset=sea.content_region.offset + Offset(column, row), button=button, **modifiers)
        await self.waits()
