import pytest

from tests.games.playing import new_game


@pytest.fixture
def ana(make_user):
    return make_user("ANA")


@pytest.fixture
def bob(make_user):
    return make_user("BOB")


@pytest.fixture
def cleo(make_user):
    return make_user("CLEO")


@pytest.fixture
def game(ana, bob):
    """Yams for ANA, its owner, then BOB, then the guest Zoë."""
    return new_game(ana, bob, "Zoë")
