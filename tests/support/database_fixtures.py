"""The database inside the test process: SQLite, or PostgreSQL with TEST_DATABASE=postgresql."""

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection, transaction
from django.utils import translation

from tests.support import ON_POSTGRES


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if ON_POSTGRES:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres_server").port


@pytest.fixture(scope="session", autouse=True)
def _flush_past_triggers():
    """The ledger refuses to be emptied, which a test with real transactions ends by doing."""
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def flush_without_triggers(self, statements):
        with transaction.atomic(), self.connection.cursor() as cursor:
            triggers = []
            if ON_POSTGRES:
                cursor.execute("SET LOCAL session_replication_role = replica")
            else:
                cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
                triggers = cursor.fetchall()
            for name, _ in triggers:
                cursor.execute(f'DROP TRIGGER "{name}"')
            flush(self, statements)
            for _, definition in triggers:
                cursor.execute(definition)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", flush_without_triggers)
        yield


@pytest.fixture(autouse=True)
def _forget_earlier_tests():
    cache.clear()
    translation.deactivate()


@pytest.fixture
def make_user(db):
    from tests.support.users import make_user

    return make_user
