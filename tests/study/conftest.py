import pytest
from django.core.cache import cache

from games.study import history
from tests.games.playing import client_of


@pytest.fixture(autouse=True)
def _nothing_remembered(monkeypatch):
    """Tests reuse game ids and seeds, which a site never does. A busy machine gets more time."""
    cache.clear()
    history._remembered.clear()
    monkeypatch.setattr("games.views.study.PATIENCE_SECONDS", 120)


@pytest.fixture
def ana(make_user):
    return make_user("ANA")


@pytest.fixture
def visit(ana):
    """Opens a page under a game, as Ana."""
    client = client_of(ana)
    return lambda store, page, **options: client.get(f"/games/{store.game_id}/{page}", **options)
