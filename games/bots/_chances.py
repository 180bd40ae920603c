"""Each seat's chance to win, by the evaluation that the hard bot plays by."""

from games.bots.hard.evaluation import features
from games.bots.hard.network import Networks, shipped_weights
from games.bots.hard.strategist import _is_too_scattered
from games.bots.player import horizon_of
from games.bots.position import position_of, realm_of
from games.engine.state import State

_NETWORKS = Networks(shipped_weights())


def chances(state: State) -> tuple[float, ...]:
    """By seat, for any position after setup. They add up to 1, and a seat that is out has 0."""
    seats = range(len(state.hands))
    if state.phase == "setup":
        raise ValueError("There are no chances to win until the castles are placed.")
    if state.seat is None:
        return tuple(float(seat == state.winner) for seat in seats)
    seats_in = state.seats_in
    if _is_too_scattered(position_of(state, state.seat)):
        found = {seat: float(len(state.held_by(seat))) for seat in seats_in}
    else:
        found = {seat: _if_ended(state, seat) for seat in seats_in}
        # The network judges for the one whose turn ends. The rest share what that leaves.
        last = state.seat if state.phase != "income" else seats_in[seats_in.index(state.seat) - 1]
        known = found.pop(last)
        rest = (1 - known) / sum(found.values())
        found = {seat: chance * rest for seat, chance in found.items()} | {last: known}
    total = sum(found.values())
    return tuple(found.get(seat, 0.0) / total for seat in seats)


def _if_ended(state: State, seat: int) -> float:
    position, posted = position_of(state, seat), seat != state.seat or state.phase == "income"
    if posted:
        position = position._replace(me=realm_of(state, seat))
    return _NETWORKS.chance(features(position, horizon_of(state, seat), posted))
