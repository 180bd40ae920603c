"""Players' passkeys, and the second factor that staff need on an https site."""

import json
import re
import time

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import hotp_value
from django.contrib.auth import get_user
from django.core.management import CommandError
from django.test import Client
from django.urls import get_resolver
from playwright.sync_api import expect

from accounts.models import User
from domination_site.doctor import Note
from domination_site.doctor.staff import check_staff
from games.editions import changes as editions
from games.players.erasure import delete_account
from games.players.export import export_as_json
from tests.support.browser import assert_accessible
from tests.support.editions import CSV
from tests.support.mail import PASSWORD, delivered, member, path_in
from tests.support.passkeys import Passkey, printed_link
from tests.support.routes import routes

pytestmark = pytest.mark.django_db

PASSKEYS, SIGN_IN = "/accounts/passkeys/", "/accounts/login/passkey/"
ASK, ENROL = "/accounts/second-factor/", "/accounts/second-factor/new/"


@pytest.fixture(autouse=True)
def _https(settings):
    settings.SITE_URL = "https://localhost"


@pytest.fixture
def ada():
    return member("Ada", is_staff=True, is_superuser=True)


def signed_in(user):
    client = Client()
    client.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert get_user(client) == user
    return client


def added(client):
    passkey = Passkey()
    assert client.post(PASSKEYS, passkey.made(client)).status_code == 302
    return passkey


def enrolled(client, name="Ada"):
    client.get(printed_link("second_factor", name))
    passkey = Passkey()
    assert client.post(ENROL, passkey.made(client, ENROL)).url == "/staff/"
    return passkey


def signed_in_with(passkey):
    client = Client()
    client.post(SIGN_IN, passkey.used(client))
    return client


def is_let_in(client):
    answers = {client.get(path).status_code for path in ("/staff/log/", "/admin/")}
    assert answers in ({200}, {302})
    return answers == {200}


def reset_password(client, user):
    client.logout()
    client.post("/accounts/password/reset/", {"email": user.email})
    path = client.get(path_in(delivered()[-1])).url
    client.post(path, dict.fromkeys(["password1", "password2"], "quite another phrase"))


def change_address(client, user):
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    key = EmailConfirmationHMAC(EmailAddress.objects.get(verified=False)).key
    client.post(f"/accounts/confirm-email/{key}/")


def test_in_a_browser_a_passkey_signs_in_and_staff_need_their_second_factor(new_page, ada):
    page = new_page(phone=True)
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    device = {"protocol": "ctap2", "transport": "internal", "hasResidentKey": True}
    device |= {"hasUserVerification": True, "isUserVerified": True}
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": device})

    def press(name, then):
        page.get_by_role("button", name=name).click()
        expect(page.get_by_text(then).first).to_be_visible()

    def type_password(button, then):
        page.get_by_label("Password").fill(PASSWORD)
        press(button, then)

    page.goto(PASSKEYS)
    press("Use a passkey", then="gave us no passkey")
    page.get_by_label("Name or email").fill("Ada")
    type_password("Sign in", then="Is it still you?")
    type_password("Continue", then="A passkey signs you in")
    press("Add a passkey", then="Your passkey is added")
    assert_accessible(page)

    page.context.clear_cookies()
    page.goto("/staff/log/")
    press("Use a passkey", then="Staff need a second factor")
    page.goto(printed_link("second_factor", "Ada"))
    press("Make a passkey", then="Your second factor is set up")

    page.context.clear_cookies()
    page.goto("/staff/log/")
    page.get_by_label("Name or email").fill("Ada")
    type_password("Sign in", then="You are staff, so")
    page.get_by_role("button", name="Use my passkey").click()
    page.wait_for_url(re.compile(r"\d/staff/log/$"))

    page.context.clear_cookies()
    page.goto(page.url.replace("localhost", "127.0.0.1"))
    press("Use a passkey", then="work at this address")


def test_no_staff_power_is_open_without_the_second_factor(ada):
    enrolled(own := signed_in(ada))
    client = signed_in(ada)
    listed = [each for each in routes(get_resolver().url_patterns) if each.startswith("staff/")]
    paths = ["/" + re.sub(r"{\w+}", "1", each) for each in listed]
    for path in [*paths, "/admin/", "/admin/login/", "/admin/accounts/user/", "/accounts/delete/"]:
        for send in (client.get, client.post):
            assert send(path).get("Location", "").startswith(ASK), path
    private = f"/editions/{editions.upload(member('Bob'), CSV, 'Strait').pk}/"
    assert (client.get(private).status_code, own.get(private).status_code) == (404, 200)
    assert own.get("/admin/mfa/authenticator/").status_code == 404


def test_the_password_neither_adds_nor_removes_a_second_factor(ada):
    real = enrolled(signed_in(ada))
    client = signed_in(ada)
    client.post(f"{PASSKEYS}{Authenticator.objects.get().pk}/remove/")
    assert client.get(ENROL, {"options": ""}).status_code == 404
    twin = Passkey()
    twin.id = real.id
    assert client.post(PASSKEYS, twin.made(client)).context["form"].errors
    ordinary = added(client)
    assert client.post(ASK, ordinary.used(client, ASK)).status_code == 200
    by_ordinary = signed_in_with(ordinary)
    assert get_user(by_ordinary) == ada
    assert (is_let_in(client), is_let_in(by_ordinary)) == (False, False)
    assert is_let_in(signed_in_with(real))


@pytest.mark.parametrize("take_back", [reset_password, change_address])
def test_taking_an_account_back_removes_passkeys_and_asks_again_for_the_factor(ada, take_back):
    client = signed_in(ada)
    ordinary, factor = added(client), enrolled(client)
    assert is_let_in(client)
    take_back(client, ada)
    assert (get_user(client), is_let_in(client)) == (ada, False)
    assert not get_user(signed_in_with(ordinary)).is_authenticated
    client.post(ASK, factor.used(client, ASK))
    assert is_let_in(client)


def test_the_command_ends_the_factor_and_its_link_works_once_for_its_owner(ada, monkeypatch):
    client = signed_in(ada)
    lost = enrolled(client)
    older, link = (printed_link("second_factor", "ada") for _ in range(2))
    assert not is_let_in(client)
    assert not get_user(signed_in_with(lost)).is_authenticated
    assert client.get(older).status_code == 404
    assert signed_in(member("Bob", is_staff=True)).get(link, follow=True).status_code == 404
    assert link not in str(Client().get(link, follow=True).redirect_chain)
    later = time.time() + 25 * 3600
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: later)
        assert client.get(link).status_code == 404
    client.get(link)
    client.post(ENROL, Passkey().made(client, ENROL))
    assert (is_let_in(client), client.get(link).status_code) == (True, 404)
    for name in ("Nobody", member("Cy").username):
        with pytest.raises(CommandError):
            printed_link("second_factor", name)


def test_an_app_is_a_second_factor_whose_secret_is_stored_encrypted(ada, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    client = signed_in(ada)
    page = client.get(printed_link("second_factor", "Ada"), follow=True)
    secret = page.context["secret"].replace(" ", "")
    earlier, code, later = (f"{hotp_value(secret, int(now) // 30 + n):06}" for n in (-1, 0, 1))
    assert client.post(ENROL, {"code": "é"}).context["app_form"].errors
    client.post(ENROL, {"code": earlier})
    assert is_let_in(client)
    assert secret not in f"{Authenticator.objects.get().data} {client.session.items()}"

    client, guesser = signed_in(ada), signed_in(ada)
    assert client.post(ASK, {"code": earlier}).status_code == 200  # It was used.
    client.post(ASK, {"code": code})
    for _ in range(18):
        guesser.post(ASK, {"code": "1"})
    guesser.post(ASK, {"code": later})
    assert (is_let_in(client), is_let_in(guesser)) == (True, False)


def test_the_first_staff_account_gets_its_link_and_doctor_says_who_lacks_a_factor():
    link = printed_link("createsuperuser", "--noinput", "--username=root", "--email=r@example.org")
    with pytest.raises(Note, match="root"):
        check_staff()
    client = Client()
    client.force_login(User.objects.get())
    client.get(link)
    client.post(ENROL, Passkey().made(client, ENROL))
    assert check_staff()


def test_a_passkey_is_announced_exported_and_erased():
    passkey = added(signed_in(bob := member("Bob")))
    assert "passkey" in delivered(bob.email)[-1].subject
    client = Client()
    answer = passkey.used(client)
    assert client.post(SIGN_IN, answer | {"next": "/rules/"}).url == "/rules/"
    replayer = Client()
    replayer.get(SIGN_IN, {"options": ""})
    replayer.post(SIGN_IN, answer)
    assert not get_user(replayer).is_authenticated
    [row] = json.loads("".join(export_as_json(bob)))["account"]["passkeys"]
    assert row["last_used_at"]
    delete_account(bob)
    assert not Authenticator.objects.exists()


def test_a_malformed_answer_is_refused(ada):
    client, visitor = signed_in(ada), Client()
    passkey = enrolled(signed_in(ada))
    for sender, path, sound in [
        (client, PASSKEYS, lambda: Passkey().made(client)),
        (client, ASK, lambda: passkey.used(client, ASK)),
        (visitor, SIGN_IN, lambda: passkey.used(visitor)),
    ]:
        answers = ["", "{", "[1]", "7", '{"response": 1}', "[" * 5000]
        for part in json.loads(sound()["credential"])["response"].keys() - {"userHandle"}:
            for wrong in (None, 7, "", "oA", "e30", "A" * 60):
                answer = json.loads(sound()["credential"])
                answer["response"][part] = wrong
                assert sender.post(path, {"credential": json.dumps(answer)}).status_code < 400
        for answer in answers:
            assert sender.post(path, {"credential": answer}).status_code < 400
    assert (Authenticator.objects.count(), is_let_in(client)) == (1, False)
    assert not get_user(visitor).is_authenticated
