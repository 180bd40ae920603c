import logging
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from accounts.mail.account_mail import prepare_account_mail
from accounts.mail.compose import Mail
from accounts.mail.queue import NotYet, Round
from accounts.models import AccountMail, Outcome
from games.mail import recheck
from games.mail.digests import hand_to_digest, prepare_digest
from games.mail.letters import letter
from games.mail.news import news_of
from games.models import Digest, Notice
from games.store.table import load_table

logger = logging.getLogger(__name__)

_WAIT_FOR_REPAIR = timedelta(days=1)


def send_due() -> int:
    """Sends a bounded batch of the mail that is due, and says how many rows were settled."""
    with Round() as mail:
        # Account mail first: someone is waiting at the screen for it.
        mail.deliver(AccountMail.objects.all(), prepare_account_mail)
        mail.deliver(Notice.objects.select_related("user"), _prepare_notice)
        mail.deliver(Digest.objects.select_related("user"), prepare_digest)
    return mail.settled


def _prepare_notice(notice: Notice) -> Mail | Outcome:
    """Mail about a game that can't be read is retried for a while, in case staff mend it."""
    try:
        return _letter_if_due(notice)
    except (NotYet, InterfaceError, OperationalError):
        raise
    except Exception:
        if not notice.first_tried_at or timezone.now() - notice.first_tried_at < _WAIT_FOR_REPAIR:
            raise
        logger.exception("game=%s can't be read, so a mail about it was dropped", notice.game_id)
        return Outcome.FAILED


def _letter_if_due(notice: Notice) -> Mail | Outcome:
    if not recheck.can_be_mailed(notice.user):
        return Outcome.UNWANTED
    table = load_table(notice.game_id)
    if reason := recheck.reason_to_drop(notice, table):
        return reason
    recheck.wait_for_automatic_turn(notice, table)
    if hand_to_digest(notice, table.game):
        return Outcome.IN_DIGEST
    return letter(notice, news_of(notice, table))
