"""Checks that the background work is being done: the sweep, mail and reviews."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.mail.inbox.reading import inbox_state
from accounts.mail.server import is_doubted, server_state
from accounts.models import AccountMail, InboxState, MailTopic, QueuedMail
from games.history.review.queue import Queue, review_queue
from games.models import Digest, Game, GeneralNotice, InvitationMail, Notice
from games.notices.status import ChannelStatus
from games.play.clocks.outages import last_beat
from games.staff.backup_status import BackupStatus, backup_status

MAIL_MODELS: dict[str, type[QueuedMail]] = {
    "account": AccountMail,
    "notice": Notice,
    "bulletin": GeneralNotice,
    "digest": Digest,
    "invitation": InvitationMail,
}
_SWEEP_LATE_AFTER = timedelta(minutes=2)
_MAIL_LATE_AFTER = timedelta(minutes=30)
_MAIL_SERVER_TRIES = 3  # which take 45 seconds, so a restart of the server is no alarm
_INBOX_TRIES = 3


@dataclass(frozen=True)
class SiteStatus:
    at: datetime
    last_sweep: datetime | None
    mail_backlog: int
    oldest_mail: datetime | None
    overdue_games: int
    unreadable_games: int
    mail_server_fails: bool = False
    mail_is_refused: bool = False
    mail_server_said: str = ""
    inbox: InboxState | None = None
    reviews: Queue | None = None
    backup: BackupStatus | None = None

    @property
    def problems(self) -> list[str]:
        failing = {
            "sweep": not self.last_sweep or self.at - self.last_sweep > _SWEEP_LATE_AFTER,
            "mail": self.oldest_mail and self.at - self.oldest_mail > _MAIL_LATE_AFTER,
            "mail_server": self.mail_server_fails and self.mail_backlog,
            "mail_refused": self.mail_is_refused,
            "inbox": self.inbox and self.inbox.failures >= _INBOX_TRIES,
            "reviews": self.reviews and self.reviews.is_late,
            "overdue_games": self.overdue_games,
            "unreadable_games": self.unreadable_games,
            "backup": self.backup and self.backup.is_failing,
        }
        return [name for name, fails in failing.items() if fails]

    @property
    def inbox_is_fresh(self) -> bool:
        read_at = self.inbox.read_at if self.inbox else None
        return read_at is not None and self.at - read_at < timedelta(minutes=1)

    def seconds_since(self, moment: datetime | None) -> int | None:
        return max(0, int((self.at - moment).total_seconds())) if moment else None


def site_status() -> SiteStatus:
    # One dead address is no alarm. A server that refuses everyone has alarms of its own.
    waiting_since = Min(Coalesce("first_tried_at", "due_at"), filter=~Q(last_error__startswith="5"))
    queues = [
        _backlog(model).aggregate(count=Count("pk"), oldest=waiting_since)
        for model in MAIL_MODELS.values()
    ]
    server = server_state()
    return SiteStatus(
        at=timezone.now(),
        last_sweep=last_beat(),
        mail_backlog=sum(queue["count"] for queue in queues),
        oldest_mail=min((queue["oldest"] for queue in queues if queue["oldest"]), default=None),
        overdue_games=overdue_games().count(),
        unreadable_games=unreadable_games().count(),
        mail_server_fails=server.failures >= _MAIL_SERVER_TRIES,
        mail_is_refused=is_doubted(server),
        mail_server_said=server.last_error,
        inbox=inbox_state() if settings.INBOX else None,
        reviews=review_queue(),
        backup=backup_status(),
    )


def all_problems(site: SiteStatus, channels: list[ChannelStatus]) -> list[str]:
    return site.problems + [problem for each in channels for problem in each.problems]


def overdue_games() -> QuerySet[Game]:
    late = Game.objects.filter(due_at__lt=timezone.now() - _SWEEP_LATE_AFTER, sweep_error="")
    return late.order_by("due_at")


def unreadable_games() -> QuerySet[Game]:
    # The sweep puts these off by a minute, so the index on `due_at` finds them among all games.
    soon = Game.objects.filter(due_at__lt=timezone.now() + _SWEEP_LATE_AFTER)
    return soon.exclude(sweep_error="").order_by("due_at")


def stuck_mail(most: int) -> list[tuple[str, QueuedMail]]:
    """Lists the oldest mails of each kind whose last try failed, with their key in MAIL_MODELS."""
    return [
        (kind, row)
        for kind, model in MAIL_MODELS.items()
        for row in _backlog(model).exclude(last_error="").order_by("first_tried_at")[:most]
    ]


def _backlog(model: type[QueuedMail]) -> QuerySet[QueuedMail]:
    """Gives the mail that should have gone by now. Mail held back by choice isn't late."""
    late = Q(due_at__lte=timezone.now()) | Q(attempts__gt=0)
    rows = model._default_manager.filter(late, due_at__isnull=False)
    # Anyone can read the count, and on a small site it would tell of a private message.
    private = Q(topic=MailTopic.MESSAGE)
    if model is Digest:
        held = Notice.objects.filter(digest=OuterRef("pk"))
        return rows.filter(~Exists(held.filter(private)) | Exists(held.exclude(private)))
    return rows.exclude(private) if model is Notice else rows
