"""Giving each new notice a delivery for every target of its player. No move waits for this."""

from collections.abc import Sequence

from django.db import transaction

from games._channels.registry import by_name
from games.models import Delivery, Notice, Target

_BATCH = 500


def fan_out_new() -> None:
    new = Notice.objects.filter(is_fanned_out=False).only("user", "topic")
    if notices := list(new.order_by("pk")[:_BATCH]):
        fan_out(notices)


@transaction.atomic
def fan_out(notices: Sequence[Notice]) -> None:
    """Safe to repeat, and to run in several workers at once."""
    channels = by_name()
    live = Target.objects.filter(channel__in=channels, switched_off_at=None)
    theirs = live.filter(user__in={notice.user_id for notice in notices}).select_related("user")
    # Locked, so that a device that signs out now can't fail everyone's batch.
    targets = list(theirs.select_for_update(of=["self"], no_key=True).order_by("pk"))
    deliveries = [
        Delivery(target=target, channel=target.channel, notice=notice, occasion=f"n{notice.pk}")
        for notice in notices
        for target in targets
        if target.user
        and target.user_id == notice.user_id
        and target.user._wants(notice.topic, by=channels[target.channel].column)
    ]
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)
    fanned = Notice.objects.filter(pk__in=[notice.pk for notice in notices], is_fanned_out=False)
    # A row that another worker holds is left for the next round: waiting could deadlock.
    free = list(
        fanned.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True)
    )
    Notice.objects.filter(pk__in=list(free)).update(is_fanned_out=True)
