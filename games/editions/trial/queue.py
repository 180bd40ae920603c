"""Queues trials, plays them a slice at a time, and removes those that no page shows."""

import time
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.locks import lock_ahead
from accounts.models import User
from accounts.rate_limits import Limit
from games.bots.trials.tally import MIXED, Counts, Tally
from games.editions.trial.subjects import Subject, subject_of
from games.engine.errors import Refusal
from games.models import Trial
from games.models.bot_work import Stage
from games.store.refusals import spend_or_refuse
from games.store.slices import Changes, do_next_slice
from games.store.unreadable import unless_damaged
from languages.messages import Message

TRIALS = Limit("trials", 20, timedelta(days=1), Message("You have started many trials."))
GAMES = 500
SEED = 1  # the same for all, so that nobody can try again for luckier figures
MOST_SECONDS = 120  # of CPU time, after which a trial ends with the games that it has
MOST_AT_ONCE = 2  # of one user's: enough to compare two editions
_SLICE_SECONDS = 0.3


def ask(user: User, subject: Subject) -> None:
    """Queues a trial, unless it is under way or done."""
    now = timezone.now()
    queued = {"stage": Stage.ASKED, "asked_by": user, "asked_at": now, "due_at": now}
    with transaction.atomic():
        lock_ahead(User.objects.filter(pk=user.pk))
        trial, is_new = Trial.objects.get_or_create(
            edition=subject.edition,
            design=subject.design,
            seats=subject.seats,
            defaults={
                **queued,
                "rolls": subject.rules.rolls,
                "built_in_map": "" if subject.edition else subject.board.id,
            },
        )
        failed = Trial.objects.filter(pk=trial.pk, stage=Stage.FAILED)
        if is_new or failed.update(**queued, tries=0, seconds=0, error=""):
            if user.trials.exclude(due_at=None).count() > MOST_AT_ONCE:
                raise Refusal(
                    "too_many_trials",
                    Message(
                        "You can run {count} trial at a time. Wait for it to finish.",
                        "You can run {count} trials at a time. Wait for one to finish.",
                        count=MOST_AT_ONCE,
                    ),
                )
            spend_or_refuse(TRIALS, user)


def work_on_trials() -> int:
    """Plays one slice: of a new trial, whose first figures are awaited, or else each in turn."""
    trials = Trial.objects.order_by("stage", "due_at")  # "asked" sorts before "working"
    return do_next_slice(trials, _slice, if_failed={"games": 0, "counts": {}, "bookmark": {}})


def _slice(trial: Trial) -> Changes:
    if (subject := subject_of(trial)) is None:
        Trial.objects.filter(pk=trial.pk).delete()
        return {}
    tally = Tally(subject.start, [MIXED] * trial.seats, SEED)
    if trial.bookmark:
        tally.resume(Counts.from_json(trial.counts), trial.bookmark)
    until = time.monotonic() + _SLICE_SECONDS
    while tally.counts.games < GAMES and tally.play_game(until):
        pass
    found = {"games": tally.counts.games, "counts": vars(tally.counts)}
    if tally.counts.games >= GAMES or trial.seconds >= MOST_SECONDS:
        return {**found, "stage": Stage.DONE, "due_at": None, "bookmark": {}}
    return {**found, "stage": Stage.WORKING, "due_at": timezone.now(), "bookmark": tally.bookmark()}


def forget_old_trials(long_ago: datetime) -> None:
    """Only the trials of what an edition is now are kept for good, without their askers."""
    old = Trial.objects.filter(asked_at__lt=long_ago, due_at=None)
    old.filter(Q(edition=None) | Q(stage=Stage.FAILED)).delete()
    old.exclude(asked_by=None).update(asked_by=None)
    trials = old.select_related("edition__copy").defer("counts").iterator(100)
    for outdated in [trial.pk for trial in trials if _is_outdated(trial)]:
        Trial.objects.filter(pk=outdated).delete()


def _is_outdated(trial: Trial) -> bool:
    return unless_damaged(str(trial), lambda _: subject_of(trial)) is None
