"""Reading and writing whole rows by SQL that is built once.

The ORM takes several times longer to build the statements of a move than they take to run.
Values still pass through each field's own conversions.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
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


def execute(statement: str, values: Sequence[Any]) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)


def execute_many(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    if len(rows) == 1:
        execute(statement, rows[0])
        return
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(statement, rows)


def instance(model: type[_Row], stored: Sequence[Any]) -> _Row:
    values, connection = list(stored), connections[DEFAULT_DB_ALIAS]
    for place, convert, column in _converters(model):
        values[place] = convert(values[place], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, _fields(model), values)


def insert(row: Model) -> None:
    model = type(row)
    names = tuple(name for name in _fields(model) if name != "id")
    [(row.pk,)] = fetch(_insert(model, names), _stored(row, names))
    row._state.adding = False


def update(row: Model, names: Iterable[str]) -> None:
    names = tuple(names)
    execute(_update(type(row), names), [*_stored(row, names), row.pk])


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


def _stored(row: Model, names: Sequence[str]) -> list[Any]:
    fields, connection = _fields(type(row)), connections[DEFAULT_DB_ALIAS]
    return [fields[name].get_db_prep_save(getattr(row, name), connection) for name in names]


def _insert(model: type[Model], names: tuple[str, ...]) -> str:
    listed, marks = ", ".join(f'"{name}"' for name in names), ", ".join(["%s"] * len(names))
    return f'INSERT INTO "{model._meta.db_table}" ({listed}) VALUES ({marks}) RETURNING id'


def _update(model: type[Model], names: tuple[str, ...]) -> str:
    settings = ", ".join(f'"{name}" = %s' for name in names)
    return f'UPDATE "{model._meta.db_table}" SET {settings} WHERE id = %s'
