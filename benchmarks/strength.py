"""How often `hard` wins with a file of weights: python -m benchmarks.strength --help"""

import argparse
from collections.abc import Sequence
from math import sqrt

from games.bots import LEVELS
from games.bots.field import FIELD
from games.bots.hard.strategist import Strategist
from games.bots.matches import Chooser, chooser
from games.bots.trials.tally import Tally
from games.engine.rules import PACES, Rules
from games.engine.setup import SEAT_COUNTS, new_game
from games.maps import DEFAULT_MAP, built_in_maps
from training.command import read_count, read_weights
from training.model import TABLES, QuickNetworks, read

_Z = 1.96


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval."""
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
    return middle - reach, middle + reach


def _player(name: str) -> Chooser:
    if name in LEVELS:
        return chooser(name)
    weights = read_weights(name)
    return Strategist(QuickNetworks(*(read(weights[table]) for table in TABLES)))


def _opponents(name: str) -> list[Chooser]:
    return list(FIELD.values()) if name == "field" else [_player(name)]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strength")
    add = parser.add_argument
    add("player", type=_player, help="a file of weights, or a level")
    add("opponent", type=_opponents, help="the same, or `field` for each of the field in turn")
    add("--games", type=read_count, default=200)
    add("--seats", type=int, choices=SEAT_COUNTS, default=2)
    add("--rolls", type=int, choices=PACES, default=1)
    add("--seed", type=read_count, default=1)
    options = parser.parse_args(arguments)
    if not options.games:
        parser.error("--games must be at least 1")
    start = new_game(built_in_maps()[DEFAULT_MAP], options.seats, Rules().at_pace(options.rolls))
    tallies = [
        Tally(start, [options.player, *[rival] * (options.seats - 1)], options.seed + at, True)
        for at, rival in enumerate(options.opponent)
    ]
    for game in range(options.games):
        tallies[game % len(tallies)].play_game()
    wins = sum(tally.wins_by_bot[0] for tally in tallies)
    unfinished = sum(tally.counts.games - sum(tally.wins_by_bot) for tally in tallies)
    low, high = interval(wins, options.games)
    share = f"{wins / options.games:.0%}, {low:.0%} to {high:.0%}"
    print(f"{wins} of {options.games} ({share}); {unfinished} unfinished")


if __name__ == "__main__":
    main()
