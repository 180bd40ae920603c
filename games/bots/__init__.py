"""Computer opponents. They see a State, as any player does, and never the dice to come."""

import random
from collections.abc import Callable

from games.bots.hard.network import Networks, shipped_weights
from games.bots.hard.strategist import Strategist
from games.bots.offers import is_good_trade
from games.bots.styles import NORMAL, play_gently
from games.engine.actions import Action
from games.engine.cards import Cards
from games.engine.state import State

LEVELS = ("easy", "normal", "hard")

HARD = Strategist(Networks(shipped_weights()))
_PLAYERS: dict[str, Callable[[State, random.Random], Action]] = {
    "easy": play_gently,
    "normal": NORMAL,
    "hard": HARD,
}
_ENVY = {"easy": 0.0, "normal": 0.5, "hard": 1.0}


def choose(level: str, state: State, rng: random.Random) -> Action:
    """The next action for the seat to move. Nothing is remembered between calls."""
    return _PLAYERS[level](state, rng)


def accepts_offer(
    level: str, state: State, seat: int, partner: int, give: Cards, get: Cards
) -> bool:
    """Whether the bot on `seat` would hand over `give` in return for `get`."""
    if state.phase in ("setup", "over"):
        return False
    return is_good_trade(state, seat, partner, give, get, _ENVY[level])
