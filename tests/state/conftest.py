import pytest


@pytest.fixture
def quick_stores():
    """Here each store is made by its migrations, as a host's is."""


@pytest.fixture(params=["sqlite", "postgres"])
def either_database(request, monkeypatch):
    """Runs a test twice, with the home's games in each."""
    if request.param == "postgres":
        monkeypatch.setenv("MOD_DATABASE_URL", request.getfixturevalue("postgres_url"))
