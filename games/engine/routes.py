"""The way that a boat takes. No rule depends on it; pictures show it."""

from games.engine.sphere import sphere_of
from games.engine.state import State


def route(state: State, seat: int, source: str, target: str) -> list[str]:
    """The islands of a shortest voyage, both ends included. Empty if there is no way."""
    territory = sphere_of(state, seat)
    owned = set(territory.owned)
    came_from, queue = {source: source}, [source]
    for island in queue:
        if island == target:
            way = [target]
            while way[-1] != source:
                way.append(came_from[way[-1]])
            return way[::-1]
        for other in state.board.neighbours[island]:
            is_open = other not in territory.foreign and (island in owned or other in owned)
            if is_open and other not in came_from:
                came_from[other] = island
                queue.append(other)
    return []
