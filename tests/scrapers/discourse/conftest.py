import pytest

from tests.scrapers.discourse.fake import FakeDiscourse


@pytest.fixture
def site():
    return FakeDiscourse()


@pytest.fixture
def bot(site, tmp_path):
    return site.connect(file=tmp_path / "session")
