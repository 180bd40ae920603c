from functools import lru_cache
from itertools import product
from typing import NamedTuple

from games.engine.actions import Action, Sail
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Event, Outcome
from games.engine.memo import Memo
from games.engine.sphere import Sphere, remember, sphere_of
from games.engine.state import Holding, State, without_armies


class Sailings(NamedTuple):
    """All that a boat on one island can do, unlisted: any cargo, to any of the targets."""

    source: str
    targets: tuple[str, ...]
    armies: tuple[int, ...]

    @property
    def cargo_count(self) -> int:
        armies = self.armies
        return (armies.count(0) + 1) * (armies.count(1) + 1) * (armies.count(2) + 1)

    @property
    def size(self) -> int:
        """How many actions this stands for."""
        return len(self.targets) * self.cargo_count

    def cargo(self, index: int) -> tuple[int, ...]:
        """`cargoes(self.armies)[index]`, without making the others."""
        index, double = divmod(index, self.armies.count(2) + 1)
        plain, single = divmod(index, self.armies.count(1) + 1)
        return (0,) * plain + (1,) * single + (2,) * double


def sailings_of(state: State, sphere: Sphere) -> list[Sailings]:
    """For each island from which the sphere's seat can sail."""
    return [
        Sailings(island, targets, held.armies)
        for island, held in state.held_by(sphere.seat).items()
        if held.boats and (targets := tuple(filter(island.__ne__, sphere.waters(island))))
    ]


def sail(state: State, seat: int, action: Sail, dice: Dice) -> Outcome:
    source, target = action.source, action.target
    held = state.holding_of(seat, source)
    staying = without_armies(held.armies, action.armies)
    if not held.boats:
        raise Refusal("no_boat", f"You have no boat on {state.board.islands[source].name}.")
    if staying is None:
        name = state.board.islands[source].name
        raise Refusal("no_army", f"You don't have those armies on {name} to carry.")
    sphere = sphere_of(state, seat)
    if target == source or target not in sphere.waters(source):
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
    remember(state, sphere)
    return state, events


def sailing_options(state: State, sphere: Sphere) -> list[Action]:
    options: list[Action] = []
    seat, sailings = sphere.seat, _sailings_in(sphere)
    for island, held in state.islands.items():
        if held.boats and held.seat == seat:
            options += sailings[island, held.armies]
    return options


@lru_cache(maxsize=1024)
def cargoes(armies: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Every distinct choice among these armies, from none to all."""
    counts = product(*(range(armies.count(level) + 1) for level in range(3)))
    return tuple((0,) * plain + (1,) * single + (2,) * double for plain, single, double in counts)


# A late position offers hundreds of sailings, nearly all as before the last move. So each is
# made once, and kept by what it depends on.


@lru_cache(maxsize=64)
def _sailings_in(sphere: Sphere) -> Memo[tuple[str, tuple[int, ...]], list[Sail]]:
    return Memo(lambda start: _sailings(start[0], sphere.waters(start[0]), start[1]))


@lru_cache(maxsize=4096)
def _sailings(source: str, reach: tuple[str, ...], armies: tuple[int, ...]) -> list[Sail]:
    by_cargo, found = _sailings_by_cargo(source, reach), []
    for cargo in cargoes(armies):
        found += by_cargo[cargo]
    return found


@lru_cache(maxsize=512)
def _sailings_by_cargo(source: str, reach: tuple[str, ...]) -> Memo[tuple[int, ...], list[Sail]]:
    targets = [island for island in reach if island != source]
    return Memo(lambda cargo: list(map(_sailings_by_target(source, cargo).__getitem__, targets)))


@lru_cache(maxsize=8192)
def _sailings_by_target(source: str, cargo: tuple[int, ...]) -> Memo[str, Sail]:
    return Memo(lambda target: Sail(source, target, cargo))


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
