"""Days on which none of a user's clocks run."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.engine.errors import Refusal
from games.models import Status, Vacation
from games.services import clocks
from games.services.locking import locked

DAYS_A_YEAR = 30
_DAY = timedelta(days=1)


def days_left(user: User, year: int) -> int:
    return DAYS_A_YEAR - _days_by_year(user.vacations.all())[year]


def book(user: User, first_day: date, days: int) -> Vacation:
    """It begins at the user's midnight, or if `first_day` is today, now."""
    now = timezone.now()
    today = now.astimezone(user.zone).date()
    if not today <= first_day <= today + timedelta(days=365):
        raise Refusal("vacation_date", "A vacation can begin from today up to a year ahead.")
    if not 1 <= days <= DAYS_A_YEAR:
        raise Refusal("vacation_length", f"A vacation lasts 1 to {DAYS_A_YEAR} days.")
    starts = max(now, datetime.combine(first_day, time(0), user.zone).astimezone(UTC))
    vacation = Vacation(user=user, starts=starts, ends=starts + days * _DAY)
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if user.vacations.filter(starts__lt=vacation.ends, ends__gt=starts).exists():
            raise Refusal("vacation_overlap", "You already have a vacation on some of those days.")
        for year, wanted in _days_by_year([vacation]).items():
            if wanted > (left := days_left(user, year)):
                raise Refusal(
                    "vacation_spent",
                    f"That takes {wanted} of your vacation days in {year}; you have {left} left.",
                )
        vacation.save()
    _move_deadlines(user)
    return vacation


def end(user: User, vacation_id: int) -> None:
    """Cancels a vacation to come, or cuts one short. Days not begun are given back."""
    now = timezone.now()
    vacation = user.vacations.filter(pk=vacation_id, ends__gt=now)
    if not (vacation.filter(starts__gte=now).delete()[0] or vacation.update(ends=now)):
        raise Refusal("no_vacation", "That vacation is over already.")
    _move_deadlines(user)


def _days_by_year(vacations: Iterable[Vacation]) -> Counter[int]:
    """Years are those of UTC, so that no change of zone moves a day from one to another."""
    return Counter(
        (each.starts + day * _DAY).astimezone(UTC).year
        for each in vacations
        for day in range(-((each.starts - each.ends) // _DAY))
    )


def _move_deadlines(user: User) -> None:
    awaited = user.seats.filter(game__status=Status.RUNNING, game__seat=F("seat"))
    for game_id in list(awaited.values_list("game", flat=True)):
        with locked(game_id) as table:
            if mover := table.mover:
                clocks.set_deadline(table.game, mover)
