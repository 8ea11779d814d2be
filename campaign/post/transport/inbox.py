"""The folder `inbox/`, where the GM may put saved mails and texts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from campaign.office.storage.disk import rename, wait_to_read
from campaign.post.incoming.arrival import Arrival, opened_mail
from campaign.post.incoming.files import as_mail, read_texts
from campaign.post.incoming.limits import MOST_BYTES
from campaign.post.incoming.mail import Mail
from grammar.refusal import Refusal
from grammar.text import read_file

INBOX, RECEIVED, SET_ASIDE = "inbox", "received", "set-aside"
_TAKEN = (".eml", ".txt")
_EXPLORERS_OWN = ("desktop.ini", "thumbs.db")


class Inbox:
    def __init__(self, game_folder: Path) -> None:
        self._game = game_folder

    def strays(self) -> list[str]:
        """Files that the GM may think are being taken."""
        names = [path.name for path in self._files() if path.suffix.lower() not in _TAKEN]
        return [name for name in names if name.lower() not in _EXPLORERS_OWN]

    def has_mail(self) -> bool:
        return bool(self._mail())

    def arrivals(self) -> Iterator[Arrival]:
        """The earliest first. Only their order is kept meanwhile, since a folder may hold more than memory does."""
        return (self._read(path) for path in sorted(self._mail(), key=lambda path: (_sent(path), path.name)))

    def put_away(self, done: Sequence[Arrival]) -> None:
        for item in done:
            folder = self._game / (SET_ASIDE if item.fault else RECEIVED)
            folder.mkdir(mode=0o700, exist_ok=True)
            path = self._game / INBOX / item.key
            taken = (folder / path.name).exists()
            rename(path, folder / (f"{path.stem[:60]}-{token_hex(4)}{path.suffix}" if taken else path.name))

    def where(self, item: Arrival) -> str:
        return f"{item.key} is in {self._game / SET_ASIDE}."

    def _mail(self) -> list[Path]:
        return [path for path in self._files() if path.suffix.lower() in _TAKEN]

    def _files(self) -> list[Path]:
        return sorted(path for path in (self._game / INBOX).glob("[!.]*") if path.is_file())

    def _read(self, path: Path) -> Arrival:
        wait_to_read(path)
        stat = path.stat()
        saved = datetime.fromtimestamp(stat.st_mtime, UTC)
        identity = sha256(ascii((path.name, stat.st_size, stat.st_mtime_ns)).encode()).hexdigest()[:20]
        try:
            data = read_file(path, MOST_BYTES)
            if (as_sent := as_mail(data)) is None:
                return Arrival(path.name, identity, saved, sources=read_texts(data, path.name))
        except Refusal as error:
            return Arrival(path.name, identity, saved, fault=str(error).replace(str(path), path.name))
        item = opened_mail(path.name, as_sent, saved)
        item.arrived = min(item.mail.received or saved, saved)
        return item


def _sent(path: Path) -> datetime:
    """A GM saves mails in any order, so a mail's own times count for more than its file's."""
    saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    with suppress(OSError, Refusal), path.open("rb") as file:
        mail = Mail.headers_of(as_mail(file.read(100_000)) or b"")
        return min(mail.received or mail.written or saved, saved)
    return saved
