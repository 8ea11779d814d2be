"""A connection that stays open, to hear of new mail at once."""

from contextlib import closing, suppress
from threading import Event, Thread
from time import time

from campaign.post.transport.account import Account
from campaign.post.transport.imap import Imap

# Servers and routers drop a connection that has been silent for some minutes.
_RENEW_SECONDS = 240
_SLICE_SECONDS = 2
_LONGEST_REST = 60


class Doorbell(Thread):
    """It sets `rung` for new mail, and whenever it has connected, since some may have come meanwhile."""

    def __init__(self, account: Account) -> None:
        super().__init__(daemon=True)
        self._account, self.rung, self._stopped = account, Event(), Event()
        self.start()

    def stop(self) -> None:
        self._stopped.set()

    def run(self) -> None:
        rest = 1
        while not self._stopped.is_set():
            began = time()
            # Whatever went wrong, the rounds go on without the bell, and they tell the GM.
            with suppress(Exception), closing(Imap(self._account, self._account.password())) as imap:
                self._listen(imap)
            rest = 1 if time() - began > _LONGEST_REST else min(2 * rest, _LONGEST_REST)
            self._stopped.wait(rest / 2)

    def _listen(self, imap: Imap) -> None:
        """The wall clock, unlike the others, shows that the machine has slept, and so lost the connection."""
        began = last = time()
        for news in imap.listen(_SLICE_SECONDS):
            if news:
                self.rung.set()
            if self._stopped.is_set() or time() - began > _RENEW_SECONDS or time() - last > 10 * _SLICE_SECONDS:
                return
            last = time()
