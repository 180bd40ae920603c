from functools import lru_cache
from itertools import product
from typing import NamedTuple

from games.engine.actions import Action, Sail
from games.engine.board import Board
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Event, Outcome
from games.engine.state import Holding, State, without_armies


class Sphere(NamedTuple):
    """The map as one player sees it."""

    mine: dict[str, Holding]
    owned: tuple[str, ...]
    foreign: tuple[str, ...]  # held by the others


def sphere_of(state: State, seat: int) -> Sphere:
    mine, owned, foreign = {}, [], []
    for island, held in state.islands.items():
        if held.seat != seat:
            foreign.append(island)
        else:
            mine[island] = held
            if held.base or held.castle:
                owned.append(island)
    return Sphere(mine, tuple(owned), tuple(foreign))


def waters(board: Board, sphere: Sphere, start: str) -> tuple[str, ...]:
    """Where a boat on `start` can get to in one move, `start` included."""
    return _all_waters(board, sphere.owned, sphere.foreign).get(start) or (start,)


def sail(state: State, seat: int, action: Sail, dice: Dice) -> Outcome:
    source, target = action.source, action.target
    held = state.holding_of(seat, source)
    staying = without_armies(held.armies, action.armies)
    if not held.boats:
        raise Refusal("no_boat", f"You have no boat on {state.board.islands[source].name}.")
    if staying is None:
        name = state.board.islands[source].name
        raise Refusal("no_army", f"You don't have those armies on {name} to carry.")
    if target == source or target not in waters(state.board, sphere_of(state, seat), source):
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
    return state.with_holdings({source: left, target: arrived}), events


def sailing_options(board: Board, sphere: Sphere) -> list[Action]:
    options: list[Action] = []
    all_waters = _all_waters(board, sphere.owned, sphere.foreign)
    for island, held in sphere.mine.items():
        if held.boats and island in all_waters:
            options += _sailings(island, all_waters[island], held.armies)
    return options


def cargoes(armies: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Every distinct choice among these armies, from none to all."""
    counts = product(*(range(armies.count(level) + 1) for level in range(3)))
    return [(0,) * plain + (1,) * single + (2,) * double for plain, single, double in counts]


@lru_cache(maxsize=4096)
def _all_waters(
    board: Board, owned: tuple[str, ...], foreign: tuple[str, ...]
) -> dict[str, tuple[str, ...]]:
    # Owned islands and their open shores form a patch; patches that share an island are one.
    patches: list[set[str]] = []
    for island in owned:
        patch = {island, *board.neighbours[island]}.difference(foreign)
        apart = []
        for other in patches:
            if patch.isdisjoint(other):
                apart.append(other)
            else:
                patch |= other
        patches = [*apart, patch]
    found: dict[str, tuple[str, ...]] = {}
    for patch in patches:
        found.update(dict.fromkeys(patch, tuple(sorted(patch))))
    return found


@lru_cache(maxsize=8192)
def _sailings(source: str, targets: tuple[str, ...], armies: tuple[int, ...]) -> list[Sail]:
    found: list[Sail] = []
    for target in targets:
        if target != source:
            found += _crossings(source, target, armies)
    return found


@lru_cache(maxsize=16384)
def _crossings(source: str, target: str, armies: tuple[int, ...]) -> list[Sail]:
    return [Sail(source, target, cargo) for cargo in cargoes(armies)]


def _why_not(state: State, seat: int, action: Sail) -> str:
    source, target = state.board.island(action.source), state.board.island(action.target)
    if source is target:
        return f"Your boat is already on {source.name}: choose another island."
    if target.id in state.islands and state.islands[target.id].seat != seat:
        return f"Another player holds {target.name}: you can attack it, but not sail there."
    return (
        f"A boat can't reach {target.name} from {source.name}: every lane on the way needs an "
        "island that you own at one end, and no other player at the far end."
    )
