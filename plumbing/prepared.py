"""Queries that are turned into SQL once, since the ORM takes longer over that than the database
takes to answer. It is worth it only for a query that every socket or every page makes:

    @prepared
    def latest(user_id: int, *, most: int) -> QuerySet[Game, Any]:
        return Game.objects.filter(owner=user_id).order_by("-pk").values_list()[:most]

No answer is remembered: each call asks the database.
"""

import json
from collections import namedtuple
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, models, transaction

P = ParamSpec("P")
Row = TypeVar("Row")
M = TypeVar("M", bound=models.Model)

FIELDS = {int: models.BigIntegerField, str: models.TextField, datetime: models.DateTimeField}


def prepared(build: Callable[P, models.QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """`build` returns a `values_list` of numbers, texts and times, whose rows come as named tuples.

    For a positional argument that is one of those, or a list of them, it is handed a blank to put
    in a filter. It gets an empty or a keyword argument as it is, and each makes another statement.
    """

    @cache
    def statement(*shapes: Any, **fixed: Any) -> tuple[str, Sequence[Any]]:
        blanks: Any = [_Blank(n, *shape) if shape else shape for n, shape in enumerate(shapes)]
        try:
            return build(*blanks, **fixed).query.sql_with_params()
        except EmptyResultSet:
            return "", ()

    @wraps(build)
    def run(*values: Any, **fixed: Any) -> list[Row]:
        sql, parameters = statement(*map(_shape, values), **fixed)
        if not sql or any(type(value) is int and value.bit_length() > 63 for value in values):
            return []  # no column holds such a number, and SQLite would raise
        database = transaction.get_connection()
        filled = [p.filled(values, database) if isinstance(p, _Blank) else p for p in parameters]
        with database.cursor() as cursor:
            cursor.execute(sql, filled)
            row_type = _row_type(*(column[0] for column in cursor.description))
            return [row_type(*_with_zones(row)) for row in cursor.fetchall()]

    return run


def instances(model: type[M], rows: Iterable[Any]) -> list[M]:
    """From the rows of a `values_list()` that names no field."""
    return [model.from_db(DEFAULT_DB_ALIAS, row._fields, row) for row in rows]


def _shape(value: Any) -> Any:
    if isinstance(value, list):
        return (type(value[0]), True) if value else ()
    return value and (type(value), False)


class _Blank(models.Expression):
    """A list fills one parameter, so that the SQL is the same for any length."""

    def __init__(self, position: int, kind: type, is_list: bool) -> None:
        super().__init__(next(field() for base, field in FIELDS.items() if issubclass(kind, base)))
        self.position, self.is_list = position, is_list

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if not self.is_list:
            return "%s", [self]
        if connection.vendor == "sqlite":
            return "(SELECT value FROM json_each(%s))", [self]
        return f"(SELECT unnest(%s::{self.output_field.db_type(connection)}[]))", [self]

    def filled(self, values: Sequence[Any], connection: Any) -> Any:
        value = values[self.position]
        if self.is_list:
            return json.dumps(value) if connection.vendor == "sqlite" else value
        return self.output_field.get_db_prep_value(value, connection, prepared=True)


@cache
def _row_type(*names: str) -> Any:
    return namedtuple("Row", names, rename=True)


def _with_zones(row: Sequence[Any]) -> list[Any]:
    """SQLite keeps times in UTC, without saying so."""
    return [v.replace(tzinfo=v.tzinfo or UTC) if isinstance(v, datetime) else v for v in row]
