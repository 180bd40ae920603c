"""Rechecks and sends all the mail that is due."""

from collections.abc import Callable
from typing import TypeVar

from django.utils import timezone

from accounts import address_claims
from accounts.links import through_sign_in
from accounts.mail.account_mail import prepare_account_mail
from accounts.mail.compose import Mail, compose, message_id
from accounts.mail.queue import Round
from accounts.mail.unsubscribe import Subscription
from accounts.models import AccountMail, MailChoice, MailTopic, SendStatus
from accounts.outbox import HeldBack
from games.models import Digest, GeneralNotice, InvitationMail, Notice
from games.notices import recheck
from games.notices.email.compose import footer, notice_mail
from games.notices.email.digests import hand_to_digest, next_morning, prepare_digest
from games.notices.email.holding_back import general_notice_is_told_elsewhere, is_told_elsewhere
from games.notices.email.invitations import prepare_invitation
from games.notices.reader import writing_to
from games.notices.recheck import can_be_mailed
from games.notices.text import text_of_notice
from games.store.seats import keepers
from games.store.table import load_table

_Row = TypeVar("_Row", Notice, GeneralNotice, Digest)


def send_due() -> int:
    """Sends a bounded batch of the mail that is due, and says how many rows were settled."""
    with Round() as mail:
        # Account mail first: someone is waiting at the screen for it.
        mail.deliver(AccountMail.objects.all(), prepare_account_mail)
        mail.deliver(Notice.objects.select_related("user"), _for_reader(_prepare_notice))
        mail.deliver(
            GeneralNotice.objects.select_related("user"), _for_reader(prepare_general_notice)
        )
        mail.deliver(Digest.objects.select_related("user"), _for_reader(prepare_digest))
        mail.deliver(InvitationMail.objects.all(), prepare_invitation)
    return mail.settled


def _for_reader(
    prepare: Callable[[_Row], Mail | SendStatus],
) -> Callable[[_Row], Mail | SendStatus]:
    def in_their_language(row: _Row) -> Mail | SendStatus:
        with writing_to(row.user):
            return prepare(row)

    return in_their_language


def _prepare_notice(notice: Notice) -> Mail | SendStatus:
    if notice.user.is_guest:
        return _remind_guest(notice)
    if not recheck.can_be_mailed(notice.user):
        return SendStatus.UNWANTED
    table = load_table(notice.game_id)
    recheck.wait_for_open_page(notice, table)
    if reason := recheck.reason_to_drop(notice, table):
        return reason
    recheck.wait_for_automatic_turn(notice, table)
    if hand_to_digest(notice, table.game):
        return SendStatus.IN_DIGEST
    if is_told_elsewhere(notice, table):
        return SendStatus.ELSEWHERE
    return notice_mail(notice, text_of_notice(notice, table))


def _remind_guest(notice: Notice) -> SendStatus:
    """Sends a guest the mail that confirms their address again, in place of the turn's mail."""
    table = load_table(notice.game_id)
    if reason := recheck.reason_to_drop(notice, table):
        return reason
    recheck.wait_for_automatic_turn(notice, table)
    if notice.topic == MailTopic.TURN and len(keepers(table.players)) > 1:
        address_claims.repeat_once(notice.user)
    return SendStatus.UNWANTED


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
