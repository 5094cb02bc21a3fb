"""Migrations that a power cut cannot leave half done."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction
from django.db.migrations import Migration

# Django fills these by itself.
BOOKKEEPING = {"django_migrations", "django_content_type", "auth_permission"}


class WholeMigrations(ExitStack):
    """Told of an executor's progress, it puts each migration and its record in one transaction.

    Django records a migration that adds an index or a foreign key in a second one.
    """

    def progress(
        self, action: str, migration: Migration | None = None, fake: bool | None = False
    ) -> None:
        if action.endswith("apply_start") and migration and migration.atomic:
            # SQLite cannot switch these off inside a transaction, where Django would try to.
            self.enter_context(connection.constraint_checks_disabled())
            self.enter_context(transaction.atomic())
            if connection.vendor == "sqlite":
                self.enter_context(_counters_kept())
        elif action.endswith("apply_success"):
            self.close()


def tables_in_use() -> Iterator[str]:
    for name in set(connection.introspection.table_names()) - BOOKKEEPING:
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(name)} LIMIT 1")
            has_rows = cursor.fetchone()
        if has_rows:
            yield name


@contextmanager
def _counters_kept() -> Iterator[None]:
    """A table that SQLite rebuilds would give out again the ids of its last deleted rows."""
    with connection.cursor() as cursor:
        counters = cursor.execute("SELECT seq, name FROM sqlite_sequence").fetchall()
    yield
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", counters
        )
