"""The tables of a database as its applied migrations describe them, and their id counters."""

from collections.abc import Iterable
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

FORMAT = "yams-backup-1"

Migration = tuple[str, str]
Table = type[models.Model]


def tables_after(migrations: Iterable[Migration]) -> dict[str, Table]:
    """Not today's models: a backup may be older or newer than the code that handles it."""
    state = MigrationLoader(connection).project_state(list(migrations))
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def columns(table: Table) -> list["models.Field[Any, Any]"]:
    return list(table._meta.local_concrete_fields)


def last_id(table: Table) -> int | None:
    """The highest id ever given. Its row may be gone, yet the ledger or a link still name it."""
    if not (field := table._meta.auto_field):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            query = "SELECT max(seq) FROM sqlite_sequence WHERE name = %s"
            cursor.execute(query, [table._meta.db_table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table._meta.db_table, field.column])
        return cursor.fetchone()[0] or None


def set_last_id(table: Table, number: int) -> None:
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, number])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [name, table._meta.pk.column, number])
