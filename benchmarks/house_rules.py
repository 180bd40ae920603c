"""How often `hard` beats `normal` in duels under numbers that it wasn't trained on."""

from benchmarks.strength import interval
from games.bots.matches import chooser
from games.bots.trials.tally import Tally
from games.engine.rules import new_games_rules
from games.engine.setup import new_game
from games.maps import built_in_maps

EDITIONS = {  # a map, and its house rules
    "Lean years": (
        "known-world",
        {
            "starting_hand": {"wood": 2, "brick": 1, "wool": 1},
            "bank_rate": 3,
            "own_roll_pay": {"village": 1, "city": 3},
        },
    ),
    "Strongholds": (
        "the-sound",
        {"upgrade_tokens": [5, 2], "combat_table": {"castle": 4, "army": 1, "city": 1}},
    ),
    "Trade winds": (
        "the-narrows",
        {
            "rolls": 2,
            "costs": {"army": {"wheat": 1, "ore": 2}},
            "upgrade_tokens": [2, 0],
            "other_roll_pay": {"village": 1, "city": 2},
            "combat_table": {"castle": 2, "defense": 3},
        },
    ),
}


def run(quick: bool) -> None:
    games = 10 if quick else 60
    for name, (key, house_rules) in EDITIONS.items():
        start = new_game(built_in_maps()[key], 2, new_games_rules(house_rules))
        tally = Tally(start, [chooser("hard"), chooser("normal")], seed=1, rotate=True)
        for _ in range(games):
            tally.play_game()
        wins, unfinished = tally.wins_by_bot[0], games - sum(tally.wins_by_bot)
        low, high = interval(wins, games)
        print(
            f"{name}: hard won {wins} of {games} (95% interval {low:.0%} to {high:.0%}); "
            f"{unfinished} unfinished",
            flush=True,
        )
