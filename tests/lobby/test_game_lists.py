import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.cards import cards
from games.lobby import invitations, seating
from games.lobby.lists import count_awaited, my_games
from games.models import Block, Game
from games.models.setup import Setup
from games.play import chat, offers, votes
from games.play.game_names import name_of
from languages.times import duration
from tests.support.games import make_user, past_setup, recorded_game

HOUR = timedelta(hours=1)


def ids_on(response):
    return re.findall(r'<h3><a href="/games/(\w+)/"', response.text)


def test_games_awaiting_me_come_first_the_most_urgent_on_top(as_, red, blue, time_machine):
    time_machine.move_to("2030-01-01", tick=False)
    theirs = past_setup(users=[blue, red], turn_time=HOUR).game
    fast = past_setup(turn_time=4 * HOUR).game
    slow = past_setup().game
    gathering = seating.create_game(red, Setup()).game
    time_machine.shift(HOUR / 2)
    response = as_(red).get("/games/")
    assert ids_on(response) == [fast.pk, slow.pk, theirs.pk, gathering.pk]
    for words in ("3 hours 30 minutes left", "blue to move", "Next game (2)", "icon-turn.svg"):
        assert words in response.text
    time_machine.shift(5 * HOUR)
    assert "2 hours 30 minutes of extra time left" in as_(red).get("/games/").text


def headings_on(response):
    found = re.findall(r"<h3><a [^>]*>(.*?)</a>", response.text)
    return [" ".join(re.sub("<[^>]*>", "", each).split()) for each in found]


def test_a_row_leads_with_the_opponents_and_is_named_only_if_they_repeat(as_, red, blue):
    duel, crowd = past_setup().game, past_setup(3, title="Friday").game
    asked = seating.create_game(red, Setup(seats=3)).game
    invitations.invite(asked.pk, red, "gold")
    invitations.invite(asked.pk, red, blue.email)  # whose owner stays a secret
    page = as_(red).get("/games/")
    assert dict(zip(ids_on(page), headings_on(page), strict=True)) == {
        duel.pk: "blue",
        crowd.pk: "blue, gold",
        asked.pk: "gold (invited)",
    }
    assert ("Friday" in page.text, name_of(duel) in page.text) == (True, False)
    past_setup()
    assert name_of(duel) in as_(red).get("/games/").text


def test_a_stranger_is_not_told_who_is_invited(as_, red, blue):
    invitations.invite(seating.create_game(red, Setup(seats=3)).game.pk, red, "blue")
    assert headings_on(as_(None).get("/games/open/")) == ["red"]


def test_my_games_takes_few_queries(as_, red, django_assert_max_num_queries):
    past_setup(), past_setup(3)
    client = as_(red)
    with django_assert_max_num_queries(12):
        assert len(ids_on(client.get("/games/"))) == 2


def test_only_games_that_await_a_move_by_hand_are_counted(red, blue):
    mine, _, paused, planned, ended, left = (past_setup().game for _ in range(6))
    past_setup(users=[blue, red])
    Game.objects.filter(pk=paused.pk).update(paused_until=paused.deadline)
    Game.objects.filter(pk=planned.pk).update(autopilot="bot")
    Game.objects.filter(pk=ended.pk).update(status="abandoned")
    left.players.filter(user=red).update(place=2)
    for but_in, count in ((None, 2), (mine.pk, 1)):
        assert count_awaited(red.pk, but_in) == count


def test_offers_chat_and_pauses_are_marked(as_, red, blue):
    game = past_setup().game
    offers.make(game.pk, red, cards(wood=1), cards(ore=1), None)
    chat.say(game.pk, red, "Well?")
    for words in ("1 trade offer<", "1 new message<"):
        assert words in as_(blue).get("/games/").text
        assert words not in as_(red).get("/games/").text
    for user in (red, blue):
        votes.vote_to_pause(game.pk, user, True)
    page = as_(red).get("/games/").text
    assert "Paused" in page
    assert not re.search("Your turn|Next game", page)


def test_an_ended_game_stays_for_a_week(red, as_, time_machine):
    table = recorded_game("round-limit")
    winner = table.players[table.game.winner].user
    assert re.search("You won.*Rematch", as_(winner).get("/games/").text, re.S)
    time_machine.move_to(table.game.ended_at + timedelta(days=8))
    assert "You have no games" in as_(winner).get("/games/").text


def test_an_invitation_from_someone_since_blocked_is_not_listed(red, blue):
    invitations.invite(seating.create_game(red, Setup()).game.pk, red, "blue")
    assert len(my_games(blue).invited) == 1
    Block.objects.create(blocker=blue, blocked=red)
    assert not my_games(blue).invited


@pytest.mark.parametrize("path", ["/games/", "/games/open/"])
def test_more_games_take_no_more_queries(as_, red, blue, path):
    client, counts = as_(red), []
    for batch in (1, 4):
        for _ in range(batch):
            offers.make(past_setup().game.pk, blue, cards(wood=1), cards(ore=1), None)
            invitations.invite(seating.create_game(blue, Setup()).game.pk, blue, "red")
        with CaptureQueriesContext(connection) as queries:
            assert len(ids_on(client.get(path))) >= 2 * min(batch, 3)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_next_game_goes_to_the_most_urgent_other_one(as_, red, blue):
    slow, fast = past_setup().game, past_setup(turn_time=HOUR).game
    assert as_(red).get("/games/next/").url == f"/games/{fast.pk}/"
    assert as_(red).get(f"/games/next/?after={fast.pk}").url == f"/games/{slow.pk}/"
    assert f'?after={fast.pk}">Next game (1)' in as_(red).get(f"/games/{fast.pk}/").text
    assert "No game is waiting for you" in as_(blue).get("/games/next/", follow=True).text


@pytest.mark.parametrize("path", ["/games/", "/games/next/"])
def test_a_visitor_signs_in_first(as_, path):
    assert as_(None).get(path).url == f"/accounts/login/?next={path}"


def test_open_games_lists_only_public_ones_that_the_reader_could_join(as_, red, blue, outsider):
    public = seating.create_game(red, Setup(title="<i>Come in")).game
    seating.create_game(red, Setup(is_public=False))
    past_setup(is_public=False)
    running = past_setup().game
    Block.objects.create(blocker=red, blocked=outsider)
    for user in (None, red, blue):
        response = as_(user).get("/games/open/")
        assert ids_on(response) == [public.pk, running.pk]
        assert (">Join<" in response.text) == (user == blue)
        assert "<i>" not in response.text
    assert ids_on(as_(outsider).get("/games/open/")) == [running.pk]


@pytest.mark.django_db
def test_open_games_are_paged(client):
    for number in range(25):
        seating.create_game(make_user(f"host{number // 3}"), Setup())
    found = [len(ids_on(client.get("/games/open/", {"page": n}))) for n in (1, 2, "9" * 30, "x")]
    assert found == [24, 1, 1, 24]


@pytest.mark.parametrize(
    ("span", "words"),
    [
        (48 * HOUR, "2 days"),
        (25.5 * HOUR, "1 day 1 hour"),
        (24.5 * HOUR, "1 day"),
        (HOUR / 6, "10 minutes"),
        (HOUR / 100, "under a minute"),
        (-HOUR, "under a minute"),
    ],
)
def test_a_duration_reads_in_two_units_at_most(span, words):
    assert str(duration(span)) == words


def test_a_list_too_large_to_picture_still_shows_every_game(as_, red, monkeypatch):
    games = [past_setup() for _ in range(3)]
    board = games[0].state.board
    room_for_two = 2 * (len(board.islands) + len(board.lanes))
    monkeypatch.setattr("games.lobby.lists._MOST_PICTURED", room_for_two)
    response = as_(red).get("/games/")
    assert len(ids_on(response)) == 3
    assert response.text.count('viewBox="0 0 1 1"') == 1


def test_no_host_and_no_network_of_guests_fills_the_open_games(as_, red, blue):
    guests = [get_user(as_(None).post("/games/play-now/").client) for _ in range(4)]
    hosts = [blue, *[red] * 4, *guests]
    made = [seating.create_game(host, Setup(is_public=True)).game.pk for host in hosts]
    assert ids_on(as_(None).get("/games/open/")) == [*made[:5:-1], *made[4:1:-1], made[0]]


def test_nor_the_games_to_watch(as_, red, blue):
    for host, hours in [(red, 1)] * 6 + [(blue, 9)]:
        past_setup(users=[host, make_user("gold")], is_public=True, turn_time=hours * HOUR)
    watched = as_(None).get("/games/open/").context["running"]
    assert [each.game.creator for each in watched] == [red, red, red, blue]
