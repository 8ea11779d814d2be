"""Real mail servers on loopback, with TLS from a certificate authority of their own."""

import asyncio
import logging
import re
import ssl
import threading
from argparse import Namespace
from base64 import b64decode
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pysasl
import tomli_w
import trustme
from aiosmtpd.smtp import SMTP, AuthResult
from imapclient import IMAPClient
from proxyprotocol.sock import SocketInfo
from pymap.backend.dict import DictBackend
from pymap.imap import IMAPServer
from pysasl.hashing import Cleartext

from tests.post.players import parsed

# aiosmtpd warns of its own workings at every sign-in.
logging.getLogger("mail.log").setLevel(logging.CRITICAL)

# pysasl searches every installed package for its mechanisms, at each connection.
pysasl.entry_points = cache(pysasl.entry_points)

GM = "gm@example.org"
PASSWORD = "mailbox-secret-42"
HOST = "127.0.0.1"


class Loop:
    """A thread for servers to run in."""

    def __init__(self, folder):
        authority = trustme.CA()
        self.ca_file = Path(folder) / "ca.pem"
        authority.cert_pem.write_to_path(self.ca_file)
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(HOST).configure_cert(self.tls)
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(30)

    def close(self, server):
        async def closing():
            server.close()

        self.wait(closing())


@dataclass
class Imap:
    port: int
    security: str
    ca_file: Path
    user: str = GM

    @contextmanager
    def client(self, select=True):
        trust = ssl.create_default_context(cafile=self.ca_file)
        with IMAPClient(HOST, self.port, ssl=self.security == "tls", ssl_context=trust) as client:
            if self.security == "starttls":
                client.starttls(trust)
            client.normalise_times = False
            client.login(self.user, PASSWORD)
            if select:
                client.select_folder("INBOX")
            yield client

    def put(self, *mails, at=None, flags=()):
        # A SELECT wakes pymap's idlers, which then miss a mail that comes before they are waiting again.
        with self.client(select=False) as client:
            for mail in mails:
                client.append("INBOX", bytes(mail), flags, at)

    def flags(self):
        """Each mail's flags, in the order of arrival."""
        with self.client() as client:
            found = client.get_flags(client.search())
        return [{flag.decode().strip("\\") for flag in found[uid]} - {"Recent"} for uid in sorted(found)]


@contextmanager
def pymap(loop, security="starttls", user=GM):
    async def start():
        args = Namespace(debug=False, host=HOST, port=0, cert=None, key=None, tls=security == "starttls")
        vars(args).update(proxy_protocol=None, demo_data=False, demo_user=user, demo_password=PASSWORD)
        backend, config = await DictBackend.init(args, ssl_context=loop.tls, hash_context=Cleartext())
        session = IMAPServer(backend.login, config)

        # pymap's usual callback keeps no hold on a session's task, so the garbage collector may end it at any time.
        async def serve(reader, writer):
            await session(reader, writer, SocketInfo.get(writer, None))

        return await asyncio.start_server(serve, HOST, 0, ssl=loop.tls if security == "tls" else None)

    server = loop.wait(start())
    yield Imap(server.sockets[0].getsockname()[1], security, loop.ca_file, user)
    loop.close(server)


class Relay:
    """Stands before an IMAP server with no TLS. It fails the mails in `faults`, and notes which were `downloaded`."""

    def __init__(self, loop, imap):
        self.imap, self.faults, self.downloaded = imap, {}, []
        self.loop, self.idling, self.hides_idle = loop, [], False
        self.server = loop.wait(asyncio.start_server(self._serve, HOST, 0))
        self.settings = {"host": HOST, "port": self.server.sockets[0].getsockname()[1], "security": "none"}

    def drop_the_idle(self):
        while self.idling:
            self.loop.loop.call_soon_threadsafe(self.idling.pop().transport.abort)

    async def _serve(self, commands, client):
        answers, server = await asyncio.open_connection(HOST, self.imap.port)

        async def pass_on():
            while data := await answers.read(65536):
                client.write(data.replace(b" IDLE", b"") if self.hides_idle else data)

        passing = asyncio.create_task(pass_on())
        while line := await commands.readline():
            if line.split()[1:] == [b"IDLE"]:
                self.idling.append(client)
            asked = re.match(rb"(\S+) UID FETCH ([\d,]+) \(BODY.PEEK\[\]\)", line)
            uids = list(map(int, asked[2].split(b","))) if asked else []
            faults = {self.faults[uid] for uid in uids if uid in self.faults}
            if "hang up" in faults:
                break
            if "NO" in faults:
                client.write(asked[1] + b" NO Some messages could not be fetched\r\n")
                continue
            if faults:
                client.writelines(b"* 1 FETCH (UID %d BODY[] NIL)\r\n" % uid for uid in uids if uid in self.faults)
                uids = [uid for uid in uids if uid not in self.faults]
                line = line.replace(b" %s " % asked[2], b" %s " % b",".join(b"%d" % uid for uid in uids or [99999]))
            self.downloaded += uids
            server.write(line)
        passing.cancel()
        client.close()
        server.close()


class Smtp:
    """Delivers the GM's mail to `imap`, and keeps the rest by address. It dies once it has taken `stop_after` more."""

    def __init__(self, loop, imap, security="starttls"):
        self.loop, self.imap, self.security, self.port = loop, imap, security, 0
        self.mail, self.raw = defaultdict(list), []
        self.refuses, self.refuses_data, self.stop_after, self.password = {}, None, None, PASSWORD
        self.start()

    def start(self):
        upgrades = self.security == "starttls"
        options = {"tls_context": self.loop.tls, "require_starttls": True, "auth_required": True} if upgrades else {}

        def session():
            return SMTP(self, hostname="post", authenticator=self._signs_in, auth_require_tls=upgrades, **options)

        tls = self.loop.tls if self.security == "tls" else None
        self.server = self.loop.wait(self.loop.loop.create_server(session, HOST, self.port, ssl=tls))
        self.port, self.stop_after = self.server.sockets[0].getsockname()[1], None

    def stop(self):
        self.loop.close(self.server)

    def take(self, address):
        return self.mail.pop(address) if self.mail.get(address) else []

    def _signs_in(self, server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == self.password.encode(), handled=False)

    async def auth_XOAUTH2(self, server, args):
        return AuthResult(success=f"auth=Bearer {self.password}\1".encode() in b64decode(args[1]), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refuses:
            envelope.rcpt_tos.append(address)
        return self.refuses.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if self.stop_after == 0:
            self.server.close()
            server.transport.abort()
            return "421 Gone"
        if self.refuses_data:
            return self.refuses_data
        self.stop_after = self.stop_after and self.stop_after - 1
        self.raw.append(envelope.content)
        (address,) = envelope.rcpt_tos
        if address == GM:
            await asyncio.to_thread(self.imap.put, envelope.content)
        else:
            self.mail[address].append(parsed(envelope.content))
        return "250 OK"


def connect(folder, smtp, /, **more):
    """Write a `mail.toml` for these servers."""
    imap, trusted = smtp.imap, Path(folder) / "trusted.pem"
    trusted.write_bytes(smtp.loop.ca_file.read_bytes() + imap.ca_file.read_bytes())
    table = {
        "address": GM,
        "user": imap.user,
        "ca_file": trusted.name,
        "smtp": {"host": HOST, "port": smtp.port, "security": smtp.security},
        "imap": {"host": HOST, "port": imap.port, "security": imap.security},
    }
    (Path(folder) / "mail.toml").write_text(tomli_w.dumps(table | more), "utf-8")
