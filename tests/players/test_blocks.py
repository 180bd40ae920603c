"""A block holds wherever two people meet, whichever of them made it."""

import pytest

from games.engine.actions import Resign
from games.engine.cards import cards
from games.lobby import invitations, seating
from games.lobby.lists import my_games, recent_opponents
from games.models.setup import Setup
from games.play import chat, offers
from games.players import blocking, tokens
from tests.support.games import act, arrange, fresh, make_user, past_setup, refused
from tests.support.mail import delivered

pytestmark = pytest.mark.django_db


@pytest.fixture
def people():
    return [make_user(name) for name in ("red", "blue", "gold")]


@pytest.fixture(params=["red blocks blue", "blue blocks red"])
def block(request, people):
    blocker, _, blocked = request.param.split()
    return lambda: blocking.block(make_user(blocker), make_user(blocked))


def api_items(client, user, path):
    headers = {"Authorization": f"Bearer {tokens.make_token(user, 'test')}"}
    return client.get(f"/api/v1/{path}", headers=headers).json()["items"]


@pytest.mark.parametrize("inviter", ["red", "gold"])
def test_an_earlier_invitation_to_a_game_with_them_is_gone(people, block, inviter):
    red, blue, gold = people
    game = seating.create_game(red, Setup(seats=3)).game
    seating.join(game.pk, gold)
    invitations.invite(game.pk, make_user(inviter), "blue")
    block()
    assert my_games(blue).invited == []
    assert delivered(blue.email) == []


def test_a_third_player_cannot_invite_them(people, block):
    red, _, gold = people
    game = seating.create_game(red, Setup(seats=3)).game
    seating.join(game.pk, gold)
    block()
    with refused("You can't invite blue"):
        invitations.invite(game.pk, gold, "blue")


def test_an_open_game_is_neither_listed_nor_offered(client, people, block):
    red, blue, _ = people
    game = seating.create_game(red, Setup()).game
    assert len(api_items(client, blue, "games?status=open")) == 1
    block()
    assert api_items(client, blue, "games?status=open") == []
    client.force_login(blue)
    assert game.pk not in client.get("/games/open/").text
    assert "Join the game" not in client.get(f"/games/{game.pk}/").text


def test_two_who_wait_in_one_game_are_parted_and_its_creator_stays(people, block):
    red, blue, _ = people
    table = seating.create_game(red, Setup(seats=3))
    seating.join(table.game.pk, blue)
    block()
    assert fresh(table).names == ["red"]


def test_a_guest_of_the_same_host_can_only_take_themselves_out(people):
    red, blue, gold = people
    table = seating.create_game(gold, Setup(seats=4))
    for user in (red, blue):
        seating.join(table.game.pk, user)
    blocking.block(red, blue)
    assert fresh(table).names == ["gold", "blue"]


def test_there_is_no_rematch_and_their_name_is_not_suggested(client, people, block):
    red = people[0]
    game = act(past_setup(), Resign()).game
    client.force_login(red)
    pages = ("/games/", f"/games/{game.pk}/")
    assert all(">Rematch<" in client.get(page).text for page in pages)
    block()
    assert not any(">Rematch<" in client.get(page).text for page in pages)
    assert recent_opponents(red) == []
    with refused("can't be a rematch"):
        invitations.rematch(game.pk, red)


def test_their_offers_reach_everyone_else(client, people):
    red, blue, gold = people
    game = arrange(past_setup(3), hands=dict.fromkeys(range(3), cards(wood=1, ore=1))).game
    offers.make(game.pk, red, cards(wood=1), cards(ore=1))
    blocking.block(blue, red)
    for user, count in ((blue, 0), (gold, 1)):
        assert len(api_items(client, user, f"games/{game.pk}/offers")) == count
        assert my_games(user).running[0].offers == count
        client.force_login(user)
        assert client.get(f"/games/{game.pk}/").text.count("red offers") == count


def test_their_unread_chat_is_no_longer_counted(people):
    red, blue, gold = people
    table = past_setup(3)
    for user in (red, gold, red):
        chat.say(table.game.pk, user, "Hello")
    for _ in range(2):
        blocking.block(blue, red)
    assert fresh(table).players[1].unread_messages == 1
