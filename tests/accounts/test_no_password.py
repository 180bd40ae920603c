"""An account that began with a seat has no password, and can do all that others can."""

import json

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import User
from tests.support.games import make_user
from tests.support.mail import delivered, path_in
from tests.support.newcomers import confirmed, newcomer, private_game

pytestmark = pytest.mark.django_db
ADDRESS = "ines@example.org"
NEW_PASSWORD = {"password1": "nine grey boats", "password2": "nine grey boats"}


@pytest.fixture
def browser():
    return confirmed(newcomer(private_game(make_user("red"))))


def mailed_code():
    return {"code": delivered(ADDRESS)[-1].subject.split()[0]}


def here(page):
    return f"{page.request['PATH_INFO']}?{page.request['QUERY_STRING']}"


def prove_it(page):
    assert "Is it still you?" in page.text
    assert 'type="password"' not in page.text
    asked = page.client.post(here(page), {"recipient": ADDRESS}, follow=True)
    return page.client.post(here(asked), mailed_code(), follow=True)


def password_works():
    form = {"login": "Ines", "password": NEW_PASSWORD["password1"]}
    return get_user(Client().post("/accounts/login/", form).client).is_authenticated


def test_no_page_asks_for_the_password_that_they_lack(browser):
    for page in (
        *("settings", "name", "email", "vacation", "blocked", "tokens", "export", "delete"),
        *("password/change", "password/set", "reauthenticate"),
    ):
        response = browser.get(f"/accounts/{page}/", follow=True)
        assert response.status_code == 200, page
        assert "current-password" not in response.text, page


def test_they_sign_in_with_a_code(browser):
    elsewhere = Client()
    form = elsewhere.post("/accounts/login/code/", {"email": ADDRESS}).url
    elsewhere.post(form, mailed_code())
    assert get_user(elsewhere) == get_user(browser)


def test_they_change_their_address_with_a_code(browser):
    form = {"action_add": "", "email": "new@example.org"}
    prove_it(browser.post("/accounts/email/", form, follow=True))
    browser.post(path_in(delivered("new@example.org")[0]))
    assert get_user(browser).email == "new@example.org"


def test_choosing_a_password_takes_a_code_as_changing_one_takes_the_old(browser):
    assert "Choose a password" in browser.get("/accounts/settings/").text
    browser.post("/accounts/password/set/", NEW_PASSWORD)
    assert not password_works()
    prove_it(browser.get("/accounts/password/set/", follow=True))
    browser.post("/accounts/password/set/", NEW_PASSWORD)
    assert password_works()
    assert "Change password" in browser.get("/accounts/settings/").text


def test_forgot_your_password_gives_them_one(browser):
    browser.post("/accounts/logout/")
    browser.post("/accounts/password/reset/", {"email": ADDRESS})
    browser.post(browser.get(path_in(delivered()[0])).url, NEW_PASSWORD)
    assert password_works()


def test_they_have_a_profile_tokens_and_an_export(browser):
    assert Client().get("/players/Ines/").status_code == 200
    browser.post("/accounts/tokens/", {"name": "Mine"})
    assert "Mine" in browser.get("/accounts/tokens/").text
    export = json.loads(b"".join(browser.post("/accounts/export/").streaming_content))
    assert ADDRESS in str(export["account"])


def test_they_delete_the_account_by_typing_its_name(browser):
    user = get_user(browser)
    browser.post("/accounts/delete/", {"proof": "Ines"})
    assert User.objects.get(pk=user.pk).deleted_at
