import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.guests import NEW_GUESTS
from accounts.models import User
from games.lobby import seating
from games.models import Notice, Player
from games.models.setup import Setup
from tests.support.games import fresh, start_game, sweep_now
from tests.support.mail import PASSWORD, delivered, member, path_in

pytestmark = pytest.mark.django_db
SIGN_UP = {"username": "Ada", "email": "ada@example.org", "password1": PASSWORD}


@pytest.fixture
def seat(client):
    """That of a guest who has clicked Play now, and is awaited."""
    client.post("/games/play-now/")
    sweep_now()
    return Player.objects.get(user=get_user(client))


def holder(seat):
    seat.refresh_from_db()
    return seat.user.display_name


def test_a_guest_is_signed_in_and_gets_no_mail(seat):
    assert holder(seat) == "Guest"
    assert not Notice.objects.exists()


@pytest.mark.parametrize("same_browser", [True, False])
def test_a_guest_who_signs_up_keeps_the_game(client, seat, same_browser):
    assert client.get("/accounts/signup/").status_code == 200
    client.post("/accounts/signup/", SIGN_UP)
    assert get_user(client) == seat.user, "they play on while the mail is on its way"
    browser = client if same_browser else Client()
    browser.post(path_in(delivered()[0]))
    assert holder(seat) == get_user(browser).username == "Ada"
    assert seat.game.creator == seat.user
    assert Notice.objects.get().topic == "turn"
    assert not User.objects.get(is_guest=True).is_active


def test_a_guest_who_signs_in_keeps_the_game(client, seat):
    member("Ada")
    client.post("/accounts/login/", {"login": "Ada", "password": "wrong"})
    assert holder(seat) == "Guest"
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert holder(seat) == "Ada"


def test_so_does_one_who_signs_in_by_code(client, seat):
    form_url = client.post("/accounts/login/code/", {"email": member("Ada").email}).url
    client.post(form_url, {"code": delivered()[0].subject.split()[0]})
    assert holder(seat) == "Ada"


def test_nobody_ends_up_with_two_seats_in_one_game(client, seat):
    ada = member("Ada")
    shared = start_game(users=[ada, seat.user])
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert [player.leaving for player in fresh(shared).players] == [False, True]
    assert ada.seats.count() == 2


def test_a_seat_in_an_open_game_moves_too(client, seat):
    waiting = seating.create_game(seat.user, Setup())
    member("Ada")
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert (fresh(waiting).names, fresh(waiting).game.status) == (["Ada"], "open")


@pytest.mark.parametrize("page", ["settings", "email", "password/set", "vacation", "delete"])
def test_account_pages_send_a_guest_to_sign_up(client, seat, page):
    assert client.get(f"/accounts/{page}/").url == f"/accounts/signup/?next=/accounts/{page}/"


def test_guests_are_rate_limited_by_network(monkeypatch):
    monkeypatch.setitem(vars(NEW_GUESTS), "times", 2)
    for _ in range(3):
        answer = Client().post("/games/play-now/", follow=True)
    assert "Too many guests" in answer.text
    assert User.objects.count() == 2
    Client(REMOTE_ADDR="192.0.2.7").post("/games/play-now/")
    assert User.objects.count() == 3


def test_a_site_that_is_not_open_has_no_guests(client, settings):
    settings.SIGN_UP = "invitation"
    client.post("/games/play-now/")
    assert not User.objects.exists()
