import hashlib
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.test import Client

from accounts.models import User
from games.api import auth
from games.api.v1 import api
from games.lobby import seating
from games.models import ApiToken
from tests.support.api import Caller
from tests.support.games import make_user, past_setup
from tests.support.history import client_of, finished

pytestmark = pytest.mark.django_db

BODY = {"version": 2, "action": {"do": "roll"}, "give": {"wood": 1}, "get": {"ore": 1}}
BODY["text"] = "Hello"


def routes(game_id):
    for path, methods in api.get_openapi_schema()["paths"].items():
        for method in methods:
            filled = path.format(game_id=game_id, offer_id=1, invitation_id=1, tournament_id="x")
            yield method.upper(), filled.removeprefix("/api/v1/")


def status_with(token):
    return Client().get("/api/v1/games", headers={"Authorization": f"Bearer {token}"}).status_code


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Bearer é\0", "Basic cmVkOg=="])
def test_every_route_needs_a_token_even_from_a_signed_in_browser(header):
    client = client_of("red")
    for method, path in routes("x"):
        reply = client.generic(method, f"/api/v1/{path}", headers={"Authorization": header})
        assert (reply.status_code, "token" in reply.json()["error"]) == (401, True), path


def test_the_openapi_document_needs_none(client):
    assert "/api/v1/games/{game_id}/actions" in client.get("/api/v1/openapi.json").json()["paths"]


def test_a_game_by_invitation_looks_like_no_game_to_an_outsider():
    hidden, gold = past_setup(is_public=False).game.pk, Caller("gold")
    for (method, path), (_, missing) in zip(routes(hidden), routes("x"), strict=True):
        if path != missing:
            body = {"to": ["blue"]} if path.endswith("/invitations") else BODY
            one, other = gold.send(method, path, body), gold.send(method, missing, body)
            assert (one.status_code, one.json()) == (404, other.json()), path


def test_a_shared_link_opens_a_game_by_invitation_to_reading_only():
    table, gold = past_setup(is_public=False), Caller("gold")
    key = seating.share(table.game.pk, make_user("red")).game.share_key
    assert gold.get(f"games/{table.game.pk}/record?key={key}").status_code == 200
    assert gold.post(f"games/{table.game.pk}/actions?key={key}", BODY).status_code == 404


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "", 404),
        ("POST", "nothing/here", 404),
        ("GET", "games/%00", 404),
        ("GET", "games/é", 404),
        ("DELETE", "games", 405),
        ("GET", "games/x/join", 405),
        ("GET", "games/x/join/", 405),
    ],
)
def test_a_wrong_route_or_method_is_refused_in_json(method, path, status):
    reply = Caller("red").send(method, path)
    assert (reply.status_code, bool(reply.json()["error"])) == (status, True)


def test_a_database_that_is_down_is_a_503(monkeypatch):
    def fail(token):
        raise OperationalError

    monkeypatch.setattr(auth, "use_token", fail)
    reply = Caller("red").get("games")
    assert (reply.status_code, reply.json()["code"]) == (503, "unavailable")


def test_a_token_is_limited_at_well_over_a_hundred_requests_a_second(time_machine):
    time_machine.move_to("2031-01-01 00:00Z", tick=False)
    red, blue = Caller("red"), Caller("blue")
    assert auth.REQUESTS.times / auth.REQUESTS.per.total_seconds() > 100
    token_id = red.user.api_tokens.get().pk
    for _ in range(auth.REQUESTS.times - 1):
        auth.REQUESTS.spend(token_id)
    assert [each.get("games").status_code for each in (red, red, blue)] == [200, 429, 200]
    time_machine.shift(int(red.get("games")["Retry-After"]))
    assert red.get("games").status_code == 200


def test_the_command_prints_a_token_of_which_only_the_hash_is_kept():
    make_user("red")
    call_command("api_token", "red", stdout=(out := StringIO()))
    (token,) = out.getvalue().splitlines()
    assert status_with(token) == 200
    assert ApiToken.objects.get().digest == hashlib.sha256(token.encode()).hexdigest()
    assert token not in str(ApiToken.objects.values().get())
    with pytest.raises(CommandError, match="no user called 'nobody'"):
        call_command("api_token", "nobody")


def test_the_token_of_an_inactive_user_is_dead():
    token = Caller("red").token
    User.objects.update(is_active=False)
    assert status_with(token) == 401


def test_a_token_is_shown_once_and_revoked_only_by_its_owner():
    red = client_of("red")
    token = red.post("/accounts/tokens/", {"name": "<b>bot"}).context["made"]
    page = red.get("/accounts/tokens/").text
    assert (token in page, "&lt;b&gt;bot" in page) == (False, True)
    revoke = f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke/"
    client_of("blue").post(revoke)
    client_of(None).post(revoke)
    red.get(revoke)
    assert status_with(token) == 200
    red.post(revoke)
    assert status_with(token) == 401


def test_visitors_and_guests_get_no_token():
    make_user("guest-1", is_guest=True)
    for name in (None, "guest-1"):
        assert client_of(name).post("/accounts/tokens/", {"name": "bot"}).status_code == 302
    assert not ApiToken.objects.exists()


def test_the_history_is_filtered_and_paged_and_hides_games_by_invitation():
    won = [finished("red", "blue").game.pk for _ in range(3)]
    finished("blue", "red")
    finished("red", "blue", is_public=False)
    gold = Caller("gold")
    first = gold.get("history?player=red&result=won&limit=2").json()
    last = gold.get(first["next"]).json()
    assert [game["id"] for game in first["items"] + last["items"]] == won[::-1]
    assert (last["next"], last["items"][0]["places"]) == (None, [1, 2])
    assert len(Caller("red").get("history").json()["items"]) == 5
    assert gold.get("history?seats=9").status_code == 422
