"""Checks a game's dice against its secret, as anyone can do with its record."""

from typing import NamedTuple

from games.engine.dice import die_at
from games.models import Game
from games.store.log import actions_not_undone


class DiceCheck(NamedTuple):
    thrown: list[int]
    due: list[int]  # what the secret gives

    @property
    def passes(self) -> bool:
        return self.thrown == self.due

    @property
    def listed(self) -> str:
        """Joins the dice, since a template's `join` would escape each of thousands by itself."""
        return " ".join(map(str, self.thrown))


def check_dice(game: Game) -> DiceCheck | None:
    """Checks the dice. Gives None until the secret is shown, and for a game that has none."""
    if game.dice_seed is None:
        return None
    throws = actions_not_undone(game).filter(request__has_key="dice").values_list("request__dice")
    thrown = [die for (dice,) in throws for die in dice]
    secret = bytes.fromhex(game.dice_seed)
    return DiceCheck(thrown, [die_at(secret, index) for index in range(len(thrown))])
