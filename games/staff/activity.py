"""Counts players, games and emails by day, for the status page's charts."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.formats import date_format

from accounts.models import SentMail, User
from accounts.sign_up import never_confirmed
from games.drawing.charts import Chart, Series, line_chart
from games.models import Game

DAYS = 28  # Sent mail is forgotten after 30.


class Activity(NamedTuple):
    title: str
    counts: list[int]
    chart: Chart

    @property
    def total(self) -> int:
        return sum(self.counts)


def activity_by_day() -> list[Activity]:
    days = [timezone.localdate() - timedelta(days=ago) for ago in reversed(range(DAYS))]
    accounts = User.objects.filter(is_guest=False, owner=None).exclude(pk__in=never_confirmed())
    return [
        _activity("New accounts", accounts, "date_joined", days),
        _activity("Games started", Game.objects.all(), "started_at", days),
        _activity("Emails to players", SentMail.objects.filter(is_private=False), "taken_at", days),
    ]


def _activity(title: str, rows: QuerySet[Any], field: str, days: list[date]) -> Activity:
    start = datetime.combine(days[0], time(), timezone.get_current_timezone())
    recent = rows.filter(**{f"{field}__gte": start}).annotate(day=TruncDate(field))
    by_day = dict(recent.values_list("day").annotate(Count("pk")).order_by())
    counts = [by_day.get(day, 0) for day in days]
    chart = line_chart(title, "", [Series("Each day", list(enumerate(counts)))])
    dated = replace(
        chart, x_ticks=[(x, date_format(days[int(day)], "j M")) for x, day in chart.x_ticks]
    )
    return Activity(title, counts, dated)
