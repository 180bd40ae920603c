"""Slow servers, wrong passwords, and the headers as they go over the wire."""

import re
from datetime import timedelta
from email.header import decode_header, make_header

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from accounts import outbox
from accounts.mail import backends, queue, sender, server
from accounts.mail.account_mail import prepare_account_mail
from accounts.models import AccountMail
from games.models import Game, Notice
from games.notices.email.sending import send_due
from tests.support.games import start_game
from tests.support.mail import queued
from tests.support.smtp import Smtp

pytestmark = pytest.mark.django_db


def test_a_slow_answer_to_the_final_dot_is_awaited_and_keeps_the_lease(
    smtp, settings, clock, monkeypatch
):
    queued()
    smtp.scanning = True
    renew, began = queue.Round._renew_lease, timezone.now()
    sent_by_others = []

    def two_minutes_pass(mail):
        renew(mail)
        clock.shift(timedelta(minutes=2))
        sent_by_others.append(send_due())
        smtp.scanning = timezone.now() - began < timedelta(minutes=8)

    monkeypatch.setattr(queue.Round, "_renew_lease", two_minutes_pass)
    hurry_once_the_mail_is_in(monkeypatch)
    assert send_due() == len(smtp.messages) == 1
    assert sent_by_others[:4] == [0, 0, 0, 0]


def hurry_once_the_mail_is_in(monkeypatch):
    """A short time-out all along would fail the earlier exchanges on a busy machine."""
    data = backends.Client.data

    def hurried(client, message):
        client.timeout = 0.02
        return data(client, message)

    monkeypatch.setattr(backends.Client, "data", hurried)


def test_a_server_that_never_answers_the_final_dot_gets_three_copies(smtp, clock, monkeypatch):
    monkeypatch.setattr(backends, "FINAL_DOT_SECONDS", 0)
    hurry_once_the_mail_is_in(monkeypatch)
    queued()
    smtp.scanning = True
    for _ in range(6):
        send_due()
        clock.shift(outbox.LONGEST_RETRY)
    smtp.wait_for("ada@example.org", count=3)
    assert (len(smtp.messages), AccountMail.objects.count()) == (3, 0)


@pytest.fixture
def guarded(smtp, settings):
    with Smtp(login=("club", "pässwörd ✓"), mechanisms_left_out=("LOGIN",)) as server:
        settings.EMAIL_PORT = server.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "club", "wrong"
        yield server


def test_a_wrong_password_rests_the_server_for_all_mail_until_it_is_mended(
    guarded, settings, clock
):
    for _ in range(40):
        queued()
    tried_at = []
    for second in range(0, 1600, 5):
        send_due()
        tried_at += [second] * (guarded.logins - len(tried_at))
        clock.shift(5)
    assert tried_at == [0, 15, 45, 105, 225, 465, 945, 1545]
    settings.EMAIL_HOST_PASSWORD = guarded.login[1]
    assert send_due() == 40


def test_after_a_rest_one_process_tries_the_server(guarded, clock):
    queued()
    send_due()
    clock.shift(outbox.FIRST_RETRY)
    with server.turn_at_server() as another_process_may:
        assert another_process_may
        send_due()
        assert guarded.logins == 1
    send_due()
    assert guarded.logins == 2


def test_new_mail_waits_at_most_a_minute_after_a_long_outage(smtp, clock):
    smtp.stop()
    queued()
    for _ in range(8):
        clock.shift(outbox.LONGEST_RETRY)
        send_due()
    smtp.start()
    queued("ben@example.org")
    clock.shift(timedelta(minutes=1))
    assert send_due() == len(smtp.to("ben@example.org")) == 1


@pytest.mark.parametrize("left_out", ["PLAIN", "LOGIN"])
@pytest.mark.parametrize(("password", "sent"), [("pässwörd ✓", 1), ("pässwörd ✗", 0)])
def test_a_password_may_be_in_any_alphabet(smtp, settings, left_out, password, sent):
    queued()
    with Smtp(login=("jürgen", "pässwörd ✓"), mechanisms_left_out=(left_out,)) as server:
        settings.EMAIL_PORT = server.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "jürgen", password
        assert (send_due(), server.logins) == (sent, 1)


def test_a_mail_that_can_never_be_written_is_given_up_after_a_day(smtp, clock):
    def prepare(row):
        raise KeyError("damaged")

    def settled_after(wait):
        clock.shift(wait)
        with queue.Round() as mail:
            mail.deliver(AccountMail.objects.all(), prepare)
        return mail.settled

    queued()
    assert not any(settled_after(timedelta(hours=2)) for _ in range(12))
    assert settled_after(timedelta(hours=2)) == 1
    assert not AccountMail.objects.exists()


def test_rows_that_come_round_again_after_a_restore_get_new_message_ids(smtp, clock):
    start_game()
    backup = list(Notice.objects.all())
    for _ in range(2):
        clock.shift(timedelta(minutes=5))
        send_due()
        Notice.objects.all().delete()
        Notice.objects.bulk_create(backup)
    names = [mail["Message-ID"] for mail in smtp.messages]
    assert len(set(names)) == len(names) == 2 * len(backup)
    assert len({mail["References"] for mail in smtp.messages}) == 1


def test_no_header_is_folded_after_its_colon_and_a_title_stays_text(smtp, settings, clock):
    settings.SITE_URL = "https://domination.a-club-with-a-rather-long-name.example.org"
    start_game()
    Game.objects.update(title="=?utf-8?q?a=0Ab?=")
    clock.shift(timedelta(minutes=5))
    assert send_due()
    for raw, mail in zip(smtp.raw, smtp.messages, strict=True):
        head = raw.partition(b"\r\n\r\n")[0].decode("ascii")
        assert re.search(r"^List-Unsubscribe: <https://\S{80,}>\r$", head, re.MULTILINE)
        assert not re.search(r"^\S+:\s*\r$", head, re.MULTILINE)
        assert mail["Subject"].endswith("] =?utf-8?q?a=0Ab?=")


_WORDS = st.sampled_from(["=?utf-8?q?a=0Ab?=", "=?", "?=", "x" * 90, "Åland", "島", "Bcc:", "_"])


@hypothesis_settings(derandomize=True, deadline=None)
@given(st.lists(_WORDS, min_size=1, max_size=8).map(" ".join))
def test_any_subject_is_read_as_it_was_written(subject):
    message = sender.Message(subject, "Hi", to=["ada@example.org"]).message()
    assert str(make_header(decode_header(message["Subject"]))) == subject
    assert not re.search(rb"^Subject:\s*$", message.as_bytes(), re.MULTILINE)


def test_an_address_with_an_encoded_word_reaches_nobody_else(smtp):
    mail = prepare_account_mail(queued("=?utf-8?q?ben?=@example.org"))
    with pytest.raises(sender.Refused):
        sender.Sender().send(mail)
    assert not smtp.messages
