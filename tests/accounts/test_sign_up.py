from datetime import timedelta

import pytest
from django.conf import settings as site
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from accounts import sign_up
from accounts.cleanup import tidy
from accounts.models import AccountMail, User
from tests.support.mail import PASSWORD, delivered, member, path_in

pytestmark = pytest.mark.django_db
NEXT = "/games/abc/?invitation=a%26b"


def sign_up_as(client, name="Ada", **fields):
    form = {"username": name, "email": "ada@example.org", "password1": PASSWORD, **fields}
    return client.post("/accounts/signup/", form)


def test_nobody_is_signed_in_before_the_address_is_checked(client):
    sign_up_as(client)
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("same_browser", [True, False])
def test_the_mails_link_signs_in_and_lands_where_the_visitor_was_going(client, same_browser):
    sign_up_as(client, next=NEXT)
    [mail] = delivered("ada@example.org")
    browser = client if same_browser else Client()
    page = browser.get(path_in(mail))
    assert page.context["redirect_field_value"] == NEXT
    assert browser.post(path_in(mail)).url == NEXT
    assert get_user(browser).username == "Ada"


def test_the_link_still_lands_there_two_days_later(client, time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    sign_up_as(client, next=NEXT)
    [mail] = delivered()
    time_machine.shift(timedelta(days=2))
    assert client.post(path_in(mail)).url == NEXT


def test_next_never_leads_to_another_site(client):
    sign_up_as(client, next="https://elsewhere.example/")
    [mail] = delivered()
    assert client.post(path_in(mail) + "?next=https://elsewhere.example/").url == "/games/"


def test_opening_the_link_changes_nothing_even_for_someone_else(client):
    sign_up_as(Client())
    client.force_login(member("Ben"))
    client.get(path_in(delivered()[0]))
    assert get_user(client).username == "Ben"
    assert not User.objects.get(username="Ada").emailaddress_set.get().verified


def test_the_link_works_once(client):
    sign_up_as(client)
    link = path_in(delivered()[0])
    client.post(link)
    other = Client()
    assert "been used already" in other.post(link, follow=True).text
    assert get_user(other).is_anonymous


def test_links_start_at_the_sites_address_whatever_host_was_asked_for(client):
    client.defaults["HTTP_HOST"] = "localhost:1"
    sign_up_as(client)
    assert f"\n{site.SITE_URL}/accounts/confirm-email/" in delivered()[0].body


def test_a_taken_address_is_not_given_away_and_its_owner_is_told(client):
    member("Ada")
    assert sign_up_as(client, "Other", next=NEXT).url.startswith("/accounts/confirm-email/?next=")
    [mail] = delivered("ada@example.org")
    assert "already have" in mail.subject
    assert client.get(path_in(mail)).context["redirect_field_value"] == NEXT
    assert User.objects.count() == 1


@pytest.mark.parametrize(("sent", "kept"), [("Asia/Calcutta", "Asia/Calcutta"), ("", "UTC")])
def test_the_browsers_zone_is_kept(client, sent, kept):
    sign_up_as(client, time_zone=sent)
    assert User.objects.get().time_zone == kept


@pytest.mark.parametrize(
    "name",
    [
        *("Guest", "guest7", "GUE5T", "Gúest", "Guеst", "Ｇｕｅｓｔ", "Former player"),
        *("Former_player", "former.p1ayer", "bot", "Hard-bot", "bot_easy", "Normal", "b0t2"),
        *("ВОТ", "Computer", "You", "unnamed-12", "a", "x" * 31, "a\x00b", "a\u200bb"),
        *("<b>ada</b>", "ada@example.org", "=SUM", "a/b", "..", "BEN"),
    ],
)
def test_names_that_mislead_or_are_taken_are_refused(client, name):
    member("Ben")
    assert "username" in sign_up_as(client, name).context["form"].errors
    assert User.objects.count() == 1
    assert not AccountMail.objects.exists()


@pytest.mark.parametrize("name", ["Abbot", "José", "Мария", "小明", "player1", "ada-bot", "Al"])
def test_ordinary_names_pass(client, name):
    sign_up_as(client, name)
    assert User.objects.get().username == name


@pytest.mark.parametrize(
    "fields",
    [
        {"time_zone": "../../etc/passwd"},
        {"email": "a@example.org\nBcc: b@example.org"},
        {"email": "a" * 260 + "@example.org"},
        {"password1": "password"},
    ],
)
def test_a_bad_field_is_named_and_nothing_is_written(client, fields):
    assert list(sign_up_as(client, **fields).context["form"].errors) == list(fields)
    assert not User.objects.exists()


@pytest.mark.parametrize("mode", ["closed", "invitation"])
def test_sign_up_can_be_shut(client, settings, mode):
    settings.SIGN_UP = mode
    assert "account/signup_closed.html" in [t.name for t in sign_up_as(client).templates]
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("mode", "days", "accounts"), [("invitation", 13, 1), ("invitation", 15, 0), ("closed", 0, 0)]
)
def test_a_staff_link_admits_for_two_weeks(client, settings, time_machine, mode, days, accounts):
    settings.SIGN_UP = mode
    time_machine.move_to("2030-01-01 12:00 +0000")
    link = sign_up.new_link().removeprefix(settings.SITE_URL)
    time_machine.shift(timedelta(days=days))
    client.get(link)
    sign_up_as(client)
    assert User.objects.count() == accounts


def test_a_mistyped_address_can_be_put_right_in_the_same_browser_only(client):
    sign_up_as(client, email="ada@exampel.org")
    [astray] = delivered()
    assert "username" in sign_up_as(Client()).context["form"].errors
    sign_up_as(client)
    stranger = Client()
    stranger.post(path_in(astray))
    client.post(path_in(delivered("ada@example.org")[0]))
    assert get_user(stranger).is_anonymous
    assert (get_user(client).username, get_user(client).email) == ("Ada", "ada@example.org")


def test_a_confirmed_account_is_never_replaced_that_way(client):
    sign_up_as(client)
    Client().post(path_in(delivered()[0]))
    assert "username" in sign_up_as(client, email="other@example.org").context["form"].errors


def test_a_sign_up_never_confirmed_frees_its_name_after_a_month(client, time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    sign_up_as(client)
    member("Ben").emailaddress_set.create(email="changing@example.org")
    for days, names in [(29, {"Ada", "Ben"}), (2, {"Ben"})]:
        time_machine.shift(timedelta(days=days))
        tidy()
        assert {user.username for user in User.objects.all()} == names


def test_sign_up_is_rate_limited(client):
    answers = [sign_up_as(client, "x").status_code for _ in range(21)]
    assert answers == [200] * 20 + [429]


def test_a_superuser_made_by_command_can_sign_in_at_once(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", username="admin", email="Root@Example.org")
    client.post("/accounts/login/", {"login": "root@example.org", "password": PASSWORD})
    assert get_user(client).is_superuser
    assert delivered() == []
