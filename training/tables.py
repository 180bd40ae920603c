"""The games to learn from: their maps, rules and players, drawn at random."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from games.bots.matches import Chooser, play
from games.bots.styles import NORMAL, Style
from games.engine.actions import Action, Sail
from games.engine.cards import NO_CARDS, RESOURCES, gain
from games.engine.rules import PURCHASES, Costs, Rules
from games.engine.setup import new_game, seat_counts
from games.engine.state import State
from games.engine.turn import some_legal_actions
from games.maps import built_in_maps

_HOUSE_PRICES = 0.2
_ROUND_LIMIT = 0.12
_LAST_ROUND = 70  # later rounds cost much and teach little
_MOST_ACTIONS = 50_000
_SLIPS = 0.02
_WEIGHTS = ("village", "need", "city", "defense", "army", "upgrade", "attack", "daring", "thrift")


def any_start(rng: random.Random, paces: Sequence[int] = (1, 2, 3)) -> State:
    """A random start. Half of the games are duels, which have a network of their own."""
    seats = rng.choice((2, 2, 3, 4))
    board = rng.choice([one for one in built_in_maps().values() if seats in seat_counts(one)])
    costs = _house_prices(rng) if rng.random() < _HOUSE_PRICES else Costs()
    limit = rng.randint(5, 30) if rng.random() < _ROUND_LIMIT else None
    return new_game(board, seats, Rules(costs, limit).at_pace(rng.choice(paces)))


def _house_prices(rng: random.Random) -> Costs:
    prices = {}
    for purchase in rng.sample(PURCHASES, rng.randint(1, 3)):
        price = NO_CARDS
        for resource in rng.choices(RESOURCES, k=rng.randint(1, 4)):
            price = gain(price, resource)
        prices[purchase] = price
    return Costs(**prices)


def any_style(rng: random.Random, spread: float = 0.45) -> Style:
    """`normal` with every weight moved. The field and `easy` are kept for measuring."""
    moved = {name: getattr(NORMAL, name) * rng.lognormvariate(0, spread) for name in _WEIGHTS}
    style = replace(NORMAL, **moved)
    return replace(
        style, drive=rng.gauss(0, 0.6), nerve=rng.uniform(0.35, 0.8), retreats=rng.random() < 0.8
    )


@dataclass(frozen=True)
class Explorer:
    """A player who now and then moves at random, so that there are bad moves to learn from."""

    player: Chooser

    def __call__(self, state: State, rng: random.Random) -> Action:
        if state.phase != "income" and rng.random() < (0.3 if state.phase == "setup" else _SLIPS):
            actions = some_legal_actions(state, 200)[0]
            return rng.choice([one for one in actions if not isinstance(one, Sail)])
        return self.player(state, rng)


def positions(start: State, players: Sequence[Chooser], rng: random.Random) -> Iterator[State]:
    """One game that goes on and on is cut short, so that it can't hold up hours of training."""
    game = islice(play(start, players, rng), _MOST_ACTIONS)
    return takewhile(lambda state: state.round <= _LAST_ROUND, game)
