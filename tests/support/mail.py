"""Accounts with a password and a checked address, and the mail that they get."""

import re
from unittest import mock

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import mail

from accounts.mail import queue
from accounts.models import AccountMail, User
from games.models import Notice
from games.notices.email.sending import send_due

PASSWORD = "seven green islands"


def member(name, **fields):
    user = User.objects.create_user(name, f"{name.lower()}@example.org", PASSWORD, **fields)
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


def queued(address="ada@example.org", subject="Hello"):
    return AccountMail.objects.create(address=address, subject=subject, text="Hi", html="<p>Hi")


def delivered(address=None):
    """Send what is due, and give the mail that this call sent."""
    before = len(mail.outbox)
    # The queue survives a mail that can't be written, which would pass for one rightly dropped.
    with mock.patch.object(queue.logger, "exception", side_effect=AssertionError):
        while send_due():
            pass
    return [sent for sent in mail.outbox[before:] if address in (None, *sent.to)]


def path_in(message):
    """The mail's own link, as a path for the test client."""
    return re.search(rf"^{re.escape(settings.SITE_URL)}(/\S*)$", message.body, re.MULTILINE)[1]


def without_mail_so_far(table):
    """Forgets the notices that setting a game up has queued."""
    Notice.objects.all().delete()
    return table
