"""A club with members, and games in it."""

from django.test import Client

from clubs.services import _club_tables, _clubs, _members
from games.engine.actions import Resign
from games.services import lobby, play
from games.store.table import load_table
from tests.support.games import act, all_have_played
from tests.support.mail import member


def club_of(*names, listed=False, name="Tuesday Tides"):
    """The club, then its members. The first organises it."""
    users = [member(each) for each in names]
    club = _clubs.create(users[0], name, "We play at lunch.", listed)
    for user in users[1:]:
        _members.join(club.pk, user, club.invite_key)
    return club, *users


def browser_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def table_in(club, *players, **setup):
    """Started, unless it has more `seats` than players."""
    setup = lobby.Setup(**{"seats": len(players), **setup})
    game = _club_tables.open_table(club.pk, players[0], setup, players[:1])
    for user in players[1:]:
        lobby.join(game.pk, user)
    return load_table(game.pk)


def played_in(club, *best_first, **setup):
    table = table_in(club, *best_first, **setup)
    while table.state.phase == "setup":
        table = act(table, play.options(table, table.mover)[0])
    table = all_have_played(table)
    for user in best_first[:0:-1]:
        table = act(table, Resign(), user=user)
    return table
