"""The queue against a real SMTP server. Account mail stands for every kind of row."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from django.db import connection
from django.utils import timezone

from accounts import outbox
from accounts.mail import queue
from accounts.mail.account_mail import prepare_account_mail
from accounts.models import AccountMail, User
from games.notices.email.sending import send_due
from tests.support.mail import PASSWORD, member, queued

pytestmark = pytest.mark.django_db


def test_a_mail_is_sent_once_in_text_and_html_and_its_secret_is_not_kept(smtp):
    queued()
    assert (send_due(), send_due()) == (1, 0)
    [mail] = smtp.messages
    assert [part.get_content_type() for part in mail.iter_parts()] == ["text/plain", "text/html"]
    assert not AccountMail.objects.exists()


def test_sign_up_works_while_smtp_is_down_and_the_mail_follows(client, smtp, time_machine):
    smtp.stop()
    form = {"username": "Ada", "email": "ada@example.org", "password1": PASSWORD}
    assert client.post("/accounts/signup/", form).status_code == 302
    waits = []
    for _ in range(8):
        assert send_due() == 0
        waits.append((AccountMail.objects.get().due_at - timezone.now()).total_seconds())
        time_machine.shift(waits[-1])
    assert waits == [15, 30, 60, 120, 240, 480, 600, 600]
    smtp.start()
    send_due()
    assert len(smtp.to("ada@example.org", "Confirm")) == 1


def test_a_hanging_server_costs_a_round_one_time_out(smtp, settings, time_machine):
    for _ in range(5):
        queued()
    settings.EMAIL_TIMEOUT, smtp.hanging = 0.2, True
    assert send_due() == 0
    assert AccountMail.objects.filter(attempts=1).count() == 1
    settings.EMAIL_TIMEOUT, smtp.hanging = 15, False
    time_machine.shift(outbox.FIRST_RETRY)
    assert send_due() == len(smtp.messages) == 5


def test_a_worker_killed_in_mid_send_loses_nothing(smtp, time_machine, monkeypatch):
    def die(*_):
        raise SystemExit

    queued()
    with monkeypatch.context() as patch:
        patch.setattr(queue, "settle", die)
        with pytest.raises(SystemExit):
            send_due()
    assert send_due() == 0
    time_machine.shift(outbox.LEASE)
    assert send_due() == 1
    first, second = smtp.messages
    assert first["Message-ID"] == second["Message-ID"]


@pytest.mark.django_db(transaction=True)
def test_two_workers_do_not_both_send(smtp):
    for number in range(20):
        queued(subject=str(number))
    both_have_listed = threading.Barrier(2, timeout=60)

    def work(_):
        def prepare(row):
            if not mail.settled:
                both_have_listed.wait()
            return prepare_account_mail(row)

        try:
            with queue.Round() as mail:
                mail.deliver(AccountMail.objects.all(), prepare)
            return mail.settled
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(work, range(2)))
    assert sorted(int(mail["Subject"]) for mail in smtp.messages) == list(range(20))


def test_a_row_that_cannot_be_written_does_not_hold_up_the_rest(smtp):
    broken = queued(subject="two\nlines")
    queued()
    assert send_due() == len(smtp.messages) == 1
    broken.refresh_from_db()
    assert "newlines" in broken.last_error


@pytest.mark.parametrize("reply", ["550 Greylisted", "450 4.1.1 User unknown"])
def test_only_the_number_says_whether_a_refusal_is_for_good(smtp, clock, reply):
    smtp.refusals[queued().address] = reply
    send_due()
    clock.shift(1)
    queued("ben@example.org")
    send_due()
    clock.shift(timedelta(days=1))
    send_due()
    assert AccountMail.objects.exists() == reply.startswith("4")
    assert len(smtp.to("ben@example.org")) == 1


def test_a_mail_put_off_for_five_days_is_given_up(smtp, time_machine):
    smtp.refusals[queued().address] = "450 Later"
    AccountMail.objects.update(attempts=5 * 24 * 6 - 2)
    assert send_due() == 0
    time_machine.shift(timedelta(minutes=10))
    assert send_due() == 1


def test_the_banner_leads_to_changing_the_address_and_goes_with_it(client):
    ada = member("Ada", refused_email="ada@example.org")
    client.force_login(ada)
    assert "mail-fails" in client.get("/accounts/password/change/").text
    client.post("/accounts/settings/resume-mail/")
    assert "mail-fails" not in client.get("/accounts/password/change/").text
    User.objects.update(refused_email=ada.email, email="new@example.org")
    assert "mail-fails" not in client.get("/accounts/password/change/").text


def test_with_no_server_mail_becomes_files_and_shows_on_the_console(
    client, settings, tmp_path, capsys
):
    settings.EMAIL_BACKEND = "accounts.mail.backends.EmlBackend"
    settings.EMAIL_FILE_PATH = tmp_path / "mail"
    ada = member("Ada")
    client.post("/accounts/password/reset/", {"email": ada.email})
    client.post("/accounts/login/code/", {"email": ada.email})
    send_due()
    files = list((tmp_path / "mail").iterdir())
    assert [file.suffix for file in files] == [".eml", ".eml"]
    console = capsys.readouterr().out
    for file in files:
        assert message_from_bytes(file.read_bytes(), policy=policy.default)["Subject"] in console
    assert f"    {settings.SITE_URL}/accounts/password/reset/key/" in console
