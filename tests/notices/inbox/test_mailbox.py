"""Reaching the IMAP server, and what operators see when that fails."""

import re
import socket
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.mail.inbox.reading import claim, inbox_state
from domination_site import environment
from domination_site.doctor import Failure, mail
from games.staff.status import site_status
from tests.notices.inbox.mails import SENDER, read_mailbox
from tests.support.mail import member
from tests.support.programs import free_port

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock():
    """The real one, which certificates are dated by."""


@pytest.mark.parametrize("scheme", ["imaps", "imap+tls"])
def test_the_certificate_is_checked(imap, set_imap_url, monkeypatch, scheme):
    port = imap.tls_port if scheme == "imaps" else imap.port
    set_imap_url(imap.url_with(scheme, f"localhost:{port}"))
    with pytest.raises(Failure, match="SSL_CERT_FILE"):
        mail.check_inbox(may_send=False)
    monkeypatch.setenv("SSL_CERT_FILE", str(imap.certificate))
    assert "over TLS, opens INBOX" in mail.check_inbox(may_send=False)


def test_a_wrong_password_is_reported_and_not_tried_too_often(imap, set_imap_url, client, capsys):
    set_imap_url(imap.url_with("imap", f"127.0.0.1:{imap.port}", "wrong"))
    for _ in range(5):
        read_mailbox()
    assert inbox_state().failures == 3
    assert "inbox" in client.get("/status.json").json()["problems"]
    client.force_login(member("Ada", is_staff=True))
    assert "Authentication failed" in client.get("/staff/").text
    with pytest.raises(SystemExit):
        call_command("doctor")
    assert re.search("FAIL  Mailbox: .* user and password in IMAP_URL", capsys.readouterr().out)
    set_imap_url(imap.url)
    imap.receive(b"Subject: Hi\n\nHi")
    assert read_mailbox() == 1
    assert "inbox" not in site_status().problems


def test_a_server_that_is_down_or_silent_is_given_up_on(imap, set_imap_url, settings):
    settings.EMAIL_TIMEOUT = 0.05
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for port, said in ((free_port(), "refused"), (silent.getsockname()[1], "timed out")):
            set_imap_url(imap.url_with("imap", f"127.0.0.1:{port}"))
            assert read_mailbox() == 0
            assert said in inbox_state().last_error


def test_a_reader_that_died_holds_the_mailbox_only_for_a_while(imap, time_machine):
    imap.receive(b"Subject: Hi\n\nHi")
    time_machine.move_to("2025-01-01")
    claim()
    assert read_mailbox() == 0
    time_machine.shift(timedelta(minutes=4))
    assert read_mailbox() == 1


def test_a_mailbox_that_was_numbered_anew_is_read_again(imap):
    imap.receive(b"Subject: Hi\n\nHi")
    read_mailbox()
    state = inbox_state()
    state.numbering += 1
    state.save()
    assert read_mailbox() == 1


def test_the_first_pass_starts_from_recent_mail(imap):
    imap.receive(*[b"Subject: Old\n\nHi"] * 3, at=timezone.now() - timedelta(days=10))
    assert (read_mailbox(), read_mailbox()) == (0, 0)
    imap.receive(b"Subject: New\n\nHi")
    assert read_mailbox() == 1


def test_a_mended_setting_reads_what_came_meanwhile_and_no_more(imap, set_imap_url, time_machine):
    now = timezone.now()
    imap.receive(b"Subject: Old\n\nHi", at=now - timedelta(days=40))
    time_machine.move_to(now - timedelta(days=20))
    read_mailbox()
    time_machine.move_to(now)
    set_imap_url(imap.url_with("imap", f"127.0.0.1:{imap.port}", "wrong"))
    read_mailbox()
    imap.receive(b"Subject: Meanwhile\n\nHi", at=now - timedelta(days=10))
    set_imap_url(imap.url + "?replies=off")
    assert read_mailbox() == 1


def test_the_doctor_follows_a_mail_to_a_reply_address(imap, smtp, monkeypatch):
    monkeypatch.setattr(mail, "_TRIES", 2)
    monkeypatch.setattr(mail, "_SECONDS_BETWEEN_TRIES", 0)
    with pytest.raises(Failure, match=r"games\+doctor-.* didn't arrive"):
        mail.check_inbox(may_send=True)
    smtp.pass_on = imap.receive
    assert "arrives there" in mail.check_inbox(may_send=True)
    assert imap.count() == 0


@pytest.mark.parametrize(
    ("url", "sender"),
    [
        ("mail.example.org", SENDER),
        ("imaps://mail.example.org", SENDER),
        ("imaps://me:hunter2@", SENDER),
        ("imaps://me:hunter2@host?replies=no", SENDER),
        ("imaps://me:hunter2@host/a%22b", SENDER),
        ("imaps://me:hunter2@host", "me+games@example.org"),
    ],
)
def test_a_wrong_setting_stops_the_start(monkeypatch, url, sender):
    monkeypatch.setenv("IMAP_URL", url)
    with pytest.raises(environment.BadSetting, match="IMAP_URL") as refusal:
        environment.inbox(sender)
    assert "hunter2" not in str(refusal.value)


def test_no_password_leaves_the_host_without_tls(monkeypatch):
    monkeypatch.setenv("IMAP_URL", "imap://me:secret@mail.example.org")
    assert environment.inbox(SENDER).starttls
