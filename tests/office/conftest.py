import pytest

from campaign.office.reports.make import report_for
from campaign.office.storage.game import read_game
from tests.post.players import start_game


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    """England's first, in a game like `game`."""
    return report_for(read_game(start_game(tmp_path_factory.mktemp("replies"))), "England")
