"""The database inside the test process: SQLite, or PostgreSQL with TEST_DATABASE=postgresql."""

import random
import secrets
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.cache import cache
from django.utils import translation

from tests.support import ON_POSTGRES


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if ON_POSTGRES:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres_server").port


@pytest.fixture(autouse=True)
def _forget_earlier_tests():
    cache.clear()
    translation.deactivate()


@pytest.fixture(autouse=True)
def _same_dice_every_run(request, monkeypatch):
    """A test in this process gets seeds of its own, which differ from each other but repeat."""
    chance = random.Random(request.node.nodeid)
    seeded = {"token_hex": lambda size: chance.randbytes(size).hex()}
    for module in ("games.seats.creation", "games.models.casual", "games.play.stores.demo"):
        monkeypatch.setattr(f"{module}.secrets", SimpleNamespace(**vars(secrets) | seeded))


@pytest.fixture
def make_user(db):
    from tests.support.users import make_user

    return make_user
