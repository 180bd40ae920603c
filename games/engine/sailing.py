"""The rules of sailing, and the way that a boat takes.

A boat carries any of its island's armies along lanes that touch an island its player owns.
"""

from games.engine.actions import Sail
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Event, MoveResult
from games.engine.state import Holding, State, without_armies
from games.engine.territory import Territory, remember_territory, territory_of
from languages.messages import Message


def sail(state: State, seat: int, action: Sail, dice: Dice) -> MoveResult:
    source, target = action.source, action.target
    held = state.holding_of(seat, source)
    staying = without_armies(held.armies, action.armies)
    if not held.boats:
        name = state.board.islands[source].name
        raise Refusal("no_boat", "You have no boat on {island}.", island=name)
    if staying is None:
        name = state.board.islands[source].name
        raise Refusal("no_army", "You don't have those armies on {island}.", island=name)
    territory = territory_of(state, seat)
    if target == source or target not in territory.waters(source):
        raise Refusal("out_of_reach", _why_not(state, seat, action))
    there = state.islands.get(target)
    events: list[Event] = [
        {
            "kind": "sailed",
            "seat": seat,
            "source": source,
            "target": target,
            "armies": list(action.armies),
            "claimed": there is None,
        }
    ]
    there = there or Holding(seat)
    arrived = there.with_fleet(there.boats + 1, tuple(sorted(there.armies + action.armies)))
    left = held.with_fleet(held.boats - 1, staying)
    state = state.with_holdings({source: left, target: arrived})
    remember_territory(state, territory)  # which sailing never changes
    return state, events


def ports(state: State, territory: Territory) -> dict[str, Holding]:
    """The islands from which the territory's seat can sail."""
    seat, destinations = territory.seat, territory.destinations
    return {
        island: held
        for island, held in state.islands.items()
        if held.boats and held.seat == seat and island in destinations
    }


def _why_not(state: State, seat: int, action: Sail) -> Message:
    source, target = state.board.island(action.source), state.board.island(action.target)
    if source is target:
        return Message(
            "Your boat is already on {island}. Choose another island.", island=source.name
        )
    if target.id in state.islands and state.islands[target.id].seat != seat:
        return Message(
            "Another player holds {island}. You can attack it, but you can't sail there.",
            island=target.name,
        )
    return Message(
        "A boat can't reach {target} from {source}. Every lane on the way must touch "
        "an island that you own, and a boat can't pass an opponent's island.",
        source=source.name,
        target=target.name,
    )


def route(state: State, seat: int, source: str, target: str) -> list[str]:
    """The islands of a shortest voyage, both ends included. Empty if there is no way."""
    territory = territory_of(state, seat)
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
