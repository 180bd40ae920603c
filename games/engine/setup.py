"""A new game, and the rules of placing castles."""

from collections.abc import Set

from games.engine.actions import Action, PlaceCastle
from games.engine.board import Board
from games.engine.board_cache import cache_by_board
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Event, MoveResult
from games.engine.income import begin_turn
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.state import Holding, State
from languages.formats import either
from languages.messages import Message

SEAT_COUNTS = (2, 3, 4)


def new_game(board: Board, seats: int, rules: Rules = STANDARD_RULES) -> State:
    if seats not in SEAT_COUNTS:
        raise Refusal("seat_count", "A game is for 2 to 4 players.")
    if seats not in seat_counts(board):
        # Translators: {suited} is as in "3 or 4".
        raise Refusal(
            "seat_count",
            "{map} is a map for {suited} players, not {seats}.",
            map=board.translated_name,
            suited=either(seat_counts(board)),
            seats=seats,
        )
    return State(board, rules, (rules.starting_hand,) * seats, {}, "setup", seats - 1)


@cache_by_board(maxsize=256)
def seat_counts(board: Board) -> tuple[int, ...]:
    """The numbers of players whose setup can't run out of places for castles."""
    return tuple(
        seats
        for seats in SEAT_COUNTS
        if (bool(board.diagonals) if seats == 2 else not _can_run_out(board, frozenset(), seats))
    )


def castle_options(state: State) -> list[Action]:
    return [PlaceCastle(island) for island in _sites(state)]


def place_castle(state: State, seat: int, action: PlaceCastle, dice: Dice) -> MoveResult:
    if action.island not in _sites(state):
        raise Refusal("castle_site", _why_not(state, action.island))
    state = state.with_holdings({action.island: Holding(seat, castle=True)})
    events: list[Event] = [{"kind": "castle_placed", "seat": seat, "island": action.island}]
    if seat > 0:
        return state._replace(seat=seat - 1), events
    events.append({"kind": "turn_began", "seat": 0, "round": 1})
    return begin_turn(state, 0, 1), events


def _sites(state: State) -> list[str]:
    board, castles = state.board, state.islands.keys()
    if len(state.hands) > 2:
        return _open_sites(board, castles)
    pairs = [pair for pair in board.diagonals if castles <= set(pair)]
    return list(dict.fromkeys(end for pair in pairs for end in pair if end not in castles))


def _why_not(state: State, island: str) -> Message:
    name = state.board.island(island).name
    if island in state.islands:
        return Message("{island} already has a castle.", island=name)
    if len(state.hands) > 2:
        return Message(
            "Your castle can't go on {island}. Every castle needs a free island next to it.",
            island=name,
        )
    sites = [state.board.islands[site].name for site in _sites(state)]
    return Message(
        "Two players start on opposite islands. You can choose from {islands}.", islands=sites
    )


def _open_sites(board: Board, castles: Set[str]) -> list[str]:
    closed = set(castles)
    for castle in castles:
        exits = [island for island in board.neighbours[castle] if island not in castles]
        if len(exits) == 1:
            closed.update(exits)
    return [
        island
        for island, neighbours in board.neighbours.items()
        if island not in closed and any(neighbour not in castles for neighbour in neighbours)
    ]


def _can_run_out(board: Board, castles: frozenset[str], seats: int) -> bool:
    sites = _open_sites(board, castles)
    if not sites or len(castles) == seats - 1:
        return not sites
    # Setup runs out only if every site gets closed, this one too. That takes a castle on it or
    # beside it, or one that hems in a castle beside it; trying only those keeps large maps quick.
    site = min(sites, key=lambda island: len(board.neighbours[island]))
    closers = {site}
    for island in (site, *castles):
        if len(board.neighbours[island]) < seats:
            closers.update(board.neighbours[island])
    return any(_can_run_out(board, castles | {closer}, seats) for closer in closers & set(sites))
