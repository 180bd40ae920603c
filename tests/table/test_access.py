"""Who may see and do what on the game page's routes."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from games.engine.actions import Roll
from games.lobby import seating
from games.models.setup import Setup
from games.play import chat
from games.table.choices import move_value
from games.table.urls import urlpatterns
from tests.support.games import fresh, make_user, past_setup

READS = ["game", "game_log", "game_messages"]
WRITES = [pattern.name for pattern in urlpatterns if pattern.name not in READS]
FIELDS = {"move": move_value(Roll()), "text": "Hello", "option": "pause", "accept": 1}


def path_of(name):
    return reverse(name, args=["id"]).removeprefix("/games/id/")


@pytest.mark.parametrize("name", READS + WRITES)
def test_a_game_by_invitation_is_to_outsiders_as_one_that_does_not_exist(at, name):
    table = past_setup(is_public=False)
    for who in (make_user("outsider"), None):
        caller = at(table, who)
        statuses = []
        for game_id in (table.game.pk, "bcdfghjkmn"):
            caller.url = f"/games/{game_id}/"
            call = caller.get if name in READS else caller.post
            statuses.append(call(path_of(name), **FIELDS).status)
        assert statuses[0] == statuses[1]
        assert statuses[0] in ((404,) if who else (302, 401, 404))
    assert fresh(table).game.revision == table.game.revision


@pytest.mark.parametrize("name", WRITES)
def test_a_spectator_can_write_nothing_and_a_get_never_acts(at, name):
    table = past_setup()
    assert at(table, make_user("outsider")).post(path_of(name), **FIELDS).status == 403
    assert at(table, None).post(path_of(name), **FIELDS).status == 401
    # Deleting has a page that asks first, and here it is asked about no message.
    refused = 404 if name == "game_delete_message" else 405
    assert at(table, 0).get(path_of(name), **FIELDS).status == refused
    assert fresh(table).game.revision == table.game.revision


def test_a_signed_out_player_goes_through_sign_in_to_the_game(at):
    visitor = at(past_setup(is_public=False), None)
    sign_in = f"{reverse('account_login')}?next={visitor.url}"
    assert visitor.get().response.url == sign_in
    assert visitor.move(Roll(), htmx=False).response.url == sign_in


def test_a_shared_link_lets_anyone_watch_but_not_read_the_chat(at):
    table = past_setup(is_public=False)
    chat.say(table.game.pk, table.players[0].user, "between us")
    key = seating.share(table.game.pk, table.players[0].user).game.share_key
    watcher = at(table, make_user("outsider"))
    page = watcher.get(key=key)
    assert f'href="?key={key}&amp;island=anvil"' in page.html
    assert "between us" not in page
    assert "placed a castle" in watcher.get("log/", key=key)
    assert watcher.get("chat/", key=key).status == 404


def test_asking_for_changes_takes_one_query_and_no_session(at, django_assert_num_queries):
    table = past_setup(is_public=False)
    red = at(table, 0)
    url = re.search(r'data-changes="([^"]+)"', red.get().html)[1].replace("&amp;", "&")
    with django_assert_num_queries(1):
        assert red.client.get(url).json()["values"]["game"] == str(table.game.revision)
    chat.say(table.game.pk, table.players[1].user, "Hello")
    assert Client().get(url).json()["values"]["game"] == str(table.game.revision + 1)


def test_a_game_that_has_not_started_shows_its_waiting_room(at):
    host = make_user("red")
    caller = at(seating.create_game(host, Setup(seats=2)), host)
    assert 'id="map"' not in caller.get().html
    assert "hasn't started" in caller.move(Roll(), htmx=False, follow=True)
    assert caller.move(Roll()).response["HX-Redirect"] == caller.url
    assert caller.get("log/").status == 404
