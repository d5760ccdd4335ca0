from itertools import count

import pytest

from tests.drills.bad_forum.clock import ForumClock
from tests.drills.bad_forum.games import through
from tests.drills.bad_forum.proxy import Proxy, serving
from tests.scrapers.flaskbb_server import flaskbb_board

ACCOUNTS = 100
_numbers = count()


@pytest.fixture(scope="session")
def board(tmp_path_factory):
    names = [f"member{number}" for number in range(ACCOUNTS)]
    with flaskbb_board(tmp_path_factory.mktemp("board"), names, moderators=["warden"]) as board:
        yield board


@pytest.fixture(scope="session")
def newcomer():
    """Gives the name of an account that no test has used."""
    return lambda: f"member{next(_numbers)}"


@pytest.fixture
def proxy(board):
    with serving(Proxy(board.url, ForumClock())) as proxy:
        yield proxy


@pytest.fixture
async def connect(proxy):
    """Each adapter that it makes stands for a process."""
    forums = []

    def connect(login, session_file=None):
        forums.append(through(proxy, login, session_file))
        return forums[-1]

    yield connect
    for forum in forums:
        await forum.close()
