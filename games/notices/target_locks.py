"""Locks targets, so that one can be deleted while a message is queued for it."""

from django.db import connection
from django.db.models import QuerySet

from games.models import Target


def hold(targets: QuerySet[Target]) -> list[Target]:
    """Keeps the targets from deletion until the transaction ends. Leaves out any that is going.

    It waits for nobody, so it may be called under any lock. Django has no word for this one.
    """
    found = list(targets)
    if not (found and connection.features.has_select_for_update):
        return found
    sql, values = (
        Target.objects.filter(pk__in=[each.pk for each in found])
        .values("pk")
        .query.sql_with_params()
    )
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} FOR KEY SHARE SKIP LOCKED", values)
        held = {pk for (pk,) in cursor.fetchall()}
    return [each for each in found if each.pk in held]


def before_deletion(instance: Target, **_: object) -> None:
    """Waits for whoever holds it, so that their deliveries are deleted with it."""
    list(Target.objects.filter(pk=instance.pk).select_for_update().values("pk"))
