"""`map`, `why`, `rules`, `resend` and `try` by mail, and the pictures and sizes of what the game sends."""

import re
import tomllib
from io import BytesIO
from zipfile import ZipFile

import msgspec
import pytest
from PIL import Image

from campaign.office.reports.report import read_report
from campaign.office.storage.game import read_game
from campaign.post.commands.table import COMMANDS
from campaign.post.ledger import MOST_ANSWERS, Ledger
from campaign.post.outgoing import abridge, pictures, report_parts
from tests.post.players import (
    CASES,
    CLIENTS,
    ENGLAND,
    PASSWORDS,
    SPAIN,
    attachments,
    exchange,
    held,
    mail,
    outbox,
    phone,
    sheet,
    start_game,
    text_of,
    words_of,
)
from tests.tools.commands import admiralty, start

ASKED = ["map", "map HMS Dover", "why HMS Dover", "rules supply", "resend 1", "try\nHMS Dover: Nn", "ships fast"]
SHIPS = tomllib.loads((CASES / "worlds" / "mail.toml").read_text("utf-8"))["ships"]


def html_of(message):
    return message.get_body(("html",)).get_content()


def pictures_in(message):
    """By name. Each is shown by the HTML, and the HTML shows no other."""
    found = {part["Content-ID"].strip("<>"): part.get_content() for part in message.walk() if part["Content-ID"]}
    assert re.findall(r'src="cid:([^"]+)"', html_of(message)) == list(found)
    return {name.partition("@")[0]: picture for name, picture in found.items()}


def by_title(mails):
    """The outbox has no order within a second."""
    return sorted(mails, key=lambda each: re.search("<title>(.*)</title>", html_of(each))[1].lower())


def invited(folder, **changes):
    game = start_game(folder, **changes)
    admiralty("run", game)
    return game, outbox(game, ENGLAND)[0]


def test_map_sends_the_chart_or_a_close_up_by_a_real_mailbox(game, begun, smtp, imap, drawing):
    drawing()
    imap.put(phone(begun[ENGLAND], "map\nmap dover"))
    admiralty("run", game)
    whole, close = smtp.take(ENGLAND)
    assert list(pictures_in(whole)) == ["chart"]
    assert Image.open(BytesIO(pictures_in(close)["close-up-1"])).width == 2 * 390
    assert re.search(r"From HMS Dover: .+, [\d.]+ leagues (north|south|east|west)", words_of(close))
    assert held(game) is None


def test_a_command_is_answered_and_is_no_sheet(game, invitation):
    answers = [
        ("Why Dover?", "No turn has been played yet"),
        ("why Dovre", "Did you mean HMS Dover?"),
        ('"map of HMS Dover", please', "From HMS Dover:"),
        ("rules supply", "in supply"),
        ("rules 7.3", "[R] is our ruling"),
        ("Rule 1.2", "A course is a run of legs"),
        ("rules", 'Reply "rules" and one of these topics'),
        ("rules xyzzy", 'The rules say nothing of "xyzzy".'),
        ("resend 9", "There is no turn 9."),
        ("try", "No order was found"),
        ("try HMS Dover: Nn", "1 order accepted"),
        ("HMS Dover: Nn\ntry", "1 order accepted"),
        ("help", "map NAME"),
        ("help", "searches the shipyard"),
    ]
    for written, answer in answers:
        (sent,) = exchange(game, phone(invitation, written))
        assert answer in words_of(sent)
        assert held(game) is None
        assert not Ledger.of(read_game(game)).questions


@pytest.mark.parametrize("client", [each for each in CLIENTS if each.__name__ in ("phone", "outlook", "webmail")])
def test_a_reply_to_any_answer_gives_only_its_own_orders(game, invitation, client):
    answers = by_title(exchange(game, client(invitation, "rules orders\ntry\nRevenge: see\nresign")))
    assert len(answers) == 2
    for answer, course in zip(answers, ("Nn", "Ss"), strict=True):
        (receipt,) = exchange(game, client(answer, f"HMS Dover: {course}"))
        assert held(game) == [f"HMS Dover: {course}"], words_of(receipt)
        assert "1 order accepted" in words_of(receipt)
        assert "refused" not in words_of(receipt)


def test_try_stores_nothing_and_is_no_sheet_in(game, invitation):
    exchange(game, mail(sheet("pass", "Spain"), SPAIN), sheet("pass", "France"))
    (answer,) = exchange(game, phone(invitation, "try\nHMS Dover: Nn\nSpanish Guard: w\nsay Spain: Surrender.\nwait"))
    assert "no order was stored" in words_of(answer)
    assert "Orders are guessed for Spanish Guard" in words_of(answer)
    assert "100% HMS Dover: ends at" in words_of(answer)
    assert list(pictures_in(answer)) == ["close-up-1"]
    assert (held(game), read_game(game).turn) == (None, 1)
    # The same orders are still new to the game.
    exchange(game, phone(invitation, "HMS Dover: Nn"))
    assert read_game(game).turn == 2


def test_try_takes_in_the_sheet_in_hand_and_leaves_it_alone(game, invitation):
    (receipt,) = exchange(game, phone(invitation, "HMS Dover: Nn"))
    alone, changed = (exchange(game, phone(receipt, text))[0] for text in ("try", "try\nchange\nRevenge: see"))
    assert "1 order accepted" in words_of(alone)
    assert "2 orders accepted" in words_of(changed)
    assert held(game) == ["HMS Dover: Nn"]


def test_a_saved_try_is_not_taken_by_submit(game, invitation, tmp_path):
    (file := tmp_path / "try.eml").write_bytes(bytes(phone(invitation, "try\nHMS Dover: Nn")))
    assert "rehearsal" in admiralty("submit", game, file, status=2).output
    assert held(game) is None


def test_a_ship_called_map_or_try_keeps_her_orders(tmp_path):
    ships = {name: {**SHIPS["HMS Dover"], "at": [3, north]} for name, north in (("Map", 3), ("Try", 5), ("Why", 7))}
    game, invitation = invited(tmp_path, ships=ships)
    (receipt,) = exchange(game, phone(invitation, "Try:\nMap Nn\nWhy: e\nHMS Dover: Nn"))
    assert "3 orders accepted" in words_of(receipt)
    close_up, rehearsal = by_title(exchange(game, phone(invitation, "map Map\ntry\nTry: Nn")))
    assert "From Map:" in words_of(close_up)
    assert "Try: ends at" in words_of(rehearsal)
    assert "Try: Nn" not in held(game)


def test_the_end_of_a_wrapped_letter_is_no_command(game, invitation):
    for tail in ["why Dover", "map", "try", "rules supply"]:
        letter = f"say Spain: I have thought for a long time about your offer, and I must ask to\n{tail}"
        (receipt,) = [
            each for each in exchange(game, phone(invitation, f"HMS Dover: Nn\n{letter}")) if each["To"] == ENGLAND
        ]
        assert "receipt" in text_of(receipt)
        assert held(game)[0] == "HMS Dover: Nn"


def test_a_question_is_for_the_gm(game, invitation):
    for prose in ["Why did my ship not move?", "why not?", "Try to run it earlier, can you?"]:
        exchange(game, phone(invitation, prose))
        assert Ledger.of(read_game(game)).questions[-1].text.startswith(prose)


def test_resend_gives_an_earlier_report_and_says_that_it_is_old(game, invitation):
    exchange(game, *(sheet("pass", nation) for nation in PASSWORDS))
    (again,) = exchange(game, mail("resend 1"))
    assert "This is an old report" in words_of(again)
    assert attachments(again)[".json"] == attachments(invitation)[".json"]


def test_an_answer_goes_only_to_the_seat(game, invitation):
    for written in ASKED:
        (stranger,) = exchange(game, mail(written, "spy@example.org"))
        assert "Only a player can ask that" in words_of(stranger)
        assert not pictures_in(stranger)
        forged = mail(written, Reply_To="spy@example.org")
        stolen = phone(invitation, written)
        stolen.replace_header("From", "spy@example.org")
        assert [each["To"] for sent in (forged, stolen) for each in exchange(game, sent)] == [ENGLAND, ENGLAND]


def test_no_answer_depends_on_a_secret(tmp_path, monkeypatch):
    """Two games differ only in what England cannot see, and so her answers and their pictures are the same."""
    for painter in "chart_png", "close_up_png":
        monkeypatch.setattr(pictures, painter, msgspec.json.encode)
    asked = ["map", "try\nHMS Dover: Nn", "why La Perla", "map Ghost", "why Ghost", "try\nGhost: Nn", "HMS Dover: Nn"]
    asked[:0] = "ships", "why score", "rules", "status", "help"
    # The rest send back what is hers already.
    assert {text.split()[0] for text in asked} | {"resend", "password", "wait"} >= COMMANDS.keys()

    def answers(name, gold, crew, ships):
        (folder := tmp_path / name).mkdir()
        perla = {"La Perla": {**SHIPS["Spanish Guard"], "at": [50, 54], "crew": crew}}
        changes = {"rules": {"sight": 6}, "nations": {"Spain": {"gold": gold}}, "ships": perla | ships}
        game = start_game(folder, **changes)
        exchange(game, mail(sheet(f"La Perla: {'Ee' if crew else 'hold fire'}", "Spain"), SPAIN))
        sent = exchange(game, *(mail(sheet(text)) for text in asked))
        assert len(sent) == len(asked)
        return sorted((text_of(each), html_of(each), list(pictures_in(each).values())) for each in sent)

    ghost = {"Ghost": {**SHIPS["Spanish Guard"], "at": [57, 50]}}
    assert answers("one", 5, [], {}) == answers("other", 77, ["helmsman", "musketeer"], ghost)


def test_a_flood_is_rehearsed_and_drawn_only_so_often(game, invitation):
    forged = exchange(game, *(mail("map Dover") for _ in range(MOST_ANSWERS + 2)))
    assert len(forged) == MOST_ANSWERS
    most = COMMANDS["try"].daily
    signed = exchange(game, *(phone(invitation, "try") for _ in range(most + 3)))
    assert len(signed) == most + 1
    assert sum("that the game gives in a day" in words_of(each) for each in signed) == 1
    receipts = exchange(game, *(phone(invitation, f"HMS Dover: {course}") for course in ("Nn", "Ee", "Ww")))
    assert ["HMS Dover: Ww" in text_of(each).split("now holds")[1] for each in receipts if pictures_in(each)] == [True]


@pytest.mark.parametrize(
    ("ruleset", "rules", "asked", "told"),
    [
        ("campaign", {"fort_cost": 20}, "rules fort", "A fort costs 20 gold"),
        ("coastlines", {"victory": 40}, "rules victory", "Victory at 40 points"),
    ],
)
def test_the_rules_come_with_the_house_rules_that_change_their_figures(tmp_path, ruleset, rules, asked, told):
    game = start(tmp_path, ruleset, rules=rules)
    admiralty("seat", game, read_game(game).standing.awaiting[0], "--email", ENGLAND)
    admiralty("run", game)
    (answer,) = exchange(game, phone(outbox(game, ENGLAND)[-1], asked))
    assert "may change a figure here" in words_of(answer) and told in words_of(answer)


def test_cannons_and_coastlines_answers_too(tmp_path):
    game = start(tmp_path, "coastlines")
    nation = read_game(game).standing.awaiting[0]
    admiralty("seat", game, nation, "--email", ENGLAND)
    admiralty("run", game)
    report = outbox(game, ENGLAND)[-1]
    ship = read_game(game).view(nation).fleet[0]
    asked = f"map {ship}", f"why {ship}", "rules firing", f"try\n{ship}: stay"
    close_up, why, rules, tried = (exchange(game, phone(report, text))[0] for text in asked)
    assert re.search(r"inches [a-z-]+ \(\d{3}\)", words_of(close_up))
    assert "No turn has been played" in words_of(why)
    assert "scatter" in words_of(rules)
    assert "The odds over" in words_of(tried)
    assert all(pictures_in(each) for each in (close_up, why, tried))
    assert held(game, nation) is None
    assert "shipyard" not in words_of(exchange(game, phone(report, "help"))[0])


def test_a_large_report_says_what_is_left_out_and_keeps_its_sheet(tmp_path, monkeypatch):
    """The limits are lowered, so that a small fleet passes them. `tests/benchmarks/mail.py` tries the real ones."""
    monkeypatch.setattr(abridge, "MOST_HTML", 30_000)
    monkeypatch.setattr(report_parts, "_MOST_JSON", 10_000)
    monkeypatch.setattr(pictures, "close_up_png", lambda _: bytes(500_000))
    places = [(nation, [1 + step / 3, north]) for nation, north in (("England", 1), ("Spain", 2)) for step in range(90)]
    ships = {f"Número {at}": {**SHIPS["HMS Dover"], "nation": n, "at": place} for at, (n, place) in enumerate(places)}
    _, report = invited(tmp_path, ships=ships)
    files = attachments(report)
    assert len(report.get_body(("html",)).as_bytes()) < 31_500
    assert len(bytes(report)) < 1_500_000
    assert len(pictures_in(report)) == 2
    assert '"Other ships"' in words_of(report)
    assert 'There is no room for this picture. Reply "map Número' in words_of(report)
    assert files[".txt"].decode().strip() in text_of(report)
    assert files[".txt"].decode().count("Número") == 90 == html_of(report).split("game Cases")[-1].count("Número")
    archive = ZipFile(BytesIO(files[".zip"]))
    assert "Número 179" in archive.read("Cases-England-turn-1.txt").decode()
    assert read_report(files[".zip"]) == read_report(bytes(report))
