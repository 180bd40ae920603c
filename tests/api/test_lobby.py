import json
from datetime import timedelta
from pathlib import Path

import pytest

from games import maps
from games.lobby import seating
from games.models import Block, Game
from games.models.setup import Setup
from tests.support.api import Caller
from tests.support.games import make_user, recorded_game
from tests.support.hand_drawn import drawn_data, scribbled

pytestmark = pytest.mark.django_db

KNOWN_WORLD = json.loads((Path(maps.__file__).parent / "known-world.json").read_bytes())


def test_a_new_game_is_open_with_the_caller_seated():
    reply = Caller("red").post("games", {"seats": 3})
    assert reply.status_code == 201
    expected = {"status": "open", "version": 0, "seats": ["red", None, None], "position": None}
    assert reply.json().items() >= {**expected, "legal_actions": []}.items()


def test_a_join_needs_no_body_and_starts_a_full_game():
    red, blue = Caller("red"), Caller("blue")
    game_id = red.post("games", {"seats": 2}).json()["id"]
    game = blue.client.generic("POST", f"/api/v1/games/{game_id}/join").json()
    assert (game["status"], game["position"]["phase"]) == ("running", "setup")
    assert game["seats"][game["your_seat"]] == "blue"
    assert blue.post(f"games/{game_id}/join", {}).status_code == 200
    assert Caller("gold").post(f"games/{game_id}/join").status_code == 409


def test_a_join_brings_companions_where_the_host_allows_them():
    red, blue, tom = Caller("red"), Caller("blue"), {"companions": ["Tom"]}
    closed = red.post("games", {"seats": 4}).json()
    assert blue.post(f"games/{closed['id']}/join", tom).json()["code"] == "no_companions"
    shared = red.post("games", {"seats": 4, "allows_companions": True}).json()
    assert (closed["allows_companions"], shared["allows_companions"]) == (False, True)
    path = f"games/{shared['id']}/join"
    assert blue.post(path, {"companions": "Tom"}).status_code == 422
    game = blue.post(path, tom).json()
    assert (game["seats"], game["rated"]) == (["red", "blue", "Tom", None], False)


def test_leaving_an_open_game_frees_the_seat():
    red, blue = Caller("red"), Caller("blue")
    game_id = red.post("games", {"seats": 3}).json()["id"]
    blue.post(f"games/{game_id}/join")
    assert blue.post(f"games/{game_id}/leave").json()["seats"] == ["red", None, None]


def test_the_options_reach_the_game():
    rules = {"costs": {"army": {"wheat": 1, "ore": 2}}, "round_limit": 20}
    body = {"seats": 3, "bots": ["easy", "hard"], "house_rules": rules, "turn_hours": 0.16666}
    game = Caller("red").post("games", body).json()
    assert (game["status"], game["house_rules"], game["rated"]) == ("running", rules, False)
    assert sorted(game["seats"]) == ["Easy bot", "Hard bot", "red"]
    assert Game.objects.get().turn_time == timedelta(minutes=10)


def test_options_may_be_null():
    body = dict.fromkeys(["map", "house_rules", "bots", "turn_hours"]) | {"seats": 2}
    assert Caller("red").post("games/", body).json()["map"] == "known-world"


@pytest.mark.parametrize("whole", [KNOWN_WORLD, drawn_data(), scribbled(50)])
def test_a_whole_map_comes_back_in_the_record(whole):
    red, mine = Caller("red"), {"width": 1000, "height": 1000, **whole, "name": "Mine"}
    game = red.post("games", {"seats": 2, "map": mine, "bots": ["easy"]}).json()
    drawn = red.get(f"games/{game['id']}/record").json()["map"]
    assert (game["map"], drawn["name"]) == (None, "Mine")
    assert (drawn["islands"], drawn["lanes"]) == (mine["islands"], mine["lanes"])
    assert drawn.get("bends") == mine.get("bends")
    assert red.get(f"games/{game['id']}/map").json() == drawn


def test_every_listed_map_can_be_named():
    red = Caller("red")
    listed = [each["id"] for each in red.get("maps").json()["items"]]
    assert "known-world" in listed
    assert [red.post("games", {"seats": 3, "map": key}).json()["map"] for key in listed] == listed


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "no 'seats'"),
        ({"seats": 5}, "seats"),
        ({"seats": True}, "seats"),
        ({"seats": 2, "map": "atlantis"}, "known-world"),
        ({"seats": 2, "map": {"islands": []}}, "islands"),
        ({"seats": 2, "map": 7}, "map"),
        ({"seats": 2, "bots": ["easy", "easy"]}, "One seat is yours"),
        ({"seats": 2, "bots": ["\ud800"]}, "bot"),
        ({"seats": 2, "turn_hours": 1e300}, "2 minutes to 7 days"),
        ({"seats": 2, "turn_hours": -1}, "2 minutes to 7 days"),
        ({"seats": 2, "turn_hours": float("nan")}, "turn_hours"),
        ({"seats": 2, "house_rules": {"round_limit": 1}}, "round limit"),
        ({"seats": 2, "title": "x" * 61}, "60"),
        ([2], "JSON object"),
        (None, "JSON object"),
        (b'{"seats": 2', "valid JSON"),
        (b"[" * 50_000, "nested"),
        (b'{"seats": ' + b"9" * 9000 + b"}", "too long"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_game_is_refused_with_its_cause(body, cause):
    reply = Caller("red").post("games", body)
    assert reply.status_code == 422
    assert cause in reply.json()["error"]
    assert not Game.objects.exists()


def test_my_games_are_paged_newest_first(time_machine):
    red, made = Caller("red"), []
    for minute in (1, 2, 2, 2, 3):
        time_machine.move_to(f"2030-01-01 00:0{minute}Z", tick=False)
        made.append((minute, red.post("games", {"seats": 2}).json()["id"]))
    Caller("blue").post("games", {"seats": 2})
    seen, url = [], "games?limit=2"
    while url:
        page = red.get(url).json()
        seen, url = seen + [game["id"] for game in page["items"]], page["next"]
    assert seen == [game_id for _, game_id in sorted(made, reverse=True)]


def test_my_games_filter_by_status():
    red, over = Caller("red"), recorded_game("round-limit")
    red.post("games", {"seats": 2})
    assert [game["id"] for game in red.get("games?status=finished").json()["items"]] == [
        over.game.pk
    ]


def test_open_games_are_those_that_the_caller_could_join():
    red, blue, gold = Caller("red"), Caller("blue"), Caller("gold")
    red.post("games", {"seats": 2})
    gold.post("games", {"seats": 2})
    Block.objects.create(blocker=red.user, blocked=gold.user)
    seating.create_game(make_user("blue"), Setup(is_public=False))
    joinable = blue.post("games", {"seats": 2}).json()["id"]
    assert [game["id"] for game in red.get("games?status=open").json()["items"]] == [joinable]


@pytest.mark.parametrize("query", ["status=odd", "limit=0", "limit=x", "before=%00", "before=9"])
def test_a_bad_query_is_refused(query):
    reply = Caller("red").get(f"games?{query}")
    assert (reply.status_code, bool(reply.json()["error"])) == (422, True)
