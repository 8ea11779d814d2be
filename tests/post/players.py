"""A game of three with addresses, and the ways in which their mail clients reply."""

import re
import textwrap
import tomllib
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.utils import make_msgid
from functools import lru_cache
from html import escape
from itertools import count
from pathlib import Path

import tomli_w

from campaign.office.storage.game import read_game
from tests.tools.cases import merged
from tests.tools.commands import admiralty

CASES = Path(__file__).parents[1] / "cases"
ENGLAND, SPAIN, FRANCE = "england@example.org", "spain@example.org", "france@example.org"
ADDRESSES = {"England": ENGLAND, "Spain": SPAIN, "France": FRANCE}
STRANGER = "eve@example.net"
PASSWORDS = {"England": "tarry-oakum-gull-keel", "Spain": "lime-rum-fog-spar", "France": "fig-oar-tide-wake"}
WROTE = "On Mon, 4 Jan 2027 at 09:00, Admiralty <gm@example.org> wrote:"

_files = count()


def start_game(folder, name="game", /, **changes):
    seats = {nation: {"email": address, "password": PASSWORDS[nation]} for nation, address in ADDRESSES.items()}
    world = merged(tomllib.loads((CASES / "worlds" / "mail.toml").read_text("utf-8")), {"nations": seats})
    file = Path(folder) / f"{name}.toml"
    file.write_text(tomli_w.dumps(merged(world, changes)), "utf-8")
    admiralty("new", Path(folder) / name, "--scenario", file)
    return Path(folder) / name


def header(nation="England", turn=1, game="Cases", password=None):
    return f"game {game}\nnation {nation}\nturn {turn}\npassword {password or PASSWORDS[nation]}\n"


def sheet(orders, nation="England", **more):
    return f"{header(nation, **more)}\n{orders}\nend\n"


def quoted(text, mark="> "):
    return "".join(f"{mark}{line}".rstrip() + "\n" for line in text.splitlines())


def held(game, nation="England"):
    """The lines of the sheet in hand, without comments."""
    found = read_game(game).sheets.get(nation)
    return found and [line if line.startswith("say") else line.partition("#")[0].strip() for line in found.lines]


def mail(text, sender=ENGLAND, subject="Cases", subtype="plain", **headers):
    message = EmailMessage(policy.SMTP)
    message["From"], message["To"], message["Subject"] = sender, "gm@example.org", subject
    message["Message-ID"] = make_msgid(domain="example.org")
    message.set_content(text, subtype)
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    return message


class _Headers(HeaderRegistry):
    """`email` would parse a header anew whenever it is read."""

    __call__ = lru_cache(1000)(HeaderRegistry.__call__)


_READING = policy.default.clone(header_factory=_Headers())


def parsed(data):
    return message_from_bytes(data, policy=_READING)


def text_of(message):
    return message.get_body(("plain",)).get_content().replace("\r\n", "\n")


def words_of(message):
    return " ".join(text_of(message).split())


def attachments(message):
    return {Path(part.get_filename()).suffix: part.get_payload(decode=True) for part in message.iter_attachments()}


def drop(game, *mails):
    """Put mails, or texts, in the game's inbox."""
    for each in mails:
        text = isinstance(each, str)
        path = game / "inbox" / f"{next(_files):05}.{'txt' if text else 'eml'}"
        path.write_bytes(each.encode() if text else bytes(each))
    return path


def outbox(game, to=None):
    """Take every mail out of the outbox, and return those for one address."""
    taken = []
    for path in sorted((game / "outbox").iterdir()):
        taken.append(parsed(path.read_bytes()))
        path.unlink()
    return [each for each in taken if to in (None, each["To"])]


def exchange(game, *mails):
    """What the game sends in answer to these."""
    if mails:
        drop(game, *mails)
    admiralty("run", game)
    return outbox(game)


# Each takes a mail that the game sent and some orders, and gives the reply.


def reply(to, text, subtype="plain"):
    return mail(text, to["To"], f"Re: {to['Subject']}", subtype, In_Reply_To=to["Message-ID"])


def phone(to, orders):
    return reply(to, f"{orders}\n\nSent from my phone\n\n{quoted(WROTE + chr(10) + text_of(to))}")


def outlook(to, orders):
    """No quote marks, Windows-1252, and every line wrapped."""
    original = f"-----Original Message-----\nFrom: Admiralty\nSent: Monday\n\n{_wrapped(text_of(to), 60)}"
    message = reply(to, "")
    message.set_content(f"Hi all,\n\n{orders}\n\nBest,\nAnn\n\n{original}".encode("cp1252", "replace"), "text", "plain")
    return message


def bare(to, orders):
    """The report under the orders, with nothing at all to mark it, not even its first line."""
    return reply(to, f"{orders}\n\n{text_of(to).split(chr(10), 2)[2]}")


def webmail(to, orders):
    """HTML only."""
    report = re.search("<body[^>]*>(.*)</body>", to.get_body(("html",)).get_content(), re.S)[1]
    typed = "".join(f"<div>{escape(line)}&nbsp;</div>" for line in orders.split("\n"))
    return reply(to, f"{typed}<div>{escape(WROTE)}</div><blockquote>{report}</blockquote>", "html")


def in_the_quote(to, orders):
    """The sheet filled in where it stands, and then wrapped narrowly."""
    return reply(to, f"{WROTE}\n{quoted(_wrapped(filled(text_of(to), orders), 40))}")


def flowed(to, orders):
    """Pasted under the quote, in format=flowed."""
    own = filled(attachments(to)[".txt"].decode(), orders)
    text = "\n".join(" \n".join(textwrap.wrap(line, 30, break_on_hyphens=False)) for line in own.splitlines())
    message = reply(to, f"{WROTE}\n{quoted(text_of(to))}\n{text}")
    message.set_param("format", "flowed")
    return message


def attaching(to, orders):
    message = reply(to, f"Attached.\n\n{WROTE}\n{quoted(text_of(to))}")
    data = filled(attachments(to)[".txt"].decode(), orders).encode("utf-16")
    message.add_attachment(data, "application", "octet-stream", filename="Órdenes.txt")
    return message


CLIENTS = [phone, outlook, webmail, in_the_quote, flowed, attaching, bare]


def filled(text, orders):
    """Write each order on its ship's line of the blank sheet, or else before `end`."""
    before, sheet = text.replace("\r\n", "\n").rsplit("game Cases\n", 1)
    for line in orders.split("\n"):
        ship = line.partition(":")[0] + ":"
        sheet = sheet.replace(ship, line, 1) if f"\n{ship}" in sheet else sheet.replace("\nend\n", f"\n{line}\nend\n")
    return f"{before}game Cases\n{sheet}"


def _wrapped(text, width):
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.splitlines())


def passes(*nations, turn=1):
    return [mail(sheet("pass", nation, turn=turn), ADDRESSES[nation]) for nation in nations]
