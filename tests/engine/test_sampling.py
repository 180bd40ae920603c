import random
import tracemalloc

import pytest

from games.engine.actions import Attack, EndTurn, Sail
from games.engine.dice import seeded_dice
from games.engine.errors import BadRecord
from games.engine.options import Sailings
from games.engine.records import parse_record
from games.engine.setup import new_game
from games.engine.turn import apply, legal_actions, options, some_legal_actions
from games.maps import built_in_maps
from tests.support.big import big_state


def sailings(actions):
    return [each for each in actions if isinstance(each, Sail)]


def test_a_list_that_fits_is_whole_and_one_that_does_not_is_legal_and_keeps_every_kind():
    rng, state = random.Random(3), new_game(built_in_maps()["known-world"], seats=3)
    for _ in range(1500):
        legal = legal_actions(state)
        assert some_legal_actions(state, len(legal)) == (legal, True)
        if len(legal) > 12:
            most = rng.randrange(12, len(legal))
            some, whole = some_legal_actions(state, most)
            assert not whole
            assert len(set(some)) == len(some) <= most
            assert set(some) <= set(legal)
            assert set(map(type, some)) == set(map(type, legal))
        peaceful = [each for each in legal if not isinstance(each, Attack)]
        state, _ = apply(state, state.seat, rng.choice(peaceful), seeded_dice(rng))


def test_cargoes_give_way_before_destinations_and_those_before_the_rest(monkeypatch):
    state = big_state()
    legal = legal_actions(state)
    routes = {(each.source, each.target) for each in sailings(legal)}
    rest = legal[len(sailings(legal)) :]
    described = options(state).sailings
    assert sum(each.size for each in described) == len(sailings(legal))

    monkeypatch.delattr(Sailings, "actions")
    roomy, tight = (some_legal_actions(state, most)[0] for most in (30_000, 5000))
    assert {(each.source, each.target) for each in sailings(roomy)} == routes
    assert 4500 < len(tight) <= 5000
    assert tight[-len(rest) :] == roomy[-len(rest) :] == rest
    assert {each.source for each in sailings(tight)} == {source for source, _ in routes}
    assert {each.target for each in sailings(tight)} == {target for _, target in routes}


def test_one_vast_fleet_is_listed_with_few_cargoes():
    state = big_state()
    fleets = {island: held.with_fleet(0, ()) for island, held in state.held_by(0).items()}
    fleets["i011"] = fleets["i011"].with_fleet(1, (0,) * 10_000)
    some, whole = some_legal_actions(state.with_holdings(fleets), 5000)
    assert (whole, some[-1]) == (False, EndTurn())
    assert 0 < sum(len(each.armies) for each in sailings(some)) <= 500_000


@pytest.mark.parametrize("filler", [b"[],", b"{},", b'"ab",', b"1e1,"])
def test_a_record_of_filler_is_refused_unparsed(filler):
    raw = b'{"format": 1, "actions": [' + filler * (10_000_000 // len(filler)) + b"0]}"
    tracemalloc.start()
    try:
        with pytest.raises(BadRecord, match="at most 50,000 actions"):
            parse_record(raw, built_in_maps())
        assert tracemalloc.get_traced_memory()[1] < 3 * len(raw)
    finally:
        tracemalloc.stop()
