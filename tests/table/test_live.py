"""Playing together: who is there, and clocks of a few minutes."""

import html
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.engine.rules import Rules
from games.lobby.length_estimates import estimates
from games.lobby.matching import find_game
from games.models import Block, Player
from games.models.setup import SPEEDS
from games.play.clocks import outages
from games.store import presence
from tests.support.games import fresh, make_user, pass_turn, past_setup, sweep_now
from tests.support.mail import delivered, without_mail_so_far

SECOND = timedelta(seconds=1)
TWO_MINUTES = 120 * SECOND


@pytest.fixture(autouse=True)
def clock(time_machine, db):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    return time_machine


def address(caller):
    return html.unescape(re.search(r'data-changes="([^"]+)"', caller.get().html)[1])


def sees(url, here=True):
    company = Client().get(f"{url}&here={here:d}").json()["values"].get("company")
    return company and company.removesuffix("me").strip()


def test_players_see_who_is_there_until_they_leave_or_fall_silent(at, clock):
    table = past_setup(3)
    red, blue, green = (address(at(table, seat)) for seat in range(3))
    assert [sees(red), sees(blue), sees(green), sees(red)] == ["", "0", "0 1", "1 2"]
    assert sees(address(at(table, make_user("watcher")))) is None
    sees(blue, here=False)
    assert sees(red) == "2"
    clock.shift(16 * SECOND)
    assert sees(red) == ""


@pytest.mark.parametrize("how", ["blocks", "hides"])
def test_blocking_or_hiding_works_both_ways_on_pages_already_open(at, clock, how):
    table = past_setup(3)
    pages = [address(at(table, seat)) for seat in range(3)]
    red, blue = table.players[0].user, table.players[1].user
    assert [sees(page) for page in pages * 2][3:] == ["1 2", "0 2", "0 1"]
    if how == "blocks":
        Block.objects.create(blocker=red, blocked=blue)
    else:
        User.objects.filter(pk=red.pk).update(shows_presence=False)
    clock.shift(7 * SECOND)
    seen = [sees(page) for page in pages * 2][3:]
    assert seen == {"blocks": ["2", "2", "0 1"], "hides": ["", "2", "1"]}[how]


def test_a_pass_is_one_players_and_lapses_with_their_seat(at, clock):
    table = past_setup()
    red, blue = address(at(table, 0)), address(at(table, 1))
    for who in (table.players[1].user_id, "", "x", "9" * 5000):
        assert Client().get(re.sub(r"\.\d+&", f".{who}&", red)).status_code == 404
    Player.objects.filter(pk=table.players[0].pk).update(user=make_user("heir"))
    assert [sees(red), sees(blue), sees(red)] == ["", "", ""]


def test_questions_between_sightings_take_one_query(at, django_assert_num_queries):
    red = address(at(past_setup(), 0))
    sees(red)
    with django_assert_num_queries(1):
        sees(red)


def test_the_clock_shows_seconds_and_goes_on_to_the_reserve(at, clock):
    red = at(past_setup(turn_time=TWO_MINUTES), 0)
    clock.shift(55 * SECOND)
    assert "1:05 left" in red.get()
    assert "2:00 extra time" in red.get()
    clock.shift(70 * SECOND)
    assert "1:55 extra time" in red.get()


@pytest.mark.parametrize(("is_looking", "mails"), [(True, 0), (False, 1)])
def test_a_live_turn_brings_one_mail_or_none_at_the_page(at, clock, is_looking, mails):
    table = pass_turn(without_mail_so_far(past_setup(turn_time=TWO_MINUTES)))
    blue, sent = address(at(table, 1)), []
    for _ in range(23):  # through both reminders
        clock.shift(10 * SECOND)
        sees(blue, is_looking)
        sweep_now()
        sent += delivered()
    assert len(sent) == mails


@pytest.mark.parametrize(("asks_again", "mails"), [(True, 0), (False, 1)])
def test_a_held_page_gets_a_moment_to_hear_of_its_turn(at, clock, asks_again, mails):
    table = without_mail_so_far(past_setup(turn_time=TWO_MINUTES))
    User.objects.update(mail_delay_minutes=0)
    game, blue = fresh(table).game, table.players[1].user_id
    presence.check_in([presence.Call(game.pk, blue, held=50, revision=str(game.revision))])
    clock.shift(30 * SECOND)
    pass_turn(table)
    assert not delivered()
    if asks_again:
        sees(address(at(table, 1)))
    clock.shift(3 * SECOND)
    assert len(delivered()) == mails


def test_whoever_leaves_the_page_in_mid_turn_is_reminded(at, clock):
    table = pass_turn(without_mail_so_far(past_setup(turn_time=TWO_MINUTES)))
    clock.shift(30 * SECOND)
    sees(address(at(table, 1)))
    assert not delivered()
    clock.shift(70 * SECOND)
    sweep_now()
    assert len(delivered("blue@example.com")) == 1


@pytest.mark.parametrize("moves_first", [False, True])
def test_a_short_outage_is_given_back_to_live_clocks_only(clock, moves_first):
    live, slow = past_setup(turn_time=TWO_MINUTES), past_setup()
    outages.beat()
    clock.shift(outages.BEAT_EVERY + 40 * SECOND)
    if moves_first:
        assert pass_turn(live).players[0].time_played == outages.BEAT_EVERY
        return
    outages.beat()
    assert fresh(live).game.deadline - live.game.deadline == 40 * SECOND
    assert fresh(slow).game.deadline == slow.game.deadline


@pytest.mark.parametrize(("stayed", "how"), [(True, "joined"), (False, "opened")])
def test_an_old_live_table_fits_only_while_its_player_is_at_the_page(client, clock, stayed, how):
    red = make_user("red")
    game = find_game(red, 2, SPEEDS["live"]).game
    assert find_game(make_user("green"), 2, SPEEDS["minutes"]).how == "opened"
    clock.move_to(timezone.now() + timedelta(hours=1), tick=False)
    if stayed:
        client.force_login(red)
        room = client.get(f"/games/{game.pk}/").text
        sees(html.unescape(re.search(r'data-changes="([^"]+)"', room)[1]))
    assert find_game(make_user("blue"), 2, SPEEDS["live"]).how == how


def test_the_estimate_allows_a_minute_for_a_turn():
    guess = estimates(past_setup().state.board, 2, 0, TWO_MINUTES, Rules(round_limit=5))
    assert guess.by_rolls[1] == "About 10 turns: 10 minutes"
    assert "within 1 minute" in guess.premise
