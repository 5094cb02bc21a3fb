"""Tells a database that is away from a mistake in the code."""

import sqlite3
import sys

from django.db import InterfaceError, OperationalError

# SQLSTATE classes: connection lost, out of resources, shutting down.
POSTGRESQL_OUTAGES = ("08", "53", "57P")
SQLITE_OUTAGES = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")


def is_database_outage(error: BaseException | None) -> bool:
    if isinstance(error, OperationalError | InterfaceError):
        error = error.__cause__
    # A site on SQLite never loads psycopg, which may lack its libpq.
    psycopg = sys.modules.get("psycopg")
    if psycopg and isinstance(error, psycopg.OperationalError):
        return error.sqlstate is None or error.sqlstate.startswith(POSTGRESQL_OUTAGES)
    if isinstance(error, sqlite3.OperationalError):
        return getattr(error, "sqlite_errorname", "").startswith(SQLITE_OUTAGES)
    return False
