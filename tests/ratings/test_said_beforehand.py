"""What pages and mail say of a result to come turns out true."""

import json
from datetime import timedelta

import pytest

from games.editions import changes as editions
from games.engine.board_format import board_to_json
from games.history import playing_on
from games.lobby import seating
from games.lobby.maps import maps_for
from games.maps import built_in_maps
from games.models import Game, Notice, Player
from games.models.setup import Setup
from games.play.clocks import timeouts
from games.players import erasure
from tests.support import endings
from tests.support.games import fresh, make_user, pass_turn, past_setup, start_game, sweep_now
from tests.support.history import client_of
from tests.support.mail import delivered

pytestmark = pytest.mark.django_db

TERMS = "play to the end, and play at least half of your turns yourself"


def latest_mail(name, topic):
    notices = Notice.objects.filter(user__username=name, topic=topic)
    Notice.objects.exclude(pk=notices.latest("pk").pk).delete()
    Notice.objects.update(attempts=2)
    [mail] = delivered()
    return " ".join(mail.body.split())


def page(table, path="", name="red"):
    return client_of(name).get(f"/games/{table.game.pk}/{path}").text


def test_a_deserter_is_told_how_they_stand_to_be_placed(clock):
    table = endings.deserted(clock)
    assert f"{TERMS}. So far you have played 1 of 4" in latest_mail("red", "missed")
    assert (TERMS in page(table), TERMS in page(table, name="blue")) == (True, False)
    timeouts.take_seat_back(table.game.pk, make_user("red"))
    table = pass_turn(pass_turn(table))
    clock.shift(timedelta(hours=1))
    assert TERMS in latest_mail("red", "turn")
    table = pass_turn(table)
    assert f"{TERMS}. So far you have played 2 of 5" in page(table)
    assert TERMS not in page(pass_turn(pass_turn(pass_turn(table))))


def test_turns_that_orders_played_are_not_by_hand(clock):
    table = endings.returned(clock, turns=1)
    Player.objects.filter(user__username="red").update(
        order_roll=True, order_wild="ore", order_end="saving", order_goal={"ore": 50}
    )
    # By the sixth turn a rival has saved enough to be a threat, which stops the orders.
    table = endings.play_until(lambda table: table.players[0].turns_had == 5, table, clock)
    assert table.players[0].turns_by_hand == 2
    assert endings.resign(table, "gold", "blue").players[0].place == 3


def test_a_game_under_the_first_rules_says_that_a_takeover_is_final(clock):
    table = endings.returned(clock, turns=2)
    Game.objects.update(rating_rules=1)
    assert "However the game ends, you count as having left" in page(table)


@pytest.mark.parametrize(
    ("seats", "stand_ins", "misses", "fate"),
    [
        (2, True, (0, 0), "a stand-in plays this turn for you"),
        (2, False, (0, 0), "you miss this turn"),
        (2, True, (2, 0), "you are out of the game"),
        (3, True, (2, 0), "a stand-in takes your seat"),
        (2, True, (2, 2), "the game ends with no winner"),
    ],
)
def test_the_reminder_says_what_a_miss_would_lead_to(seats, stand_ins, misses, fate, clock):
    table = past_setup(seats, stand_ins=stand_ins)
    for seat, count in enumerate(misses):
        Player.objects.filter(seat=seat).update(misses_in_a_row=count)
    clock.move_to(table.game.remind_at, tick=False)
    sweep_now()
    assert f"If your time runs out, {fate}." in latest_mail("red", "reminder")


def test_the_start_mail_names_the_first_mover_first():
    assert start_game(3).mover.name == "gold"
    assert "in this order: gold, blue and red (you)." in latest_mail("red", "start")


@pytest.mark.parametrize(("name", "rated"), [("", True), ("Mine", False)])
def test_an_uploaded_map_is_labelled_as_its_games_are_rated(name, rated):
    red, raw = make_user("red"), json.dumps(board_to_json(built_in_maps()["known-world"]))
    key = str(editions.upload(red, raw.encode(), "map.json", name).pk)
    table = seating.create_game(red, Setup(board=maps_for(red.pk)[key].board))
    assert (table.game.rated, table.game.unrated_because) == (rated, "" if rated else "map")
    assert ("· not rated" in client_of("red").get("/games/new/").text) != rated
    assert ("its map is not a built-in one" in page(table)) != rated


def test_a_game_with_a_guest_says_why_it_is_unrated():
    table = past_setup(users=[make_user("red"), make_user("guest-1", is_guest=True)])
    assert "unrated, because a guest took a seat" in page(table)


def test_a_deleted_account_never_ran_out_of_time(clock):
    table = start_game(3)
    erasure.delete_account(make_user("gold"))
    table = endings.play_until(endings.is_set_up, table, clock)
    log = page(table, "replay/")
    assert ("the account was closed" in log, "out of time" in log) == (True, False)


def test_a_game_played_on_names_those_who_made_its_earlier_moves(clock):
    source = endings.resign(pass_turn(pass_turn(past_setup())), "blue").game
    table = playing_on.play_on(make_user("gold"), source, source.seq - 1, 0, "easy")
    for path in ("", "replay/?step=4"):
        text = page(table, path, "gold")
        assert "red rolled" in text
        assert not any(f"{name} rolled" in text for name in ("You", "gold", "Easy bot"))
    assert "gold rolled" in page(pass_turn(table), "replay/", "gold")
    own = playing_on.play_on(make_user("blue"), source, source.seq - 1, 0, "easy")
    assert "You rolled" in page(own, "", "blue")
    again = endings.resign(fresh(table), "gold").game
    further = playing_on.play_on(make_user("gold"), again, again.seq - 1, 1, "easy")
    assert all(
        f"{name} rolled" in page(further, "replay/", "gold") for name in ("red", "blue", "gold")
    )
