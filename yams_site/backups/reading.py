"""Loads a backup into a database that has no users yet: all of it, or none of it."""

import gzip
import itertools
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any, BinaryIO

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from accounts.models import User
from credits import gaps
from games.models import Game
from yams_site import environment
from yams_site.backups import extent, notes, tables
from yams_site.locks import site_lock
from yams_site.migrating import WholeMigrations, tables_in_use
from yams_site.secret_key import replace_secret_key
from yams_site.whole_files import whole_file

BATCH_ROWS = 1000
NOT_COMPRESSED = (
    " If a browser unpacked it, gzip it again. If it was saved as text, as by PowerShell's >,"
    " make another with `yams backup FILE`."
)


def restore_backup(file: BinaryIO) -> Counter[str] | None:
    """Returns the number of rows in each table, or None if an attempt cut short had loaded them."""
    counts = None
    with site_lock("migrate"):
        if User._meta.db_table not in tables_in_use():
            counts = _restore(_lines(file))
        elif not notes.RESTORING.path.exists() or extent.of_file(file) != extent.of_database():
            raise CommandError(
                f"The database {connection.settings_dict['NAME']} already has users. "
                "Restore into a new data folder, or a new PostgreSQL database."
            )
    call_command("migrate", interactive=False, verbosity=0, is_backed_up=True)
    gaps.note_restore()
    notes.RESTORING.path.unlink(missing_ok=True)
    return counts


def _restore(lines: Iterator[Any]) -> Counter[str]:
    header = _header(lines)
    migrations = [(app, name) for app, name in header["migrations"]]
    _migrate_to(migrations)
    with transaction.atomic():
        counts = _load(tables.tables_after(migrations), lines)
        # Before the commit, so that the rows are never there without their key.
        with whole_file(notes.RESTORING.path):
            pass
        if header["secret_key"] and not environment.text("SECRET_KEY"):
            replace_secret_key(settings.DATA_DIR, header["secret_key"])
    return counts


def count_rows(file: BinaryIO) -> Counter[str]:
    """Reads a backup to its end, where its checksum is, and loads nothing."""
    lines = _lines(file)
    _header(lines)
    counts: Counter[str] = Counter()
    heading: dict[str, Any] = {"table": "", "fields": []}
    for line in lines:
        if isinstance(line, dict):
            heading = line
        elif len(line) == len(heading["fields"]):
            counts[heading["table"]] += 1
    return counts


def _header(lines: Iterator[Any]) -> dict[str, Any]:
    header = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != tables.FORMAT:
        raise CommandError("This file was not made by `yams backup`.")
    return header


def _lines(file: BinaryIO) -> Iterator[Any]:
    try:
        with gzip.open(file) as lines:
            yield from map(json.loads, lines)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        advice = NOT_COMPRESSED if str(error).startswith("Not a gzipped file") else ""
        raise CommandError(
            f"This file is damaged, or was not made by `yams backup` ({error}). "
            f"Nothing was restored.{advice}"
        ) from None


def _migrate_to(migrations: list[tables.Migration]) -> None:
    loader = MigrationLoader(connection)
    graph = loader.graph
    if not set(migrations) <= set(graph.nodes):
        raise CommandError("This backup comes from a newer Yams. Upgrade, then restore it.")
    if not (applied := set(loader.applied_migrations) & set(graph.nodes)) <= set(migrations):
        _drop_unused(tables.tables_after(applied))
    with WholeMigrations() as whole:
        executor = MigrationExecutor(connection, whole.progress)
        everything = executor.migration_plan(graph.leaf_nodes())
        plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
        executor.migrate(migrations, plan)


def _drop_unused(too_new: dict[str, tables.Table]) -> None:
    """A site that started by itself, as after a power cut, has tables newer than the backup."""
    if Game._meta.db_table in tables_in_use():
        raise CommandError(
            "This backup is older than the database, which has games in it. "
            "Restore into a new data folder, or a new PostgreSQL database."
        )
    with connection.schema_editor() as editor:
        for name in [*too_new, "django_migrations"]:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})


def _load(all_tables: dict[str, tables.Table], lines: Iterator[Any]) -> Counter[str]:
    with connection.cursor() as cursor:
        # Even an unused database has permissions and the like, under other ids.
        for name in all_tables:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
    counts: Counter[str] = Counter()
    heading: dict[str, Any] = {}
    for is_heading, group in itertools.groupby(lines, lambda line: isinstance(line, dict)):
        if is_heading:
            for heading in group:
                if heading["last_id"]:
                    tables.set_last_id(all_tables[heading["table"]], heading["last_id"])
        else:
            while rows := list(itertools.islice(group, BATCH_ROWS)):
                _insert(all_tables[heading["table"]], heading["fields"], rows)
                counts[heading["table"]] += len(rows)
    return counts


def _insert(table: tables.Table, names: list[str], rows: list[list[object]]) -> None:
    """Plain SQL, since saving a model would restamp its automatic times."""
    by_name = {field.attname: field for field in tables.columns(table)}
    fields = [by_name[name] for name in names]
    quote = connection.ops.quote_name
    statement = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(table._meta.db_table),
        ", ".join(quote(str(field.column)) for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    with connection.cursor() as cursor:
        values = [
            [
                field.get_db_prep_save(field.to_python(value), cursor.db)
                for field, value in zip(fields, row, strict=True)
            ]
            for row in rows
        ]
        cursor.executemany(statement, values)
