"""House rules for tests: the ends of every range, and seeded draws from all of them."""

from games.engine.cards import RESOURCES
from games.engine.rules import PURCHASES, CombatTable, Payout, new_games_rules


def _all_at(cards, bank, tokens, pay, bonus, **more):
    return {
        "starting_hand": dict.fromkeys(RESOURCES, cards),
        "bank_rate": bank,
        "upgrade_tokens": [tokens, tokens],
        "own_roll_pay": dict.fromkeys(Payout._fields, pay),
        "other_roll_pay": dict.fromkeys(Payout._fields, pay),
        "combat_table": dict.fromkeys(CombatTable._fields, bonus),
        **more,
    }


EXTREMES = {
    "poor and soft": _all_at(0, 5, 0, 0, -5),
    "poor and hard": _all_at(0, 5, 0, 0, 5, costs={each: {"ore": 9} for each in PURCHASES}),
    "rich and soft": _all_at(5, 2, 9, 4, -5, costs={each: {"ore": 1} for each in PURCHASES}),
    "rich and hard": _all_at(5, 2, 9, 4, 5, rolls=3),
    "upside down": {
        "upgrade_tokens": [0, 9],
        "own_roll_pay": {"village": 0, "city": 0},
        "other_roll_pay": {"village": 4, "city": 0},
        "combat_table": {"castle": -2, "defense": -5, "army": -3, "city": 2, "village": 4},
    },
}


def random_rules(rng):
    def number(least, most):
        return rng.choice([least, most, rng.randint(least, most), rng.randint(least, most)])

    def price():
        due = rng.choices(RESOURCES, k=rng.choice([1, 2, 2, 3, 9]))
        return {resource: due.count(resource) for resource in due}

    return new_games_rules(
        {
            "rolls": number(1, 3),
            "costs": {each: price() for each in PURCHASES if rng.random() < 0.4},
            "starting_hand": {each: number(0, 5) for each in RESOURCES},
            "bank_rate": number(2, 5),
            "upgrade_tokens": [number(0, 9), number(0, 9)],
            "own_roll_pay": {each: number(0, 4) for each in Payout._fields},
            "other_roll_pay": {each: number(0, 4) for each in Payout._fields},
            "combat_table": {each: number(-5, 5) for each in CombatTable._fields},
        }
    )
