from dataclasses import replace

import pytest

from games.engine.setup import seat_counts
from games.maps import built_in_maps
from games.maps.lengths import TURNS, typical_turns

TABLES = [(key, seats) for key, board in built_in_maps().items() for seats in seat_counts(board)]


@pytest.mark.parametrize(("key", "seats"), TABLES)
def test_every_built_in_table_has_its_own_figures_and_a_quicker_pace_is_shorter(key, seats):
    classic, brisk, swift = (typical_turns(built_in_maps()[key], seats, n) for n in (1, 2, 3))
    assert (classic, brisk, swift) == TURNS[key, seats]
    assert classic > brisk > swift > seats


def test_an_upload_is_judged_by_its_size_and_not_by_the_id_that_it_claims():
    small = built_in_maps()["the-narrows"]
    assert typical_turns(replace(small, id="four-winds"), 2, 1) == typical_turns(small, 2, 1)


def test_a_map_that_does_not_suit_the_table_still_gets_an_estimate():
    assert typical_turns(built_in_maps()["three-crowns"], 2, 1) > 20
