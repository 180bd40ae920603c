"""What a mail server's refusal does: to one address, or to the operator's status page."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.mail._replies import says_address_is_dead
from accounts.models import AccountMail, User
from games.mail.delivery import send_due
from games.models import Notice
from games.services import outages
from tests.support.games import start_game
from tests.support.mail import member, queued

pytestmark = pytest.mark.django_db

DEAD = [
    "550 5.1.1 User unknown in relay recipient table",
    "550 5.1.1 <a@b.org>: Recipient address rejected: User unknown in virtual mailbox table",
    "550 5.1.1 <sender@relay.org>: Recipient address rejected: User unknown",
    "550 5.1.1 The email account that you tried to reach does not exist. Please try",
    "550 5.2.1 The email account that you tried to reach is disabled.",
    "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by SMTP address lookup",
    "550 5.2.1 <a@b.org>... Addressee unknown, relay=[192.0.2.1]",
    "550 cuda_nsu 5.1.1 <a@b.org> Recipient address rejected: User unknown",
    "550 No such user (a@b.org)",
    "550 User does not exist",
    "550 <a@b.org>... User unknown",
    "550 Invalid recipient: <a@b.org>",
    "550 sorry, no mailbox here by that name (#5.1.1)",
    "550 5.1.2 Host unknown",
    "551 5.1.6 Recipient has moved",
    "553 5.1.3 Bad recipient address syntax",
    "554 delivery error: dd This user doesn't have a yahoo.com account (a@yahoo.com) [0]",
    "556 5.1.10 <a@b.org>: Recipient address rejected: Domain b.org does not accept mail (nullMX)",
]
NOT_DEAD = [
    "550 SMTP AUTH is required for message submission on port 587",
    "550 5.4.5 Daily user sending limit exceeded",
    "550 5.4.5 Daily user sending quota exceeded.",
    "550 5.4.1 Recipient address rejected: Access denied",
    "550 5.2.1 The user you are trying to contact is receiving mail too quickly.",
    "550 Requested action not taken: mailbox unavailable",
    "550 Administrative prohibition",
    "550 Blocked",
    "550 Blocked: 5.1.1.9 is listed",
    "550 rejecting spoofed message",
    "550 relay not permitted",
    "550 Unrouteable address",  # Exim, also when its own DNS is broken
    "550 Verification failed for <games@b.org> No Such User Here Sender verify failed",
    "550 5.1.0 <games@b.org>: Sender address rejected: User unknown in virtual mailbox table",
    "550 5.1.1 <games@b.org> sender rejected",
    "550 5.1.8 Access denied, bad outbound sender",
    "550 5.7.1 Invalid user or password",
    "550 <unknown.user@b.org> rejected",
    "501 Syntax error in parameters or arguments",
    "530 5.7.0 Must issue a STARTTLS command first",
    "552 5.2.2 Mailbox full",
    "553 sorry, that domain isn't in my list of allowed rcpthosts (#5.7.1)",
    "554 5.7.1 <a@b.org>: Relay access denied",
    "554 Message rejected: Email address is not verified.",
    "554 Transaction failed",
    "450 4.1.1 <a@b.org>: Recipient address rejected: User unknown in local recipient table",
    "450 4.2.0 Greylisted",
]


@pytest.mark.parametrize("reply", DEAD + NOT_DEAD)
def test_an_address_is_dead_only_if_the_reply_says_so(reply):
    assert says_address_is_dead(int(reply[:3]), reply[4:]) == (reply in DEAD)


def problems():
    outages.beat()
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


@pytest.mark.parametrize("reply", [DEAD[0], *NOT_DEAD[:2]])
@pytest.mark.parametrize("after_the_mail", [False, True])
def test_the_verdict_is_the_same_before_and_after_the_mail(smtp, reply, after_the_mail):
    refuse(smtp, reply, 1)
    if after_the_mail:
        smtp.refusals, smtp.final_reply = {}, reply
    send_due()
    assert stopped() == (["P0"] if reply in DEAD else [])
    assert AccountMail.objects.exists() == (reply not in DEAD)


@pytest.mark.parametrize("reply", [DEAD[0], *NOT_DEAD[:2]])
def test_many_refusals_alarm_the_operator_and_stop_nobody(smtp, clock, client, reply):
    refuse(smtp, reply, 8)
    send_due()
    assert (stopped(), problems()) == ([], ["mail_refused"])
    client.force_login(member("Staff", is_staff=True))
    assert f"Last error: {reply}" in client.get("/staff/").text
    smtp.refusals.clear()
    clock.shift(timedelta(minutes=1))
    assert send_due() >= 4
    assert problems() == []


def test_game_mail_to_the_first_few_refused_is_sent_after_all(smtp, clock):
    start_game()
    clock.shift(timedelta(minutes=5))
    smtp.refusals = dict.fromkeys(User.objects.values_list("email", flat=True), DEAD[0])
    owed = Notice.objects.count()
    send_due()
    assert len(stopped()) == 2
    refuse(smtp, DEAD[0], 3)
    send_due()
    smtp.refusals.clear()
    clock.shift(timedelta(minutes=1))
    send_due()
    assert stopped() == []
    assert Notice.objects.filter(outcome="sent").count() == owed > 0


def test_many_dead_addresses_are_stopped_once_other_mail_gets_through(smtp, clock):
    refuse(smtp, DEAD[0], 10)
    send_due()
    clock.shift(1)
    queued("ben@example.org")
    AccountMail.objects.filter(address="ben@example.org").update(due_at="2020-01-01 00:00Z")
    clock.shift(timedelta(minutes=1))
    send_due()
    assert (len(stopped()), problems()) == (6, [])


def test_dead_addresses_among_live_ones_raise_no_alarm(smtp):
    for number in range(6):
        smtp.refusals[queued(member(f"P{number}").email).address] = DEAD[0]
        queued("ben@example.org")
    send_due()
    assert (len(stopped()), problems()) == (6, [])


def test_strangers_with_made_up_addresses_raise_no_alarm(smtp, client):
    for number in range(6):
        form = {"username": f"P{number}", "email": f"p{number}@example.org"}
        smtp.refusals[form["email"]] = DEAD[0]
        Client().post("/accounts/signup/", form | {"password1": "seven green islands"})
    assert send_due() == 6
    assert problems() == []


def test_a_wrong_sender_is_reported_within_a_minute(smtp, clock):
    smtp.sender_refusal = "553 5.7.1 Sender address rejected: not owned by user"
    queued(member("Ada").email)
    for wait in (0, 15, 30):
        assert problems() == []
        clock.shift(wait)
        send_due()
    assert (stopped(), problems()) == ([], ["mail_server"])
