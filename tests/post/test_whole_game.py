"""Four players negotiate, fight, pause and finish a game through real servers, by replies alone."""

import pytest

from campaign.office.storage.game import read_game
from tests.post import servers
from tests.post.players import ADDRESSES, outlook, phone, start_game, webmail, words_of
from tests.post.press import OWN, assert_keeps_secrets
from tests.post.test_mailbox import post
from tests.tools.commands import admiralty, square, state

PLAYERS = ADDRESSES | {"Holland": "holland@example.org"}
CLIENTS = dict(zip(PLAYERS, [phone, outlook, webmail, phone], strict=True))


class Table:
    """Each player's mailbox. Every mail is searched for another's secrets as it comes."""

    def __init__(self, game, smtp):
        self.game, self.smtp, self.mail = game, smtp, {who: [] for who in (*PLAYERS, "GM")}

    def round(self):
        admiralty("run", self.game)
        for who, address in (PLAYERS | {"GM": OWN}).items():
            for each in self.smtp.take(address):
                assert_keeps_secrets(read_game(self.game), each)
                self.mail[who].append(each)

    def latest(self, who, words):
        return next(each for each in reversed(self.mail[who]) if words in words_of(each))

    def reply(self, who, to_words, text):
        post(self.smtp, CLIENTS.get(who, phone)(self.latest(who, to_words), text))

    def order(self, turn, **orders):
        for nation, text in orders.items():
            self.reply(nation, f"Your orders for turn {turn}", text)
        self.round()


@pytest.fixture
def table(tmp_path, loop):
    game = start_game(
        tmp_path,
        nations={"Holland": {"home": "Curacao", "gold": 20, "email": PLAYERS["Holland"]}},
        islands={"Curacao": {"coast": square(8, 88)}},
        ships={"Tromp": {"nation": "Holland", "class": "cutter", "at": [52, 50]}},
    )
    admiralty("press", game, "--gm-email", OWN)
    with servers.pymap(loop) as imap:
        servers.connect(game, smtp := servers.Smtp(loop, imap))
        yield Table(game, smtp)
        smtp.stop()


def test_a_game_of_four_is_negotiated_fought_paused_and_finished_by_replies(table):
    table.round()
    table.order(1, England="say Spain, France: Dear friends,\n\nThe Dutch grow bold. Will you stand aside?")
    table.reply("Spain", "The Dutch grow bold", "For a price, we will.")
    table.round()
    table.reply("England", "For a price", "Then here it is.\noffer Spain: truce 4 turns, give 3 gold")
    table.round()
    table.reply("Spain", "a truce of 4 turns; you get 3 gold", "accept")
    table.order(1, England="Dover: target Tromp", France="pass", Holland="Tromp: target Dover")
    assert table.latest("England", "Spain accepted your offer") and read_game(table.game).turn == 1
    table.order(1, Spain="Spanish Guard: w")
    assert table.latest("England", "You have a truce with Spain")
    assert state(table.game)["ships"].get("Tromp", {"masts": 0})["masts"] == 0
    assert not any("Dutch grow bold" in words_of(each) for each in table.mail["Holland"])

    table.order(2, Holland="say GM: May we stop for Easter?")
    table.reply("GM", "May we stop for Easter?", "Of course.")
    admiralty("pause", table.game)
    table.order(2, England="vote end", Spain="vote end", France="vote end")
    table.reply("Holland", "Of course.", "say England: You have won, and I shall say so.")
    table.order(2, Holland="vote end")
    assert table.latest("England", "You have won, and I") and read_game(table.game).turn == 2

    admiralty("resume", table.game)
    table.round()
    assert all(table.latest(nation, "The game is over") for nation in PLAYERS)
    admiralty("verify", table.game)
