"""Ended games for tests, as quickly as the services can end them."""

from django.test import Client

from games.engine.actions import Resign
from tests.support.games import act, make_user, past_setup


def finished(*names, **setup):
    """A game that these players left one by one. The first named won it, the last came last."""
    users = [make_user(name) for name in names]
    table = past_setup(len(users), users, **setup)
    for user in reversed(users[1:]):
        table = act(table, Resign(), user=user)
    return table


def client_of(name):
    """Signed in, or a visitor for None."""
    client = Client()
    if name:
        client.force_login(make_user(name))
    return client
