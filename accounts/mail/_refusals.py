"""Stopping mail to a dead address, and taking that back when the server refuses everyone."""

import logging

from django.apps import apps
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.mail import _server
from accounts.models import MailServerState, Outcome, QueuedMail, SentMail, User

logger = logging.getLogger(__name__)


@transaction.atomic  # so that no address is stopped just after the stops were taken back
def weigh_refusal(row: QueuedMail | SentMail, address: str, reply: str, *, says_dead: bool) -> bool:
    """True if mail to the address was stopped."""
    owners = User.objects.filter(email=address)
    # Anyone can sign up with a made-up address, and must not raise the alarm by that.
    player = owners.exclude(emailaddress__verified=False, last_login=None).first()
    tried_at = row.first_tried_at or timezone.now()
    if player and (doubted := _server.note_refusal(player.pk, tried_at, reply)):
        logger.error("The mail server refuses every player, so the fault is not theirs: %s", reply)
        _take_back(doubted)
        return False
    if not says_dead or (not player and _server.is_doubted(_server.server_state())):
        return False
    owners.update(refused_email=address)
    return True


def _take_back(state: MailServerState) -> None:
    """Mail that the stops cost is queued again, and is rechecked like any other."""
    stopped = User.objects.filter(pk__in=state.refused_users).exclude(refused_email="")
    if not stopped.update(refused_email=""):
        return
    lost = Q(
        user__in=state.refused_users,
        outcome__in=[Outcome.REFUSED, Outcome.UNWANTED],
        settled_at__gte=state.first_refusal_at,
    )
    for model in apps.get_models():
        if issubclass(model, QueuedMail) and hasattr(model, "user"):
            rows = model._default_manager.filter(lost)
            rows.update(due_at=timezone.now(), outcome="", settled_at=None)
