from datetime import timedelta

import pytest

from accounts.mail.server import MANY_REFUSALS
from accounts.models import User
from games.models import Message
from games.staff.status import site_status
from tests.notices.inbox.mails import (
    BLUE,
    PLAIN_BOUNCES,
    as_received,
    plain_bounce,
    read_mailbox,
    reply_to,
    report,
    turn_mail,
)
from tests.support.mail import delivered, member, queued

pytestmark = pytest.mark.django_db
RED = "red@example.com"


def stopped():
    return [user.email for user in User.objects.all() if user.mail_is_refused]


def failing():
    return {user.email: user.mail_failure for user in User.objects.all() if user.mail_is_failing}


def mailed(address):
    queued(address, "550 is your secret code")
    return as_received(delivered(address)[-1])


def a_day_of_bounces(imap, clock, bouncing=(BLUE,)):
    clock.shift(timedelta(days=1))
    sent = {address: mailed(address) for address in (BLUE, RED)}
    imap.receive(*(report(sent[each], "550 5.7.1 No", to=each) for each in bouncing))
    read_mailbox()


def test_three_days_of_late_bounces_stop_the_address_unless_a_reply_comes(imap, table, clock):
    ours = turn_mail(table, clock)
    for day in range(5):
        assert stopped() == []
        a_day_of_bounces(imap, clock)
        if day == 1:
            imap.receive(reply_to(ours))
            read_mailbox()
    assert stopped() == [BLUE]


def test_nobody_is_stopped_while_all_mail_bounces(imap, table, clock):
    for _ in range(4):
        a_day_of_bounces(imap, clock, bouncing=(BLUE, RED))
    assert stopped() == []


def test_a_bounce_counts_once(imap, table, client):
    bounce = report(mailed(BLUE))
    imap.receive(bounce)
    read_mailbox()
    assert (list(failing()), imap.count(), Message.objects.count()) == ([BLUE], 0, 0)
    client.force_login(User.objects.get(email=BLUE))
    client.post("/accounts/settings/resume-mail/")
    imap.receive(bounce)
    read_mailbox()
    assert failing() == {}


def test_any_failure_with_the_token_counts_and_only_its_reason_is_kept(imap, table):
    for make, kept in [
        (report, "550 5.1.1 User unknown (5.0.0)"),
        (lambda ours: report(ours, "552 Full", whole=False), "552 Full (5.0.0)"),
        (lambda ours: report(ours, "550 Gone", to="forwarded@example.net"), "550 Gone (5.0.0)"),
        (lambda ours: report(ours, "451 Timed out"), "451 Timed out (4.0.0)"),
        (lambda ours: report(ours, "554 Spam: http://a.b/key"), "554 Spam: … (5.0.0)"),
        (lambda ours: report(ours).replace(b"Action:", b"X:"), "No reason was given"),
        (lambda ours: plain_bounce(ours, "<{}>: Gone").replace(b"Mailer-Daemon", b"ndr"), "Gone"),
        (lambda ours: plain_bounce(ours, "Unzustellbar"), "No reason was given"),
        *((lambda ours, n=n: plain_bounce(ours, n), said) for n, said in PLAIN_BOUNCES.values()),
    ]:
        imap.receive(make(mailed(BLUE)))
        read_mailbox()
        assert failing() == {BLUE: kept}


def test_a_delay_or_a_receipt_counts_for_nothing(imap, table):
    ours = mailed(BLUE)
    imap.receive(
        report(ours, "450 4.1.1 User unknown", action="delayed"),
        report(ours, "250 OK", action="relayed"),
        report(ours).replace(b"delivery-status", b"disposition-notification"),
        plain_bounce(ours, "{}: 550 Busy", subject="Warning: message delayed 24 hours"),
        plain_bounce(ours, "Your message to {} has not yet been delivered. We will keep trying."),
        plain_bounce(ours, "I am away.", subject="Automatic reply: Hello"),
    )
    read_mailbox()
    assert (failing(), imap.count()) == ({}, 0)


def test_a_player_who_sends_our_mail_back_whole_is_no_bounce(imap, table, clock):
    ours = turn_mail(table, clock)
    forwarded = plain_bounce(ours, "Look").replace(b"Mailer-Daemon", b"blue")
    quoted = reply_to(ours, program=lambda *_: (f"Hi\n\n{ours}", None), From="b@example.net")
    imap.receive(forwarded, quoted)
    read_mailbox()
    assert (failing(), imap.count()) == ({}, 1)


def test_the_spam_folder_is_read_too(imap, table, clock):
    ours = turn_mail(table, clock)
    imap.receive(reply_to(ours), report(ours), b"Subject: Pills\n\nBuy", folder="Junk")
    assert (read_mailbox(), read_mailbox()) == (3, 0)
    assert (Message.objects.count(), list(failing())) == (1, [BLUE])
    assert imap.count("UNSEEN", "Junk") == imap.count("ALL", "Junk") == 1


def test_a_rival_cannot_forge_one(imap, table, clock):
    ours = turn_mail(table, clock)
    queued("red@example.com")
    [to_red] = map(as_received, delivered("red@example.com"))
    key = ours["X-Domination-Token"].partition("-")[0]
    reds_signature = to_red["X-Domination-Token"].partition("-")[2]
    for token in ("", key, f"{key}-{reds_signature}"):
        ours.replace_header("X-Domination-Token", token)
        imap.receive(report(ours))
    read_mailbox()
    assert failing() == {}


def test_bounces_for_everyone_blame_the_site(imap):
    players = [member(f"P{number}") for number in range(MANY_REFUSALS)]
    for player in players:
        queued(player.email)
    imap.receive(*(report(as_received(mail), to=mail.to[0]) for mail in delivered()))
    read_mailbox()
    assert stopped() == []
    assert "mail_refused" in site_status().problems
