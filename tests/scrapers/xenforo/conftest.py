import pytest

from tests.scrapers.xenforo.fake import FakeXenForo


@pytest.fixture
def site():
    return FakeXenForo(per_page=3)


@pytest.fixture
def bot(site, tmp_path):
    return site.connect("modbot", tmp_path / "session")
