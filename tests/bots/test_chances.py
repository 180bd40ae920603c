import random

import pytest

from benchmarks import calibration
from benchmarks.calibration import Forecast, misses
from games.bots.chances import chances, evidence
from games.bots.hard.network import Networks, shipped_weights
from games.bots.matches import chooser, play
from games.engine.rules import Rules
from games.engine.setup import new_game
from games.maps import DEFAULT_MAP, built_in_maps
from tests.support.big import big_state, patchwork
from training.blending import Case, blended, fit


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


def duel():
    start = new_game(built_in_maps()[DEFAULT_MAP], 2)
    states = play(start, [chooser("normal")] * 2, random.Random(1))
    return next(state for state in states if state.round == 6)


@pytest.mark.parametrize("phase", ["income", "building"])
@pytest.mark.parametrize("seat", [0, 1])
def test_cards_raise_a_seats_chance(phase, seat):
    state = duel()._replace(phase=phase)
    assert chances(state.with_hand(seat, (3, 3, 3, 3, 3)))[seat] > chances(state)[seat] + 0.1


def test_there_are_no_chances_during_setup():
    with pytest.raises(ValueError, match="castles are placed"):
        chances(new_game(built_in_maps()[DEFAULT_MAP], 2))


def test_a_large_map_in_shreds_is_judged_by_its_islands(monkeypatch):
    monkeypatch.delattr("games.bots.chances.features")
    state = patchwork()
    shares = [len(state.held_by(seat)) / len(state.islands) for seat in range(4)]
    assert chances(state) == pytest.approx(shares)


def test_hundreds_of_armies_and_cards_can_be_judged():
    state = big_state().with_hand(0, (900,) * 5)
    assert sum(chances(state)) == pytest.approx(1)


def test_the_fit_finds_the_odds_of_what_happened():
    seats = [{"lead": 1.0}, {}]
    cases = [Case(seats, 0)] * 3000 + [Case(seats, 1)] * 1000
    assert blended(cases[0], fit(cases, {})) == pytest.approx([0.75, 0.25], abs=0.005)


def forecasts(said, baseline):
    """Of ten games, of which the first seat wins eight."""
    return [
        Forecast((), winner, (said, 1 - said), (baseline, 1 - baseline))
        for winner in [0] * 8 + [1] * 2
    ]


def test_the_benchmark_fails_chances_that_are_out_or_tell_nothing_more(monkeypatch):
    assert misses(forecasts(0.86, 0.5)) == []
    assert "The tenth from 80% is 8.0 points out." in misses(forecasts(0.88, 0.5))
    monkeypatch.setattr(calibration, "_forecasts", lambda thinning: forecasts(0.82, 0.8))
    with pytest.raises(SystemExit, match="Islands and cards alone do as well"):
        calibration.run(quick=False)


def test_the_shipped_weights_have_a_fitted_blend():
    state = duel()
    names = {name for seat in evidence(Networks(shipped_weights()), state) for name in seat}
    assert all(names <= shipped_weights()["blends"][table].keys() for table in ("duel", "crowd"))
