"""A bulletin as mail."""

from django.utils import timezone

from accounts.links import through_sign_in
from accounts.mail.compose import Mail, compose, message_id
from accounts.mail.unsubscribe import Subscription
from accounts.models import MailChoice, MailTopic, Outcome
from accounts.outbox import HeldBack
from games.models import Bulletin
from games.notices.email.compose import _footer
from games.notices.email.digests import _next_morning
from games.notices.mail_follows import bulletin_is_told_elsewhere
from games.notices.recheck import can_be_mailed


def prepare_bulletin(bulletin: Bulletin) -> Mail | Outcome:
    user = bulletin.user
    choice = user.mail_choice(MailTopic(bulletin.topic))
    if choice == MailChoice.NEVER or not can_be_mailed(user):
        return Outcome.UNWANTED
    morning = _next_morning(user, after=bulletin.created_at)
    if choice == MailChoice.DIGEST and morning > timezone.now():
        raise HeldBack(morning)
    if bulletin_is_told_elsewhere(bulletin):
        return Outcome.ELSEWHERE
    subscription = Subscription(user, bulletin.topic)
    headers = {"Message-ID": message_id(f"bulletin.{bulletin.pk}"), **subscription.headers}
    context = {
        "text": bulletin.text,
        "button": bulletin.button,
        "link": through_sign_in(bulletin.url),
        **_footer(subscription),
    }
    return compose(user.email, bulletin.subject, "bulletin", context, headers)
