"""Each seat's chance to win, by the evaluation that the hard bot plays by.

The network judges for one player, as if that player's turn were just ending. So it is asked for
each seat, and a fitted blend weighs the answers by where each seat stands in the order of play.
"""

from collections.abc import Mapping
from math import exp, log

from games.bots.hard.evaluation import features
from games.bots.hard.network import Networks, shipped_weights
from games.bots.hard.strategist import is_too_scattered
from games.bots.player import horizon_of
from games.bots.position import position_of, realm_of
from games.bots.routes import strike
from games.engine.state import State

Evidence = dict[str, float]
Blend = Mapping[str, float]  # a weight for each name of the evidence

_ROLES = ("rolling", "just_moved", "waiting", "playing", "watching")
PLAIN_BLEND = {f"{role}.wins": 1.0 for role in _ROLES}  # shares in proportion to the answers
_DOUBT = 0.002  # keeps the logarithms finite

_WEIGHTS = shipped_weights()
_NETWORKS = Networks(_WEIGHTS)


def chances(state: State) -> tuple[float, ...]:
    """Each seat's chance to win, after setup. They add up to 1, and a seat that is out has 0."""
    seats = range(len(state.hands))
    if state.phase == "setup":
        raise ValueError("There are no chances to win until the castles are placed.")
    if state.seat is None:
        return tuple(float(seat == state.winner) for seat in seats)
    if found := evidence(_NETWORKS, state):
        blend = _WEIGHTS.get("blends", {}).get(table_of(state), PLAIN_BLEND)
        scores = [sum(blend.get(name, 0.0) * one[name] for name in one) for one in found]
        sizes = [exp(score) for score in scores]
    else:
        sizes = [len(state.held_by(seat)) for seat in state.seats_in]
    by_seat = dict(zip(state.seats_in, sizes, strict=True))
    return tuple(by_seat.get(seat, 0.0) / sum(sizes) for seat in seats)


def table_of(state: State) -> str:
    return "duel" if len(state.seats_in) == 2 else "crowd"


def evidence(networks: Networks, state: State) -> list[Evidence]:
    """What speaks for each seat's winning.

    For each seat that is in. Empty if the game is over, or would be too much work to judge.
    """
    if state.seat is None or is_too_scattered(position_of(state, state.seat)):
        return []
    return [_evidence_for(networks, state, seat, state.seat) for seat in state.seats_in]


def _evidence_for(networks: Networks, state: State, seat: int, mover: int) -> Evidence:
    position, role = position_of(state, seat), _role(state, seat, mover)
    found = {role: 1.0}
    if role == "playing":
        found["playing.strike"] = -log(1 - strike(position)[0] * (1 - _DOUBT))
    else:
        position = position._replace(me=realm_of(state, seat))
    if role == "rolling" and state.rules.knows_rolls:
        found["rolling.thrown"] = state.rules.rolls_in(state.round, seat) - state.rolls_left
    horizon = horizon_of(state, seat)
    if horizon.turns_left is not None and seat >= mover and role != "playing":
        # Its turn of this round is still to come.
        horizon = horizon._replace(turns_left=horizon.turns_left + 1)
    chance = networks.chance(features(position, horizon, role != "playing"))
    found[f"{role}.wins"] = log(chance + _DOUBT)
    found[f"{role}.loses"] = log(1 - chance + _DOUBT)
    return found


def _role(state: State, seat: int, mover: int) -> str:
    if state.phase != "income":
        return "playing" if seat == mover else "watching"
    if seat == mover:
        return "rolling"
    return "just_moved" if seat == state.seats_in[state.seats_in.index(mover) - 1] else "waiting"
