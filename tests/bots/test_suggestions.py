import json
import random
from itertools import count
from unittest import mock

import pytest

from games.bots import HARD
from games.engine.action_format import read_action
from games.engine.actions import BankTrade, BeginCombat, Sail
from games.engine.dice import seeded_dice
from games.engine.rules import Costs, Rules
from games.engine.setup import new_game
from games.engine.turn import apply
from games.maps import built_in_maps
from games.table.forms import MAX_ACTIONS_A_STEP
from games.table.suggestion import suggest

DEAR = Costs(village=(5, 4, 0, 0, 0), army=(0, 0, 9, 0, 0))


@pytest.mark.parametrize(
    ("seats", "rules"), [(2, Rules()), (4, Rules().at_pace(3)), (3, Rules(DEAR, 40).at_pace(3))]
)
def test_a_game_can_be_played_by_suggestions_that_each_achieve_something(seats, rules):
    state = new_game(built_in_maps()["known-world"], seats, rules)
    dice, made = seeded_dice(random.Random(1)), count()
    while (seat := state.seat) is not None and state.round <= 20:
        with mock.patch.object(HARD, "move", wraps=HARD.move) as search:
            advice = suggest(state, "seed")
        assert search.call_count <= 1  # a request waits for it
        *means, goal = step = [read_action(each) for each in json.loads(advice.move)]
        assert len(step) <= MAX_ACTIONS_A_STEP
        assert all(isinstance(each, BankTrade | Sail | BeginCombat) for each in means)
        assert not isinstance(goal, BankTrade | Sail | BeginCombat)
        assert advice.reason.endswith(".")
        assert next(made) < 2000
        for action in step:
            state, _ = apply(state, seat, action, dice)
