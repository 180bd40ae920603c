"""A plan's steps, and the board as it would be after them."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine import turn
from games.engine.action_format import read_action
from games.engine.actions import Build, Sail, Upgrade
from games.engine.building import price_of, priced_options
from games.engine.cards import NO_CARDS, RESOURCES, Cards
from games.engine.dice import ScriptedDice
from games.engine.errors import Malformed, Refusal
from games.engine.fields import read_list
from games.engine.rules import MAX_PRICE
from games.engine.state import State
from games.engine.territory import territory_of
from languages.messages import Message

PlanStep = Build | Upgrade

MAX_STEPS = 10
TOO_MANY_STEPS = Message(
    "A plan holds at most {count} purchase.",
    "A plan holds at most {count} purchases.",
    count=MAX_STEPS,
)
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
    if len(entries := read_list(value, Message("A plan"))) > MAX_STEPS:
        raise Malformed(TOO_MANY_STEPS)
    return tuple(map(read_step, entries))


def fingerprint(steps: Iterable[PlanStep]) -> str:
    """A checksum of the steps, to tell whether a plan is still the one that a page showed."""
    return str(zlib.crc32(ascii(list(steps)).encode()))


def foresee(state: State, seat: int, steps: Iterable[PlanStep]) -> tuple[list[Foreseen], State]:
    """Each step as it would go if cards were no object, and the position after them all."""
    found, state = [], as_builder(state, seat)
    for step in steps:
        try:
            voyage, there, after = _take(state, seat, step)
        except Refusal as refusal:
            found.append(Foreseen(step, obstacle=refusal.message))
            continue
        price = price_of(step, there.islands[step.island], state.rules.costs)
        found.append(Foreseen(step, price, voyage))
        state = as_builder(after, seat)
    return found, state


def obstacle_to(state: State, seat: int, step: PlanStep) -> Message | None:
    """Why this can't be a plan's first step, if it can't."""
    try:
        _take(as_builder(state, seat), seat, step)
    except Refusal as refusal:
        return refusal.reason
    return None


def _take(state: State, seat: int, step: PlanStep) -> tuple[Sail | None, State, State]:
    """The sailing that the step needs, the position after that, and the one after the step."""
    voyage = _voyage_for(state, seat, step)
    there = turn.apply(state, seat, voyage, ScriptedDice())[0] if voyage else state
    return voyage, there, turn.apply(there, seat, step, ScriptedDice())[0]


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


def describe(state: State, step: PlanStep) -> Message:
    island = state.board.island(step.island).name
    if isinstance(step, Upgrade):
        # Translators: A purchase. It follows "You can't plan" and "It can't buy".
        return Message("an upgrade to +{level} on {island}", level=step.army + 1, island=island)
    return {
        # Translators: A purchase. It follows "You can't plan" and "It can't buy".
        "boat": Message("a boat on {island}", island=island),
        # Translators: A purchase. It follows "You can't plan" and "It can't buy".
        "village": Message("a village on {island}", island=island),
        # Translators: A purchase. It follows "You can't plan" and "It can't buy".
        "city": Message("a city on {island}", island=island),
        # Translators: A purchase. It follows "You can't plan" and "It can't buy".
        "army": Message("an army on {island}", island=island),
        # Translators: A purchase. It follows "You can't plan" and "It can't buy".
        "defense": Message("a defense on {island}", island=island),
    }[step.piece]


def _voyage_for(state: State, seat: int, step: PlanStep) -> Sail | None:
    """The sailing that the step needs, if any.

    Only a base can be the first thing built on an island, so only a base sends a boat.
    """
    name, held = state.board.island(step.island).name, state.islands.get(step.island)
    if held and held.seat != seat:
        raise Refusal("taken", "Another player holds {island}.", island=name)
    if held or isinstance(step, Upgrade) or step.piece not in ("village", "city"):
        return None
    territory, mine = territory_of(state, seat), state.held_by(seat)
    ports = [each for each in territory.waters(step.island) if each in mine and mine[each].boats]
    if not ports:
        raise Refusal("out_of_reach", "No boat of yours can reach {island}.", island=name)

    def is_missed(port: str) -> tuple[bool, bool]:
        last = mine[port].boats == 1
        return last and not mine[port].owned, last and bool(mine[port].armies)

    return Sail(min(ports, key=is_missed), step.island)
