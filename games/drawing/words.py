"""The map's text form."""

from collections.abc import Sequence
from html import escape

from accounts.text_direction import isolated
from games.engine.board import Board
from games.engine.board_cache import cache_by_board
from games.engine.state import Holding, State
from games.narration import describe_armies
from languages.formats import listed


def map_in_words(state: State, names: Sequence[str]) -> str:
    items = []
    for island in state.board.islands:
        held = state.islands.get(island)
        items.append(_item(state.board, island, held, names[held.seat] if held else ""))
    return f'<ul class="map-words">{"".join(items)}</ul>'


def describe_holding(held: Holding | None, holder: str) -> str:
    """As in "Owned by Ada: a city and 2 boats"."""
    if held is None:
        return "Free"
    pieces = [
        "a castle" if held.castle else "",
        f"a {held.base}" if held.base else "",
        "a defense" if held.defense else "",
        *(
            describe_armies([level] * held.armies.count(level))
            for level in sorted(set(held.armies))
        ),
        {0: "", 1: "a boat"}.get(held.boats, f"{held.boats} boats"),
    ]
    standing = "Owned" if held.owned else "Claimed"
    return f"{standing} by {holder}: {listed([piece for piece in pieces if piece])}"


def describe_lanes(board: Board, island: str) -> str:
    names = [isolated(board.islands[other].name) for other in board.neighbours[island]]
    return f"Lanes to {listed(names)}"


@cache_by_board(maxsize=8192)
def _item(board: Board, island_id: str, held: Holding | None, holder: str) -> str:
    island = board.islands[island_id]
    facts = f"{describe_holding(held, holder)}. {describe_lanes(board, island_id)}."
    return (
        f"<li><b>{escape(island.name)}</b>, {island.resource} on {island.number}. "
        f"{escape(facts)}</li>"
    )
