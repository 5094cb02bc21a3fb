"""Writes a backup: gzipped JSON Lines, the same from SQLite and from PostgreSQL.

The first line is a header. Each table follows as one object, then one array for each row.
"""

import gzip
import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from yams_site import disk, environment
from yams_site.backups import tables


def write_backup(file: BinaryIO) -> Counter[str]:
    """Returns the number of rows in each table."""
    counts: Counter[str] = Counter()
    with _snapshot(), gzip.open(file, "wt", compresslevel=6, encoding="ascii") as lines:

        def write(value: object) -> None:
            # str keeps a time's microseconds, which Django's own encoder rounds away.
            lines.write(json.dumps(value, default=str, separators=(",", ":")) + "\n")

        migrations = _applied_migrations()
        generated_key = None if environment.text("SECRET_KEY") else settings.SECRET_KEY
        write({"format": tables.FORMAT, "migrations": migrations, "secret_key": generated_key})
        for name, table in tables.tables_after(migrations).items():
            fields = [field.attname for field in tables.columns(table)]
            write({"table": name, "fields": fields, "last_id": tables.last_id(table)})
            for row in table._base_manager.order_by("pk").values_list(*fields).iterator():
                write(row)
                counts[name] += 1
    return counts


def _applied_migrations() -> list[tables.Migration]:
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    if not applied:
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} is empty. "
            "Run this with the same YAMS_DATA_DIR and DATABASE_URL as the site."
        )
    if not applied <= set(loader.disk_migrations):
        raise CommandError("A newer Yams has used this database. Make the backup with that one.")
    return sorted(applied & set(loader.graph.nodes))


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as of one instant, while games go on."""
    _connect()
    if connection.vendor == "sqlite":
        # The usual mode would take the write lock. Reconnecting brings it back.
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        connection.close()


def _connect() -> None:
    if connection.vendor != "sqlite" or not disk.data_folder_error() or _can_be_shared():
        return connection.ensure_connection()
    # No server has made the shared file, so none is running, and a reader alone can do without.
    usual = connection.settings_dict["OPTIONS"]
    alone = {"init_command": f"PRAGMA locking_mode=EXCLUSIVE; {usual['init_command']}"}
    if os.name == "posix":
        # Django queries before it runs that command, which a newer SQLite already refuses.
        file = Path(connection.settings_dict["NAME"]).resolve()
        alone["database"] = f"{file.as_uri()}?vfs=unix-excl"
    connection.settings_dict["OPTIONS"] = usual | alone
    try:
        connection.ensure_connection()
    finally:
        connection.settings_dict["OPTIONS"] = usual


def _can_be_shared() -> bool:
    """Even a reader needs room for the file through which processes share the database."""
    # Django leaves a connection that failed open, where its lock would block the next.
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as trial:
        try:
            trial.execute("SELECT count(*) FROM sqlite_master")
        except sqlite3.OperationalError:
            return False
    return True
