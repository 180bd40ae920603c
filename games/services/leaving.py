"""Taking a deleted or suspended account out of its games."""

from accounts.models import User
from games.models import Status
from games.services import lobby, play, turns
from games.services.locking import locked


def leave_all_games(user: User) -> None:
    """Gives up seats in games not started, and resigns the rest once their setup is over."""
    live = user.seats.filter(game__status__in=(Status.OPEN, Status.RUNNING), out_order=None)
    for game_id in list(live.order_by("game").values_list("game", flat=True)):
        with locked(game_id) as table:
            player = table.player_of(user.pk)
            if player is None or table.game.is_over:
                continue
            if not table.has_started:
                lobby.unseat(table, player)
                continue
            player.leaving = True
            if player is table.mover:
                turns.hand_over(table.game, player)
            play.resign_leavers(table)
