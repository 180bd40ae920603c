import json
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock
from urllib.parse import unquote

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from accounts import names
from accounts.cleanup import tidy
from accounts.forms import NameForm
from accounts.models import FormerName, User
from games.lobby import invitations, seating
from games.models.setup import Setup
from games.players.erasure import delete_account
from games.players.export import export_as_json
from games.staff import actions
from tests.support.games import fresh, make_user, past_setup
from tests.support.mail import PASSWORD, member

pytestmark = pytest.mark.django_db

SPELLINGS = [
    ("Élodie", "élodie"),
    ("Élodie", "E\u0301LODIE"),
    ("Мария", "мАРИЯ"),
    ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
    ("Weiß", "WEISS"),
    ("Işık", "ışık"),
    ("İpek", "ipek"),
    ("Ada", "Ａｄａ"),
]


def sign_up_as(name, address="new@example.org"):
    form = {"username": name, "email": address, "password1": PASSWORD}
    return Client().post("/accounts/signup/", form)


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def rename(user, name):
    """The complaint, if there is one."""
    reply = browser_of(user).post("/accounts/name/", {"username": name})
    user.refresh_from_db()
    return reply.context["form"].errors["username"][0] if reply.status_code == 200 else None


def invited_by(name):
    host = make_user("host")
    game = seating.create_game(host, Setup()).game
    invitations.invite(game.pk, host, name)
    return game.invitations.get().invitee


def staff_search(words):
    client = browser_of(make_user("keeper", is_staff=True))
    return list(client.get("/staff/", {"q": words}).context["found"]["players"])


@pytest.mark.parametrize(("name", "typed"), SPELLINGS)
def test_a_name_is_found_however_it_is_typed(client, name, typed):
    user = member(name)
    assert client.get(f"/players/{typed}/").context["member"] == user
    client.post("/accounts/login/", {"login": typed, "password": PASSWORD})
    assert get_user(client) == user
    assert invited_by(typed) == user
    assert staff_search(typed) == [user]
    call_command("api_token", typed)
    assert user.api_tokens.count() == 1


@pytest.mark.parametrize(
    ("name", "other"),
    [
        *SPELLINGS,
        *(("Milla", "MiIla"), ("Milla", "Mi1la"), ("MiIla", "milla"), ("Tom", "T0m")),
        *(("Tom", "Torn"), ("Max", "Мах"), ("Anna", "ΑΝΝΑ"), ("ニカ", "二力")),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
def test_a_name_like_one_that_is_taken_is_refused(name, other):
    member(name)
    assert "username" in sign_up_as(other).context["form"].errors
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "other"), [("Milla", "Miila"), ("José", "Jose"), ("प्रिया", "प्रिय"), ("Mia", "Мия")]
)
def test_names_that_differ_to_the_eye_can_both_be_had(name, other):
    member(name)
    sign_up_as(other)
    assert User.objects.count() == 2


@pytest.mark.parametrize(
    "name",
    [
        *("प्रिया", "தமிழ்", "শ্রেয়া", "สมศักดิ์", "សុខា", "မြင့်", "བསྟན་འཛིན", "שָׂרָה", "مُحَمَّد"),
        *(
            "علی\u200cرضا",
            "ශ්\u200dරියා",
            "さくら桜",
            "ジョン・ドウ",
            "민준",
            "Nguyễn",
            "Ọlọ́run",
            "ሰላም",
        ),
    ],
)
def test_every_script_signs_up_and_has_a_profile(client, name):
    assert sign_up_as(name).status_code == 302
    assert client.get(f"/players/{name}/").status_code == 200
    assert invited_by(name) == User.objects.get(email="new@example.org")


@pytest.mark.parametrize(
    "name",
    [
        *("\u0301ada", "ada\u200d", "a\u200cda", "ada\u3164", "ada\ufe0f", "ad\u034fa"),
        *("ada\u202e", "ada😀", "e\u0301\u0301", "a\u0300\u0301\u0302\u0303\u0304\u0306b"),
        *("_ada", "ada.", "a da", "a+b", "\u13f4ot"),
    ],
)
def test_what_is_invisible_or_no_letter_is_refused(name):
    assert "username" in sign_up_as(name).context["form"].errors


def test_wrong_passwords_add_up_over_spellings(client):
    member("Ada")
    for typed in ("Ada", "Ａda", "Aｄa", "Adａ", "Ａｄａ"):
        client.post("/accounts/login/", {"login": typed, "password": "wrong"})
    client.post("/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert get_user(client).is_anonymous


def test_a_new_name_takes_over_and_the_old_one_leads_to_it(client):
    ada = member("Ada")
    table = past_setup(users=[ada, make_user("blue")])
    elsewhere = browser_of(ada)
    assert rename(ada, "Zoë") is None
    assert fresh(table).game.revision > table.game.revision
    assert "Zoë" in elsewhere.get(f"/games/{table.game.pk}/").text
    assert unquote(client.get("/players/ada/").url) == "/players/Zoë/"
    assert browser_of(make_user("blue")).get("/players/Ada/block/").context["other"] == ada
    assert invited_by("Ada") == ada
    assert staff_search("ada") == [ada]
    with pytest.raises(CommandError, match="no user"):
        call_command("api_token", "Ada")
    for name, signs_in in [("Ada", False), ("zoë", True)]:
        client.post("/accounts/login/", {"login": name, "password": PASSWORD})
        assert get_user(client).is_authenticated == signs_in


def test_an_old_name_is_held_for_its_owner_for_ninety_days(client, time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    ada, ben = member("Ada"), member("Ben")
    rename(ada, "Zoe")
    assert rename(ada, "ADA") is None
    rename(ada, "Eve")
    time_machine.shift(timedelta(days=89))
    assert "recently used" in rename(ben, "Ada")
    time_machine.shift(timedelta(days=2))
    assert client.get("/players/Ada/").status_code == 404
    tidy()
    assert not FormerName.objects.exists()
    assert rename(ben, "Ada") is None


def test_three_changes_a_month_and_neither_a_repeat_nor_a_refusal_counts():
    ada, _ = member("Ada"), member("Milla")
    assert "looks too much like" in rename(ada, "MiIla")
    assert "taken for a bot" in rename(ada, "Hard-bot")
    for name in ("One", "One", "Two", "Two", "Three", "Three"):
        assert rename(ada, name) is None
    assert "3 times in 30 days" in rename(ada, "Four")
    assert ada.username == "Three"


def test_a_name_removed_by_staff_leads_nowhere_and_can_always_be_replaced(client):
    ada = member("Ada")
    for name in ("One", "Two", "Rude"):
        rename(ada, name)
    actions.remove_name(make_user("keeper", is_staff=True), ada, "Rude")
    assert client.get("/players/Rude/").status_code == 404
    assert ada.username.startswith(names.REMOVED_PREFIX)
    assert rename(ada, "Polite") is None


def test_former_names_are_exported_and_erased(client):
    ada = member("Ada")
    rename(ada, "Zoe")
    [former] = json.loads("".join(export_as_json(ada)))["account"]["former_names"]
    assert former["name"] == "Ada"
    delete_account(ada)
    assert not FormerName.objects.exists()
    assert "zoe" not in str(User.objects.values().get()).lower()
    assert sign_up_as("Zoe").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_of_two_who_take_alike_names_at_once_one_is_refused():
    ada, ben = member("Ada"), member("Ben")
    both_checked = threading.Barrier(2, timeout=30)

    def take(user, name):
        try:
            return rename(user, name)
        finally:
            connection.close()

    def save_together(form, save=NameForm.save):
        both_checked.wait()
        return save(form)

    with mock.patch.object(NameForm, "save", save_together), ThreadPoolExecutor() as pool:
        complaints = list(pool.map(take, [ada, ben], ["Milla", "MiIla"]))
    assert complaints.count(None) == 1
