"""What a mail server's refusal does: to one address, or to the operator's status page."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import AccountMail, User
from games.models import BackupState, Notice
from games.notices.email.sending import send_due
from games.play.clocks import outages
from tests.support.games import make_user, pass_turn, past_setup, start_game
from tests.support.mail import PASSWORD, member, queued, without_mail_so_far

pytestmark = pytest.mark.django_db

UNKNOWN = "550 5.1.1 User unknown"
# The words prove nothing: servers send 5.1.1 for a full mailbox, and 5.4.1 for an unknown user.
REPLIES = [UNKNOWN, "550 5.4.1 Access denied"]
ADA, BEN = "ada@example.org", "ben@example.org"
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


def problems():
    """Of a site whose sweep and backups are running."""
    outages.beat()
    BackupState.objects.update_or_create(pk=1, defaults={"made_at": timezone.now()})
    answer = Client().get("/status.json")
    assert answer.status_code == (503 if answer.json()["problems"] else 200)
    return answer.json()["problems"]


def stopped():
    return sorted(user.username for user in User.objects.all() if user.mail_is_refused)


def refuse(smtp, reply, count):
    for number in range(count):
        address = member(f"P{number}").email
        smtp.refusals[address] = reply
        queued(address)


def has_banner(user):
    client = Client()
    client.force_login(user)
    return 'id="mail-fails"' in client.get("/accounts/password/change/").text


@pytest.fixture
def ada(smtp):
    member("Ben")
    smtp.refusals[ADA] = UNKNOWN
    return member("Ada")


@pytest.fixture
def fail(clock):
    """Mails to Ada and to Ben, one after each pause."""

    def fail_after(*pauses, to=(ADA, BEN)):
        for pause in pauses:
            clock.shift(pause)
            for address in to:
                queued(address)
            send_due()
            clock.shift(MINUTE)
            send_due()

    return fail_after


@pytest.mark.parametrize("reply", REPLIES)
def test_three_days_of_failures_stop_an_address_whatever_the_words(smtp, ada, fail, reply):
    smtp.refusals[ADA] = reply
    fail(DAY)
    assert (stopped(), has_banner(ada)) == ([], True)
    fail(MINUTE, MINUTE, DAY)
    assert stopped() == []
    fail(DAY)
    assert (stopped(), has_banner(ada), problems()) == (["Ada"], True, [])


def test_a_refusal_after_the_mail_counts_too(smtp, ada):
    smtp.refusals, smtp.final_reply = {}, "554 Transaction failed"
    queued(ADA)
    send_due()
    assert has_banner(ada)


def test_nobody_is_stopped_while_no_other_mail_goes_through(smtp, ada, fail):
    smtp.refusals[BEN] = UNKNOWN
    fail(DAY, DAY, DAY, DAY)
    fail(30 * MINUTE, to=[])
    assert (stopped(), problems()) == ([], ["mail_refused"])
    smtp.refusals.clear()
    fail(10 * MINUTE, to=[])
    assert (len(smtp.to(ADA)), has_banner(ada), problems()) == (4, False, [])


def test_one_mail_that_is_tried_for_days_counts_once(ada, fail):
    fail(DAY, to=[ADA])
    fail(DAY, DAY, to=[])
    fail(MINUTE, to=[BEN])
    assert (stopped(), problems()) == ([], [])


def sign_in_by_code(client, smtp):
    client.post("/accounts/login/code/", {"email": ADA})
    code = AccountMail.objects.latest("pk").subject.split()[0]
    client.post("/accounts/login/code/confirm/", {"code": code})
    AccountMail.objects.all().delete()


def open_a_link(client, smtp, settings, signed_in=ADA):
    del smtp.refusals[ADA]
    link = f"{settings.SITE_URL}/help/?a=1#mail"
    AccountMail.objects.create(address=ADA, subject="Hi", text=link, html=f'<a href="{link}">')
    send_due()
    smtp.refusals[ADA] = UNKNOWN
    mail = smtp.to(ADA)[-1]
    link = mail.get_body(("plain",)).get_content().strip()
    assert link.endswith("#mail")
    assert f'"{link.replace("&", "&amp;")}"' in mail.get_body(("html",)).get_content()
    if signed_in:
        client.force_login(User.objects.get(email=signed_in))
    assert client.get(link).status_code == 200


@pytest.mark.parametrize("way", ["code", "link", "link, then password", "button"])
def test_a_sign_of_life_starts_the_count_again(smtp, ada, fail, client, settings, way):
    fail(DAY, DAY)
    if way == "code":
        sign_in_by_code(client, smtp)
    elif way == "button":
        client.force_login(ada)
        client.post("/accounts/settings/resume-mail/")
    else:
        open_a_link(client, smtp, settings, signed_in=ADA if way == "link" else None)
        client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert not has_banner(ada)
    fail(DAY, DAY)
    assert (stopped(), has_banner(ada)) == ([], True)


def test_a_password_or_a_link_that_another_opens_is_no_sign_of_life(smtp, ada, fail, settings):
    fail(DAY, DAY)
    open_a_link(Client(), smtp, settings, signed_in=None)
    open_a_link(Client(), smtp, settings, signed_in=BEN)
    Client().post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    fail(DAY)
    assert stopped() == ["Ada"]


def test_a_stopped_address_is_tried_once_a_week(smtp, ada, fail, clock, client):
    fail(DAY, DAY, DAY)
    AccountMail.objects.all().delete()
    smtp.refusals.clear()
    table = without_mail_so_far(past_setup(users=[ada, make_user("blue", email="")]))
    arrived = []
    for days in (6, 2, 2, 6):
        clock.shift(days * DAY)
        table = pass_turn(pass_turn(table))
        clock.shift(2 * MINUTE)
        send_due()
        arrived.append(len(smtp.to(ADA)))
    assert (arrived, stopped()) == ([0, 1, 1, 2], ["Ada"])
    client.force_login(ada)
    client.get(re.search(r"http\S+", smtp.to(ADA)[-1].get_body(("plain",)).get_content())[0])
    assert stopped() == []


def test_staff_see_the_last_refusal(ada, fail, client):
    fail(DAY)
    client.force_login(member("Staff", is_staff=True))
    assert UNKNOWN in client.get(f"/staff/players/{ada.pk}/").text


@pytest.mark.parametrize("reply", REPLIES)
def test_many_refusals_alarm_the_operator_and_stop_nobody(smtp, clock, client, reply):
    refuse(smtp, reply, 8)
    send_due()
    assert (stopped(), problems()) == ([], ["mail_refused"])
    client.force_login(member("Staff", is_staff=True))
    assert f"Last error: {reply}" in client.get("/staff/").text
    smtp.refusals.clear()
    clock.shift(MINUTE)
    assert (send_due(), problems()) == (8, [])


def test_game_mail_that_the_server_refused_for_everyone_is_sent_after_all(smtp, clock):
    start_game()
    clock.shift(5 * MINUTE)
    smtp.refusals = dict.fromkeys(User.objects.values_list("email", flat=True), UNKNOWN)
    owed = Notice.objects.count()
    send_due()
    smtp.refusals.clear()
    clock.shift(MINUTE)
    send_due()
    assert Notice.objects.filter(outcome="sent").count() == owed > 0


def test_dead_addresses_among_live_ones_raise_no_alarm_and_are_given_up(smtp, fail):
    for number in range(6):
        smtp.refusals[queued(member(f"P{number}").email).address] = UNKNOWN
        queued(BEN)
    fail(MINUTE, 60 * MINUTE, to=[BEN])
    assert (AccountMail.objects.count(), problems()) == (6, [])
    fail(DAY, to=[])
    assert (AccountMail.objects.count(), problems()) == (0, [])


def test_a_sending_limit_that_lets_some_mail_through_loses_none(smtp, ada, fail):
    fail(MINUTE, to=[ADA])
    fail(MINUTE, MINUTE, to=[BEN])
    smtp.refusals.clear()
    fail(60 * MINUTE, to=[])
    assert (len(smtp.to(ADA)), has_banner(ada)) == (1, False)


def test_strangers_with_made_up_addresses_raise_no_alarm(smtp, fail):
    for number in range(6):
        form = {"username": f"P{number}", "email": f"p{number}@example.org"}
        smtp.refusals[form["email"]] = UNKNOWN
        Client().post("/accounts/signup/", form | {"password1": "seven green islands"})
    fail(MINUTE, 60 * MINUTE, to=[])
    assert problems() == []


def test_a_wrong_sender_is_reported_within_a_minute(smtp, clock):
    smtp.sender_refusal = "553 5.7.1 Sender address rejected: not owned by user"
    queued(member("Ada").email)
    for wait in (0, 15, 30):
        assert problems() == []
        clock.shift(wait)
        send_due()
    assert (stopped(), problems()) == ([], ["mail_server"])
