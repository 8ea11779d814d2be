"""Bytes as people save them, to text that is safe to read and to show."""

import re
import unicodedata
from math import inf
from pathlib import Path
from typing import BinaryIO

from grammar.patterns import deferred
from grammar.refusal import Refusal

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_PADDING = "\x1a\x00"
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_COLOUR = deferred(r"\x1b\[[0-9;]{0,40}m")
# An East Asian keyboard types wide marks, letters and digits. They belong after its own script, and are kept there.
_WIDE = deferred("[\uff01-\uff5e](?<![^\x00-\u052f].)[\uff01-\uff5e]*")
_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
# Controls drive a terminal, overrides reorder what is shown, and the rest cannot be written as UTF-8 or XML.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def read_bytes(source: BinaryIO, limit: int, what: str) -> bytes:
    """Read a stream, refusing one of more than `limit` bytes without reading the rest."""
    data = source.read(limit + 1)
    if len(data) > limit:
        raise Refusal(f"{what} is larger than the limit of {limit // 1000:,} kB. Is it the right file?")
    return data


def read_file(path: object, limit: int) -> bytes:
    """Read a file that a person named, refusing in words if it is missing, unreadable or too large."""
    try:
        with Path(str(path)).open("rb") as source:
            return read_bytes(source, limit, str(path))
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


def decode(data: bytes, what: object) -> str:
    """The `tidy` text of a file, whichever way it was saved. `what` names it in a refusal."""
    return tidy(exact_text(data, what))


def exact_text(data: bytes, what: object) -> str:
    """The text, character for character, in the first encoding that fits all of it."""
    from charset_normalizer import from_bytes  # 7 ms, which a command that reads no text does without

    # With a larger sample it judges how natural the text looks, and may take UTF-8 in two scripts for Windows-1252.
    fits = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=inf, preemptive_behaviour=False)
    if (best := fits.best()) is None or "\x00" in (text := str(best)).rstrip(_PADDING):
        raise Refusal(f"{what} is not text, or is in an encoding that cannot be told. Save it again as UTF-8 text.")
    return text


def tidy(text: str) -> str:
    """Make line ends `\\n` and odd spaces and wide marks plain. Drop what is invisible, and a terminal's colours."""
    text = _SPACE.sub(" ", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))
    text = _COLOUR.sub("", text) if "\x1b" in text else text
    text = text if text.isascii() else _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return unicodedata.normalize("NFC", text.rstrip(_PADDING))


def plain(text: str) -> str:
    """Text that cannot drive a terminal or break a file. Its length, tabs and line feeds are kept."""
    return _UNSAFE.sub("\ufffd", text)
