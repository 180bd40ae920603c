"""The order in which the sweep serves games. Every go is cut to one action, so nothing is timed."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import sweep as games_sweep
from games.models import Action, Game
from games.play.autopilot import auto_turns
from games.sweep import sweep
from tests.support.games import (
    arrange,
    fresh,
    log_of,
    make_user,
    past_setup,
    site_stayed_up,
    sweep_now,
)


@pytest.fixture(autouse=True)
def shortest_goes(monkeypatch):
    monkeypatch.setattr(games_sweep, "_GO_SECONDS", 0)
    monkeypatch.setattr(games_sweep, "_last_go", {})


def rich_bots_turn(*names):
    """A game whose bot has cards for many actions. It isn't due until `fall_due`."""
    users = [make_user(name) for name in names]
    table = past_setup(len(users) + 1, users, bots=("normal",))
    table = arrange(table, hands={0: (5, 5, 5, 5, 5)}, phase="building")
    Game.objects.filter(pk=table.game.pk).update(due_at=timezone.now() + timedelta(days=1))
    return table


def fall_due(*tables):
    """The first has waited longest."""
    for place, table in enumerate(tables):
        since = timezone.now() - timedelta(seconds=len(tables) - place)
        Game.objects.filter(pk=table.game.pk).update(due_at=since)


def run_out(table):
    long_ago = timezone.now() - timedelta(days=30)
    Game.objects.filter(pk=table.game.pk).update(clock_started=long_ago, due_at=timezone.now())


def served(sweeps):
    """The game of each action that is made."""
    last = Action.objects.latest("pk").pk
    site_stayed_up()
    sweeps()
    return list(Action.objects.filter(pk__gt=last).order_by("pk").values_list("game", flat=True))


def test_a_deadline_goes_before_bots_that_have_waited_longer():
    bots, people = [rich_bots_turn("hog") for _ in range(3)], past_setup()
    fall_due(*bots)
    run_out(people)
    assert served(sweep_now)[0] == people.game.pk


def test_a_deadline_does_not_wait_for_the_end_of_a_bots_turn(monkeypatch):
    bot, people, think = rich_bots_turn("hog"), past_setup(), auto_turns.think

    def think_while_it_passes(table, until):
        monkeypatch.setattr(auto_turns, "think", think)
        run_out(people)
        return think(table, until)

    monkeypatch.setattr(auto_turns, "think", think_while_it_passes)
    fall_due(bot)
    order = served(sweep_now)
    assert order[:2] == [bot.game.pk, people.game.pk]
    assert order.count(bot.game.pk) > 5


@pytest.mark.parametrize(
    "sweeps", [sweep_now, lambda: [sweep(seconds=0) for _ in range(6)]], ids=["one", "many"]
)
def test_players_bots_take_turns_however_many_games_one_has(sweeps):
    many, other = [rich_bots_turn("hog") for _ in range(4)], rich_bots_turn("ann")
    fall_due(*many, other)
    assert served(sweeps)[:6] == [many[0].game.pk, other.game.pk] * 3


def test_a_friend_does_not_wait_behind_the_games_that_the_creator_plays_alone():
    alone, shared = [rich_bots_turn("hog") for _ in range(2)], rich_bots_turn("hog", "ann")
    fall_due(*alone, shared)
    assert served(sweep_now)[0] == shared.game.pk


def test_a_wave_of_deadlines_does_not_stop_the_bots(monkeypatch):
    monkeypatch.setattr(games_sweep, "_CLOCKS_AT_ONCE", 1)
    bot, waves = rich_bots_turn("ann"), [past_setup(stand_ins=False) for _ in range(3)]
    for table in waves:
        run_out(table)
    fall_due(bot, *waves)
    order = served(sweep_now)
    assert order.index(bot.game.pk) < order.index(waves[1].game.pk)


def test_a_turn_played_in_short_goes_is_the_same_turn(monkeypatch):
    in_goes, at_once = rich_bots_turn("ann"), rich_bots_turn("ben")
    fall_due(in_goes)
    sweep_now()
    monkeypatch.setattr(games_sweep, "_GO_SECONDS", 600)
    at_once = arrange(at_once, {**dict.fromkeys(at_once.state.islands), **in_goes.state.islands})
    sweep_now()
    assert fresh(in_goes).state == fresh(at_once).state
    assert len(log_of(in_goes, in_goes.game.seq)) > 5
