import random

import pytest

from games.bots._chances import chances
from games.bots.matches import chooser, play
from games.engine.rules import Rules
from games.engine.setup import new_game
from games.maps import DEFAULT_MAP, built_in_maps


@pytest.mark.parametrize(("seats", "rolls"), [(2, 1), (3, 2), (4, 3)])
def test_chances_add_up_all_through_a_game(seats, rolls):
    start = new_game(built_in_maps()[DEFAULT_MAP], seats, Rules().at_pace(rolls))
    for state in play(start, [chooser("normal")] * seats, random.Random(1)):
        if state.phase != "setup":
            found = chances(state)
            assert sum(found) == pytest.approx(1)
            assert min(found) >= 0
            assert not any(found[seat] for seat in state.out)
    assert found[state.winner] == 1
