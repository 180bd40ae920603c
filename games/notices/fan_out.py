"""Queues a delivery of each new notice to every target of its player. No move waits for this."""

from collections.abc import Iterable, Sequence

from django.db import connection, transaction
from django.db.models import QuerySet

from games.models import Delivery, GeneralNotice, Notice, Target
from games.notices.registry import by_name

_BATCH = 500


def fan_out_new() -> None:
    new = Notice.objects.filter(is_fanned_out=False).only("user", "topic")
    if notices := list(new.order_by("pk")[:_BATCH]):
        fan_out(notices)


@transaction.atomic
def fan_out(notices: Sequence[Notice]) -> None:
    """Makes the notices' deliveries.

    It is safe to repeat, and to run in several workers at once.
    """
    targets = _targets_of(notice.user_id for notice in notices)
    deliveries = [
        Delivery(target=target, channel=target.channel, notice=notice, occasion=f"n{notice.pk}")
        for notice in notices
        for target in targets
        if target.user_id == notice.user_id and _takes(target, notice.topic)
    ]
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)
    fanned = Notice.objects.filter(pk__in=[notice.pk for notice in notices], is_fanned_out=False)
    # A row that another worker holds is left for the next round: waiting could deadlock.
    free = list(
        fanned.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)
    )
    Notice.objects.filter(pk__in=list(free)).update(is_fanned_out=True)


def fan_out_general_notices(general_notices: Sequence[GeneralNotice]) -> None:
    """Makes the deliveries of new general notices, of which each user may have only one."""
    by_user: dict[int | None, GeneralNotice] = {each.user_id: each for each in general_notices}
    deliveries = [
        Delivery(
            target=target,
            channel=target.channel,
            occasion=general_notice.delivery_occasion,
            data={"bulletin": general_notice.occasion},  # a stored key
        )
        for target in _targets_of(each.user_id for each in general_notices)
        if _takes(target, (general_notice := by_user[target.user_id]).topic)
    ]
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)


def _targets_of(user_ids: Iterable[int]) -> list[Target]:
    live = Target.objects.filter(channel__in=by_name(), switched_off_at=None)
    return lock_targets(live.filter(user__in=set(user_ids)).select_related("user").order_by("pk"))


def _takes(target: Target, topic: str) -> bool:
    return bool(target.user and target.user.wants(topic, by=by_name()[target.channel].column))


def lock_targets(targets: QuerySet[Target]) -> list[Target]:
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


def before_target_is_deleted(instance: Target, **_: object) -> None:
    """Waits for whoever holds it, so that their deliveries are deleted with it."""
    list(Target.objects.filter(pk=instance.pk).select_for_update().values("pk"))
