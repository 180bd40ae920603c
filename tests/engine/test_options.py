import random
from collections import namedtuple

import pytest

from games.engine.actions import EndTurn
from games.engine.dice import seeded_dice
from games.engine.options import Sailings, count_cargoes, nth_cargo
from games.engine.setup import new_game
from games.engine.state import Holding
from games.engine.turn import apply, legal_actions, options
from games.maps import built_in_maps
from tests.support.big import big_state


def test_options_are_the_legal_actions_however_they_are_asked_for():
    rng, state = random.Random(5), new_game(built_in_maps()["known-world"], seats=3)
    for _ in range(600):
        lazy, legal = options(state), legal_actions(state)
        assert [lazy[index] for index in range(len(lazy))] == legal
        assert (lazy[-len(legal)], lazy[-1], lazy[1::7]) == (legal[0], legal[-1], legal[1::7])
        for beyond in (len(legal), -len(legal) - 1):
            with pytest.raises(IndexError):
                lazy[beyond]
        state, _ = apply(state, state.seat, rng.choice(lazy), seeded_dice(rng))
        assert type(state.islands) is dict


def test_one_of_millions_is_picked_without_listing_any(monkeypatch):
    monkeypatch.delattr(Sailings, "actions")
    state = big_state()
    fleet = state.islands["i011"].with_fleet(1, (0,) * 100_000)
    state = state.with_holdings({"i011": fleet})
    lazy = options(state)
    assert len(lazy) > 1_000_000
    assert lazy[-1] == EndTurn()
    _, (event,) = apply(state, state.seat, lazy[len(lazy) // 2], pytest.fail)
    assert (event["kind"], event["source"]) == ("sailed", "i011")


def test_a_holding_with_a_new_field_keeps_it_when_its_fleet_changes():
    class Later(namedtuple("Later", ["seat", "harbour", *Holding._fields[1:]])):
        with_fleet = Holding.with_fleet

    held = Later(0, "kept", False, "city", False, 1, ()).with_fleet(2, (0,))
    assert (held.harbour, held.base, held.boats, held.armies) == ("kept", "city", 2, (0,))


def test_cargoes_run_from_no_army_to_all_of_them():
    armies = (0, 0, 2)
    cargoes = [nth_cargo(armies, index) for index in range(count_cargoes(armies))]
    assert cargoes == [(), (2,), (0,), (0, 2), (0, 0), (0, 0, 2)]
