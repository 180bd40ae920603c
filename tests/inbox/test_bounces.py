from functools import partial

import pytest

from accounts.mail._server import MANY_REFUSALS
from accounts.models import User
from games.models import Message
from games.selectors.status import site_status
from tests.inbox.mails import BLUE, as_received, plain_bounce, read_mailbox, report, turn_mail
from tests.support.mail import delivered, member, queued

pytestmark = pytest.mark.django_db


def stopped():
    return [user.email for user in User.objects.all() if user.mail_is_refused]


@pytest.mark.parametrize("bounce", [report, partial(report, whole=False), plain_bounce])
def test_a_late_bounce_stops_the_address_once(imap, table, clock, bounce):
    ours = turn_mail(table, clock)
    imap.receive(bounce(ours))
    read_mailbox()
    assert (stopped(), imap.count(), Message.objects.count()) == ([BLUE], 0, 0)
    User.objects.update(refused_email="")
    imap.receive(bounce(ours))
    read_mailbox()
    assert stopped() == []


def test_a_report_that_does_not_call_the_address_dead_stops_nothing(imap, table, clock):
    ours = turn_mail(table, clock)
    imap.receive(
        report(ours, "450 4.1.1 User unknown", action="delayed"),
        report(ours, to="forwarded@example.net"),
        report(ours, "552 5.2.2 Mailbox full"),
    )
    read_mailbox()
    assert (stopped(), imap.count()) == ([], 0)


def test_a_rival_cannot_forge_one(imap, table, clock):
    ours = turn_mail(table, clock)
    queued("red@example.com")
    [to_red] = map(as_received, delivered("red@example.com"))
    key = ours["X-Domination-Token"].partition("-")[0]
    reds_signature = to_red["X-Domination-Token"].partition("-")[2]
    for token in ("", key, f"{key}-{reds_signature}", to_red["X-Domination-Token"]):
        ours.replace_header("X-Domination-Token", token)
        imap.receive(report(ours))
    read_mailbox()
    assert stopped() == []


def test_bounces_for_everyone_blame_the_site(imap):
    players = [member(f"P{number}") for number in range(MANY_REFUSALS)]
    for player in players:
        queued(player.email)
    imap.receive(*(report(as_received(mail), to=mail.to[0]) for mail in delivered()))
    read_mailbox()
    assert stopped() == []
    assert "mail_refused" in site_status().problems
