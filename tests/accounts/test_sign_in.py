import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import AccountMail
from tests.support.mail import PASSWORD, delivered, member, path_in

pytestmark = pytest.mark.django_db
CODE_PAGE = "/accounts/login/code/confirm/"


@pytest.fixture
def ada():
    return member("Ada")


@pytest.mark.parametrize("login", ["Ada", "ada", "ADA@example.org"])
def test_by_password(client, ada, login):
    form = {"login": login, "password": PASSWORD, "next": "/rules/"}
    assert client.post("/accounts/login/", form).url == "/rules/"
    assert get_user(client) == ada


def test_guessing_passwords_is_stopped(client, ada):
    for _ in range(5):
        client.post("/accounts/login/", {"login": "Ada", "password": "wrong"})
    page = client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert "too many tries" in page.text
    assert get_user(client).is_anonymous


def test_the_admin_has_no_sign_in_of_its_own(client):
    member("Root", is_staff=True)
    answer = client.post("/admin/login/", {"username": "Root", "password": PASSWORD})
    assert answer.url.startswith("/accounts/login/")
    assert get_user(client).is_anonymous


def test_by_mailed_code(client, ada):
    form_url = client.post("/accounts/login/code/", {"email": ada.email, "next": "/rules/"}).url
    [mail] = delivered(ada.email)
    code = mail.subject.split()[0]
    assert f"\n{code}\n" in mail.body
    assert "isn&#x27;t the code" in client.post(form_url, {"code": "WRONG"}).text
    assert client.post(form_url, {"code": code}).url == "/rules/"
    assert get_user(client) == ada


def test_a_code_that_could_not_be_sent_in_time_is_dropped(client, ada, time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    client.post("/accounts/login/code/", {"email": ada.email})
    time_machine.shift(timedelta(minutes=16))
    assert delivered() == []
    assert not AccountMail.objects.exists()


def test_a_password_reset_signs_in_and_lands_on_next(client, ada):
    asked = client.post("/accounts/password/reset/", {"email": ada.email, "next": "/rules/"})
    assert asked.url.startswith("/accounts/password/reset/done/")
    other = Client()
    form_url = other.get(path_in(delivered()[0])).url
    new = {"password1": "nine grey boats", "password2": "nine grey boats"}
    assert other.post(form_url, new).url == "/rules/"
    assert get_user(other).check_password("nine grey boats")
    assert "was changed" in delivered(ada.email)[0].subject


def code_asked_for(user):
    """A browser that waits for a code, and the code."""
    browser = Client()
    browser.post("/accounts/login/code/", {"email": user.email})
    return browser, {"code": delivered()[0].subject.split()[0]}


@pytest.mark.parametrize("is_used", [True, False])
def test_a_newer_code_ends_one_asked_for_in_another_browser(ada, is_used):
    (first, older), (second, newer) = code_asked_for(ada), code_asked_for(ada)
    if is_used:
        second.post(CODE_PAGE, newer)
        assert get_user(second) == ada
    # Only whoever holds the code learns that it has ended, and so that there is an account.
    assert first.post(CODE_PAGE, {"code": "WRONG"}).context["form"].errors
    assert first.post(CODE_PAGE, older).url == "/accounts/login/code/"
    assert get_user(first).is_anonymous


def test_a_newer_code_ends_one_that_was_to_allow_a_change(client, ada):
    client.force_login(ada)
    form_url = client.post("/accounts/reauthenticate/code/", {"recipient": ada.email}).url
    older = {"code": delivered()[0].subject.split()[0]}
    code_asked_for(ada)
    assert client.post(form_url, older).url == "/accounts/reauthenticate/code/"


def test_a_code_that_was_never_mailed_ends_none(ada, time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    for _ in range(10):
        time_machine.shift(timedelta(minutes=1))
        browser, code = code_asked_for(ada)
    Client().post("/accounts/login/code/", {"email": ada.email})
    assert delivered() == []
    browser.post(CODE_PAGE, code)
    assert get_user(browser) == ada


@pytest.mark.parametrize("form", ["password/reset", "login/code"])
def test_the_forms_mail_no_unknown_address_and_answer_alike(ada, time_machine, form):
    time_machine.move_to("2030-01-01 12:00 +0000")
    member("Bea").emailaddress_set.update(verified=False)

    def answers(address):
        for _ in range(11):
            time_machine.shift(timedelta(minutes=1))
            browser = Client()
            page = browser.post(f"/accounts/{form}/", {"email": address}, follow=True)
            if page.request["PATH_INFO"] == CODE_PAGE:
                page = browser.post(CODE_PAGE, {"action": "resend"}, follow=True)
            yield re.sub(r"<[^>]*>", "", page.text).replace(address, "")

    unknown = list(answers("nobody@example.org"))
    assert delivered() == []
    assert unknown == list(answers(ada.email)) == list(answers("bea@example.org"))
    assert unknown[0] != unknown[-1], "whoever asks too often is told"


@pytest.mark.parametrize("form", ["login/code", "password/reset"])
def test_someone_with_no_account_is_shown_the_way_to_one(client, form):
    asked = {"email": "nobody@example.org", "next": "/ladder/"}
    page = client.post(f"/accounts/{form}/", asked, follow=True).text
    assert 'href="/accounts/signup/?next=%2Fladder%2F"' in page.partition("<main")[2]


def test_forms_cannot_be_used_to_flood_an_address(client, ada, time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    for _ in range(20):
        client.post("/accounts/password/reset/", {"email": ada.email})
        time_machine.shift(timedelta(minutes=1))
    assert len(delivered()) == 10


def test_a_new_address_takes_over_only_once_checked(client, ada):
    client.force_login(ada)
    ask = client.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    assert ask.url.startswith("/accounts/reauthenticate/")
    assert delivered() == []
    client.post(ask.url, {"password": PASSWORD})
    [mail] = delivered("new@example.org")
    assert get_user(client).email == "ada@example.org"

    assert client.post(path_in(mail)).url == "/accounts/settings/"
    assert get_user(client).email == "new@example.org"
    [warning] = delivered("ada@example.org")
    assert "new@example.org" in warning.body


def test_a_change_of_address_can_be_confirmed_by_code_and_called_off(client, ada):
    client.force_login(ada)
    form_url = client.post("/accounts/reauthenticate/code/", {"recipient": ada.email}).url
    assert ada.email in client.get(form_url).text
    client.post(form_url, {"code": delivered()[0].subject.split()[0]})
    client.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    [mail] = delivered()
    client.post("/accounts/email/", {"action_remove": "", "email": "new@example.org"})
    client.post(path_in(mail))
    assert get_user(client).email == ada.email
    assert delivered() == []


def test_signing_out_takes_a_post(client, ada):
    client.force_login(ada)
    client.get("/accounts/logout/")
    assert get_user(client) == ada
    client.post("/accounts/logout/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(
    "path", ["/", "/accounts/settings/", "/history/", "/records/", "/editions/"]
)
def test_no_browser_is_to_keep_a_page_of_someone_signed_in(client, ada, path):
    client.force_login(ada)
    assert "no-store" in client.get(path).get("Cache-Control", "")
