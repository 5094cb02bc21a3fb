"""Brings the database up to date before serving."""

import logging
import time

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from yams_site import disk
from yams_site.locks import unpooled_connection

logger = logging.getLogger(__name__)

DATABASE_PATIENCE_SECONDS = 60


def migrate() -> None:
    if connection.vendor == "postgresql":
        wait_for_postgresql()
    try:
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except DatabaseError as error:
        name = settings.DATABASES["default"]["NAME"]
        cause = (connection.vendor == "sqlite" and disk.data_folder_trouble()) or error
        raise CommandError(f"Cannot bring the database {name} up to date: {cause}") from error
    finally:
        connection.close()


def wait_for_postgresql() -> None:
    """Started together with its database, the site may well be first."""
    import psycopg  # a site on SQLite runs without it

    deadline = time.monotonic() + DATABASE_PATIENCE_SECONDS
    reported = None
    while True:
        try:
            return unpooled_connection().close()
        except psycopg.ProgrammingError as error:
            raise CommandError(f"DATABASE_URL has a bad option: {error}") from None
        except psycopg.OperationalError as error:
            cause = str(error).splitlines()[0]
        if time.monotonic() > deadline:
            raise CommandError(f"Cannot reach the database in DATABASE_URL: {cause}")
        if cause != reported:
            logger.warning("Waiting for the database in DATABASE_URL: %s", cause)
            reported = cause
        time.sleep(0.5)
