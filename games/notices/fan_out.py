"""Queues a delivery of each new notice to every target of its player. No move waits for this."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from games.models import Delivery, GeneralNotice, Notice, Target
from games.notices.registry import by_name
from games.notices.target_locks import hold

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
    return hold(live.filter(user__in=set(user_ids)).select_related("user").order_by("pk"))


def _takes(target: Target, topic: str) -> bool:
    return bool(target.user and target.user._wants(topic, by=by_name()[target.channel].column))
