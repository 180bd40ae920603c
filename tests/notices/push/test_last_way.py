"""Someone who chose push in place of mail is never left uncalled without a word."""

import pytest

from accounts.models import AccountMail
from games.models import Target
from tests.support.channels import deliver_all
from tests.support.games import make_user, pass_turn, past_setup

SETTINGS, SIGN_OUT = "/accounts/settings/", "/accounts/logout/"


def choose(user, mail, quiet=()):
    user.mail_choices, user.quiet_topics = {"turn": mail}, {"push": list(quiet)}
    user.save()


@pytest.mark.parametrize(
    ("mail", "devices", "is_called"), [("never", 1, False), ("never", 2, True), ("digest", 1, True)]
)
def test_signing_out_promises_only_what_is_left(
    ada, push_service, browser_of, mail, devices, is_called
):
    choose(ada, mail)
    for _ in range(devices):
        push_service.turn_on(phone := browser_of(ada))
    assert "Nothing tells you" not in phone.get(SETTINGS).text
    page = phone.get(SIGN_OUT).text
    assert "no more alerts" in page
    assert ("we will still tell you" in page) == is_called
    assert ("nothing will tell you" in page) != is_called
    assert ("so nothing tells you" in phone.post(SIGN_OUT, follow=True).text) != is_called
    assert ("Nothing tells you" in browser_of(ada).get(SETTINGS).text) != is_called


def test_a_device_that_takes_no_turns_does_not_count(ada, push_service, browser_of):
    choose(ada, "never", quiet=["turn"])
    push_service.turn_on(phone := browser_of(ada))
    assert "Nothing tells you" in phone.get(SETTINGS).text


@pytest.mark.parametrize(
    ("mail", "expired", "warnings"), [("never", 2, 1), ("never", 1, 0), ("at_once", 2, 0)]
)
def test_the_end_of_the_last_device_is_mailed_once(
    ada, push_service, browser_of, mail, expired, warnings
):
    choose(ada, mail)
    table = past_setup(users=[make_user("Bob"), ada])
    browsers = [push_service.turn_on(browser_of(ada)) for _ in range(2)]
    for browser in browsers[:expired]:
        browser.expired = True
    pass_turn(table)
    deliver_all()
    assert Target.objects.count() == 2 - expired
    assert AccountMail.objects.filter(subject__contains="can no longer tell").count() == warnings
