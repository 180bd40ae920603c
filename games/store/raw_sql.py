"""Reading and writing model instances with raw SQL, where the ORM has been measured to be slow.

The ORM takes several times longer to build the statements of a move than they take to run.
Values still pass through each field's own conversions.
"""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState

_Row = TypeVar("_Row", bound=Model)


@cache
def columns(model: type[Model], but: tuple[str, ...] = ()) -> str:
    """The model's part of a SELECT, in the order that `instance` expects.

    The fields in `but` are left to be read when first used, as by the ORM's `defer`.
    """
    return ", ".join(
        f'"{model._meta.db_table}"."{each.column}"' for each in _fields(model, but).values()
    )


def width(model: type[Model]) -> int:
    return len(_fields(model))


def marks_for(values: Collection[Any]) -> str:
    return ", ".join(["%s"] * len(values))


def fetch(statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def has_rows(model: type[Model], user_id: int) -> bool:
    """Whether the user has any row there. It can spare most readers a dearer query."""
    statement = f'SELECT 1 FROM "{model._meta.db_table}" WHERE user_id = %s LIMIT 1'
    return bool(fetch(statement, [user_id]))


def parse_all(texts: Iterable[str]) -> Any:
    """A list of these JSON values. One call of the parser is far quicker than many."""
    return json.loads(f"[{','.join(texts)}]")


def instance(model: type[_Row], stored: Sequence[Any], but: tuple[str, ...] = ()) -> _Row:
    values, connection = list(stored), connections[DEFAULT_DB_ALIAS]
    for place, convert, column in _converters(model, but):
        values[place] = convert(values[place], column, connection)
    # As unpickling makes one: `from_db` sets each field in turn, which is most of a load's cost.
    row = model.__new__(model)
    vars(row).update(zip(_fields(model, but), values, strict=True), _state=ModelState())
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def insert(row: Model) -> None:
    names = [name for name in _fields(type(row)) if name != "id"]
    listed, marks = ", ".join(f'"{name}"' for name in names), marks_for(names)
    statement = f'INSERT INTO "{row._meta.db_table}" ({listed}) VALUES ({marks}) RETURNING id'
    [(row.pk,)] = fetch(statement, _stored(row, names))
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, names: Collection[str]) -> None:
    changes = ", ".join(f'"{name}" = %s' for name in names)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        statement = f'UPDATE "{row._meta.db_table}" SET {changes} WHERE id = %s'
        cursor.execute(statement, [*_stored(row, names), row.pk])


def _stored(row: Model, names: Collection[str]) -> list[Any]:
    fields, connection = _fields(type(row)), connections[DEFAULT_DB_ALIAS]
    return [fields[name].get_db_prep_save(getattr(row, name), connection) for name in names]


@cache
def _fields(model: type[Model], but: tuple[str, ...] = ()) -> Mapping[str, "Field[Any, Any]"]:
    return {
        field.attname: field for field in model._meta.concrete_fields if field.attname not in but
    }


@cache
def _converters(
    model: type[Model], but: tuple[str, ...]
) -> list[tuple[int, Callable[..., Any], Any]]:
    connection: Any = connections[DEFAULT_DB_ALIAS]
    found: list[Any] = [
        field.get_col(model._meta.db_table) for field in _fields(model, but).values()
    ]
    return [
        (place, convert, column)
        for place, column in enumerate(found)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
