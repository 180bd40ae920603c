"""How a device comes and goes."""

import json

import pytest

from accounts.credentials import end_credentials
from games.models import Target
from games.notices.push.devices import MAX_DEVICES
from games.players.erasure import delete_account
from games.players.export import export_as_json
from tests.support.games import make_user, past_setup, start_game
from tests.support.mail import PASSWORD, member
from tests.support.push import encoded

ON, STATE = "/accounts/settings/push/on/", "/accounts/settings/push.json"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) Version/26.0 Safari/604.1"


def labels():
    return [target.label for target in Target.objects.order_by("pk")]


@pytest.fixture
def android(ada, push_service, browser_of):
    """Ada has an iPhone as well."""
    push_service.turn_on(browser_of(ada, IPHONE))
    client = browser_of(ada, ANDROID)
    push_service.turn_on(client)
    assert labels() == ["iPhone", "Chrome on Android"]
    return client


def test_a_browser_is_one_device_however_often_it_subscribes(android, push_service):
    renewed = push_service.turn_on(android)
    del android.cookies["device"]  # the reply was lost
    android.post(ON, renewed.fields)
    assert labels() == ["iPhone", "Chrome on Android"]
    assert android.get(STATE).json()["subscribed"] == renewed.fields["p256dh"]


def test_signing_out_ends_that_device(android):
    android.post("/accounts/logout/")
    assert labels() == ["iPhone"]


def test_only_someone_else_signing_in_ends_that_device(android):
    member("Bob")
    for name, left in [("Ada", ["iPhone", "Chrome on Android"]), ("Bob", ["iPhone"])]:
        del android.cookies["sessionid"]
        android.post("/accounts/login/", {"login": name, "password": PASSWORD})
        assert labels() == left


def test_a_new_password_leaves_only_the_device_that_set_it(android):
    new = dict.fromkeys(["password1", "password2"], "quite another phrase")
    android.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert labels() == ["Chrome on Android"]


def test_ending_credentials_from_outside_ends_every_device(android, ada):
    end_credentials(ada)
    assert labels() == []


def test_a_device_removed_elsewhere_learns_of_it(android, ada, browser_of):
    fields = {"device": Target.objects.last().pk}
    browser_of(member("Bob")).post("/accounts/settings/push/remove/", fields)
    assert len(labels()) == 2
    browser_of(ada).post("/accounts/settings/push/remove/", fields)
    assert labels() == ["iPhone"]
    assert android.get(STATE).json()["subscribed"] is None
    assert not android.cookies["device"].value


@pytest.mark.parametrize("forged", ["{pk}." + "a" * 24, "{pk}", "9" * 30 + "." + "a" * 24])
def test_a_made_up_cookie_ends_no_device(android, browser_of, forged):
    bob = browser_of(member("Bob"))
    bob.cookies["device"] = forged.format(pk=Target.objects.last().pk)
    bob.post("/accounts/logout/")
    assert len(labels()) == 2


def test_the_export_names_devices_without_their_secrets_and_erasure_ends_them(android, ada):
    export = "".join(export_as_json(ada))
    device = Target.objects.last()
    assert "Chrome on Android" in json.dumps(json.loads(export)["account"])
    for secret in (device.address, device.details["mark"], *device.details["keys"].values()):
        assert secret not in export
    delete_account(ada)
    assert labels() == []


@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("endpoint", "", "isn't a web address"),
        ("endpoint", "https://push.example/\0", "isn't a web address"),
        ("endpoint", "ftp://push.example/1", "https://"),
        ("endpoint", "https://10.0.0.7/1", "private"),
        ("endpoint", "https://push.example/" + "a" * 2000, "at most"),
        ("p256dh", "", "set up alerts"),
        ("p256dh", encoded(b"\4" + bytes(64)), "set up alerts"),
        ("auth", "é" * 22, "set up alerts"),
        ("auth", encoded(bytes(15)), "set up alerts"),
    ],
)
def test_a_bad_subscription_is_refused_and_the_old_one_kept(
    android, push_service, field, value, said
):
    before = list(Target.objects.order_by("pk").values())
    reply = android.post(ON, push_service.subscribe("").fields | {field: value})
    assert (reply.status_code, said in reply.json()["error"]) == (400, True)
    assert list(Target.objects.order_by("pk").values()) == before


def test_one_device_too_many_is_refused(ada, push_service, browser_of):
    for _ in range(MAX_DEVICES):
        push_service.turn_on(browser_of(ada))
    reply = browser_of(ada).post(ON, push_service.subscribe("").fields)
    assert "Remove one" in reply.json()["error"]


def test_the_game_page_loads_the_script_only_where_it_has_work(ada, push_service, browser_of):
    def loads(client, table):
        return "push.js" in client.get(f"/games/{table.game.pk}/").text

    with_bob = past_setup(users=[make_user("Bob"), ada], is_public=True)
    client = browser_of(ada)
    assert loads(client, with_bob)
    assert not loads(client, start_game(users=[ada], bots=["easy"]))
    assert not loads(browser_of(member("Onlooker")), with_bob)
    client.post("/accounts/settings/push/off/")
    assert not loads(client, with_bob)
    push_service.turn_on(client)
    assert loads(client, with_bob)
