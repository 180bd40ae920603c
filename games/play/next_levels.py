"""The stronger bots that a win offers."""

from games.bots import LEVELS
from games.models import Outcome, Player
from games.store.table import Table


def next_levels(table: Table, player: Player | None) -> tuple[str, ...]:
    """Gives the bots for a harder rematch, each a level up, to a player who beat only bots.

    There are none if all were of the highest level.
    """
    if player is None or player.outcome != Outcome.WON:
        return ()
    beaten = tuple(each.bot for each in table.players if each is not player)
    if not all(beaten):
        return ()
    raised = tuple(LEVELS[min(LEVELS.index(level) + 1, len(LEVELS) - 1)] for level in beaten)
    return raised if raised != beaten else ()
