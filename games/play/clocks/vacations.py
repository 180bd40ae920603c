"""Books and ends vacations, the days on which none of a user's clocks run."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import MailTopic, User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.models import Status, Vacation
from games.models.limits import DAYS_A_YEAR
from games.play.clocks import deadlines
from games.play.seat_notice_text import REACHED_THEM
from games.play.seat_notices import tell
from games.store.locking import change_each
from games.store.seat_notices import SeatNotice, SeatNoticeKind, keep, seat_notices_of
from games.store.seats import games_of, kept_seats, live_seats
from games.store.table import Table
from languages.messages import Message

_DAY = timedelta(days=1)
_MAILS_FROM_ONE = Limit("vacation-pair", 2, _DAY)


def days_left(user: User, year: int) -> int:
    return DAYS_A_YEAR - _days_by_year(user.vacations.all())[year]


def book(user: User, first_day: date, days: int) -> Vacation:
    now = timezone.now()
    today = now.astimezone(user.zone).date()
    if not today <= first_day <= today + timedelta(days=365):
        raise Refusal("vacation_date", "Choose a first day between today and a year from now.")
    if not 1 <= days <= DAYS_A_YEAR:
        raise Refusal(
            "vacation_length",
            Message(
                "A vacation lasts 1 to {count} day.",
                "A vacation lasts 1 to {count} days.",
                count=DAYS_A_YEAR,
            ),
        )
    starts = _first_free_moment(user, first_day, now)
    ends = starts + days * _DAY  # on the wall clock, so it ends at the hour at which it began
    vacation = Vacation(
        user=user,
        starts=starts.astimezone(UTC),
        ends=ends.astimezone(UTC),
        time_zone=user.time_zone,
    )
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if user.vacations.filter(starts__lt=ends, ends__gt=starts).exists():
            raise Refusal("vacation_overlap", "You already have a vacation on some of those days.")
        for year, wanted in _days_by_year([vacation]).items():
            if wanted > (left := days_left(user, year)):
                raise Refusal(
                    "vacation_spent",
                    "That needs {wanted} of your vacation days in {year}, but you have {left} "
                    "left.",
                    wanted=wanted,
                    year=year,
                    left=left,
                )
        vacation.save()
    _move_deadlines(user)
    span = (int(vacation.starts.timestamp()), int(vacation.ends.timestamp()))
    _announce(user, SeatNotice(SeatNoticeKind.VACATION, user.pk, span=span))
    return vacation


def end(user: User, vacation_id: int) -> None:
    """Cancels a vacation to come, or cuts one short. Days not begun are given back."""
    now = timezone.now()
    vacation = user.vacations.filter(pk=vacation_id, ends__gt=now)
    ends = vacation.values_list("ends", flat=True).first()
    is_cancelled = vacation.filter(starts__gte=now).delete()[0]
    if ends is None or not (is_cancelled or vacation.update(ends=now)):
        raise Refusal("no_vacation", "That vacation is over already.")
    _move_deadlines(user)
    kind = SeatNoticeKind.VACATION_CANCELLED if is_cancelled else SeatNoticeKind.VACATION_CUT_SHORT
    _announce(user, SeatNotice(kind, user.pk), unmailed=_retract(user, ends))


def _first_free_moment(user: User, day: date, now: datetime) -> datetime:
    """Gives when a vacation on that day begins: midnight, now, or the end of an earlier one."""
    midnight = datetime.combine(day, time(0), user.zone)
    earlier = user.vacations.filter(starts__lt=midnight, ends__lt=midnight + _DAY)
    ends = earlier.values_list("ends", flat=True)
    return max(midnight, now, *ends).astimezone(user.zone)


def _days_by_year(vacations: Iterable[Vacation]) -> Counter[int]:
    return Counter(day.year for each in vacations for day in each.days)


def _announce(user: User, seat_notice: SeatNotice, unmailed: Iterable[int | None] = ()) -> None:
    """Tells the user's opponents in every game. One who is in several gets only one mail."""
    mailed = {user.pk, *unmailed}

    def announce(table: Table) -> None:
        for each in table.players:
            if not each.is_person_playing or each.keeper_id == user.pk:
                continue
            is_first = not (each.muted or each.keeper_id in mailed)
            is_mailed = is_first and _MAILS_FROM_ONE.allows(
                (seat_notice.kind, user.pk, each.keeper_id)
            )
            tell(table, [each], seat_notice._replace(is_mailed=is_mailed))
            if is_first:
                mailed.add(each.keeper_id)

    change_each(_games_that_wait_for(user), announce)


def _retract(user: User, ends: datetime) -> set[int | None]:
    """Takes back the notices of a booking.

    Gives the opponents whose mail about it hadn't gone yet, and now never will.
    """
    booking = (SeatNoticeKind.VACATION, user.pk, int(ends.timestamp()))
    unaware = set()

    def retract(table: Table) -> None:
        sent = table.game.notices.filter(REACHED_THEM, topic=MailTopic.NEWS)
        for player in table.players:
            held = seat_notices_of(player)
            void = [each for each in held if (each.kind, each.by, *each.span[1:]) == booking]
            keep(player, (each for each in held if each not in void))
            for each in void:
                if each.is_mailed and not sent.filter(
                    user=player.keeper_id, occasion__gte=each.number
                ):
                    unaware.add(player.keeper_id)

    change_each(_games_that_wait_for(user), retract)
    return unaware


def _games_that_wait_for(user: User) -> list[str]:
    running = live_seats(user).filter(game__status=Status.RUNNING, game__allows_absence=True)
    return games_of(running.filter(game__stops_at=None))


def _move_deadlines(user: User) -> None:
    awaited = kept_seats(user.pk).filter(game__status=Status.RUNNING, game__seat=F("seat"))
    change_each(awaited.values_list("game", flat=True), _move_deadline)


def _move_deadline(table: Table) -> None:
    if mover := table.mover:
        deadlines.set_deadline(table.game, mover)
