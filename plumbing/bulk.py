"""Many rows as one parameter of JSON, which costs a fraction of what the ORM does for each value.

The SQL is then also the same for any number of rows, so the driver parses it once.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

import msgspec
from django.db import connection, models, transaction

Rows = Sequence[Mapping[str, object]]


@cache
def select(*fields: Any) -> str:
    """The query for rows of these fields, from a parameter that `pack` has made."""
    if connection.vendor == "sqlite":
        columns = (f"json_extract(value, '$[{n}]') AS {f.column}" for n, f in enumerate(fields))
        return f"SELECT {', '.join(columns)} FROM json_each(%s)"
    columns = (
        f"CAST(value ->> {n} AS {f.cast_db_type(connection)}) AS {f.column}"
        for n, f in enumerate(fields)
    )
    return f"SELECT {', '.join(columns)} FROM jsonb_array_elements(%s)"


def pack(rows: Iterable[Iterable[object]]) -> str:
    adapt = transaction.get_connection().ops.adapt_datetimefield_value
    plain = [[adapt(v) if isinstance(v, datetime) else v for v in row] for row in rows]
    return msgspec.json.encode(plain).decode()


@cache
def fields_of(model: type[models.Model], *columns: str) -> list[Any]:
    by_column = {field.column: field for field in model._meta.concrete_fields}
    return [by_column[column] for column in columns]


def insertion(model: type[models.Model], rows: Rows) -> tuple[str, list[str]]:
    """The statement and its parameters. Every row has the same columns, in the same order."""
    into = f"{model._meta.db_table} ({', '.join(rows[0])})"
    new = select(*fields_of(model, *rows[0]))
    return f"INSERT INTO {into} SELECT * FROM ({new}) AS new", [pack(row.values() for row in rows)]


def insert(model: type[models.Model], rows: Rows) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.execute(*insertion(model, rows))
