"""An account page that promises a mail sends it, and one that does nothing says why."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.preferences import PreferencesForm
from games.models import Notice
from tests.support.games import make_user, pass_turn, past_setup
from tests.support.mail import PASSWORD, delivered, member, path_in, without_mail_so_far

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _clock(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)


def code():
    return {"code": delivered()[-1].subject.split()[0]}


def sign_up_as(client, name, password=PASSWORD):
    form = {"username": name, "email": "ada@example.org", "password1": password}
    return client.post("/accounts/signup/", form, follow=True)


def ask_for_address(client, address):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.post("/accounts/email/", {"action_add": "", "email": address}, follow=True)


@pytest.fixture(params=["login", "reauthenticate"])
def code_page(request, client):
    ada = member("Ada")
    if request.param == "reauthenticate":
        client.force_login(ada)
    form = {"email": ada.email, "recipient": ada.email, "next": "/rules/"}
    return client.post(f"/accounts/{request.param}/code/", form).url


def test_an_expired_code_says_so_and_remembers_the_way(client, code_page, time_machine):
    typed = code()
    time_machine.shift(timedelta(minutes=16))
    page = client.post(code_page, typed, follow=True)
    assert "That code no longer works" in page.text
    assert page.redirect_chain[0][0].endswith("/code/?next=%2Frules%2F")


def test_a_new_code_is_announced_and_has_its_full_time(client, code_page, time_machine):
    time_machine.shift(timedelta(minutes=14))
    assert "newest email" in client.post(code_page, {"action": "resend"}, follow=True).text
    typed = code()
    time_machine.shift(timedelta(minutes=14))
    assert client.post(code_page, typed).url == "/rules/"


def test_sending_a_link_again_too_soon_says_so(client, time_machine):
    client.force_login(member("Ada"))
    assert "on its way" in ask_for_address(client, "new@example.org").text
    again = {"action_send": "", "email": "new@example.org"}
    page = client.post("/accounts/email/", again, follow=True).text
    assert "less than a minute ago" in page
    assert "on its way" not in page
    assert len(delivered()) == 1
    time_machine.shift(timedelta(seconds=61))
    assert "on its way" in client.post("/accounts/email/", again, follow=True).text
    assert len(delivered()) == 1


def test_a_change_called_off_and_asked_for_again_gets_a_link_that_works(client):
    client.force_login(member("Ada"))
    ask_for_address(client, "new@example.org")
    client.post("/accounts/email/", {"action_remove": "", "email": "new@example.org"})
    ask_for_address(client, "new@example.org")
    client.post(path_in(delivered()[-1]))
    assert get_user(client).email == "new@example.org"


def test_an_address_written_to_too_often_is_not_promised_another_mail(client, time_machine):
    for _ in range(11):
        page = client.post("/accounts/password/reset/", {"email": "a@example.org"}, follow=True)
        time_machine.shift(timedelta(minutes=1))
    assert "too often" in page.text


@pytest.mark.parametrize("same_browser", [True, False])
@pytest.mark.parametrize(
    ("name", "password"), [("Ada", PASSWORD), ("ada", "nine grey boats"), ("Eve", PASSWORD)]
)
def test_signing_up_again_brings_a_link_to_the_new_account(client, same_browser, name, password):
    sign_up_as(client, "Ada")
    delivered()
    browser = client if same_browser else Client()
    assert "on its way" in sign_up_as(browser, name, password).text
    [mail] = delivered("ada@example.org")
    assert browser.post(path_in(mail)).url == "/games/"
    assert get_user(browser).username == name
    assert get_user(browser).check_password(password)
    assert User.objects.filter(is_active=True).count() == 1


@pytest.mark.parametrize("tries", [1, 2])
def test_confirming_a_strangers_sign_up_does_not_let_the_stranger_in(client, tries):
    sign_up_as(client, "Ada")
    stranger = Client()
    for attempt in range(tries):
        sign_up_as(stranger, "Ada", f"nine grey boats {attempt}")
    page = client.post(path_in(delivered("ada@example.org")[-1]), follow=True)
    assert "keep a password" in page.text
    assert not get_user(client).has_usable_password()


def test_the_same_sign_up_sent_twice_leaves_the_first_link_working(client):
    sign_up_as(client, "Ada")
    [first] = delivered()
    sign_up_as(client, "Ada")
    client.post(path_in(first))
    assert get_user(client) == User.objects.get()


def test_an_address_that_someone_only_asked_for_is_still_free_to_its_owner(client):
    other = Client()
    other.force_login(member("Ben"))
    ask_for_address(other, "ada@example.org")
    sign_up_as(client, "Ada")
    client.post(path_in(delivered()[-1]))
    assert get_user(client).username == "Ada"


@pytest.mark.parametrize("way", ["works again", "new address"])
def test_the_waiting_turns_mail_comes_once_the_address_works(client, way):
    ada = member("Ada", refused_email="ada@example.org")
    table = without_mail_so_far(past_setup(users=[make_user("blue", email=""), ada]))
    for _ in range(3):  # Two of Ada's turns begin, and the second waits.
        pass_turn(table)
        Notice.objects.exclude(due_at=None).update(due_at=timezone.now())
        assert delivered() == []
    client.force_login(ada)
    if way == "works again":
        client.post("/accounts/settings/resume-mail/")
    else:
        ask_for_address(client, "new@example.org")
        client.post(path_in(delivered()[0]))
    assert sum("Your turn" in mail.subject for mail in delivered()) == 1
    client.post("/accounts/settings/resume-mail/")
    assert delivered() == []


@pytest.mark.parametrize(
    ("change", "is_said"),
    [({"sleep_hours": 0}, True), ({"time_zone": "Asia/Tokyo"}, True), ({"show_hints": ""}, False)],
)
def test_new_sleep_hours_say_when_they_start(client, change, is_said):
    ada = member("Ada", sleep_hours=8)
    client.force_login(ada)
    form = {field.name: field.value() for field in PreferencesForm(instance=ada)}
    page = client.post("/accounts/settings/", form | change, follow=True)
    [message] = page.context["messages"]
    assert ("next turn" in str(message)) == is_said


@pytest.mark.parametrize("way", ["password", "code", "reset"])
def test_signing_in_lands_on_my_games(client, way):
    ada = member("Ada")
    if way == "password":
        reply = client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    elif way == "code":
        reply = client.post(client.post("/accounts/login/code/", {"email": ada.email}).url, code())
    else:
        client.post("/accounts/password/reset/", {"email": ada.email})
        new = {"password1": "nine grey boats", "password2": "nine grey boats"}
        reply = client.post(client.get(path_in(delivered()[0])).url, new)
    assert reply.url == "/games/"
