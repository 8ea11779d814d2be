"""England's replies to her report, and what is read in them."""

from campaign.office.sheets.check import check_sheet
from campaign.post.incoming.files import read_texts
from grammar.sheet.clients import REPLY_MARK
from tests.post.players import WROTE, quoted, sheet
from tests.tools.commands import admiralty

DOVER = "HMS Dover: Nn"
OPEN = "say Spain: Your fleet is no match for ours, and you would do better to"
UNSTOPPED = "say Spain: Keep well clear of Tortuga and of all the waters round it"
SOON = "say Spain: Your position is quite hopeless and in your place I would soon"
CLOSED = "say Spain: We shall keep well clear of Havana if you leave our trade be."
BLANK = f"{REPLY_MARK}\n\n{sheet('HMS Dover:   # brig at 50, 50; move S+L')}"


def read(report, text):
    """The lines that stand, and how many are refused."""
    checked = check_sheet(report, text if isinstance(text, str) else read_texts(text))
    refused = {note.line for note in checked.receipt.refused}
    return [line.text.partition(" #")[0].strip() for line in checked.lines if line.number not in refused], len(refused)


def reply(text, quote=BLANK):
    return f"{text}\n\n{WROTE}\n{quoted(quote)}"


def submit(game, text, status=0):
    return " ".join(admiralty("submit", game, "-", input=text, status=status).output.split())
