"""The map's text form."""

from collections.abc import Sequence
from html import escape

from accounts.text_direction import isolated
from games.engine.board import Board, Island
from games.engine.board_cache import cache_by_board
from games.engine.state import Holding, State
from games.engine.terms import how_many, one, term
from games.narration import describe_armies
from languages.current import cache_by_language
from languages.messages import t


def map_in_words(state: State, names: Sequence[str]) -> str:
    items = []
    for island in state.board.islands:
        held = state.islands.get(island)
        items.append(_item(state.board, island, held, names[held.seat] if held else ""))
    return f'<ul class="map-words">{"".join(items)}</ul>'


@cache_by_language(maxsize=4096)
def describe_holding(held: Holding | None, holder: str | None) -> str:
    """As in "Owned by Ada: a city and 2 boats". With no `holder`, the island is the reader's."""
    if held is None:
        return t("Free", context="island")
    buildings = "castle" if held.castle else "", held.base, "defense" if held.defense else ""
    pieces = [one(building) for building in buildings if building]
    pieces += [
        describe_armies([level] * held.armies.count(level)) for level in sorted(set(held.armies))
    ]
    if held.boats:
        pieces.append(how_many("boat", held.boats))
    if holder is None and held.owned:
        # Translators: Said of an island. {pieces} is as in "a city and 2 boats".
        return t("Owned by you: {pieces}", pieces=pieces)
    if holder is None:
        # Translators: Said of an island. {pieces} is as in "an army and 2 boats".
        return t("Claimed by you: {pieces}", pieces=pieces)
    if held.owned:
        # Translators: Said of an island. {pieces} is as in "a city and 2 boats".
        return t("Owned by {name}: {pieces}", name=holder, pieces=pieces)
    # Translators: Said of an island. {pieces} is as in "an army and 2 boats".
    return t("Claimed by {name}: {pieces}", name=holder, pieces=pieces)


def describe_yield(island: Island) -> str:
    # Translators: Follows an island's name: what it pays, and on which roll, as in "wood on 3".
    return t("{resource} on {number}", resource=term(island.resource), number=island.number)


def describe_lanes(board: Board, island: str) -> str:
    names = [isolated(board.islands[other].name) for other in board.neighbours[island]]
    return t("Lanes to {islands}", islands=names)


@cache_by_board(maxsize=8192, has_words=True)
def _item(board: Board, island_id: str, held: Holding | None, holder: str) -> str:
    island = board.islands[island_id]
    facts = describe_yield(island), describe_holding(held, holder), describe_lanes(board, island_id)
    return f"<li><b>{escape(island.name)}</b>, {escape('. '.join(facts))}.</li>"
