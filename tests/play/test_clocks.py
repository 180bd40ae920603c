from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.engine.actions import EndTurn, Resign, Roll
from games.models import Heartbeat
from games.play import votes
from games.play.autopilot.standing_orders import Orders, set_orders
from games.play.clocks import vacations
from games.sweep import sweep
from tests.support.games import (
    act,
    fresh,
    make_user,
    pass_turn,
    past_setup,
    refused,
    site_stayed_up,
    sweep_now,
    take_income,
    told,
)

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def left(table):
    return fresh(table).game.deadline - timezone.now()


def sleeper(zone="UTC", hours=8):
    return make_user("red", time_zone=zone, sleep_from=23, sleep_hours=hours)


def pause(table):
    for player in table.players:
        table = votes.vote_to_pause(table.game.pk, player.user)
    return table


def test_a_turn_has_two_days_and_then_the_reserve():
    table = past_setup()
    assert table.game.reserve_from - timezone.now() == 2 * DAY
    assert left(table) == 4 * DAY


def test_the_reserve_is_spent_after_the_turns_time_and_never_comes_back(clock):
    table = past_setup()
    clock.shift(47 * HOUR)
    table = pass_turn(pass_turn(table))
    assert left(table) == 4 * DAY
    clock.shift(3 * DAY)
    table = pass_turn(pass_turn(table))
    assert left(table) == 3 * DAY
    assert left(pass_turn(pass_turn(table))) == 3 * DAY


def test_moving_within_a_turn_does_not_restart_its_clock(clock):
    table = past_setup()
    clock.shift(DAY)
    assert left(take_income(table)) == 3 * DAY


def test_a_reminder_comes_with_a_fifth_of_the_turns_time_left_and_of_the_reserve(clock):
    table = past_setup(turn_time=5 * HOUR)
    for count, hours in enumerate((4, 5), start=1):
        clock.shift(hours * HOUR - timedelta(seconds=1))
        assert sweep_now() == 0
        clock.shift(1)
        assert (sweep_now(), sweep_now()) == (1, 0)
        assert told(table, "reminder") == ["red"] * count


def test_a_vacation_begun_after_the_last_reminder_ends_with_another(clock):
    table = past_setup()
    clock.shift(95 * HOUR)
    sweep_now()
    vacations.book(table.mover.user, timezone.now().date(), 20)
    assert sweep_now() == 0
    clock.shift(20 * DAY)
    sweep_now()
    assert (told(table, "reminder"), left(table)) == (["red", "red"], HOUR)


def test_sleep_hours_do_not_count_for_the_deadline_or_the_reserve(clock):
    sleeper()
    table = past_setup(turn_time=12 * HOUR)
    assert table.game.reserve_from == datetime(2027, 3, 2, 8, tzinfo=UTC)
    assert table.game.deadline == datetime(2027, 3, 2, 20, tzinfo=UTC)
    clock.shift(21 * HOUR)
    assert pass_turn(table).players[0].reserve == 11 * HOUR


def test_a_turn_that_begins_in_the_night_starts_on_waking(clock):
    sleeper()
    clock.move_to(datetime(2027, 3, 2, 2, tzinfo=UTC), tick=False)
    assert past_setup(turn_time=12 * HOUR).game.reserve_from == datetime(2027, 3, 2, 19, tzinfo=UTC)


@pytest.mark.parametrize("day", [date(2027, 3, 27), date(2027, 10, 30)])
def test_sleep_follows_the_wall_clock_across_a_daylight_saving_change(clock, day):
    zone = sleeper("Europe/Berlin").zone
    clock.move_to(
        datetime(day.year, day.month, day.day, 20, tzinfo=zone).astimezone(UTC), tick=False
    )
    ends = past_setup(turn_time=12 * HOUR).game.reserve_from.astimezone(zone)
    assert (ends.date(), ends.hour) == (day + DAY, 16)


@pytest.mark.parametrize("setup", [{"turn_time": 11 * HOUR}, {"allows_absence": False}])
def test_absence_is_off_in_fast_games_and_when_the_creator_says_so(setup):
    vacations.book(sleeper(), date(2027, 3, 1), 10)
    table = past_setup(**setup)
    assert left(table) == 2 * table.game.turn_time


def test_new_sleep_hours_apply_from_the_next_turn(clock):
    table = past_setup(turn_time=12 * HOUR)
    User.objects.update(time_zone="Asia/Tokyo", sleep_from=12, sleep_hours=10)
    clock.shift(20 * HOUR)
    assert sweep_now() == 1
    assert left(table) == 4 * HOUR
    assert left(pass_turn(table)) > 24 * HOUR


def test_a_vacation_stops_the_clock_and_ending_it_gives_back_the_days_not_begun(clock):
    table = past_setup()
    red = table.mover.user
    clock.shift(DAY)
    vacation = vacations.book(red, date(2027, 3, 2), 10)
    assert (left(table), vacations.days_left(red, 2027)) == (13 * DAY, 20)
    clock.shift(5 * DAY + HOUR)
    sweep_now()
    vacations.end(red, vacation.pk)
    assert (left(table), vacations.days_left(red, 2027)) == (3 * DAY, 24)


def test_a_vacation_taken_after_the_deadline_saves_nothing(clock):
    table = past_setup()
    clock.shift(4 * DAY + HOUR)
    vacations.book(table.mover.user, timezone.now().date(), 5)
    sweep_now()
    assert fresh(table).players[0].missed_turns == 1


def test_there_are_thirty_vacation_days_a_year():
    red = make_user("red")
    vacations.book(red, date(2027, 6, 1), 25)
    with refused("you have 5 left"):
        vacations.book(red, date(2027, 8, 1), 6)
    with refused("already have a vacation"):
        vacations.book(red, date(2027, 6, 25), 1)
    with refused("between today"):
        vacations.book(red, date(2027, 2, 28), 1)
    new_year = vacations.book(red, date(2027, 12, 27), 12)
    assert (vacations.days_left(red, 2027), vacations.days_left(red, 2028)) == (0, 23)
    vacations.end(red, new_year.pk)
    assert vacations.days_left(red, 2028) == 30


def test_a_pause_takes_everyone_and_anyone_ends_it_with_the_clock_as_it_was(clock):
    table = past_setup(3)
    red, blue, gold = (player.user for player in table.players)
    clock.shift(DAY)
    votes.vote_to_pause(table.game.pk, red)
    assert not votes.vote_to_pause(table.game.pk, blue).game.is_paused
    assert votes.vote_to_pause(table.game.pk, gold).game.deadline is None
    clock.shift(20 * DAY)
    assert sweep_now() == 0
    before = told(table, "turn")
    assert left(votes.resume(table.game.pk, gold)) == 3 * DAY
    assert told(table, "turn") == [*before, "red"]


def test_one_refusal_drops_a_proposal():
    table = past_setup()
    red, blue = (player.user for player in table.players)
    votes.vote_to_call_off(table.game.pk, red)
    votes.vote_to_call_off(table.game.pk, blue, agree=False)
    assert votes.vote_to_call_off(table.game.pk, blue).game.status == "running"
    game = votes.vote_to_call_off(table.game.pk, red).game
    assert (game.status, game.ending, game.winner, game.rated) == (
        "abandoned",
        "called_off",
        None,
        False,
    )


def test_a_proposal_is_dropped_when_someone_leaves():
    table = past_setup(3)
    for player in table.players[1:]:
        votes.vote_to_pause(table.game.pk, player.user)
    assert not any(player.wants_pause for player in act(table, Resign()).players)


def test_playing_on_without_agreeing_drops_a_proposal():
    table = past_setup()
    red, blue = (player.user for player in table.players)
    votes.vote_to_call_off(table.game.pk, red)
    assert pass_turn(table).players[0].wants_call_off
    pass_turn(table)
    assert votes.vote_to_call_off(table.game.pk, blue).game.status == "running"


def test_the_end_of_a_pause_is_told_to_someone_whose_orders_will_only_roll():
    table = pause(past_setup())
    set_orders(table.game.pk, table.mover.user, Orders(roll=True))
    before = told(table, "turn")
    votes.resume(table.game.pk, table.players[1].user)
    sweep_now()
    assert told(table, "turn") == [*before, "red"]


def test_saving_standing_orders_does_not_put_off_a_timeout(clock):
    table = past_setup()
    clock.shift(5 * DAY)
    set_orders(table.game.pk, table.mover.user, Orders(wild="ore"))
    site_stayed_up()
    sweep(seconds=0)
    assert fresh(table).players[0].missed_turns == 1


def test_a_move_before_the_first_sweep_after_an_outage_is_not_charged_for_it(clock):
    table = past_setup()
    sweep()
    clock.shift(5 * DAY)
    assert pass_turn(table).players[0].reserve == 2 * DAY


def test_a_pause_ends_by_itself_after_thirty_days(clock):
    table = pause(past_setup())
    clock.shift(30 * DAY)
    sweep_now()
    assert left(table) == 4 * DAY


def test_a_move_ends_a_pause(clock):
    table = take_income(past_setup())
    clock.shift(3 * DAY)
    table = pause(table)
    clock.shift(9 * DAY)
    table = act(table, EndTurn())
    assert (table.game.is_paused, table.players[0].reserve, left(table)) == (False, DAY, 4 * DAY)


def test_deadlines_move_by_the_time_that_the_site_was_down(clock):
    table = past_setup()
    clock.shift(DAY)
    sweep_now()
    clock.shift(10 * DAY)
    sweep()
    assert abs(left(table) - 3 * DAY) <= timedelta(seconds=10)
    assert pass_turn(table).players[0].reserve == 2 * DAY


def test_the_game_goes_on_after_an_outage(clock):
    table = past_setup(turn_time=timedelta(minutes=10))
    sweep()
    clock.shift(DAY)
    for _ in range(41):
        sweep()
        clock.shift(30)
    assert fresh(table).players[0].missed_turns == 1


def test_a_turn_that_began_while_no_mail_went_out_gets_all_its_time(clock):
    Heartbeat.objects.create(pk=1, at=timezone.now())
    clock.shift(DAY)
    table = past_setup()
    clock.shift(9 * DAY)
    sweep()
    assert left(table) == 4 * DAY


def test_a_move_at_the_last_second_beats_the_sweep(clock):
    table = act(past_setup(), Roll())
    clock.move_to(table.game.deadline, tick=False)
    table = act(table, EndTurn())
    sweep_now()
    assert fresh(table).game.seq == table.game.seq
    assert fresh(table).players[0].missed_turns == 0
