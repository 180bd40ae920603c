"""The figures and pictures of the rules and front pages, worked out by the engine."""

from collections.abc import Iterable
from itertools import product
from typing import Any, NamedTuple, get_args

from games.drawing.marks import Arrow, Marks, marks_of
from games.engine.actions import Action, Attack, Build, Sail
from games.engine.board import Board, Island
from games.engine.cards import RESOURCES, describe
from games.engine.combat import chances, defender_of
from games.engine.events import Defender, Event
from games.engine.income import WILD_FACE
from games.engine.rule_differences import rule_differences, signed
from games.engine.rules import MAX_PRICE, ROUND_LIMITS, STANDARD_RULES, Rules, standard_rules
from games.engine.setup import SEAT_COUNTS
from games.engine.state import Holding, Phase, State
from games.engine.turn import apply
from games.maps import built_in_maps
from games.narration import add_up, odds_in_words
from languages.current import cache_by_language
from languages.messages import t

_HOME = Holding(0, castle=True)
_ISLANDS = (
    Island("haven", "Haven", 110, 120, 3, "wood"),
    Island("millbay", "Millbay", 330, 150, 5, "wheat"),
    Island("crag", "Crag", 550, 120, 2, "ore"),
)
_STRAIT = Board(
    id="rulebook",
    name="Three islands",
    width=660,
    height=270,
    islands={island.id: island for island in _ISLANDS},
    lanes=(("haven", "millbay"), ("millbay", "crag")),
    diagonals=(),
)


_MIDGAME = {
    "cape": _HOME,
    "congo": Holding(0, base="city"),
    "nile": Holding(0, base="village"),
    "sahara": Holding(0, base="village", boats=1, armies=(1,)),
    "pampas": Holding(1, castle=True),
    "brazil": Holding(1, base="city"),
    "prairie": Holding(1, base="village", boats=1, armies=(0,)),
    "greenland": Holding(2, castle=True),
    "britain": Holding(2, base="city"),
    "europe": Holding(2, base="village", defense=True),
    "australia": Holding(3, castle=True),
    "india": Holding(3, base="city"),
    "china": Holding(3, base="village", boats=1),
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


@cache_by_language(maxsize=32)
def figures(rules: Rules = STANDARD_RULES) -> dict[str, Any]:
    hand, dice = rules.starting_hand, _closest_win(rules)
    return {
        "faces": list(enumerate(RESOURCES, start=1)),
        "wild_face": WILD_FACE,
        "own_roll_pay": rules.own_roll_pay._asdict(),
        "other_roll_pay": rules.other_roll_pay._asdict(),
        "starting_hand": "" if set(hand) == {1} else describe(hand),  # unless one of each
        "costs": rules.costs,
        "house_rules": rule_differences(rules, standard_rules(rules.version)),
        "rolls": rules.rolls,
        "pace": rules.pace,
        "last_round": rules.round_limit,
        "top_level": rules.top_level,
        "army_guards": rules.army_guards,
        "defense_bonus": signed(rules.combat_table.defense),
        "tokens": list(rules.upgrade_tokens),
        "bank_rate": rules.bank_rate,
        "levels": range(rules.top_level + 1),
        "odds": _odds(rules),
        "max_price": MAX_PRICE,
        "round_limits": ROUND_LIMITS,
        "colours": (t("Red"), t("Blue"), t("Gold"), t("Violet")),
        "settling": _settling(rules),
        "battle": _battle(rules, dice),
        "battle_start": _battle_start(rules),
        "battle_result": _battle_result(rules, dice),
    }


def midgame() -> Picture:
    state = _position(built_in_maps()["earth"], _MIDGAME, "combat", STANDARD_RULES)
    return Picture(state, _attacks(state, "sahara", "europe", "prairie"))


def _odds(rules: Rules) -> list[Odds]:
    levels = range(rules.top_level + 1)
    return [
        Odds(each, bonus, [_chance(level, each, rules) for level in levels])
        for each in get_args(Defender)
        if (bonus := rules.combat_table.of(each)) is not None
    ]


def _chance(level: int, defender: Defender, rules: Rules) -> str:
    return odds_in_words(chances(level, defender, rules))


def _level(rules: Rules) -> int:
    """The level of the example's army."""
    return min(rules.top_level, 1)


def _lead(rules: Rules, dice: tuple[int, ...]) -> int:
    """By how much the example's army beats the city."""
    return dice[0] + _level(rules) - dice[1] - rules.combat_table.city


def _closest_win(rules: Rules) -> tuple[int, ...]:
    """Dice for the example: a tie wherever the rules allow one, with a middling first die."""
    throws = product(range(1, 7), repeat=2)
    return min(throws, key=lambda dice: (abs(_lead(rules, dice)), abs(dice[0] - 3)))


def _battle_start(rules: Rules) -> str:
    if _level(rules):
        # Translators: Red and Blue are players. Crag is an island's name, which stays as it is.
        return t("Red’s +1 army attacks Blue’s city on Crag.")
    # Translators: Red and Blue are players. Crag is an island's name, which stays as it is.
    return t("Red’s army attacks Blue’s city on Crag.")


def _battle_result(rules: Rules, dice: tuple[int, ...]) -> str:
    red, blue = add_up(dice[0], _level(rules)), add_up(dice[1], rules.combat_table.city)
    # Translators: Red and Blue are players. Each has a die and a bonus, as in "3 + 1".
    rolls = t("Red rolls {attack} and Blue {defense}.", attack=red, defense=blue)
    if (lead := _lead(rules, dice)) < 0:
        return f"{rolls} {t('Red loses the army.')}"
    return f"{rolls} {t('Red lands.') if lead else t('It is a tie, so Red lands.')}"


def _settling(rules: Rules) -> Example:
    before = _position(_STRAIT, {"haven": _HOME.with_fleet(1, ())}, "building", rules)
    moves = Sail("haven", "millbay"), Build("village", "millbay"), Sail("millbay", "crag")
    return Example(Picture(before, Marks()), _played(before, moves, dice=()))


def _battle(rules: Rules, dice: tuple[int, ...]) -> Example:
    holdings = {
        "haven": _HOME,
        "millbay": Holding(0, base="village", boats=1, armies=(_level(rules),)),
        "crag": Holding(1, base="city"),
    }
    before = _position(_STRAIT, holdings, "combat", rules)
    after = _played(before, [Attack("millbay", "crag", _level(rules))], dice)
    return Example(Picture(before, _attacks(before, "millbay", "crag")), after)


def _position(board: Board, holdings: dict[str, Holding], phase: Phase, rules: Rules) -> State:
    hands = (rules.costs.village,) * max(SEAT_COUNTS)
    return State(board, rules, hands, holdings, phase, seat=0, round=1)


def _attacks(state: State, source: str, *targets: str) -> Marks:
    level = max(state.islands[source].armies)
    odds = {to: _chance(level, defender_of(state.islands[to]), state.rules) for to in targets}
    return Marks(arrows=[Arrow(source, to, "attack", 0, odds[to]) for to in targets])


def _played(state: State, moves: Iterable[Action], dice: Iterable[int]) -> Picture:
    throw = iter(dice).__next__
    events: list[Event] = []
    for move in moves:
        state, more = apply(state, 0, move, throw)
        events += more
    return Picture(state, marks_of(events))
