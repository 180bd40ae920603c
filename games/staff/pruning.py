"""Removes rows that nothing needs any more. Games, their logs and their chat stay for good."""

import time
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.editions.trial.queue import forget_old_trials
from games.history.uploads import discard_lapsed
from games.lobby.guest_seats import forget_unconfirmed
from games.models import (
    Delivery,
    Digest,
    Edition,
    Game,
    GeneralNotice,
    Invitation,
    MapCopy,
    Notice,
    Offer,
    Review,
    Target,
)
from games.models.bot_work import Stage

KEPT_FOR = timedelta(days=30)
_BATCH = 500
_PAUSE_SECONDS = 0.1  # between batches, so that SQLite's waiting writers go first


def prune() -> None:
    long_ago = timezone.now() - KEPT_FOR
    _delete(Delivery.objects.filter(settled_at__lt=long_ago))
    _delete(GeneralNotice.objects.filter(settled_at__lt=long_ago))
    _delete(Target.objects.filter(game__ended_at__lt=long_ago))
    # A notice that was handed to a digest is needed until that has gone.
    _delete(Notice.objects.filter(settled_at__lt=long_ago, digest__due_at=None))
    _delete(Digest.objects.filter(settled_at__lt=long_ago, notices=None))
    _delete(Offer.objects.filter(game__ended_at__lt=long_ago))
    _delete(Invitation.objects.filter(created_at__lt=long_ago).exclude(address=""))
    reviews = Review.objects.filter(asked_at__lt=long_ago, due_at=None)
    _delete(reviews.exclude(stage=Stage.DONE))
    reviews.exclude(asked_by=None).update(asked_by=None)
    forget_old_trials(long_ago)
    forget_unconfirmed()
    discard_lapsed()
    unplayed = MapCopy.objects.exclude(pk__in=Game.objects.values("map"))
    _delete(unplayed.exclude(pk__in=Edition.objects.values("copy")))


def _delete(rows: QuerySet[Any]) -> None:
    for batch in _batches(rows):
        if rows.model is Offer:
            Offer.objects.filter(counters__in=batch).update(counters=None)
        rows.filter(pk__in=batch).delete()


def _batches(rows: QuerySet[Any]) -> Iterator[list[Any]]:
    while batch := list(rows.values_list("pk", flat=True)[:_BATCH]):
        yield batch
        if len(batch) == _BATCH:
            time.sleep(_PAUSE_SECONDS)
