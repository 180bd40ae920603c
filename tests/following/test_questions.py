"""What a page may ask about, and what changes the answer."""

import html
import re

import pytest
from django.test import Client

from games.following.questions import address, game_address
from games.lobby import lists, seating
from games.models import Invitation
from games.models.setup import Setup
from games.store import presence
from tests.support.games import fresh, make_user, pass_turn, past_setup

pytestmark = pytest.mark.django_db


def values(url):
    return Client().get(url).json()["values"]


def test_a_pass_opens_only_what_it_was_given_for():
    mine, other = past_setup().game, past_setup(is_public=False).game
    url = game_address(mine.pk)
    assert values(url) == {"game": str(mine.revision)}
    wrong = [url.replace(mine.pk, name) for name in (other.pk, "nothing", "%00")]
    for each in (*wrong, f"{url}&list=1", f"{url}&company={mine.pk}.1", f"{url}é", "/changes/"):
        assert Client().get(each).status_code == 404


def test_my_games_is_current_as_drawn_and_changes_with_a_turn_or_an_invitation(client):
    table = past_setup()
    red, host = table.players[0].user, make_user("host")
    client.force_login(red)
    found = re.search(r'data-changes="(.+?)" data-revision="(.*?)"', client.get("/games/").text)
    url, marks = html.unescape(found[1]), [found[2]]
    game = seating.create_game(host, Setup(seats=2)).game
    assert values(url) == {"list": marks[0]}
    pass_turn(table)
    marks.append(values(url)["list"])
    Invitation.objects.create(game=game, inviter=host, invitee=red)
    marks.append(values(url)["list"])
    assert len(set(marks)) == 3
    assert values(address(list=str(make_user("idle").pk))) == {"list": ""}


def test_a_move_made_while_my_games_is_drawn_is_still_news(client, monkeypatch):
    table, read = past_setup(), lists.my_games
    monkeypatch.setattr(lists, "my_games", lambda user: (read(user), pass_turn(table))[0])
    client.force_login(table.players[1].user)
    found = re.search(r'data-changes="(.+?)" data-revision="(.*?)"', client.get("/games/").text)
    assert values(html.unescape(found[1])) != {"list": found[2]}


def test_a_held_page_counts_as_looking_until_it_misses_a_change(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    table = past_setup()
    game, blue = table.game, table.players[1].user_id
    presence.check_in([presence.Call(game.pk, blue, held=50, revision=str(game.revision))])
    time_machine.shift(45)
    assert presence.is_looking(game, blue)
    pass_turn(table)
    assert not presence.is_looking(fresh(table).game, blue)
    assert presence.company([(game.pk, blue)]) == ["me"]
    time_machine.shift(21)
    assert presence.company([(game.pk, blue)]) == [""]


def test_pages_from_before_an_upgrade_are_made_to_reload(client):
    table = past_setup()
    path, htmx = f"/games/{table.game.pk}/", {"HX-Request": "true"}
    client.force_login(table.players[0].user)
    assert client.get(f"{path}changes/?pass=old&revision=1").status_code == 200
    assert client.get(f"{path}?revision=1", headers=htmx | {"X-Page-Edition": "3"})["HX-Refresh"]
    room = seating.create_game(table.players[0].user, Setup(seats=2)).game
    reply = client.get(f"/games/{room.pk}/seats/?revision={room.revision}", headers=htmx)
    assert reply["HX-Redirect"] == f"/games/{room.pk}/"
