"""Queries that are turned into SQL once. The ORM takes ten times longer over that than the
database takes to answer, so those of every page and every socket are written like this:

    @prepared
    def latest(user_id: int, *, most: int) -> QuerySet[Game]:
        return Game.objects.filter(owner=user_id).order_by("-pk")[:most]

    latest(7, most=20)  # a list

No answer is remembered: each call asks the database.
"""

import json
from collections import namedtuple
from collections.abc import Callable, Collection, Hashable, Sequence
from datetime import datetime
from functools import wraps
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    FlatValuesListIterable,
    ModelIterable,
    get_related_populators,
)

P = ParamSpec("P")
Row = TypeVar("Row")

FIELDS = {int: models.BigIntegerField, str: models.TextField, datetime: models.DateTimeField}
LISTS = (list, tuple, set, frozenset)
LARGEST_INTEGER = 2**63 - 1


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """`build` returns models or a `values_list`, and takes all that varies, the time included.

    For a positional argument that is a number, a text, a time or a collection of them, it is
    handed a blank, to put in a filter. An empty or a keyword argument it gets as it is, and each
    different one makes a statement of its own.
    """
    statements: dict[Hashable, _Statement] = {}

    @wraps(build)
    def run(*values: P.args, **fixed: P.kwargs) -> list[Row]:
        if any(type(value) is int and abs(value) > LARGEST_INTEGER for value in values):
            return list(build(*values, **fixed))  # the ORM knows that no row has such a number
        key = (*map(_shape, values), *fixed.items())
        if key not in statements:
            blanks: Any = [_Blank(n, *key[n]) if v else v for n, v in enumerate(values)]
            statements[key] = _Statement(build(*blanks, **fixed))
        return statements[key].run(values)

    return run


def _shape(value: Any) -> tuple[Any, ...]:
    if not value:
        return (type(value),)
    if isinstance(value, LISTS):
        return _kind(next(iter(value))), True
    return _kind(value), False


def _kind(value: object) -> type:
    for kind in FIELDS:
        if isinstance(value, kind) and not isinstance(value, bool):
            return kind
    raise TypeError(f"Pass a {type(value).__name__} to a prepared query by keyword.")


class _Blank(models.Expression):
    """A collection fills one parameter, so that the SQL is the same for any length."""

    def __init__(self, position: int, kind: type, is_many: bool) -> None:
        super().__init__(FIELDS[kind]())
        self.position, self.kind, self.is_many = position, kind, is_many

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        if not self.is_many:
            return "%s", [self]
        if connection.vendor == "sqlite":
            return "(SELECT value FROM json_each(%s))", [self]
        return f"(SELECT unnest(%s::{self.output_field.db_type(connection)}[]))", [self]

    def filled(self, values: Sequence[Any], connection: Any) -> Any:
        value = values[self.position]
        if self.is_many:
            return json.dumps(list(value)) if connection.vendor == "sqlite" else list(value)
        return connection.ops.adapt_datetimefield_value(value) if self.kind is datetime else value


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._sql, self._parameters = self._compiler.as_sql()
        except EmptyResultSet:
            self._sql = ""
            return
        self._converters = self._compiler.get_converters([c[0] for c in self._compiler.select])
        self._make = _row_maker(queryset, self._compiler)

    def run(self, values: Sequence[Any]) -> list[Any]:
        if not self._sql:
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.filled(values, connection) if isinstance(each, _Blank) else each
            for each in self._parameters
        ]
        with connection.cursor() as cursor, connection.wrap_database_errors:
            cursor.execute(self._sql, parameters)
            rows: Collection[Any] = cursor.fetchall()
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return list(map(self._make, rows))


def _row_maker(queryset: Any, compiler: Any) -> Callable[[Sequence[Any]], Any]:
    if queryset._iterable_class is FlatValuesListIterable:
        return itemgetter(0)
    names = [alias or column.target.attname for column, _, alias in compiler.select]
    if queryset._iterable_class is not ModelIterable:
        return namedtuple("Row", names, rename=True)._make  # type: ignore[attr-defined, no-any-return]
    if compiler.annotation_col_map or queryset._prefetch_related_lookups:
        raise TypeError("A prepared query's models take no annotation and no prefetching.")
    own = names[: len(compiler.klass_info["select_fields"])]
    relations = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def make(row: Sequence[Any]) -> Any:
        instance = queryset.model.from_db(DEFAULT_DB_ALIAS, own, row[: len(own)])
        for relation in relations:
            relation.populate(row, instance)
        return instance

    return make
