"""Ended games for tests, as quickly as the services can end them."""

from django.test import Client

from games.engine.actions import Resign
from games.play.legal_moves import options
from tests.support.games import (
    act,
    all_have_played,
    fresh,
    make_user,
    past_setup,
    start_game,
    sweep_now,
)


def finished(*names, **setup):
    """A game that these players left one by one. The first named won it, the last came last."""
    users = [make_user(name) for name in names]
    table = all_have_played(past_setup(len(users), users, **setup))
    for user in reversed(users[1:]):
        table = act(table, Resign(), user=user)
    return table


def client_of(name):
    """Signed in, or a visitor for None."""
    client = Client()
    if name:
        client.force_login(make_user(name))
    return client


def past_bots_setup(user, **setup):
    """A game of the user's against an easy bot, in its first round."""
    table = start_game(2, [user], bots=("easy",), **setup)
    table = act(table, options(table, table.mover)[0])
    sweep_now()
    return fresh(table)
