import pytest

from tests.scrapers.mybb.fake import FakeMyBB


@pytest.fixture
def board():
    """Its clock starts a quarter of a second into a minute."""
    return FakeMyBB()


@pytest.fixture
def bot(board, tmp_path):
    return board.connect(session_file=tmp_path / "session")
