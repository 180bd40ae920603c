from collections.abc import Sequence
from functools import lru_cache

from games.bots.hard.candidates import postings
from games.bots.hard.evaluation import evaluate
from games.bots.hard.search import Search
from games.bots.moves import Move
from games.bots.player import Horizon, Player
from games.bots.position import Fleet, Position

_MOST_POSTINGS = 3


class Strategist(Player):
    def move(self, position: Position, horizon: Horizon) -> Move | None:
        return _think(position, horizon, 200)[1]

    def posts(self, position: Position, horizon: Horizon) -> Sequence[Fleet]:
        return best_posts(position, horizon).me.fleets

    def best_hand(self, choices: list[Position], horizon: Horizon) -> int:
        values = [_think(choice, horizon, 50)[0] for choice in choices]
        return values.index(max(values))


@lru_cache(maxsize=64)
def _think(position: Position, horizon: Horizon, budget: int) -> tuple[float, Move | None]:
    return Search(lambda later: evaluate(later, horizon, False)).best(position, budget)


def best_posts(position: Position, horizon: Horizon) -> Position:
    best = position
    for _ in range(_MOST_POSTINGS):
        options = [position._replace(me=realm) for realm in postings(position, best.me)]
        choice = max([best, *options], key=lambda option: evaluate(option, horizon, True))
        if choice is best:
            break
        best = choice
    return best
