"""Games as an app above would arrange them."""

from datetime import timedelta

from django.utils import timezone

from games.lobby import arranged as lobby_arranged
from games.models.setup import GameGroup, Setup
from games.play import legal_moves
from games.store.table import load_table
from tests.support.games import NAMES, act, make_user

LABEL = "Hush <b>cup</b>"
CUP = GameGroup("cup", LABEL, "/the-cup/", "circle")
LASTS = timedelta(days=1)


def arranged(seats=2, lasts=LASTS, names=NAMES, game_id=None, **setup):
    game = lobby_arranged.start_game(
        make_user("maker"),
        [make_user(name) for name in names[:seats]],
        Setup(seats=seats, **setup),
        CUP,
        stops_at=lasts and timezone.now() + lasts,
        game_id=game_id,
    )
    return load_table(game.pk)


def under_way(seats=2, **options):
    table = arranged(seats, **options)
    while table.state.phase == "setup":
        table = act(table, legal_moves.options(table, table.mover)[0])
    return table


def table_for(*names, sits=False, seats=2):
    invitees = [make_user(name) for name in names]
    maker = make_user("maker")
    return lobby_arranged.open_table(maker, Setup(seats=seats), CUP, sits=sits, invitees=invitees)
