"""The figures and pictures of the rules and front pages, worked out by the engine."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from games.drawing.marks import Arrow, Marks, marks_of
from games.engine.actions import Action, Attack, Build, Sail
from games.engine.board import Board, Island
from games.engine.building import UPGRADE_TOKENS
from games.engine.cards import RESOURCES
from games.engine.combat import DEFENSE_BONUS, chances, defender_of
from games.engine.events import Defender, Event
from games.engine.income import OTHER_ROLL_PAY, OWN_ROLL_PAY, WILD_FACE
from games.engine.rules import MAX_PRICE, ROUND_LIMITS, STANDARD_COSTS, STANDARD_RULES
from games.engine.setup import SEAT_COUNTS
from games.engine.state import Holding, Phase, State
from games.engine.trading import BANK_RATE
from games.engine.turn import apply
from games.maps import DEFAULT_MAP, built_in_maps
from games.narration import percent

_ARMY_LEVELS = (0, *UPGRADE_TOKENS)
_HOME = Holding(0, castle=True)
_ISLANDS = (
    Island("haven", "Haven", 110, 120, 3, "wood"),
    Island("millbay", "Millbay", 330, 150, 5, "wheat"),
    Island("crag", "Crag", 550, 120, 2, "ore"),
)
_STRAIT = Board(
    id="strait",
    name="Three islands",
    width=660,
    height=270,
    islands={island.id: island for island in _ISLANDS},
    lanes=(("haven", "millbay"), ("millbay", "crag")),
    diagonals=(),
)


_MIDGAME = {
    "frosthold": _HOME,
    "pinereach": Holding(0, base="city"),
    "redcliff": Holding(0, base="village"),
    "ironpeak": Holding(0, base="city", defense=True),
    "northfold": Holding(0, base="village"),
    "heartstone": Holding(0, base="village", boats=1, armies=(1,)),
    "sunspire": Holding(1, castle=True),
    "ochre": Holding(1, base="city"),
    "mangrove": Holding(1, base="village"),
    "cinder": Holding(1, base="village", boats=1, armies=(0,)),
    "dawnwatch": Holding(2, castle=True),
    "kilnrock": Holding(2, base="village"),
    "elmhaven": Holding(2, base="city"),
    "anvil": Holding(2, base="village", defense=True),
    "eastmoor": Holding(2, boats=1),
    "duskgate": Holding(3, castle=True),
    "timberfall": Holding(3, base="city"),
    "claypan": Holding(3, base="village", boats=1),
}


class Picture(NamedTuple):
    state: State
    marks: Marks


class Example(NamedTuple):
    before: Picture
    after: Picture


class Odds(NamedTuple):
    defender: Defender
    bonus: int
    percents: list[str]  # by the level of the attacking army


@cache
def figures() -> dict[str, Any]:
    return {
        "faces": list(enumerate(RESOURCES, start=1)),
        "wild_face": WILD_FACE,
        "own_roll_pay": OWN_ROLL_PAY,
        "other_roll_pay": OTHER_ROLL_PAY,
        "costs": STANDARD_COSTS,
        "tokens": list(UPGRADE_TOKENS.values()),
        "bank_rate": BANK_RATE,
        "levels": _ARMY_LEVELS,
        "odds": [_odds_against(defender) for defender in DEFENSE_BONUS],
        "max_price": MAX_PRICE,
        "round_limits": ROUND_LIMITS,
        "colours": ("Red", "Blue", "Gold", "Violet"),
        "settling": _settling(),
        "battle": _battle(),
    }


@cache
def midgame() -> Picture:
    state = _position(built_in_maps()[DEFAULT_MAP], _MIDGAME, "combat")
    return Picture(state, _attacks(state, "heartstone", "anvil", "cinder"))


def _odds_against(defender: Defender) -> Odds:
    percents = [f"{percent(chances(level, defender))}%" for level in _ARMY_LEVELS]
    return Odds(defender, DEFENSE_BONUS[defender], percents)


def _settling() -> Example:
    before = _position(_STRAIT, {"haven": _HOME.with_fleet(1, ())}, "building")
    moves = Sail("haven", "millbay"), Build("village", "millbay"), Sail("millbay", "crag")
    return Example(Picture(before, Marks()), _played(before, moves, dice=()))


def _battle() -> Example:
    holdings = {
        "haven": _HOME,
        "millbay": Holding(0, base="village", boats=1, armies=(1,)),
        "crag": Holding(1, base="city"),
    }
    before = _position(_STRAIT, holdings, "combat")
    after = _played(before, [Attack("millbay", "crag", 1)], dice=(3, 5))
    return Example(Picture(before, _attacks(before, "millbay", "crag")), after)


def _position(board: Board, holdings: dict[str, Holding], phase: Phase) -> State:
    hands = (STANDARD_COSTS.village,) * max(SEAT_COUNTS)
    return State(board, STANDARD_RULES, hands, holdings, phase, seat=0, round=1)


def _attacks(state: State, source: str, *targets: str) -> Marks:
    level = max(state.islands[source].armies)
    odds = {target: chances(level, defender_of(state.islands[target])) for target in targets}
    return Marks(arrows=[Arrow(source, to, "attack", 0, f"{percent(odds[to])}%") for to in targets])


def _played(state: State, moves: Iterable[Action], dice: Iterable[int]) -> Picture:
    throw = iter(dice).__next__
    events: list[Event] = []
    for move in moves:
        state, more = apply(state, 0, move, throw)
        events += more
    return Picture(state, marks_of(events))
