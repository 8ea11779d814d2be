import copy
import os
import shutil
import socket
from pathlib import Path
from uuid import uuid4

import pytest

from campaign.post import round as rounds
from tests.post import servers
from tests.post.players import ADDRESSES, ENGLAND, SPAIN, exchange, outbox, parsed, phone
from tests.post.press import OFFER, assert_keeps_secrets, to
from tests.tools.commands import admiralty
from tests.tools.drawing import blank_charts


@pytest.fixture(autouse=True)
def no_account_of_this_machine(monkeypatch, tmp_path):
    monkeypatch.setenv("ADMIRALTY_MAIL_PASSWORD", servers.PASSWORD)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path / "config" / name)


@pytest.fixture(autouse=True)
def no_waiting_to_send(monkeypatch):
    """Mail clients write a command in pieces, and TCP would hold each last piece back for 40 ms."""
    connect = socket.create_connection

    def promptly(*args, **more):
        made = connect(*args, **more)
        made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return made

    monkeypatch.setattr(socket, "create_connection", promptly)


@pytest.fixture(scope="session")
def loop(tmp_path_factory):
    return servers.Loop(tmp_path_factory.mktemp("tls"))


@pytest.fixture(params=["pymap", "dovecot"])
def imap(request, loop):
    """An empty mailbox. `.ci/dovecot` starts Dovecot, and says where in $ADMIRALTY_DOVECOT."""
    if request.param == "pymap":
        with servers.pymap(loop) as server:
            yield server
    elif home := os.environ.get("ADMIRALTY_DOVECOT"):
        yield servers.Imap(int(Path(home, "port").read_text()), "tls", Path(home, "client.pem"), uuid4().hex)
    else:
        pytest.skip("Dovecot is not running: use .ci/dovecot")


@pytest.fixture
def begun(game, smtp):
    """The invitations, once they have gone."""
    admiralty("run", game)
    return {address: smtp.take(address)[0] for address in ADDRESSES.values()}


@pytest.fixture(scope="session")
def invited(mail_game, tmp_path_factory):
    game = shutil.copytree(mail_game, tmp_path_factory.mktemp("invited") / "game")
    with blank_charts():
        admiralty("run", game)
    return game, outbox(game, ENGLAND)[0]


@pytest.fixture
def invitation(game, invited):
    """England's, in a game with no mailbox. `game` becomes a copy of one whose first round is over."""
    shutil.copytree(invited[0], game, dirs_exist_ok=True)
    return copy.deepcopy(invited[1])


@pytest.fixture
def smtp(loop, imap, game):
    """The server that the game sends through. `game` is connected to it and to `imap`."""
    server = servers.Smtp(loop, imap)
    servers.connect(game, server)
    yield server
    server.stop()


@pytest.fixture
def relay(loop, game, smtp):
    relay = servers.Relay(loop, smtp.imap)
    servers.connect(game, smtp, imap=relay.settings)
    yield relay
    loop.close(relay.server)


@pytest.fixture
def no_mail_has_anothers_secret(monkeypatch):
    """Every mail that the test sends is searched, in its headers and in each part."""
    send_all = rounds.send_all

    def checked(post, *more):
        send_all(post, *more)
        for path in (post.game.folder / "outbox").iterdir():
            assert_keeps_secrets(post.game, parsed(path.read_bytes()))

    monkeypatch.setattr(rounds, "send_all", checked)


@pytest.fixture
def letter(game, invitation):
    """England's, as Spain gets it."""
    return to(SPAIN, exchange(game, phone(invitation, "say Spain: Shall we talk?")))[0]


@pytest.fixture
def offer(game, invitation):
    return to(SPAIN, exchange(game, phone(invitation, f"Dover: n\n{OFFER}")))[0]
