"""Sends a test message while its owner waits for the result."""

from accounts.links import site_link
from accounts.models import User
from accounts.outbox import reason
from games.lobby.lists import count_awaited
from games.models import Target
from games.notices import target_health
from games.notices.channel import Failure, Gone, ShortText
from games.notices.registry import by_name


def targets_of(user: User) -> list[Target]:
    """Returns the user's targets that are switched on, the working ones first."""
    live = user.targets.filter(channel__in=by_name(), switched_off_at=None)
    return list(live.order_by("failures", "pk"))


def send_test(target: Target, message: ShortText | None = None) -> str:
    """Sends a test, and returns what went wrong or "". The target need not be saved yet."""
    channel = by_name()[target.channel]
    message = message or ShortText(
        "A test from Domination",
        "It works. News of your games will come here.",
        site_link("my_games"),
        games_waiting=count_awaited(target.user_id) if target.user_id else 0,
    )
    try:
        channel.send(target, message)
    except Failure as failure:
        if target.pk and isinstance(failure, Gone) and not target.switched_off_at:
            target_health.note_failure(channel, target, failure)
        return reason(failure)
    if target.pk:
        target_health.note_success(target)
        Target.objects.filter(pk=target.pk).update(switched_off_at=None)
    return ""
