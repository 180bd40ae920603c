"""Guests cost nothing to make, so those of one network share their limits."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import adapter, address_claims
from accounts.models import AccountMail
from games.history import uploads
from games.history.review import queue
from games.lobby import invitations, seating
from games.models import Game, Review
from tests.support.games import RECORDS
from tests.support.mail import PASSWORD, delivered, member
from tests.support.newcomers import confirmed, newcomer, private_game, sit

pytestmark = pytest.mark.django_db
ELSEWHERE = "192.0.2.7"


def guest(network="127.0.0.1"):
    browser = Client(REMOTE_ADDR=network)
    browser.post("/games/play-now/")
    return browser


@pytest.fixture
def allow(monkeypatch):
    """Lowers a figure of a limit, which is frozen."""
    return lambda limit, **figures: [
        monkeypatch.setitem(vars(limit), name, value) for name, value in figures.items()
    ]


@pytest.mark.parametrize("path", ["/history/results.csv", "/history/records.zip"])
def test_a_new_guest_brings_no_new_allowance(client, path):
    first = guest()
    assert {first.get(path).status_code for _ in range(30)} == {200}
    client.force_login(member("Ada"))
    answers = [each.get(path).status_code for each in (guest(), guest(ELSEWHERE), client)]
    assert answers == [429, 200, 200]


def test_new_games_are_counted_together(allow):
    allow(seating.NEW_GAMES, times=2)
    browsers = [guest(), guest(), guest(), guest(ELSEWHERE)]
    assert [get_user(each).seats.count() for each in browsers] == [1, 1, 0, 1]


def test_so_are_reviews(allow):
    allow(queue.REVIEWS, times=1)
    for browser in (guest(), guest(), guest(ELSEWHERE)):
        record = uploads.keep_record(get_user(browser), (RECORDS / "round-limit.json").read_bytes())
        browser.post(f"/records/{record.pk}/review/")
    assert Review.objects.count() == 2


def test_so_are_the_games_that_they_are_in_until_they_confirm(monkeypatch):
    monkeypatch.setattr(seating, "MAX_GAMES_A_USER", 2)
    ines = newcomer(private_game(member("Host")))
    assert [get_user(guest()).seats.count() for _ in range(2)] == [1, 0]
    assert get_user(confirmed(ines)).network == ""
    assert get_user(guest()).seats.count() == 1


def test_a_club_in_one_room_can_sit_down_and_chat():
    hosts = [member(f"Host{n}") for n in range(2)]
    for number in range(30):
        if number % 3 == 0:
            game = private_game(hosts[number % 2], seats=4)
        browser = sit(game, f"Player{number}x", f"p{number}@example.org", follow=False).client
        browser.post(f"/games/{game.pk}/chat/say/", {"text": "Hello"})
    assert AccountMail.objects.count() == 30
    assert Game.objects.filter(messages__text="Hello").count() == 30


def test_confirming_mail_has_an_allowance_that_keeps_nobody_else_out(client, allow, time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    allow(address_claims.FOR_ONE_GUEST, a_network=2)
    host = member("Host")
    games = [private_game(host, seats=4) for _ in range(2)]
    for name in ("Ann", "Ben", "Cleo"):
        sit(games[0], name, f"{name}@example.org")
    sit(games[1], "Dora", "dora@example.org", Client(REMOTE_ADDR=ELSEWHERE))
    client.post("/accounts/login/code/", {"email": host.email})
    invitations.invite(games[1].pk, host, "friend@example.org")
    mailed = {mail.to[0].partition("@")[0] for mail in delivered()}
    assert mailed == {"ann", "ben", "dora", "host", "friend"}
    time_machine.shift(timedelta(days=1, minutes=1))
    sit(games[1], "Cleo", "cleo@example.org")
    assert delivered("cleo@example.org")


def test_the_forms_remind_a_guests_address_only_a_few_times_a_day(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    ines = newcomer(private_game(member("Host")))
    for _ in range(8):
        time_machine.shift(timedelta(minutes=1))
        Client().post("/accounts/password/reset/", {"email": "ines@example.org"})
    assert len(delivered()) == 5
    # Or the guest could tell from their own allowance that the address has no account.
    ines.browser.post("/accounts/seat/", {"email": "ines@example.org"})
    assert len(delivered()) == 1


def test_links_sent_again_are_counted_by_network(allow):
    allow(adapter.LINKS_A_DAY, times=2)
    for name in ("Ann", "Ben", "Cleo"):
        member(name).emailaddress_set.update(verified=False)
        Client().post("/accounts/login/", {"login": name, "password": PASSWORD})
    assert len(delivered()) == 2


def test_a_member_cannot_mail_one_stranger_after_another(client, allow):
    allow(adapter.LINKS_A_DAY, times=2)
    client.post("/accounts/login/", {"login": member("Ada").username, "password": PASSWORD})
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for number in range(3):
        client.post("/accounts/email/", {"action_add": "", "email": f"s{number}@example.org"})
    assert len(delivered()) == 2
