import random
from functools import partial

import pytest

from games import bots
from games.bots import routes
from games.bots.hard import evaluation
from games.bots.rule_numbers import numbers_of
from games.engine.dice import seeded_dice
from games.engine.rules import Rules
from games.engine.turn import apply
from games.table.suggestion import suggest
from tests.support.big import big_state, patchwork


def play_a_while(level, state, actions):
    """The engine refuses whatever is illegal."""
    rng, seat, made = random.Random(1), state.seat, 0
    while state.seat == seat and made < actions:
        state, _ = apply(state, seat, bots.choose(level, state, rng), seeded_dice(rng))
        made += 1
    return state


@pytest.mark.parametrize("level", bots.LEVELS)
def test_every_level_attacks_with_hundreds_of_armies(level):
    before = big_state()
    assert len(play_a_while(level, before, 60).held_by(1)) < len(before.held_by(1))


@pytest.mark.parametrize("level", bots.LEVELS)
def test_an_offer_is_weighed_among_hundreds_of_armies(level):
    state = big_state().with_hand(0, (9, 9, 0, 9, 9)).with_hand(1, (9, 9, 9, 9, 9))
    assert bots.accepts_offer(level, state, 0, 1, (1, 0, 0, 0, 0), (0, 0, 9, 0, 0))


def test_a_move_is_suggested_among_hundreds_of_armies():
    assert suggest(big_state(), "seed").islands


def test_a_breakthrough_has_the_odds_of_the_dice_at_any_size():
    breakthrough = partial(routes.breakthrough, numbers=numbers_of(Rules()))
    one = breakthrough((1, 0, 0), ("castle",))
    assert breakthrough((3, 0, 0), ("castle",)) == pytest.approx(1 - (1 - one) ** 3)
    assert breakthrough((1, 0, 0), ("castle",) * 2) == pytest.approx(one**2)
    assert breakthrough((10**9, 0, 0), ("village",) * 40) == pytest.approx(1)
    assert 0 < breakthrough((10**9, 0, 0), ("defense",) * 199) <= 1


@pytest.mark.parametrize("hand", [(0, 0, 0, 0, 0), (1, 1, 1, 1, 1)])
def test_the_hard_bot_does_not_search_a_large_map_in_shreds(hand):
    evaluation.evaluate.cache_clear()
    play_a_while("hard", patchwork().with_hand(0, hand), 3)
    assert evaluation.evaluate.cache_info().misses == 0
