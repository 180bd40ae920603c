"""The edges of acting once: races, what is no repeat, and addresses that only take forms."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client

from accounts.models import User
from games.lobby import seating
from games.models import Game, Message
from games.models.setup import Setup
from games.players import tokens
from tests.support.forms import Sender
from tests.support.games import make_user, past_setup
from web import double_submit

pytestmark = pytest.mark.django_db

NEW_GAME = {"seats": 2, "turn_minutes": 2880, "access": "open"}
BROWSER = {"Accept": "text/html,*/*;q=0.8"}


@pytest.fixture
def red():
    return Sender(make_user("red"))


@pytest.mark.django_db(transaction=True)
def test_racing_taps_on_play_now_make_one_guest_and_all_lead_to_their_game():
    visitor, start = Sender(), threading.Barrier(4)
    twins = [visitor.twin() for _ in range(4)]

    def tap(twin):
        start.wait()
        try:
            return twin.send("/games/play-now/").url
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(tap, twins)) == {f"/games/{Game.objects.get().pk}/"}
    assert {get_user(twin.client) for twin in twins} == {User.objects.get()}


def test_another_browser_with_the_same_form_is_not_signed_in():
    visitor, other = Sender(), Sender()
    visitor.send("/games/play-now/")
    other.hidden = visitor.hidden
    other.send("/games/play-now/")
    assert get_user(other.client).is_anonymous


def test_a_repeat_that_outwaits_the_first_is_told_so(red):
    create, replies = seating.create_game, []

    def slowly(*arguments):
        replies.append(red.twin().send("/games/new/", **NEW_GAME))
        return create(*arguments)

    with (
        mock.patch.object(double_submit, "_WAIT_SECONDS", 0),
        mock.patch.object(seating, "create_game", slowly),
    ):
        red.send("/games/new/", **NEW_GAME)
    assert [each.status_code for each in replies] == [409]
    assert Game.objects.count() == 1


def test_a_form_that_failed_can_be_sent_again(red):
    with mock.patch.object(seating, "create_game", side_effect=OSError), pytest.raises(OSError):  # noqa: PT011
        red.send("/games/new/", **NEW_GAME)
    assert red.send("/games/new/", **NEW_GAME).url == f"/games/{Game.objects.get().pk}/"


def test_other_values_a_new_page_a_later_time_and_no_stamp_are_no_repeats(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    red = Sender(make_user("red"))
    red.send("/games/new/", **NEW_GAME)
    red.send("/games/new/", **NEW_GAME, title="Another")
    red.load_page()
    red.send("/games/new/", **NEW_GAME)
    time_machine.shift(timedelta(seconds=double_submit.KEPT_SECONDS + 1))
    red.send("/games/new/", **NEW_GAME)
    del red.hidden["stamp"]
    red.send("/games/new/", **NEW_GAME)
    red.send("/games/new/", **NEW_GAME)
    assert Game.objects.count() == 6


def test_an_api_key_is_its_tokens_own():
    for name in ("red", "blue"):
        token = tokens.make_token(make_user(name), "Bot")
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "1"}
        Client().post("/api/v1/games", {"seats": 2}, "application/json", headers=headers)
    assert Game.objects.count() == 2


def test_a_token_is_not_kept_for_a_repeat_which_says_what_happened(red):
    assert "dom_" in red.send("/accounts/tokens/", name="Bot").text
    page = red.client.get(red.send("/accounts/tokens/", name="Bot").url).text
    assert ("one token was made" in page, "dom_" in page) == (True, False)


def test_a_setting_can_be_set_again_from_an_old_page(red):
    game = past_setup().game
    for muted in (1, 0, 1):
        red.send(f"/games/{game.pk}/mute/", muted=muted)
    assert game.players.get(user__username="red").muted


def test_a_move_takes_no_claim(red):
    game = past_setup().game
    with mock.patch.object(double_submit, "cache") as cache:
        red.send(f"/games/{game.pk}/move/", version=game.seq, move='[{"do": "roll"}]')
    assert (cache.mock_calls, Game.objects.get().seq) == ([], game.seq + 1)


def test_chat_tried_again_after_the_game_moved_on_is_said_once(red):
    path, htmx = f"/games/{past_setup().game.pk}/chat/say/", {"HX-Request": "true"}
    red.send(path, htmx, text="Good luck", revision=1)
    again = red.send(path, htmx, text="Good luck", revision=2)
    assert "Good luck" in red.client.get(again.url, headers=htmx).text
    assert Message.objects.count() == 1


def test_a_failed_invitation_ends_on_the_games_page(red):
    page = f"/games/{seating.create_game(make_user('red'), Setup()).game.pk}/"
    assert red.send(f"{page}invite/", name="bleu").url == page
    assert 'value="bleu" aria-invalid' in red.client.get(page).text
    assert "bleu" not in red.client.get(page).text


@pytest.mark.parametrize(
    ("address", "page"),
    [
        ("/games/GAME/invite/?key=k", "/games/GAME/?key=k"),
        ("/games/GAME/offer/answer/", "/games/GAME/"),
        ("/games/play-now/", "/games/"),
        ("/accounts/vacation/3/end/", "/accounts/vacation/"),
        ("/accounts/tokens/3/revoke/", "/accounts/tokens/"),
    ],
)
def test_a_browser_at_an_address_for_forms_is_led_to_the_page_above(red, address, page):
    game_id = past_setup().game.pk
    address, page = address.replace("GAME", game_id), page.replace("GAME", game_id)
    reply = red.client.get(address, headers=BROWSER, follow=True)
    assert (reply.status_code, reply.redirect_chain[-1][0]) == (200, page)
    assert red.client.get(address).status_code == 405
