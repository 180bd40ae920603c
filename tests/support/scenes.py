"""Positions for tests of the game page, each with seat 0 ("red") in its building phase."""

from games.engine.cards import cards
from games.engine.state import Holding
from tests.support.games import arrange, load_dice, past_setup


def frontier(hand=(2, 2, 2, 2, 2), **setup):
    """Red's Heartstone has a boat and three armies, and faces blue's village on Cinder."""
    table = past_setup(**setup)
    islands = dict.fromkeys(table.state.islands) | {
        "frosthold": Holding(0, castle=True),
        "heartstone": Holding(0, base="village", boats=1, armies=(0, 0, 1)),
        "sunspire": Holding(1, castle=True),
        "cinder": Holding(1, base="village"),
    }
    return arrange(table, islands, {0: hand}, phase="building", round=5)


def siege(*dice):
    """As `frontier`, but blue's castle is on Cinder, and these dice come next."""
    moved = {"cinder": Holding(1, castle=True), "sunspire": Holding(1, base="village")}
    table = arrange(frontier(), moved)
    load_dice(table, *dice)
    return table


def crowded(**setup):
    """A late game of four, with every island but one held."""
    table = past_setup(4, **setup)
    islands = dict.fromkeys(table.state.islands) | {
        "frosthold": Holding(0, True, "city", False, 2, (0, 0, 1)),
        "pinereach": Holding(0, False, "city"),
        "northfold": Holding(0, False, "village", True, 1, (0,)),
        "redcliff": Holding(0, False, "village"),
        "ironpeak": Holding(0, False, "city", True, 3, (0, 0, 2)),
        "heartstone": Holding(0, False, "village", False, 1, (1,)),
        "westlea": Holding(0, boats=1),
        "dawnwatch": Holding(1, True, "village"),
        "kilnrock": Holding(1, False, "city", True, 1, (0, 1, 1, 2)),
        "anvil": Holding(1, False, "village", True),
        "elmhaven": Holding(1, False, "city"),
        "eastmoor": Holding(1, boats=1, armies=(0,)),
        "sunspire": Holding(2, True),
        "ochre": Holding(2, False, "city", True, 1),
        "cinder": Holding(2, False, "village", False, 2, (0, 0, 0, 2)),
        "mangrove": Holding(2, False, "village"),
        "duskgate": Holding(3, True, "city"),
        "claypan": Holding(3, False, "village"),
        "lodestone": Holding(3, False, "city", False, 1, (1,)),
        "southdown": Holding(3, False, "village", True),
    }
    hands = {0: cards(2, 0, 1, 3, 1), 1: cards(1, 2, 3, 0, 12), 2: cards(0, 1, 1, 1, 0)}
    return arrange(table, islands, hands, phase="building", round=19)
