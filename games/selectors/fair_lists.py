"""Lists that anyone can add to show only a few of each person's, so that nobody fills them."""

from django.db.models import CharField, Value, Window
from django.db.models.functions import Cast, Coalesce, NullIf, RowNumber

MOST_OF_ONE = 3


def rank_among_own(person: str, *order: str) -> Window:
    """From 1, among the rows with the same user in that field. A network's guests count as one."""
    who = Coalesce(NullIf(f"{person}__network", Value("")), Cast(person, CharField()))
    return Window(RowNumber(), partition_by=who, order_by=order)
