"""The site's real requests, as a push service and the browser behind it read them."""

import json
from datetime import timedelta

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from games.models import PushKey, Target
from games.notices.channel import Failure, ShortText
from games.notices.push.channel import KEY_REFUSED, Push
from tests.support.channels import deliver_all
from tests.support.games import make_user, pass_turn, past_setup
from tests.support.push import HANG_UP, decoded, decrypt


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    return time_machine


@pytest.fixture
def phone(ada, push_service, browser_of):
    return push_service.turn_on(browser_of(ada))


@pytest.fixture
def called(ada, clock):
    """Makes a game in which it has just become Ada's turn."""

    def new_game(**setup):
        table = past_setup(users=[make_user("Bob"), ada], **setup)
        ada.notices.filter(game=table.game).delete()
        clock.shift(timedelta(minutes=5))
        return pass_turn(table)

    return new_game


def test_the_decryptor_reads_the_example_of_rfc_8291():
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
    number = int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    key, secret = ec.derive_private_key(number, ec.SECP256R1()), decoded("BTBZMqHH6r4Tts7J_aSIgg")
    assert decrypt(body, key, secret) == b"When I grow up, I want to be a watermelon"
    with pytest.raises(InvalidTag):
        decrypt(body, key, bytes(16))


def test_a_turn_is_pushed_once_to_each_device(
    ada, phone, called, push_service, browser_of, settings
):
    laptop = push_service.turn_on(browser_of(ada))
    game = called(title="Tuesday <b>club</b>").game
    deliver_all()
    deliver_all()
    [push], [other] = phone.received, laptop.received
    assert push.plaintext == other.plaintext
    assert json.loads(push.plaintext)["web_push"] == 8030
    assert push.notification["title"] == "Your turn · Tuesday <b>club</b>"
    assert push.notification["navigate"].startswith(f"{settings.SITE_URL}/games/{game.pk}/")
    assert (push.notification["tag"], push.badge) == (game.pk, 1)
    assert push.headers["urgency"] == "high"
    assert int(push.headers["ttl"]) == (game.deadline - timezone.now()).total_seconds()
    assert game.pk not in str(push.headers)


def test_a_games_pushes_replace_each_other_and_the_badge_counts_games(phone, called, clock):
    first = called()
    deliver_all()
    called()
    deliver_all()
    first = pass_turn(first)
    clock.shift(timedelta(minutes=5))
    pass_turn(first)
    deliver_all()
    topics = [(push.headers["topic"], push.notification["tag"]) for push in phone.received]
    assert topics[2] == topics[0]
    assert set(topics[0]).isdisjoint(topics[1])
    assert [push.badge for push in phone.received] == [1, 2, 2]
    assert len({push.headers["authorization"] for push in phone.received}) == 1


def test_sleep_hours_hold_a_push_until_morning(ada, phone, called, clock):
    ada.sleep_from, ada.sleep_hours = 12, 8
    ada.save()
    called()
    deliver_all()
    assert phone.received == []
    clock.shift(timedelta(hours=8))
    deliver_all()
    assert len(phone.received) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_an_expired_subscription_is_dropped(phone, called, push_service, status):
    push_service.fail = lambda: status
    called()
    deliver_all()
    assert not Target.objects.exists()


@pytest.mark.parametrize(
    ("failure", "wait"), [(500, 1), (HANG_UP, 1), ((429, {"Retry-After": "600"}), 10)]
)
def test_a_push_outlasts_a_fault(phone, called, push_service, clock, failure, wait):
    push_service.fail = lambda: failure
    called()
    deliver_all()
    push_service.fail = lambda: None
    clock.shift(timedelta(minutes=wait - 1))
    deliver_all()
    assert push_service.requests == 1
    clock.shift(timedelta(minutes=1))
    deliver_all()
    assert len(phone.received) == 1


@pytest.mark.parametrize("answer", [400, 413, (307, {"Location": "/push/elsewhere"})])
def test_a_refused_push_is_not_sent_again(phone, called, push_service, clock, answer):
    push_service.fail = lambda: answer
    called()
    deliver_all()
    clock.shift(timedelta(hours=1))
    deliver_all()
    assert push_service.requests == 1
    assert "refused" in Target.objects.get().last_error


def test_a_lost_key_is_named_as_the_fault(phone, called):
    assert "refuses" not in Push().check()
    for mishap in (lambda: PushKey.objects.update(private_pem="?"), PushKey.objects.all().delete):
        mishap()
        with pytest.raises(Failure, match="lost or damaged"):
            Push().check()
    called()
    deliver_all()
    assert Target.objects.get().why_failing == str(KEY_REFUSED)
    assert "refuses the key or SITE_URL: 1" in Push().check()


def test_an_endpoint_that_resolves_to_a_private_address_is_not_called(phone, called, network):
    network.names["push.example"] = ["10.0.0.7"]
    Target.objects.update(address="https://push.example/1")
    called()
    deliver_all()
    assert (network.looked_up, network.dialled) == (["push.example"], [])
    assert "private" in Target.objects.get().last_error


@pytest.mark.parametrize("letter", ["🏰", '"', "a"])
def test_the_longest_push_stays_under_2_kb(phone, letter):
    text = letter * 5000
    link = "https://domination.example.org/games/abcdefgh/"
    Push().send(Target.objects.get(), ShortText(text, text, link, "abcdefgh", text))
    [push] = phone.received
    assert int(push.headers["content-length"]) < 2000
    assert push.notification["body"].endswith(f"{letter}…")
