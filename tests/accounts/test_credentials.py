"""Each event that takes an account back, against each thing issued before it."""

from datetime import timedelta
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from accounts.mail.unsubscribe import Subscription
from accounts.models import User
from games.players import tokens
from games.staff import actions
from tests.support.games import make_user
from tests.support.mail import PASSWORD, delivered, member, path_in
from tests.support.newcomers import confirmed, newcomer, private_game
from tests.support.undoing import undone

pytestmark = pytest.mark.django_db
NEW_PASSWORD = {"password1": "nine grey boats", "password2": "nine grey boats"}


def ada():
    return User.objects.get(username="Ada")


def signed_in():
    client = Client()
    client.force_login(ada())
    return client


def last_mail(address=None):
    return delivered(address or ada().email)[-1]


def code_in(mail):
    return {"code": mail.subject.split()[0]}


def ask_for_address(client, address):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"action_add": "", "email": address})
    return path_in(last_mail(address))


# Credentials. Each is issued, and gives a function that says whether it works.


def session():
    client = signed_in()
    return lambda: client.get("/accounts/settings/").status_code == 200


def sign_in_code():
    client = Client()
    form = client.post("/accounts/login/code/", {"email": ada().email}).url
    code = code_in(last_mail())

    def works():
        client.post(form, code)
        links = [mail for mail in delivered() if "/confirm-email/" in mail.body]
        return get_user(client).is_authenticated or bool(links)

    return works


def reauthentication_code(client=None):
    client = client or signed_in()
    form = client.post("/accounts/reauthenticate/code/", {"recipient": ada().email}).url
    code = code_in(last_mail())
    return lambda: client.post(f"{form}?next=/rules/", code).url == "/rules/"


def reset_link():
    Client().post("/accounts/password/reset/", {"email": ada().email})
    link = path_in(last_mail())
    return lambda: "token_fail" not in Client().get(link, follow=True).context


def reset_form_left_open():
    client = Client()
    client.post("/accounts/password/reset/", {"email": ada().email})
    form = client.get(path_in(last_mail())).url
    return lambda: client.post(form, NEW_PASSWORD).status_code == 302


def address_change_link():
    link = ask_for_address(signed_in(), "thief@example.org")

    def works():
        client = Client()
        client.post(link)
        return get_user(client).is_authenticated or ada().email == "thief@example.org"

    return works


def api_token():
    headers = {"Authorization": f"Bearer {tokens.make_token(ada(), 'Bot')}"}
    return lambda: Client().get("/api/v1/games", headers=headers).status_code == 200


def unsubscribe_link():
    link = Subscription(ada(), "turn").link.removeprefix(settings.SITE_URL)
    return lambda: Client().post(link).status_code == 200


def guest_hand_over():
    guest = make_user("guest-1", is_guest=True, signed_up_as=ada())

    def works():
        client = Client()
        form = client.post("/accounts/login/code/", {"email": ada().email}).url
        client.post(form, code_in(last_mail()))
        assert get_user(client) == ada()
        return not User.objects.get(pk=guest.pk).is_active

    return works


def seat_link():
    seated = newcomer(private_game(make_user("red")), "Addy", ada().email)
    return lambda: get_user(confirmed(seated)).is_authenticated


def seat_code():
    seated = newcomer(private_game(make_user("red")), "Adele", ada().email)
    return lambda: seated.browser.post("/accounts/seat/", {"code": seated.code}).status_code == 302


# Those that can be held at once. Signing in ends a reset link, so those that sign in come first.
TOGETHER = [
    *(session, address_change_link, api_token, unsubscribe_link),
    *(guest_hand_over, seat_link, seat_code, sign_in_code, reset_link, reset_form_left_open),
]
CREDENTIALS = {"all but one": TOGETHER, "the code that a newer one ends": [reauthentication_code]}


def issue(credentials):
    return {credential.__name__: credential() for credential in credentials}


def working(issued):
    """Each is tried as if it were the first, since using one may end another."""
    names = []
    for name, works in issued.items():
        with undone(name):
            if works():
                names.append(name)
    return names


# Events. Each is made ready, and gives the function that makes it happen.


def password_change(client=None):
    client = client or signed_in()
    form = {"oldpassword": PASSWORD, **NEW_PASSWORD}
    return lambda: client.post("/accounts/password/change/", form, follow=True)


def password_reset():
    client = Client()
    client.post("/accounts/password/reset/", {"email": ada().email})
    form = client.get(path_in(last_mail())).url
    return lambda: client.post(form, NEW_PASSWORD, follow=True)


def address_change(client=None):
    client = client or signed_in()
    link = ask_for_address(client, "new@example.org")
    return lambda: client.post(link, follow=True)


def password_set_in_the_admin():
    client = Client()
    client.force_login(member("Root", is_staff=True, is_superuser=True))
    form = {**NEW_PASSWORD, "usable_password": "true"}
    return lambda: client.post(f"/admin/accounts/user/{ada().pk}/password/", form)


def password_set_by_command():
    def happen():
        with mock.patch("getpass.getpass", return_value=NEW_PASSWORD["password1"]):
            call_command("changepassword", "Ada")

    return happen


def suspension():
    def happen():
        root = make_user("root", is_staff=True)
        actions.suspend(root, ada(), "Abuse")
        actions.reinstate(root, ada(), "A mistake")

    return happen


def suspension_from_before_the_upgrade():
    def happen():
        User.objects.filter(username="Ada").update(is_active=False)
        actions.reinstate(make_user("root", is_staff=True), ada(), "A mistake")

    return happen


OWN_EVENTS = [password_change, password_reset, address_change]
EVENTS = [
    *OWN_EVENTS,
    *(password_set_in_the_admin, password_set_by_command),
    *(suspension, suspension_from_before_the_upgrade),
]


@pytest.fixture(autouse=True)
def _ada():
    member("Ada")


@pytest.mark.parametrize("event", EVENTS)
@pytest.mark.parametrize("held", CREDENTIALS)
def test_an_event_ends_what_was_issued_before(event, held):
    issued = issue(CREDENTIALS[held])
    event()()
    assert working(issued) == []


@pytest.mark.parametrize("earlier", [None, suspension])
@pytest.mark.parametrize("held", CREDENTIALS)
def test_what_is_issued_after_the_last_event_works(earlier, held):
    if earlier:
        earlier()()
    issued = issue(CREDENTIALS[held])
    assert working(issued) == list(issued)


@pytest.mark.parametrize("event", EVENTS)
def test_queued_codes_and_links_are_not_sent(event):
    happen = event()
    Client().post("/accounts/login/code/", {"email": "ada@example.org"})
    Client().post("/accounts/password/reset/", {"email": "ada@example.org"})
    happen()
    warnings = ("was changed", "was suspended", "works again")
    subjects = [mail.subject for mail in delivered()]
    assert [each for each in subjects if not any(word in each for word in warnings)] == []


def test_the_queued_mail_of_an_address_that_was_only_asked_for_is_its_owners():
    ben = member("Ben")
    ask_for_address(signed_in(), ben.email)
    Client().post("/accounts/login/code/", {"email": ben.email})
    password_change()()
    assert "sign-in code" in last_mail(ben.email).subject


@pytest.mark.parametrize("event", OWN_EVENTS)
def test_the_owner_stays_signed_in_and_is_told_about_tokens(event):
    page = event()()
    assert get_user(page.client) == ada()
    told = "API tokens and passkeys that you added in your settings have stopped"
    assert told in page.text
    assert told in " ".join(last_mail("ada@example.org").body.split())


@pytest.mark.parametrize("event", [password_change, address_change])
def test_a_code_asked_for_in_the_browser_that_stays_ends_too(event):
    client = signed_in()
    happen = event(client)
    works = reauthentication_code(client)
    happen()
    assert not works()


def test_a_suspension_ends_a_sign_ups_link_and_a_new_one_can_be_had(time_machine):
    EmailAddress.objects.update(verified=False)
    sign_in = {"login": "Ada", "password": PASSWORD}
    client = Client()
    client.post("/accounts/login/", sign_in)
    link = path_in(last_mail())
    suspension()()
    client.post(link)
    assert get_user(client).is_anonymous
    time_machine.move_to(ada().date_joined + timedelta(minutes=5))
    client.post("/accounts/login/", sign_in)
    client.post(path_in(last_mail()))
    assert get_user(client) == ada()


@pytest.mark.parametrize("form", ["password/reset", "login/code"])
def test_an_address_that_is_only_asked_for_is_no_way_in(form):
    ask_for_address(signed_in(), "mistyped@example.org")
    Client().post(f"/accounts/{form}/", {"email": "mistyped@example.org"})
    assert delivered() == []


def test_a_sign_up_never_confirmed_gets_its_confirmation_and_no_reset_link():
    EmailAddress.objects.update(verified=False)
    Client().post("/accounts/password/reset/", {"email": "ada@example.org"})
    [mail] = delivered()
    assert path_in(mail).startswith("/accounts/confirm-email/")


def test_an_ended_unsubscribe_link_says_where_to_go():
    link = Subscription(ada(), "turn").link.removeprefix(settings.SITE_URL)
    suspension()()
    assert "Choose which emails I get" in Client().get(link).text
