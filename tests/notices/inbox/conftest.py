import pytest

from accounts.mail import queue
from accounts.mail.inbox import reading
from domination_site import environment
from tests.notices.inbox.mails import SENDER
from tests.support.games import past_setup
from tests.support.imap import Dovecot
from tests.support.mail import without_mail_so_far


@pytest.fixture(autouse=True)
def clock(time_machine, monkeypatch):
    monkeypatch.setattr(queue, "_ROUND_SECONDS", 600)
    monkeypatch.setattr(reading, "_ROUND_SECONDS", 600)
    # In the past, since Dovecot dates mail by the real clock and only recent mail is read.
    time_machine.move_to("2025-01-01 12:00 +0000", tick=False)
    return time_machine


@pytest.fixture(scope="session")
def dovecot():
    with Dovecot() as server:
        yield server


@pytest.fixture
def set_imap_url(settings, monkeypatch):
    def set_it(url):
        monkeypatch.setenv("IMAP_URL", url)
        settings.DEFAULT_FROM_EMAIL = SENDER
        settings.INBOX = environment.inbox(SENDER)

    return set_it


@pytest.fixture
def imap(dovecot, set_imap_url):
    """The site's mailbox, empty."""
    dovecot.empty()
    set_imap_url(dovecot.url)
    return dovecot


@pytest.fixture
def table(db):
    """Red is about to roll."""
    return without_mail_so_far(past_setup(title="Friday night"))
