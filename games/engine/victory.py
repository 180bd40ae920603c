"""The rules of going out and of winning."""

from games.engine.cards import NO_CARDS
from games.engine.events import Event, MoveResult
from games.engine.state import State, WonBy


def knock_out(state: State, seat: int) -> State:
    state = state.with_holdings(dict.fromkeys(state.held_by(seat))).with_hand(seat, NO_CARDS)
    return state._replace(out=(*state.out, seat))


def check_elimination(state: State, events: list[Event]) -> MoveResult:
    left = state.seats_in
    return _won(state, left[0], "elimination", events) if len(left) == 1 else (state, events)


def check_conquest(state: State, seat: int, events: list[Event]) -> MoveResult:
    """Ends the game if the seat has won by conquest.

    Only a new base can complete a conquest: a castle that leaves frees its island.
    """
    if len(state.islands) == len(state.board.islands):
        bases, needed = conquest_progress(state, seat)
        if bases == needed:
            return _won(state, seat, "conquest", events)
    return state, events


def end_by_round_limit(state: State, events: list[Event]) -> MoveResult:
    return _won(state, ranking(state)[0], "round_limit", events)


def conquest_progress(state: State, seat: int) -> tuple[int, int]:
    """The seat's bases that count towards conquest, and how many it takes."""
    held = state.islands.values()
    bases = sum(1 for each in held if each.seat == seat and each.base and not each.castle)
    return bases, len(state.board.islands) - sum(each.castle for each in held)


def ranking(state: State) -> list[int]:
    """The seats still in the game, best first, as the round limit would place them."""

    def score(seat: int) -> tuple[int, ...]:
        held = state.held_by(seat).values()
        cities = sum(each.base == "city" for each in held)
        return sum(each.owned for each in held), cities, sum(state.hands[seat]), seat

    return sorted(state.seats_in, key=score, reverse=True)


def _won(state: State, seat: int, won_by: WonBy, events: list[Event]) -> MoveResult:
    events.append({"kind": "game_won", "seat": seat, "won_by": won_by})
    over = state._replace(
        phase="over", seat=None, conquered=frozenset(), winner=seat, won_by=won_by, rolls_left=0
    )
    return over, events
