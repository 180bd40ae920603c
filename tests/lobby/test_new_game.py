from datetime import timedelta

import pytest

from accounts.models import User
from games.editions import changes as editions
from games.lobby import seating
from games.lobby.seating import NEW_GAMES
from games.maps import suggested_map
from games.models import Game, Status
from games.store.table import load_table
from tests.support.editions import CSV

FORM = {"seats": 2, "turn_minutes": 2880, "access": "open"}


def create(client, **fields):
    return client.post("/games/new/", FORM | fields)


def test_back_loads_a_visitors_form_again_so_that_it_makes_another_game(client):
    assert "no-store" in client.get("/games/new/").get("Cache-Control", "")


def test_the_plain_form_makes_an_open_rated_game_on_the_suggested_map(as_, red):
    response = create(as_(red), seats=3, allows_absence="on", stand_ins="on")
    game = Game.objects.get()
    assert response.url == f"/games/{game.pk}/"
    assert (game.status, game.seats, game.map_key) == (Status.OPEN, 3, suggested_map(3))
    assert (game.turn_time, game.house_rules) == (timedelta(days=2), {})
    assert all((game.is_public, game.rated, game.allows_absence, game.stand_ins))


def test_every_option_reaches_the_game(as_, red):
    fields = {"title": "Club night", "access": "invitation", "turn_minutes": 10, "seats": 4}
    create(as_(red), **fields, map="known-world", player_3="hard", round_limit=30, boat_wood=2)
    game = Game.objects.get()
    assert (game.title, game.map_key) == ("Club night", "known-world")
    assert game.turn_time == timedelta(minutes=10)
    assert game.house_rules == {"costs": {"boat": {"wood": 2}}, "round_limit": 30}
    assert sorted(game.players.values_list("bot", flat=True)) == ["", "hard"]
    assert not any((game.is_public, game.rated, game.allows_absence, game.stand_ins))


def test_bots_in_all_other_seats_start_it_and_hidden_seats_are_ignored(as_, red):
    create(as_(red), player_2="easy", player_3="hard", player_4="hard")
    game = Game.objects.get()
    assert (game.status, game.players.count()) == (Status.RUNNING, 2)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"seats": 5}, "Select a valid choice"),
        ({"turn_minutes": "9" * 400}, "Select a valid choice"),
        ({"player_2": "genius"}, "Select a valid choice"),
        ({"round_limit": 4}, "greater than or equal to 5"),
        ({"boat_wood": 0}, "Boat: a price must be 1 to 9 cards"),
        ({"army_ore": 9, "army_wheat": 1}, "Army: a price must be 1 to 9 cards"),
        ({"combat_table_castle": 6}, "Castle: choose a number from -5 to 5"),
        ({"city_ore": "-1"}, "City: ore must be a whole number"),
        ({"map": "atlantis"}, "That map is no longer there"),
        ({"map": "a\0"}, "Null characters"),
        ({"title": "x" * 61}, "at most 60 characters"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(as_, red, fields, message):
    response = create(as_(red), **{"title": "Kept"} | fields)
    assert message in response.text
    assert f'value="{fields.get("title", "Kept")}"' in response.text
    assert not Game.objects.exists()


def test_an_uploaded_map_is_for_its_owner_and_the_numbers_it_suits(as_, red, blue):
    key = editions.upload(red, CSV, "Strait").pk
    assert "no longer there" in create(as_(blue), map=key).text
    assert "players, not 4" in create(as_(red), map=key, seats=4).text
    create(as_(red), map=key)
    game = Game.objects.get()
    assert (game.map.name, game.map_key, game.rated) == ("Strait", "", False)


def test_the_preview_follows_the_seats_and_the_choice(as_, red, blue):
    query = {"map": editions.upload(red, CSV, "Strait").pk, "seats": 4}
    assert "Not for 4 players" in as_(red).get("/games/new/map/", query).text
    assert "Suggested for 4" in as_(blue).get("/games/new/map/", query).text
    assert "Suggested for 2" in as_(red).get("/games/new/map/", {"seats": "many"}).text
    assert f'value="{query["map"]}" checked' in as_(red).get("/games/new/", query).text


def test_where_sign_up_is_shut_a_visitor_signs_in_first(as_, guest, settings):
    settings.SIGN_UP = "invitation"
    assert create(as_(None)).url == "/accounts/login/?next=/games/new/"
    assert create(as_(guest)).url == "/accounts/signup/?next=/games/new/"
    assert not Game.objects.exists()


def test_new_games_are_rate_limited(as_, red):
    for _ in range(NEW_GAMES.times):
        NEW_GAMES.spend(red.pk)
    assert "a lot of games just now" in create(as_(red)).text
    assert as_(red).post("/games/play-now/").status_code == 429
    assert not Game.objects.exists()


def test_play_now_seats_a_visitor_against_a_bot_in_one_request(as_):
    response = as_(None).post("/games/play-now/", follow=True)
    game = Game.objects.get()
    assert (response.status_code, response.request["PATH_INFO"]) == (200, f"/games/{game.pk}/")
    assert (game.status, game.is_public, game.creator.is_guest) == (Status.RUNNING, False, True)
    assert game.players.filter(bot="easy").exists()
    assert (load_table(game.pk).state.board.id, game.pace) == ("the-sound", "Classic")


def test_play_now_twice_is_one_game(as_, red):
    first, second = (as_(red).post("/games/play-now/").url for _ in range(2))
    assert first == second
    assert Game.objects.count() == 1


def test_play_now_refuses_without_making_a_guest(as_, settings):
    assert as_(None).get("/games/play-now/").status_code == 405
    settings.SIGN_UP = "closed"
    response = as_(None).post("/games/play-now/")
    assert (response.status_code, "for its members" in response.text) == (403, True)
    assert not User.objects.exists()


def test_someone_in_too_many_games_is_told(as_, red, monkeypatch):
    monkeypatch.setattr(seating, "MAX_GAMES_A_USER", 0)
    assert "the most at one time" in as_(red).post("/games/play-now/", follow=True).text
    assert "the most at one time" in create(as_(red)).text
    assert not Game.objects.exists()


def test_a_refused_form_unfolds_what_was_chosen_in_it(as_, red):
    usual = {"seats": 2, "turn_minutes": 60, "rolls": 1, "access": "invitation"}
    form = as_(red).get("/games/new/").context["form"]
    assert (form.open_folds(), len(form.usual_clocks())) == (set(), 4)
    typed = {each.name: each.value() for each in form if each.value() is not None} | usual
    reply = as_(red).post("/games/new/", typed | {"turn_minutes": 30, "round_limit": 0})
    assert reply.context["form"].open_folds() == {"clock", "rules"}
    assert 'id="more" class="fold" open' in reply.text
