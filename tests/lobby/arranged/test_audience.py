"""Games that only their audience can see or join."""

from django.db import transaction
from django.urls import get_resolver

from accounts.models import MailTopic
from games.history import playing_on
from games.lobby import arranged, hosting, invitations, seating
from games.lobby.arranged import games_of
from games.models import Game, Status
from games.models.setup import Setup
from games.players import tokens
from games.store.table import load_table
from tests.support.arranged import table_for, under_way
from tests.support.endings import resign
from tests.support.games import make_user, refused, told
from tests.support.history import client_of
from tests.support.routes import routes

OTHER_ARGUMENTS = {"offer_id": 1, "invitation_id": 1, "step": 1, "moves": "x"}


def game_at(stage):
    if stage == "open":
        return table_for("blue", sits=True, seats=3)
    return (under_way() if stage == "running" else resign(under_way(), "blue")).game


def test_to_an_outsider_with_its_link_every_route_answers_as_for_no_game():
    games = {stage: game_at(stage) for stage in ("open", "running", "ended")}
    client = client_of("outsider")
    headers = {"Authorization": f"Bearer {tokens.make_token(make_user('outsider'), 't')}"}

    def answer(route, method, game_id, key):
        path = "/" + route.format(game_id=game_id, token=key, **OTHER_ARGUMENTS)
        with transaction.atomic():
            reply = getattr(client, method)(f"{path}?key={key}", headers=headers)
            transaction.set_rollback(True)
        assert b"Hush" not in reply.getvalue()
        return reply.status_code, reply.get("Location", "").replace(game_id, "").replace(key, "")

    about_a_game = [each for each in routes(get_resolver().url_patterns) if "{game_id}" in each]
    assert len(about_a_game) > 50
    for route in about_a_game:
        for method in ("get", "post"):
            for_no_game = answer(route, method, "missing", games["open"].invite_key)
            for stage, game in games.items():
                given = answer(route, method, game.pk, game.invite_key)
                assert given == for_no_game, (stage, method, route)
    for path in ("/", "/games/open/", "/history/", "/players/red/", "/api/v1/games?status=open"):
        page = client.get(path, headers=headers).text
        assert [stage for stage, game in games.items() if game.pk in page] == [], path
    assert "blue" not in client.get("/players/red/").text.partition("<main")[2]
    for game in games.values():
        assert client_of("gold").get(f"/games/{game.pk}/").status_code == 200


def test_it_is_listed_for_members_until_they_leave(members):
    running, waiting, gold = under_way().game, table_for(), make_user("gold")
    assert list(games_of("circle")) == [running]
    seating.join(waiting.pk, gold)
    members.remove(gold.pk)
    arranged.shut_out(gold, "circle")
    for game in (running, waiting):
        assert client_of("gold").get(f"/games/{game.pk}/").status_code == 404
    assert load_table(waiting.pk).game.status == Status.OPEN


def test_no_player_can_let_an_outsider_in():
    waiting, maker, red = table_for(sits=True), make_user("maker"), make_user("red")
    make_user("outsider")
    for name in ("outsider", "outsider@example.com"):
        with refused("members only"):
            invitations.invite(waiting.pk, maker, name)
    assert not hosting.change_settings(waiting.pk, maker, Setup(seats=3)).game.is_public
    assert (
        'type="hidden" name="access"'
        in client_of("maker").get(f"/games/{waiting.pk}/settings/").text
    )
    ended = resign(under_way(title="Hush"), "blue").game
    for game in (ended, playing_on.play_on(red, ended, 2, 0, "easy").game):
        with refused("can't be shared"):
            seating.share(game.pk, red)
        assert "can’t be shared" in client_of("red").post(f"/games/{game.pk}/share/").text
    rematch = invitations.rematch(ended.pk, red).game
    assert (rematch.title, rematch.group, rematch.is_public) == ("", "", False)


def test_a_table_for_others_starts_when_they_have_accepted():
    game = table_for("red", "blue")
    assert told(load_table(game.pk), MailTopic.INVITATION) == ["red", "blue"]
    assert "maker invites you" in client_of("red").get("/games/").text
    with refused("held"):
        seating.join(game.pk, make_user("gold"))
    for name in ("red", "blue"):
        client_of(name).post(f"/games/{game.pk}/join/")
    assert sorted(load_table(game.pk).names) == ["blue", "red"]
    assert Game.objects.get().status == Status.RUNNING


def test_a_host_with_no_seat_can_invite_and_cancel_while_a_member(members):
    game, other, client = table_for("red"), table_for(), client_of("maker")
    client.post(f"/games/{game.pk}/invite/", {"name": "blue"})
    page = client.get(f"/games/{game.pk}/").text
    assert page.count("Seat held until") == 2
    assert "Leave the game" not in page
    client.post(f"/games/{game.pk}/cancel/")
    assert Game.objects.get(pk=game.pk).is_over
    members.remove(make_user("maker").pk)
    with refused("seat"):
        invitations.invite(other.pk, make_user("maker"), "red")
    arranged.close_tables(Game.objects.filter(audience="circle"))
    assert Game.objects.get(pk=other.pk).is_over


def test_one_refused_invitation_leaves_no_table():
    make_user("outsider")
    with refused("outsider isn't one"):
        table_for("red", "outsider")
