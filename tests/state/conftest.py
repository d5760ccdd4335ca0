import pytest


@pytest.fixture
def quick_stores():
    """Here each store is made by its migrations, as a host's is."""
