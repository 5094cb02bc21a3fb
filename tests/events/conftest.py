import pytest

from tests.events.steps import hold
from tests.games.conftest import ana, bob, cleo

__all__ = ["ana", "bob", "cleo"]


@pytest.fixture(autouse=True)
def _commits_at_once(request, monkeypatch):
    """A test's own transaction never commits, and a round closes after its last move's commit."""
    if "transactional_db" not in request.fixturenames:
        monkeypatch.setattr("django.db.transaction.on_commit", lambda work, **_: work())


@pytest.fixture
def event(ana):
    """ANA's event, which she does not play in: two rounds of Junior, which has six boxes."""
    return hold(ana, rounds=2)


@pytest.fixture(autouse=True)
def _known_dice(monkeypatch):
    """Another seed for each round, on which the best box always pays more than the worst."""
    seeds = (f"{number:064x}" for number in range(1, 100))
    monkeypatch.setattr("games.contests.entries.new_seed", lambda: next(seeds))
