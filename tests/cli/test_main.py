import io
import os
import shlex
import subprocess
import sys

import click
import pytest

from tests.tools.commands import admiralty, order, refusal, start
from tui.cli import COMMANDS, cli
from tui.cli.output import say
from tui.cli.streams import prepare_streams


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_ends_with_an_example_that_the_command_understands(name):
    assert f"admiralty {name}" in admiralty(name, "--help").stdout
    command, *words = shlex.split(COMMANDS[name].example.partition(" > ")[0])
    context = click.Context(cli)
    assert command == name
    cli.get_command(context, name).make_context(name, words, context)


def printed_and_loaded(*words):
    script = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); from tui.cli import main; main()"
    return set(subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True).stdout.split())


def test_help_loads_nothing_but_click():
    words = printed_and_loaded("--help")
    assert set(COMMANDS) <= words
    assert not {"shapely", "numpy", "textual", "rich", "lark", "msgspec", "tinydb", "campaign"} & words


def test_the_quick_commands_load_only_what_they_need(tmp_path):
    game, sheet = start(tmp_path), tmp_path / "sheet.txt"
    sheet.write_text("Regent: n")
    heavy = {"PIL", "smtplib", "imapclient", "email", "grammar.everyday.interpreter"}
    dry_run = printed_and_loaded("resolve", game, "--dry-run")
    assert "changed." in dry_run and not dry_run & {*heavy, "charset_normalizer", "lark", "textual"}
    check = printed_and_loaded("check", sheet, "--report", game / "reports" / "turn-001" / "Red.json")
    assert "Understood" in check and not check & {*heavy, "rich", "tinydb", "textual"}
    play = printed_and_loaded("play", "--help")
    assert "textual" in play and not play & {*heavy, "charset_normalizer"}


def test_a_misspelled_command_gets_a_suggestion():
    assert "Did you mean resolve?" in refusal("reslove")


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (PermissionError(13, "Permission denied", "game.json"), 2, "game.json: Permission denied."),
        (KeyError("Swift"), 2, "ADMIRALTY_DEBUG=1"),
        (KeyboardInterrupt(), 130, "Stopped."),
    ],
)
def test_any_error_is_a_message_on_standard_error(monkeypatch, capsys, error, status, words):
    def fail(name):
        raise error

    monkeypatch.delenv("ADMIRALTY_DEBUG", raising=False)
    monkeypatch.setattr("tui.cli.commands.status.read_game", fail)
    with pytest.raises(SystemExit) as stop:
        cli(["status", "spring"])
    out, err = capsys.readouterr()
    assert (stop.value.code, out) == (status, "") and words in err and "Traceback" not in err


@pytest.mark.parametrize(("terminal", "written"), [(True, b"Ile ?? ?[2J\n"), (False, "Île 日本 \ufffd[2J\n".encode())])
def test_a_terminal_gets_what_it_can_show_and_a_file_gets_utf8(monkeypatch, terminal, written):
    class Stream(io.TextIOWrapper):
        def isatty(self):
            return terminal

    monkeypatch.setattr(sys, "stdout", stream := Stream(io.BytesIO(), "ascii", newline="\n", write_through=True))
    monkeypatch.setattr(sys, "stderr", None)
    prepare_streams()
    say("Île 日本 \x1b[2J")
    assert stream.buffer.getvalue() == written.replace(b"\n", os.linesep.encode())


def test_standing_orders_are_not_counted_as_the_sheets_own(tmp_path):
    game = start(tmp_path)
    order(game, "Red", "Regent: sail to 35, 3")
    admiralty("resolve", game, "--force")
    assert "1 order accepted, 1 standing order" in order(game, "Red", "pass").stdout
