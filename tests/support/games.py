"""Users and games for tests, made through the services."""

import random
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from unittest import mock

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.engine import records
from games.engine.actions import EndTurn, PickWild, Roll
from games.engine.dice import die_at
from games.engine.errors import Refusal
from games.lobby import seating
from games.maps import built_in_maps
from games.models import Actor, Game, Heartbeat, Notice
from games.models.setup import Setup
from games.play import moves
from games.play.legal_moves import options
from games.store.locking import locked
from games.store.table import load_table
from games.sweep import sweep

RECORDS = Path(__file__).parent.parent / "records"
NAMES = ("red", "blue", "gold", "green")
SECRET = "5e" * 32


def make_user(name, **fields):
    fields.setdefault("email", f"{name}@example.com")
    return User.objects.get_or_create(username=name, defaults=fields)[0]


def start_game(seats=2, users=None, **setup):
    """A Table in setup, with fixed dice. Bots sit first, then `users` (red, blue, ...) in order."""
    people = seats - len(setup.get("bots", ()))
    users = users or [make_user(name) for name in NAMES[:people]]
    with mock.patch.object(random.SystemRandom, "shuffle"):
        game = seating.create_game(users[0], Setup(seats=seats, **setup)).game
        for user in users[1:]:
            seating.join(game.pk, user, game.invite_key)
    Game.objects.filter(pk=game.pk).update(dice_secret=SECRET)
    return load_table(game.pk)


def fresh(table):
    return load_table(table.game.pk)


def act(table, *actions, user=None):
    """Makes one move as `user`, or else as the person to move, and gives the new Table."""
    table = fresh(table)
    return moves.move(table.game.pk, user or table.mover.user, table.game.seq, actions)


def past_setup(seats=2, users=None, **setup):
    """A game in which seat 0 is about to roll."""
    with locked(start_game(seats, users, **setup).game.pk) as table:
        while table.state.phase == "setup":
            actor = Actor.BOT if table.mover.bot else Actor.PLAYER
            moves.perform(table, table.mover, options(table, table.mover)[0], actor)
    return table


def all_have_played(table):
    """Spares a test the round of turns without which nobody is rated."""
    table.game.players.update(has_acted=True)
    return fresh(table)


def load_dice(table, *dice):
    """Finds a secret whose next dice are these (up to five or so)."""
    game = fresh(table).game
    for number in range(10**7):
        secret = number.to_bytes(32, "big")
        if all(die_at(secret, game.dice_drawn + k) == die for k, die in enumerate(dice)):
            Game.objects.filter(pk=game.pk).update(dice_secret=secret.hex())
            return


def take_income(table):
    table = act(table, Roll())
    return act(table, PickWild("wood")) if table.state.phase == "wild" else table


def pass_turn(table):
    return act(take_income(table), EndTurn())


def arrange(table, islands=None, hands=None, **fields):
    """Puts Holdings on islands and Cards in seats' hands, by a log entry that no rule allows."""
    with locked(table.game.pk) as table:
        state = table.state.with_holdings(islands or {})._replace(**fields)
        for seat, hand in (hands or {}).items():
            state = state.with_hand(seat, hand)
        table.append(0, Actor.PLAYER, {"seat": 0, "do": "begin_combat"}, (state, []))
    return table


def sample_record(name):
    return records.parse_record((RECORDS / f"{name}.json").read_bytes(), built_in_maps())


def recorded_game(name, upto=None, users=None, **setup):
    """A sample record such as "conquest", played on the site for its first `upto` actions."""
    record = sample_record(name)
    table = start_game(len(record.players), users, rules=record.start.rules, **setup)
    with locked(table.game.pk) as table:
        if record.dice_seed:
            table.game.dice_secret = record.dice_seed.hex()
        for step in list(records.replay(record))[:upto]:
            dice = mock.Mock(side_effect=step.dice, drawn=step.dice)
            with mock.patch.object(moves, "SecretDice", return_value=dice):
                moves.perform(table, table.players[step.seat], step.action, Actor.PLAYER)
    return fresh(table)


def site_stayed_up():
    """Or a jump of the fake clock after a sweep would be taken for an outage."""
    Heartbeat.objects.update(at=timezone.now())


def sweep_now():
    site_stayed_up()
    return sweep(seconds=600)


def run_out_of_time(table, time_machine):
    time_machine.move_to(fresh(table).game.deadline + timedelta(seconds=1), tick=False)
    sweep_now()
    return fresh(table)


def all_rows(app="games"):
    """Everything that an app has stored, or with None the whole site, to show what was written."""
    models = apps.get_app_config(app).get_models() if app else apps.get_models()
    with connection.cursor() as cursor:

        def rows(model):
            cursor.execute(f'SELECT * FROM "{model._meta.db_table}" ORDER BY 1')
            return cursor.fetchall()

        return {model.__name__: rows(model) for model in models if model is not Permission}


@contextmanager
def refused(reason):
    """The block must raise a Refusal that gives this reason, and write nothing."""
    before = all_rows()
    with pytest.raises(Refusal, match=reason):
        yield
    assert all_rows() == before


def told(table, topic):
    """The names of those for whom a notice on this topic was queued, in order."""
    notices = Notice.objects.filter(game=table.game, topic=topic).order_by("pk")
    return [notice.user.username for notice in notices]


def log_of(table, since=0):
    entries = table.game.actions.filter(seq__gt=since).order_by("seq")
    return [(entry.seat, entry.request["do"], entry.actor) for entry in entries]
