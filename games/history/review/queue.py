"""Queues reviews, and works them out a slice at a time when no game is waiting."""

import time
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Min, Q
from django.utils import timezone

from accounts.models import User
from accounts.rate_limits import Limit
from games.analysis import EDITION, Reviewer
from games.engine.errors import Refusal
from games.history.logs import GameLog, Log, UploadLog
from games.history.review.pages import why_no_review
from games.history.review.running_games import repeats_running_game
from games.models import Review
from games.models.bot_work import Stage
from games.store.refusals import spend_or_refuse
from games.store.slices import Changes, do_next_slice, failed
from games.store.table import load_table
from languages.messages import Message

REVIEWS = Limit("reviews", 20, timedelta(days=1), Message("You have asked for many reviews."))
_SLICE_SECONDS = 0.4
_MOST_SECONDS = 300
_ENDED = (Stage.HELD, Stage.FAILED)

_LATE_AFTER = timedelta(minutes=30)


def ask(user: User, log: Log) -> None:
    """Queues a review, unless it is under way or done by the current edition."""
    if reason := why_no_review(log):
        raise Refusal("no_review", reason)
    now = timezone.now()
    queued = {"stage": Stage.ASKED, "asked_by": user, "asked_at": now, "due_at": now}
    with transaction.atomic():
        review, is_new = Review.objects.get_or_create(**log.owner, defaults=queued)
        outdated = Q(stage=Stage.DONE) & ~Q(edition=EDITION)
        stopped = Review.objects.filter(Q(stage__in=_ENDED) | outdated, pk=review.pk)
        if is_new or stopped.update(**queued, tries=0, seconds=0, error="", steps=0, turns=[]):
            spend_or_refuse(REVIEWS, user)


def work_on_reviews() -> int:
    """Does one slice of the review that has waited longest. Any number may run at once."""
    return do_next_slice(Review.objects.order_by("due_at"), _slice, if_failed={"turns": []})


def _slice(review: Review) -> Changes:
    if review.seconds > _MOST_SECONDS:
        return failed(f"It needs more than {_MOST_SECONDS} CPU seconds.")
    return {**_judge_more(review), "edition": EDITION}


def _judge_more(review: Review) -> Changes:
    log = UploadLog(review.record) if review.record else GameLog(load_table(str(review.game_id)))
    if review.stage == Stage.ASKED and _is_held(review, log):
        return {"stage": Stage.HELD, "due_at": None}
    reviewer, turns = Reviewer(log.record()), review.turns if review.edition == EDITION else []
    stop = time.monotonic() + _SLICE_SECONDS
    while len(turns) < reviewer.total:
        turns.append(reviewer.report(len(turns)))
        if time.monotonic() >= stop:
            break
    if len(turns) == reviewer.total:
        return {"stage": Stage.DONE, "due_at": None, "turns": turns, "steps": log.outline.length}
    steps = turns[-1]["action"]
    return {"stage": Stage.WORKING, "due_at": timezone.now(), "turns": turns, "steps": steps}


def _is_held(review: Review, log: Log) -> bool:
    """Whether the review must wait, because its game repeats one that is running.

    A game with dice of its own from the start can't be made to repeat another.
    """
    if review.game and not review.game.is_played_on:
        return False
    askers = review.asked_by_id, review.record and review.record.owner_id
    return repeats_running_game(log, [each for each in askers if each])


class Queue(NamedTuple):
    waiting: int
    longest_due: datetime | None
    failed: list[Review]  # the latest

    @property
    def is_late(self) -> bool:
        return bool(self.longest_due and timezone.now() - self.longest_due > _LATE_AFTER)


def review_queue() -> Queue:
    waiting = Review.objects.exclude(due_at=None).aggregate(count=Count("pk"), due=Min("due_at"))
    broken = Review.objects.filter(stage=Stage.FAILED).defer("turns").order_by("-asked_at")
    return Queue(waiting["count"], waiting["due"], list(broken[:5]))
