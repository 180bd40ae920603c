"""Removes what accounts no longer need, every hour."""

from contextlib import suppress
from datetime import timedelta

from django.core.management import call_command
from django.db.models import ProtectedError
from django.utils import timezone

from accounts.mail.inbox.sent import forget_old_mail
from accounts.names import free_former_names
from accounts.rate_limits import forget_ended_windows
from accounts.sign_up import never_confirmed

CONFIRM_WITHIN = timedelta(days=30)


def tidy() -> None:
    """Removes what has run out: sessions, rate counts, former names and unconfirmed sign-ups."""
    call_command("clearsessions")
    forget_ended_windows()
    free_former_names()
    forget_old_mail()
    for user in never_confirmed().filter(date_joined__lt=timezone.now() - CONFIRM_WITHIN):
        with suppress(ProtectedError):  # Some game knows them, so they stay.
            user.delete()
