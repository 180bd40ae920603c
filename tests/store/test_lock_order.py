"""The check that every test runs under sees each kind of breach, and only those."""

from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts import guests, locks
from accounts.erasure import blank_account
from accounts.locks import lock_accounts, lock_ahead
from accounts.models import User
from games.lobby import seating
from games.models import Game, Heartbeat, Notice
from games.models.setup import Setup
from games.notices import fan_out, target_health
from games.play.clocks import outages
from games.players import account_events, erasure
from games.staff import actions
from games.store.locking import locked
from tests.support.games import make_user, start_game

pytestmark = pytest.mark.django_db


def open_game(game):
    with locked(game.pk):
        pass


class World:
    def __init__(self):
        self.old, self.new = start_game().game, start_game().game
        self.red, self.blue = make_user("red"), make_user("blue")
        self.device = self.red.targets.create(channel="push")


def user(each):
    lock_ahead(User.objects.filter(pk=each.pk))


BREACHES = {
    "a game after a user": lambda w: (user(w.red), open_game(w.old)),
    "an older game after a newer": lambda w: (open_game(w.new), open_game(w.old)),
    "an earlier user after a later": lambda w: (user(w.blue), user(w.red)),
    "a user after an UPDATE": lambda w: (target_health.note_success(w.device), user(w.red)),
    "a user after a DELETE": lambda w: (w.red.targets.all()._raw_delete("default"), user(w.red)),
    "a user after a count": lambda w: (seating.NEW_GAMES.spend(w.red), user(w.red)),
    "a user after a change of name": lambda w: (blank_account(w.red), user(w.blue)),
}


@pytest.mark.parametrize("case", BREACHES)
def test_a_breach_is_seen(case, lock_breaches):
    world = World()
    with transaction.atomic():
        BREACHES[case](world)
    assert lock_breaches.pop()


def test_a_foreign_key_to_a_target_that_is_not_held_is_seen(lock_breaches, monkeypatch):
    World()
    monkeypatch.setattr(fan_out, "lock_targets", list)
    fan_out.fan_out(list(Notice.objects.all()))
    assert "doesn't hold" in lock_breaches.pop()


def test_what_is_held_or_new_or_let_go_is_no_breach(lock_breaches):
    world = World()
    with transaction.atomic():
        with suppress(LookupError), transaction.atomic():
            user(world.blue)
            raise LookupError
        lock_ahead(User.objects.all(), Game.objects.all())
        open_game(world.new)
        open_game(world.old)
        start_game()
    assert not lock_breaches


def test_a_game_joined_while_an_account_is_being_locked_is_locked_too(monkeypatch):
    world, rounds = World(), []
    late = seating.create_game(world.blue, Setup(seats=3)).game
    in_order = locks.lock_in_order

    def join_meanwhile(wanted):
        rounds.append(held := list(in_order(wanted)))
        if len(rounds) == 1:  # as if its commit came just after the games were looked for
            held.remove((Game, late.pk))
        return held

    seating.join(late.pk, world.red)
    monkeypatch.setattr(locks, "lock_in_order", join_meanwhile)
    with transaction.atomic():
        lock_accounts(world.red)
    assert [(Game, late.pk) in held for held in rounds] == [False, True]


def after_an_outage(user):
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now() - timedelta(hours=1)})
    outages.beat()


CHANGES = {
    "rename": account_events.show_new_name,
    "erase": erasure.delete_account,
    "hand over": lambda user: guests.merge_guest(make_user("heir"), user),
    "remove name": lambda user: actions.remove_name(make_user("boss", is_staff=True), user, "Rude"),
    "outage": after_an_outage,
}


@pytest.mark.parametrize("change", CHANGES)
def test_whatever_changes_several_games_takes_the_oldest_first(change, lock_breaches):
    red = make_user("red", is_guest=True, is_named=True)
    games = [start_game().game for _ in range(3)]
    Game.objects.filter(pk=games[1].pk).update(created_at=timezone.now() - timedelta(days=1))
    states = Game.objects.values_list("pk", "revision", "due_at")
    before = set(states.all())
    CHANGES[change](red)
    assert not set(states) & before
    assert not lock_breaches
