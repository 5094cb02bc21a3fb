"""The database inside the test process: SQLite, or PostgreSQL with TEST_DATABASE=postgresql."""

import random
import secrets
import shutil
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core.cache import cache
from django.utils import translation

from tests.support import ON_POSTGRES


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request, head_start):
    """Puts a migrated database where Django will look for one that it has kept."""
    database = settings.DATABASES["default"]
    if ON_POSTGRES:
        server = request.getfixturevalue("postgres_server")
        head_start.migrate_postgresql(url := server.new_database())
        database["PORT"], database["TEST"]["NAME"] = server.port, url.rpartition("/")[2]
    else:
        shutil.copy(head_start.sqlite_file(), database["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_keepdb():
    return True


@pytest.fixture(autouse=True)
def _forget_earlier_tests():
    cache.clear()
    translation.deactivate()


@pytest.fixture(autouse=True)
def _same_dice_every_run(request, monkeypatch):
    """A test in this process gets seeds of its own, which differ from each other but repeat."""
    chance = random.Random(request.node.own_name)
    seeded = {"token_hex": lambda size: chance.randbytes(size).hex()}
    for module in ("games.seats.creation", "games.models.casual", "games.play.stores.demo"):
        monkeypatch.setattr(f"{module}.secrets", SimpleNamespace(**vars(secrets) | seeded))


@pytest.fixture
def make_user(db):
    from tests.support.users import make_user

    return make_user
