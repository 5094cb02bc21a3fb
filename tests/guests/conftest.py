import pytest

from tests.games.conftest import ana, bob, cleo
from tests.guests.steps import open_table

__all__ = ["ana", "bob", "cleo"]


@pytest.fixture
def table(ana):
    """The id of ANA's open table, at which nobody else sits yet."""
    return open_table(ana)
