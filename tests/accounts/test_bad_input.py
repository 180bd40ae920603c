"""Whatever is typed into an account page or its address, the answer is never a server error."""

import pytest
from django.core.cache import cache

from tests.support.mail import member

pytestmark = pytest.mark.django_db
FIELDS = "username email login password password1 oldpassword code next recipient proof q page"
FORMS = [
    *("signup", "login", "login/code", "password/reset", "password/change", "email", "logout"),
    *("reauthenticate", "reauthenticate/code", "settings", "vacation", "delete"),
]
ADDRESSES = [
    *("/accounts/confirm-email/{}/", "/accounts/unsubscribe/{}/", "/accounts/invited/{}/"),
    *("/accounts/password/reset/key/1-{}/", "/accounts/password/reset/key/{}-x/"),
    *("/games/{}/mute/", "/players/Ada/report/?game={}", "/staff/log/?page={}"),
    *("/staff/games/{}/", "/staff/players/{}/", "/staff/mail/notice/{}/drop/"),
]


@pytest.mark.parametrize("signed_in", [False, True])
@pytest.mark.parametrize(
    "text", ["a\x00b@example.org", "ü\r\n²", "9" * 5000], ids=["nul", "lines", "long"]
)
def test_forms(client, text, signed_in):
    ada = member("Ada")
    for page in FORMS:
        cache.clear()
        if signed_in:
            client.force_login(ada)
        form = {"action_add": "", **dict.fromkeys(FIELDS.split(), text)}
        assert client.post(f"/accounts/{page}/", form).status_code in (200, 302), page


@pytest.mark.parametrize("text", ["%00", "%C2%B2:%ED%A0%80", "9" * 30])
def test_addresses(client, text):
    client.force_login(member("Ada", is_staff=True))
    for address in ADDRESSES:
        for ask in (client.get, client.post):
            assert ask(address.format(text)).status_code < 500, address
