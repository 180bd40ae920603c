import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.engine.actions import Resign
from games.history import views as history_views
from games.lobby import seating
from games.models.setup import Setup
from games.play import endings
from games.store.locking import locked
from tests.support.games import act, make_user, past_setup, recorded_game, start_game
from tests.support.history import client_of, finished, past_bots_setup

pytestmark = pytest.mark.django_db


def titles(query="", name=None):
    reply = client_of(name).get(f"/history/?{query}")
    assert reply.status_code == 200
    return "".join(past.game.title for past in reply.context["games"])


def test_each_filter_narrows_the_list(time_machine):
    time_machine.move_to("2030-03-01 23:30Z")
    finished("red", "blue", title="a")
    finished("blue", "red", "gold", title="b")
    time_machine.move_to("2030-03-05 12:00Z")
    recorded_game("round-limit", users=[make_user("gold"), make_user("blue")], title="c")
    with locked(past_setup(title="d").game.pk) as table:
        endings.abandon(table)
    act(past_bots_setup(make_user("green"), title="e"), Resign(), user=make_user("green"))
    past_setup(title="running")
    seating.cancel(
        seating.create_game(make_user("red"), Setup(title="x")).game.pk, make_user("red")
    )
    make_user("tokyo", time_zone="Asia/Tokyo")
    User.objects.filter(username="gold").update(language="de")
    expected = {
        ("", None): "edcba",
        ("player=RED", None): "dba",
        ("player=you", "gold"): "cb",
        ("player=Ich", "gold"): "cb",
        ("player=red&opponent=gold", None): "b",
        ("opponent=gold", None): "cb",
        ("opponent=gold", "red"): "b",
        ("opponent=bot", None): "e",
        ("opponent=easy+bot", "green"): "e",
        ("opponent=bot", "red"): "",
        ("opponent=hard+bot", None): "",
        ("player=red&result=won", None): "a",
        ("result=lost", "red"): "b",
        ("player=red&result=unfinished", None): "d",
        ("ending=round_limit", None): "c",
        ("player=blue&ending=elimination&seats=2", None): "a",
        ("seats=3", None): "b",
        ("map=known-world&until=2030-03-01", None): "ba",
        ("map=uploaded", None): "",
        ("since=2030-03-02", None): "edc",
        ("since=2030-03-02&until=2030-03-02", "tokyo"): "ba",
    }
    assert {asked: titles(*asked) for asked in expected} == expected


def test_a_game_by_invitation_is_listed_only_to_its_players_even_when_shared():
    table = finished("red", "blue", is_public=False, title="a")
    seating.share(table.game.pk, make_user("red"))
    for query in ("", "player=red", "opponent=red", "player=red&opponent=blue"):
        assert [titles(query, name) for name in ("blue", "gold", None)] == ["a", "", ""]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("player=nobody", "no player of that name"),
        ("player=%00", "Null characters"),
        ("player=you", "Sign in to see"),
        ("result=won", "Name the player"),
        ("player=red&opponent=red", "themselves"),
        ("seats=9", "valid choice"),
        ("until=9999-12-31", "less than or equal"),
        ("since=2030-02-02&until=2030-02-01", "comes before"),
        ("before=%00", "link is broken"),
    ],
)
def test_a_bad_filter_is_explained_and_finds_nothing(client, query, message):
    finished("red", "blue")
    reply = client.get(f"/history/?{query}")
    assert (message in reply.text, reply.context["games"]) == (True, [])


@pytest.mark.parametrize("query", ["", "?player=red"])
def test_paging_either_way_shows_each_game_once(client, monkeypatch, time_machine, query):
    monkeypatch.setattr(history_views, "GAMES_A_PAGE", 2)
    time_machine.move_to("2030-01-01", tick=False)
    made = set()
    for _ in range(5):  # all at one instant
        with locked(start_game().game.pk) as table:
            endings.abandon(table)
        made.add(table.game.pk)

    def link(reply, label):
        found = re.search(rf'href="([^"]*)">[^<]*{label}', reply.text)
        return found and "/history/" + html.unescape(found[1])

    def follow(url, label):
        while url:
            reply = client.get(url)
            yield [past.game.pk for past in reply.context["games"]]
            url = link(reply, label)

    down = list(follow(f"/history/{query}", "Older"))
    up = list(follow(link(client.get(f"/history/{query}"), "Earliest"), "Newer"))
    assert [len(page) for page in down] == [len(page) for page in up] == [2, 2, 1]
    for pages in (down, up[::-1]):
        assert [pk for page in pages for pk in page] == sorted(made, reverse=True)


def test_a_row_has_the_last_position_and_its_title_stays_text(client):
    table = recorded_game("conquest", title="<i>x")
    reply = client.get("/history/")
    (past,) = reply.context["games"]
    assert {key: (held.seat, held.castle) for key, held in past.holdings.items()} == {
        key: (held.seat, held.castle) for key, held in table.state.islands.items()
    }
    assert "&lt;i&gt;x" in reply.text


@pytest.mark.parametrize("path", ["/history/", "/history/?player=red", "/ladder/", "/players/red/"])
def test_more_games_take_no_more_queries(path):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        return len(made)

    client = client_of("blue")
    finished("red", "blue")
    few = queries()
    finished("gold", "red", "green", "blue")
    finished("red", "gold")
    assert queries() == few
