"""The database inside the test process: SQLite, or PostgreSQL with TEST_DATABASE=postgresql."""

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


@pytest.fixture
def make_user(db):
    from tests.support.users import make_user

    return make_user
