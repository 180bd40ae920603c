"""Find me a game, challenges, and what open tables say of their players."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection

from accounts.models import MailTopic, User
from games.engine.actions import Resign
from games.engine.rules import read_rules
from games.lobby import habits, invitations, matching, seating
from games.models import Block, Game, Player, Status
from games.models.setup import SPEEDS, Setup
from games.store.table import load_table
from tests.lobby.test_site_pages import words_of
from tests.support.big import big_board
from tests.support.games import NAMES, act, make_user, past_setup, start_game, told

pytestmark = pytest.mark.django_db

HOUR = timedelta(hours=1)
TERMS = {"turn_minutes": 1440, "rolls": 2}


def table_of(user, **setup):
    return seating.create_game(user, Setup(**{"is_public": True, **setup})).game


@pytest.fixture
def find(as_):
    def ask(user, seats=2, speed="days", **more):
        fields = {"seats": seats, "speed": speed, **more}
        return as_(user).post("/games/find/", fields, follow=True)

    return ask


@pytest.fixture
def challenge(as_):
    def send(user, name, **terms):
        return as_(user).post(f"/players/{name}/challenge/", TERMS | terms, follow=True)

    return send


@pytest.mark.parametrize("speed", SPEEDS)
def test_the_first_to_ask_opens_a_table_and_the_next_starts_it(find, red, blue, speed):
    said = words_of(find(red, speed=speed))
    assert "we made one for you" in said
    assert "It needs 1 more player." in said
    assert ("if you go away" in said) == (speed == "minutes")
    assert "the game has begun" in words_of(find(blue, speed=speed))
    game = Game.objects.get()
    assert (game.status, game.turn_time, game.rated) == (Status.RUNNING, SPEEDS[speed].usual, True)


def test_the_oldest_fitting_table_is_taken(find, red, blue, outsider):
    oldest, _ = table_of(red, seats=4, turn_time=168 * HOUR), table_of(blue, seats=4)
    reply = find(outsider, seats=4)
    assert reply.context["game"] == oldest
    assert "It needs 2 more players." in words_of(reply)


@pytest.mark.parametrize("minutes", [10, 60, 61, 1439, 1440, 10080])
def test_every_clock_has_one_speed(minutes):
    clock = timedelta(minutes=minutes)
    assert sum(each.shortest <= clock <= each.longest for each in SPEEDS.values()) == 1


@pytest.mark.parametrize(
    "setup",
    [
        lambda: {"seats": 4},
        lambda: {"turn_time": 12 * HOUR},
        lambda: {"is_public": False},
        lambda: {"bots": ("easy",)},
        lambda: {"rules": read_rules({"round_limit": 30})},
        lambda: {"board": big_board(), "seats": 2},
    ],
    ids=["size", "speed", "private", "bot", "house rules", "own map"],
)
def test_a_table_that_does_not_fit_is_passed_over(find, red, blue, setup):
    chosen = {"seats": 3, **setup()}
    theirs = table_of(red, **chosen)
    assert find(blue, seats=min(chosen["seats"], 3)).context["game"] != theirs


@pytest.mark.parametrize("way", [1, -1])
def test_blocks_keep_people_apart_either_way(find, red, blue, way):
    blocker, blocked = [red, blue][::way]
    Block.objects.create(blocker=blocker, blocked=blocked)
    assert find(red).context["game"] != find(blue).context["game"]


def test_a_held_seat_is_left_for_its_guest_and_a_declined_one_is_not_forced(
    find, red, blue, outsider
):
    held = invitations.invite(table_of(red).pk, red, "blue").game
    assert find(outsider).context["game"] != held
    invitations.decline(held.pk, blue)
    assert find(blue).context["game"] != held


def test_asking_again_leads_to_the_same_table(find, red, blue):
    first = find(red, seats=3).context["game"]
    table_of(blue, seats=3)
    again = find(red, seats=3)
    assert (again.context["game"], red.seats.count()) == (first, 1)
    assert "already waiting" in words_of(again)


def test_someone_who_waits_still_takes_the_last_seat_elsewhere(find, red, blue):
    table_of(red)
    theirs = table_of(blue)
    assert "the game has begun" in words_of(find(red))
    assert load_table(theirs.pk).player_of(red.pk)


def test_a_newcomer_is_seated_by_the_one_form(find, red):
    game = table_of(red, seats=3)
    reply = find(None, seats=3, username="ada", email="ada@example.org")
    assert reply.context["game"] == game
    assert reply.context["user"].awaits_confirmation
    assert load_table(game.pk).player_of(reply.context["user"].pk)


@pytest.mark.parametrize("fault", [{"seats": 9}, {"speed": "x"}, {"email": "ada"}])
def test_a_faulty_form_makes_neither_a_guest_nor_a_table(find, fault):
    reply = find(None, **{"username": "ada", "email": "ada@example.org", **fault})
    assert 'class="errorlist"' in reply.text
    assert 'value="ada"' in reply.text
    assert (User.objects.count(), Game.objects.count()) == (0, 0)


def test_with_sign_up_closed_a_visitor_is_asked_to_sign_in(client, settings):
    settings.SIGN_UP = "closed"
    assert client.get("/games/find/").url.startswith("/accounts/login/")


def test_someone_in_too_many_games_is_told_so(find, red, blue, monkeypatch):
    table_of(red), table_of(blue, seats=3)
    monkeypatch.setattr(seating, "MAX_GAMES_A_USER", 1)
    assert "the most at one time" in words_of(find(blue))
    assert Game.objects.count() == 2


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_four_who_ask_at_once_all_get_a_game():
    users, ready = [make_user(f"user{number}") for number in range(4)], Barrier(4)

    def ask(user):
        try:
            ready.wait()
            matching.find_game(user, 2, SPEEDS["days"])
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(ask, users))
    assert [game.status for game in Game.objects.all()] == [Status.RUNNING] * 2


def test_a_challenge_is_a_private_duel_that_starts_when_accepted(challenge, as_, red, blue):
    assert "/players/blue/challenge/" in as_(red).get("/players/blue/").text
    assert "/challenge/" not in as_(blue).get("/players/blue/").text
    assert "You have challenged blue." in words_of(challenge(red, "blue"))
    game = Game.objects.get()
    assert (game.is_public, game.seats, game.rolls, game.turn_time) == (False, 2, 2, 24 * HOUR)
    assert told(load_table(game.pk), MailTopic.INVITATION) == ["blue"]
    as_(blue).post(f"/games/{game.pk}/join/")
    assert Game.objects.get().status == Status.RUNNING


def test_a_challenge_that_waits_is_not_made_again_by_either(challenge, red, blue):
    challenge(red, "blue")
    assert "You have challenged blue already" in words_of(challenge(red, "blue"))
    assert "red has challenged you already" in words_of(challenge(blue, "red"))
    invitations.decline(Game.objects.get().pk, blue)
    assert "You have challenged red." in words_of(challenge(blue, "red"))


def test_who_cannot_be_challenged(challenge, red, blue, outsider, guest):
    Block.objects.create(blocker=blue, blocked=red)
    User.objects.filter(pk=outsider.pk).update(is_active=False)
    for name, called in (("red", "yourself"), ("blue", "blue"), ("outsider", "outsider")):
        assert f"You can't challenge {called}." in words_of(challenge(red, name))
    assert challenge(red, guest.username).status_code == challenge(red, "nobody").status_code == 404
    assert challenge(guest, "red").redirect_chain[0][0].startswith("/accounts/")
    assert not Game.objects.exists()


def test_a_challenge_that_cannot_be_sent_leaves_no_game(challenge, red, blue):
    for _ in range(invitations.INVITATIONS_LIMIT.times):
        invitations.INVITATIONS_LIMIT.spend(red.pk)
    assert "a lot of invitations" in words_of(challenge(red, "blue"))
    assert not Game.objects.exists()


def test_a_finished_game_of_three_offers_its_people_but_not_the_reader_or_the_blocked(
    as_, red, blue, outsider
):
    # A duel offers a rematch instead.
    table = act(act(past_setup(3, is_public=True), Resign()), Resign())

    def offered(reader):
        page = as_(reader).get(f"/games/{table.game.pk}/").text
        return [name for name in NAMES if f"/players/{name}/challenge/" in page]

    assert offered(red) == ["blue", "gold"]
    assert offered(outsider) == ["red", "blue", "gold"]
    assert offered(None) == []
    Block.objects.create(blocker=blue, blocked=outsider)
    assert offered(outsider) == ["red", "gold"]


def played(user, turns, each, missed=0, **setup):
    users = [user] if setup else [user, make_user("rival")]
    seat = Player.objects.filter(game=start_game(users=users, **setup).game, user=user)
    seat.update(turns_played=turns, time_played=turns * each, missed_turns=missed)


@pytest.mark.parametrize(
    ("turns", "missed", "said"),
    [
        (4, 0, None),
        (5, 1, "red usually moves within 3 hours."),
        (4, 1, "red usually moves within 3 hours, but often misses a turn."),
        (0, 5, "red often misses a turn."),
    ],
)
def test_what_is_said_of_a_habit(red, turns, missed, said):
    played(red, turns, 2.5 * HOUR, missed)
    assert habits.habits_of(red.seats.all()).get(red.pk) == said


def test_only_recent_games_with_people_count(red, monkeypatch):
    monkeypatch.setattr(habits, "RECENT_GAMES", 1)
    played(red, 50, 40 * HOUR)
    played(red, 5, HOUR)
    played(red, 50, HOUR / 60, bots=("easy",))
    assert habits.habits_of(red.seats.all()) == {red.pk: "red usually moves within 1 hour."}


def test_an_open_table_shows_the_habits_of_others_in_the_list_and_the_room(as_, red, blue):
    played(red, 5, HOUR)
    for path in ("/games/open/", f"/games/{table_of(red).pk}/"):
        assert "red usually moves within 1 hour." in words_of(as_(blue).get(path))
        assert "usually moves" not in words_of(as_(red).get(path))
