"""Reading model instances with raw SQL, where the ORM has been measured to be too slow.

The ORM takes several times longer to build the queries that load a game than they take to run.
Values still pass through each field's own conversions.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

_Row = TypeVar("_Row", bound=Model)


@cache
def columns(model: type[Model]) -> str:
    """The model's part of a SELECT, in the order that `instance` expects."""
    return ", ".join(
        f'"{model._meta.db_table}"."{each.column}"' for each in _fields(model).values()
    )


def width(model: type[Model]) -> int:
    return len(_fields(model))


def fetch(statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def instance(model: type[_Row], stored: Sequence[Any]) -> _Row:
    values, connection = list(stored), connections[DEFAULT_DB_ALIAS]
    for place, convert, column in _converters(model):
        values[place] = convert(values[place], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, _fields(model), values)


@cache
def _fields(model: type[Model]) -> Mapping[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _converters(model: type[Model]) -> list[tuple[int, Callable[..., Any], Any]]:
    connection: Any = connections[DEFAULT_DB_ALIAS]
    found: list[Any] = [field.get_col(model._meta.db_table) for field in _fields(model).values()]
    return [
        (place, convert, column)
        for place, column in enumerate(found)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
