"""The turns that a game between `normal` bots takes: the table of games/maps/lengths.py."""

import statistics

from games.bots.field import advised, play_series
from games.bots.styles import NORMAL
from games.engine.rules import PACES, STANDARD_RULES
from games.engine.setup import new_game, seat_counts
from games.engine.state import State
from games.maps import built_in_maps

_SEED = 1


def run(quick: bool) -> None:
    games = 6 if quick else 48
    print(f"  Mean turns of {games} games at each pace: {', '.join(map(str, PACES.values()))}")
    for key, board in built_in_maps().items():
        for seats in seat_counts(board):
            starts = [new_game(board, seats, STANDARD_RULES.at_pace(rolls)) for rolls in PACES]
            series = [_turns(start, games) for start in starts]
            means = tuple(round(statistics.mean(turns)) for turns in series)
            errors = ", ".join(f"{statistics.stdev(turns) / games**0.5:.1f}" for turns in series)
            print(f'    ("{key}", {seats}): {means},  # standard errors {errors}', flush=True)


def _turns(start: State, games: int) -> list[int]:
    return [result.turns for result in play_series(start, games, _SEED, (NORMAL,), (advised,))]
