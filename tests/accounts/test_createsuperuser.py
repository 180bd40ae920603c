from unittest import mock

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command

from accounts.models import User
from tests.support.mail import PASSWORD, member

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "address", "cause"),
    [
        ("root", "", "needs a mail address"),
        ("root", "Milla@example.org", "Another account has that address"),
        ("MILLA", "root@example.org", "already plays"),
        ("MiIla", "root@example.org", "looks too much like"),
    ],
)
def test_an_account_that_would_not_work_is_refused(name, address, cause):
    member("Milla")
    with pytest.raises(CommandError, match=cause):
        call_command("createsuperuser", "--noinput", username=name, email=address)
    assert User.objects.count() == 1


def test_the_prompt_asks_again_for_a_blank_address():
    with (
        mock.patch("builtins.input", side_effect=["प्रिया", "", "priya@example.org"]),
        mock.patch("getpass.getpass", return_value=PASSWORD),
    ):
        call_command("createsuperuser", stdin=mock.Mock(isatty=lambda: True))
    assert User.objects.get(username="प्रिया").email == "priya@example.org"


def test_a_superuser_who_has_no_address_can_sign_in(client):
    root = User.objects.create_superuser("root", "", PASSWORD)
    client.post("/accounts/login/", {"login": "root", "password": PASSWORD})
    assert get_user(client) == root
    assert client.get("/accounts/email/").status_code == 200
