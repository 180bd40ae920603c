"""What a missed turn will lead to, for the clock to carry out and the reminder to foretell."""

from enum import Enum, auto

from games.models import Player
from games.store.table import Table


class Penalty(Enum):
    PLAYED = auto()
    PASSED = auto()
    TAKEN_OVER = auto()
    FORFEIT = auto()
    ABANDONED = auto()


def of_next_miss(table: Table, player: Player, most_misses: int) -> Penalty:
    """Gives what the player's next missed turn will lead to."""
    stand_ins = table.game.stand_ins
    if player.misses_in_a_row + 1 < most_misses:
        return Penalty.PLAYED if stand_ins else Penalty.PASSED
    others = [each for each in table.players if each.is_person_playing and each is not player]
    if all(each.misses_in_a_row + 1 >= most_misses for each in others):
        return Penalty.ABANDONED
    return Penalty.TAKEN_OVER if stand_ins and len(others) >= 2 else Penalty.FORFEIT
