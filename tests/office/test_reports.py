"""A report is untrusted input on a player's machine."""

import json
import re
from email.message import EmailMessage

import msgspec
import pytest

from campaign.office.reports.report import open_report, read_report, sealed
from campaign.render.image_chart.svg import chart_svg
from grammar.refusal import Refusal
from tests.tools.commands import RULESETS, admiralty, order, play, refusal, saved_report, start


@pytest.fixture(scope="module", params=RULESETS)
def written(request, tmp_path_factory):
    game = start(tmp_path_factory.mktemp("report"), request.param)
    play(game, 2)
    return saved_report(game).read_bytes()


def forged(written, old, new):
    table = json.loads(written)
    del table["checksum"]
    return sealed(msgspec.json.encode(table).replace(old, new))


def test_a_report_reads_back_as_it_was_written(written):
    assert read_report(written).json() == written


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_report_that_a_shell_saved_in_its_own_encoding_opens(written, encoding):
    assert read_report(written.decode().replace("\n", "\r\n").encode(encoding)).json() == written


def test_a_saved_mail_opens_even_when_forwarded(written, tmp_path):
    mail, forward = EmailMessage(), EmailMessage()
    mail["From"] = forward["From"] = "gm@example.org"
    mail.set_content("Your report.")
    (tmp_path / "bare.eml").write_bytes(bytes(mail))
    mail.add_attachment(written, maintype="application", subtype="json", filename="../../Red.json")
    forward.add_attachment(mail)
    for message in (mail, forward):
        (tmp_path / "saved.eml").write_bytes(bytes(message))
        assert open_report(tmp_path / "saved.eml").json() == written
    with pytest.raises(Refusal, match="is not a report"):
        open_report(tmp_path / "bare.eml")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data.replace(b"Regent", b"Regant"), "damaged or edited"),
        (lambda data: data.replace(b'"format":', b'"format":1', 1), "newer Admiralty"),
        (lambda data: forged(data, b'"ruleset":"c', b'"ruleset":"x'), "no ruleset"),
        (lambda data: forged(data, b'"nation":"Red","turn"', b'"nation":"Red\\nBcc: x","turn"'), "damaged"),
        (lambda data: forged(data, b'"nation":"Red","turn"', b'"nation":"../../x","turn"'), "damaged"),
        (lambda data: b'{"format":1,"x":' + b"[" * 100_000, "damaged"),
        (lambda data: b"", "not a report"),
        (lambda data: b"\x89PNG\r\n\x1a\n\0\0", "not a report"),
    ],
)
def test_a_damaged_report_gets_a_message(written, tmp_path, damage, words):
    (tmp_path / "report.json").write_bytes(damage(written))
    assert words in refusal("map", tmp_path / "report.json")


@pytest.mark.parametrize("code", [b"\\u001b[2J", b"\\u009b2J", b"\xc2\x9b2J", b"\\r", b"\\b", b"\\u202e", b"\x7f"])
def test_no_escape_code_survives_the_reading(written, code):
    report = read_report(forged(written, b"Valiant", b"Val\\\\b" + code))
    assert "Val\\b\ufffd" in report.sheet()
    assert all(letter == "\n" or letter.isprintable() for letter in report.sheet())


def test_a_letter_cannot_drive_the_readers_terminal(tmp_path):
    game = start(tmp_path)
    order(game, "Blue", "say Red: ahoy \x1b]0;owned\x07 there")
    admiralty("resolve", game, "--force")
    for form in ("text", "html", "json"):
        text = admiralty("report", game, "--nation", "Red", "--format", form).stdout
        assert "ahoy" in text and not any(code in text for code in ("\x1b", "\x07", "\\u001b"))


@pytest.mark.parametrize("rules", [{}, {"sight": 8}])
def test_large_charts_share_only_what_an_onlooker_sees(tmp_path, monkeypatch, drawing, rules):
    drawing()
    monkeypatch.setattr("campaign.office.reports.files._WHOLE_CHARTS", 0)
    folder = start(tmp_path, rules=rules) / "reports" / "turn-001"
    own = (folder / "Red.svg").read_text("utf-8")
    loaded = "".join((folder / name).read_text("utf-8") for name in re.findall(r'href="(chart\..*?)"', own))
    shared = "".join(file.read_text("utf-8") for file in folder.glob("chart.*.svg"))
    assert len(loaded) > len(own) / 10
    assert "Regent" in own + loaded
    assert ("Warden" in own + loaded) == ("Regent" in shared) == (not rules)
    assert '<object data="Red.svg"' in (folder / "Red.html").read_text("utf-8")
    whole = chart_svg(open_report(folder / "Red.json").chart())
    assert drawn(own + loaded) == drawn(whole)


def drawn(svg):
    return sorted(re.findall(r"<(?:path|circle|text|use) [^>]*>", svg))


def test_small_charts_are_whole_and_no_onlookers_is_drawn(tmp_path, monkeypatch, drawing):
    drawing()
    monkeypatch.delattr("campaign.office.reports.files.layers_of")
    folder = start(tmp_path) / "reports" / "turn-001"
    assert {file.name for file in folder.glob("*.svg")} == {"Red.svg", "Blue.svg"}
