"""When a bot has no hope left. `python -m benchmarks concessions` counts how often it is wrong."""

from games.bots.chances import chances
from games.engine.outlook import prospects
from games.engine.state import State
from games.engine.victory import ranking

# Strength is counted in villages.
_BASES = {None: 0, "village": 1, "city": 2}
_CASTLE, _ARMY, _UPGRADE, _CARD = 1, 2, 1, 0.5
_TIMES_AS_STRONG = 2.5
_LEAST_LEAD = 10  # or a slow start would count as a lost game
# As a part of an even chance. The chances assume good play, and the easy bot rarely comes back.
_LEAST_HOPE_OF_EASY = 0.3


def is_hopeless(state: State, seat: int, level: str = "normal") -> bool:
    """Whether the bot is far behind, and can't attack any castle."""
    if not (_is_outnumbered(state, seat) or (level == "easy" and _has_little_chance(state, seat))):
        return False
    if state.rules.round_limit and ranking(state)[0] == seat:
        return False
    return not any(state.islands[each.attack.target].castle for each in prospects(state, seat))


def _is_outnumbered(state: State, seat: int) -> bool:
    rivals = [each for each in state.seats_in if each != seat]
    own, best = _strength(state, seat), max(_strength(state, each) for each in rivals)
    return best >= max(own * _TIMES_AS_STRONG, own + _LEAST_LEAD)


def _has_little_chance(state: State, seat: int) -> bool:
    return chances(state)[seat] * len(state.seats_in) < _LEAST_HOPE_OF_EASY


def _strength(state: State, seat: int) -> float:
    pieces = sum(
        _CASTLE * held.castle
        + _BASES[held.base]
        + _ARMY * len(held.armies)
        + _UPGRADE * sum(held.armies)
        for held in state.held_by(seat).values()
    )
    return pieces + _CARD * sum(state.hands[seat])
