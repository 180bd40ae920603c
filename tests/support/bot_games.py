"""Records of games between bots, the same for a seed."""

import random

from games.bots.matches import chooser
from games.engine.dice import seeded_dice
from games.engine.records import Record, entry_to_json
from games.engine.rules import new_games_rules
from games.engine.setup import new_game
from games.engine.turn import apply
from games.maps import DEFAULT_MAP, built_in_maps

NAMES = ("Red", "Blue", "Gold", "Violet")


def bot_game(levels, seed, rounds=200, **house_rules):
    start = new_game(built_in_maps()[DEFAULT_MAP], len(levels), new_games_rules(house_rules))
    rng, state, entries = random.Random(seed), start, []
    while state.seat is not None and state.round <= rounds:
        entry, state = take(state, chooser(levels[state.seat])(state, rng), rng)
        entries.append(entry)
    return Record(NAMES[: len(levels)], start, entries)


def take(state, action, rng):
    """The mover's action as a record's entry, and the position after it."""
    thrown = []

    def die():
        thrown.append(seeded_dice(rng)())
        return thrown[-1]

    after = apply(state, state.seat, action, die)[0]
    return entry_to_json(state.seat, action, thrown), after
