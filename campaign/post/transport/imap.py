"""A connection to an IMAP server (RFC 3501)."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from email.utils import quote
from imaplib import IMAP4
from time import sleep, time
from typing import Any

from imapclient import IMAPClient

from campaign.post.transport.account import TIMEOUT_SECONDS, Account
from campaign.post.transport.faults import SIGN_IN_FIX, MailFault, step

_MOST_CONNECTIONS = 20


class Imap:
    """`numbering` changes when the server numbers its mail afresh. `newest` is the last UID that it had given."""

    def __init__(self, account: Account, password: str) -> None:
        self._account, self._password, self._connections = account, password, 0
        self._idling = False
        self._server = f"the IMAP server {account.imap}"
        self.numbering, self.newest = self._connect()

    def search(self, *criteria: object) -> list[int]:
        with step(f"searching {self._server}"):
            self._client.noop()
            return sorted(self._client.search(criteria))

    def fetch(self, uids: Sequence[int], *items: str) -> dict[int, dict[bytes, Any]]:
        """What the server will give. One mail may make it refuse them all, or hang up, so each is then tried alone."""
        try:
            return dict(self._client.fetch(uids, items))
        except (OSError, IMAP4.abort):
            self.close()
            if self._connect()[0] != self.numbering or self._connections > _MOST_CONNECTIONS:
                raise MailFault(f"Failed at fetching from {self._server}: it keeps hanging up.") from None
        except (IMAP4.error, ValueError):
            pass
        return {uid: found for each in uids if len(uids) > 1 for uid, found in self.fetch([each], *items).items()}

    def mark(self, uids: Sequence[int], flag: bytes) -> None:
        with step(f"marking mail on {self._server}"):
            self._client.add_flags(uids, [flag], silent=True)

    def listen(self, seconds: float) -> Iterator[bool]:
        """Say, at least once in so many seconds, whether mail may have come: by IDLE (RFC 2177), or else by asking."""
        idles = self._client.has_capability("IDLE")
        if idles:
            self._client.idle()
            self._idling = True
        # Only from now on is the server sure to tell, so some may have come unannounced.
        yield True
        while True:
            began = time()
            if idles:
                heard = self._client.idle_check(seconds)
                # `idle_check` tells of a closed connection only by returning at once, with nothing.
                if not heard and time() - began < seconds / 2:
                    return
            else:
                sleep(seconds)
                heard = self._client.noop()[1]
            yield any(b"EXISTS" in each for each in heard)

    def close(self) -> None:
        """CLOSE is never sent, since it would expunge what the GM has marked as deleted."""
        with suppress(OSError, IMAP4.error):
            if not self._idling:
                self._client.logout()
        with suppress(OSError):
            self._client.shutdown()

    def _connect(self) -> tuple[str, int]:
        account, server = self._account, self._account.imap
        assert server is not None
        self._connections += 1
        with step(f"connecting to {self._server}"):
            trust = account.trust()
            self._client = IMAPClient(
                server.host, server.port, ssl=server.security == "tls", ssl_context=trust, timeout=TIMEOUT_SECONDS
            )
        self._client.normalise_times = False
        with step(f"starting TLS with {self._server}"):
            if server.security == "starttls":
                self._client.starttls(trust)
        with step(f"signing in to {self._server}", self._password, SIGN_IN_FIX):
            self._sign_in(account.login)
        with step(f"opening the folder {account.folder} on {self._server}"):
            folder = self._client.select_folder(account.folder)
        numbering = f"{account.login} {server} {account.folder} {folder.get(b'UIDVALIDITY')}"
        return numbering, int(folder.get(b"UIDNEXT", 1)) - 1

    def _sign_in(self, user: str) -> None:
        if self._account.oauth:
            self._client.oauth2_login(user, self._password)
        elif (user + self._password).isascii():
            # `imaplib` quotes the password, and not the user.
            self._client.login(user if re.fullmatch(r"[\w.@+-]+", user) else f'"{quote(user)}"', self._password)
        else:
            self._client.plain_login(user, self._password)
