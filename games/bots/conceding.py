"""When a bot has no hope left. `python -m benchmarks concessions` counts how often it is wrong."""

from games.engine.outlook import prospects
from games.engine.state import State
from games.engine.victory import ranking

# Strength is counted in villages.
_BASES = {None: 0, "village": 1, "city": 2}
_CASTLE, _ARMY, _UPGRADE, _CARD = 1, 2, 1, 0.5
_TIMES_AS_STRONG = 2.5
_LEAST_LEAD = 10  # or a slow start would count as a lost game


def is_hopeless(state: State, seat: int) -> bool:
    """Whether the seat is far behind the strongest rival, and can't attack any castle."""
    rivals = [each for each in state.seats_in if each != seat]
    own, best = _strength(state, seat), max(_strength(state, each) for each in rivals)
    if best < max(own * _TIMES_AS_STRONG, own + _LEAST_LEAD):
        return False
    if state.rules.round_limit and ranking(state)[0] == seat:
        return False
    return not any(state.islands[each.attack.target].castle for each in prospects(state, seat))


def _strength(state: State, seat: int) -> float:
    pieces = sum(
        _CASTLE * held.castle
        + _BASES[held.base]
        + _ARMY * len(held.armies)
        + _UPGRADE * sum(held.armies)
        for held in state.held_by(seat).values()
    )
    return pieces + _CARD * sum(state.hands[seat])
