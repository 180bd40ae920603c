"""Rechecks and sends all the mail that is due."""

from accounts import address_claims
from accounts.mail.account_mail import prepare_account_mail
from accounts.mail.compose import Mail
from accounts.mail.queue import Round
from accounts.models import AccountMail, MailTopic, SendStatus
from games.models import Digest, GeneralNotice, InvitationMail, Notice
from games.notices import recheck
from games.notices.email.compose import letter
from games.notices.email.digests import hand_to_digest, prepare_digest
from games.notices.email.general import prepare_general_notice
from games.notices.email.invitations import prepare_invitation
from games.notices.mail_follows import is_told_elsewhere
from games.notices.text import text_of_notice
from games.store.table import load_table


def send_due() -> int:
    """Sends a bounded batch of the mail that is due, and says how many rows were settled."""
    with Round() as mail:
        # Account mail first: someone is waiting at the screen for it.
        mail.deliver(AccountMail.objects.all(), prepare_account_mail)
        mail.deliver(Notice.objects.select_related("user"), _prepare_notice)
        mail.deliver(GeneralNotice.objects.select_related("user"), prepare_general_notice)
        mail.deliver(Digest.objects.select_related("user"), prepare_digest)
        mail.deliver(InvitationMail.objects.all(), prepare_invitation)
    return mail.settled


def _prepare_notice(notice: Notice) -> Mail | SendStatus:
    if notice.user.is_guest:
        return _remind_guest(notice)
    if not recheck.can_be_mailed(notice.user):
        return SendStatus.UNWANTED
    table = load_table(notice.game_id)
    if reason := recheck.reason_to_drop(notice, table):
        return reason
    recheck.wait_for_automatic_turn(notice, table)
    if hand_to_digest(notice, table.game):
        return SendStatus.IN_DIGEST
    if is_told_elsewhere(notice, table):
        return SendStatus.ELSEWHERE
    return letter(notice, text_of_notice(notice, table))


def _remind_guest(notice: Notice) -> SendStatus:
    """Sends a guest the mail that confirms their address again, in place of the turn's mail."""
    table = load_table(notice.game_id)
    if reason := recheck.reason_to_drop(notice, table):
        return reason
    recheck.wait_for_automatic_turn(notice, table)
    if notice.topic == MailTopic.TURN and sum(not each.bot for each in table.players) > 1:
        address_claims.repeat_once(notice.user)
    return SendStatus.UNWANTED
