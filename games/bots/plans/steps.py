"""A plan's steps, and the board as it would be after them."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine import turn
from games.engine.action_format import read_action
from games.engine.actions import Build, Sail, Upgrade
from games.engine.building import PIECE_NAMES, price_of, priced_options
from games.engine.cards import NO_CARDS, RESOURCES, Cards
from games.engine.dice import ScriptedDice
from games.engine.errors import Malformed, Refusal
from games.engine.fields import read_list
from games.engine.rules import MAX_PRICE
from games.engine.state import State
from games.engine.territory import territory_of

PlanStep = Build | Upgrade

MAX_STEPS = 10
_PLENTY: Cards = (2 * MAX_PRICE,) * len(RESOURCES)  # a city on bare ground has two prices


class Plan(NamedTuple):
    steps: tuple[PlanStep, ...] = ()
    uses_bank: bool = True


class Foreseen(NamedTuple):
    step: PlanStep
    price: Cards = NO_CARDS
    voyage: Sail | None = None  # that must come first
    obstacle: str = ""  # in a player's words, if it can't be done


def read_step(value: object) -> PlanStep:
    if not isinstance(step := read_action(value), Build | Upgrade):
        raise Malformed("A plan holds only things to build and upgrade.")
    return step


def read_steps(value: object) -> tuple[PlanStep, ...]:
    if len(entries := read_list(value, "A plan")) > MAX_STEPS:
        raise Malformed(f"A plan holds at most {MAX_STEPS} purchases.")
    return tuple(map(read_step, entries))


def fingerprint(steps: Iterable[PlanStep]) -> str:
    """A checksum of the steps, to tell whether a plan is still the one that a page showed."""
    return str(zlib.crc32(ascii(list(steps)).encode()))


def foresee(state: State, seat: int, steps: Iterable[PlanStep]) -> tuple[list[Foreseen], State]:
    """Each step as it would go if cards were no object, and the position after them all."""
    found, state = [], as_builder(state, seat)
    for step in steps:
        try:
            voyage = _voyage_for(state, seat, step)
            there = turn.apply(state, seat, voyage, ScriptedDice())[0] if voyage else state
            after = turn.apply(there, seat, step, ScriptedDice())[0]
        except Refusal as refusal:
            found.append(Foreseen(step, obstacle=refusal.message))
            continue
        price = price_of(step, there.islands[step.island], state.rules.costs)
        found.append(Foreseen(step, price, voyage))
        state = as_builder(after, seat)
    return found, state


def as_builder(state: State, seat: int, hand: Cards = _PLENTY) -> State:
    """The position as if the seat were in its building phase with this hand."""
    return state.with_hand(seat, hand)._replace(
        phase="building", seat=seat, conquered=frozenset(), winner=None, won_by=None
    )


def additions(
    state: State, seat: int, steps: Sequence[PlanStep]
) -> dict[str, list[tuple[PlanStep, ...]]]:
    """By island, what could follow the steps. A base overseas brings the boat that it needs."""
    ahead = foresee(state, seat, steps)[1]
    territory = territory_of(ahead, seat)
    found: dict[str, list[tuple[PlanStep, ...]]] = {}
    for step in priced_options(ahead, territory):
        found.setdefault(step.island, []).append((step,))
    ports = [island for island, held in ahead.held_by(seat).items() if held.boats]
    launches: list[tuple[str, tuple[PlanStep, ...]]] = [(port, ()) for port in ports]
    launches += [(yard, (Build("boat", yard),)) for yard in sorted(territory.owned)]
    for port, first in launches:
        for shore in territory.waters(port):
            if shore not in ahead.islands and shore not in found:
                found[shore] = [(*first, Build("village", shore)), (*first, Build("city", shore))]
    return found


def describe(state: State, step: PlanStep) -> str:
    """As in "a village on Ochre"."""
    what = PIECE_NAMES[step.piece] if isinstance(step, Build) else f"an upgrade to +{step.army + 1}"
    return f"{what} on {state.board.island(step.island).name}"


def _voyage_for(state: State, seat: int, step: PlanStep) -> Sail | None:
    """The sailing that the step needs, if any.

    Only a base can be the first thing built on an island, so only a base sends a boat.
    """
    name, held = state.board.island(step.island).name, state.islands.get(step.island)
    if held and held.seat != seat:
        raise Refusal("taken", f"Another player holds {name}.")
    if held or isinstance(step, Upgrade) or step.piece not in ("village", "city"):
        return None
    territory, mine = territory_of(state, seat), state.held_by(seat)
    ports = [each for each in territory.waters(step.island) if each in mine and mine[each].boats]
    if not ports:
        raise Refusal("out_of_reach", f"No boat of yours can reach {name}.")

    def is_missed(port: str) -> tuple[bool, bool]:
        last = mine[port].boats == 1
        return last and not mine[port].owned, last and bool(mine[port].armies)

    return Sail(min(ports, key=is_missed), step.island)
