"""Builds the mail of a general notice."""

from django.utils import timezone

from accounts.links import through_sign_in
from accounts.mail.compose import Mail, compose, message_id
from accounts.mail.unsubscribe import Subscription
from accounts.models import MailChoice, MailTopic, SendStatus
from accounts.outbox import HeldBack
from games.models import GeneralNotice
from games.notices.email.compose import footer
from games.notices.email.digests import next_morning
from games.notices.mail_follows import general_notice_is_told_elsewhere
from games.notices.recheck import can_be_mailed


def prepare_general_notice(general_notice: GeneralNotice) -> Mail | SendStatus:
    user = general_notice.user
    choice = user.mail_choice(MailTopic(general_notice.topic))
    if choice == MailChoice.NEVER or not can_be_mailed(user):
        return SendStatus.UNWANTED
    morning = next_morning(user, after=general_notice.created_at)
    if choice == MailChoice.DIGEST and morning > timezone.now():
        raise HeldBack(morning)
    if general_notice_is_told_elsewhere(general_notice):
        return SendStatus.ELSEWHERE
    subscription = Subscription(user, general_notice.topic)
    headers = {"Message-ID": message_id(f"bulletin.{general_notice.pk}"), **subscription.headers}
    context = {
        "text": general_notice.text,
        "button": general_notice.button,
        "link": through_sign_in(general_notice.url),
        **footer(subscription),
    }
    return compose(user.email, general_notice.subject, "general_notice", context, headers)
