"""A club with members, and games in it."""

from django.test import Client

from clubs import club_changes, members, tables
from games.engine.actions import Resign
from games.lobby import seating
from games.models.setup import Setup
from games.play.legal_moves import options
from games.store.table import load_table
from tests.support.games import act, all_have_played
from tests.support.mail import member


def club_of(*names, listed=False, name="Tuesday Tides"):
    """The club, then its members. The first organises it."""
    users = [member(each) for each in names]
    club = club_changes.create(users[0], name, "We play at lunch.", listed)
    for user in users[1:]:
        members.join(club.pk, user, club.invite_key)
    return club, *users


def browser_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def table_in(club, *players, **setup):
    """Started, unless it has more `seats` than players."""
    setup = Setup(**{"seats": len(players), **setup})
    game = tables.open_table(club.pk, players[0], setup, players[:1])
    for user in players[1:]:
        seating.join(game.pk, user)
    return load_table(game.pk)


def played_in(club, *best_first, **setup):
    table = table_in(club, *best_first, **setup)
    while table.state.phase == "setup":
        table = act(table, options(table, table.mover)[0])
    table = all_have_played(table)
    for user in best_first[:0:-1]:
        table = act(table, Resign(), user=user)
    return table
