"""Says whether anything still calls a player to their turns, and warns them if not."""

from django.db.models import QuerySet
from django.urls import reverse

from accounts.links import through_sign_in
from accounts.mail.account_mail import queue_account_mail
from accounts.models import MailChoice, MailTopic, User
from games.models import Target
from games.notices.recheck import can_be_mailed
from games.notices.registry import by_name


def is_called_to_turns(user: User, without: QuerySet[Target] | None = None) -> bool:
    wants_mail = user.mail_choice(MailTopic.TURN) != MailChoice.NEVER
    if wants_mail and not user.mail_is_refused and can_be_mailed(user):
        return True
    columns = {name: channel.column for name, channel in by_name().items()}
    ways = [name for name, column in columns.items() if user.wants(MailTopic.TURN, by=column)]
    live = user.targets.filter(channel__in=ways, switched_off_at=None)
    return (live if without is None else live.exclude(pk__in=without.values("pk"))).exists()


def warn_if_last(lost: Target) -> None:
    """Mails a player who has just lost the last target that told them of their turns."""
    user = lost.user
    if user is None or Target.objects.filter(pk=lost.pk).exists():
        return
    relied = user.wants(MailTopic.TURN, by=by_name()[lost.channel].column)
    if relied and can_be_mailed(user) and not is_called_to_turns(user):
        device = by_name()[lost.channel].name_of(lost)
        context = {"device": device, "link": through_sign_in(reverse("account_settings"))}
        queue_account_mail("last_device_gone", user.email, context)
