"""The lessons, in order. Their prices, payouts and odds are the engine's."""

from collections.abc import Callable
from functools import cache

from games.engine.actions import (
    Attack,
    BankTrade,
    BeginCombat,
    Build,
    EndTurn,
    PickWild,
    Roll,
    Sail,
    Upgrade,
)
from games.engine.board import Board, Island
from games.engine.cards import (
    NO_CARDS,
    RESOURCES,
    Cards,
    cards_to_json,
    describe_price,
    gain,
    missing,
    plus,
)
from games.engine.combat import chances
from games.engine.events import Defender
from games.engine.income import WILD_FACE
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.state import Holding, Phase, State
from games.lessons.lesson import LEARNER, RIVAL, Lesson, Task
from games.lessons.practice import Attempt
from games.narration import percent

_ISLANDS = (
    Island("haven", "Haven", 0, 0, 1, "wood"),
    Island("barley", "Barley", 110, 0, 2, "wheat"),
    Island("flint", "Flint", 220, 0, 4, "ore"),
    Island("kiln", "Kiln", 0, 100, 5, "brick"),
    Island("fleece", "Fleece", 110, 100, 3, "wool"),
    Island("raven", "Raven", 220, 100, 6, "wood"),
)
_LANES = (
    ("haven", "barley"),
    ("haven", "kiln"),
    ("barley", "flint"),
    ("barley", "fleece"),
    ("kiln", "fleece"),
    ("flint", "raven"),
    ("fleece", "raven"),
)
_BOARD = Board("lessons", "Lessons", 220, 100, {each.id: each for each in _ISLANDS}, _LANES, ())
_BARLEY = _BOARD.islands["barley"]
_VILLAGE, _RIVALS_VILLAGE = Holding(LEARNER, base="village"), Holding(RIVAL, base="village")


@cache
def lessons(rules: Rules = STANDARD_RULES) -> tuple[Lesson, ...]:
    return tuple(each(rules) for each in (_income, _settling, _cities, _armies, _defense, _castle))


def _income(rules: Rules) -> Lesson:
    die, pay = _BARLEY.number, f"{rules.own_roll_pay.village} {_BARLEY.resource}"
    way = (
        Task(
            "You are red, with a castle on Haven and a village on Barley. Every turn begins with "
            "a die, which brings you cards. Tap Roll.",
            [Roll()],
        ),
        Task(
            f"A {die} gives 1 {RESOURCES[die - 1]}. It is also Barley’s number, so your village "
            f"there paid {pay}. You keep your cards. Tap End turn.",
            [EndTurn()],
        ),
        Task("Your opponent has had a turn, and it is yours again. Tap Roll.", [Roll()]),
        Task(
            f"A {WILD_FACE} is wild: you choose the card. Tap any card in your hand.",
            [PickWild("wood")],
        ),
    )
    return Lesson(
        "income",
        "Income",
        "Roll the die and collect cards.",
        f"die{die}",
        _position(rules, NO_CARDS, "income", barley=_VILLAGE),
        [way],
        lambda attempt: any(isinstance(action, PickWild) for action in attempt.actions),
        "Every roll gives you a card. Your islands with that number give you more. "
        "The more islands you own, the more often you are paid.",
        "This lesson only needs you to roll and end your turn.",
        dice=(die, 1, WILD_FACE),
    )


def _settling(rules: Rules) -> Lesson:
    costs = rules.costs
    ways = [
        (
            Task(
                f"To reach new islands you need a boat. It costs {describe_price(costs.boat)}. "
                "Tap Haven, then Boat.",
                [Build("boat", "haven")],
                ["haven"],
            ),
            Task(
                "Sailing is free, and a boat claims the free island that it lands on. "
                f"Tap {island.name}, then Sail here.",
                [Sail("haven", island.id)],
                [island.id],
            ),
            Task(
                f"{island.name} is only claimed, and pays nothing yet. To own it, build a "
                f"village there for {describe_price(costs.village)}.",
                [Build("village", island.id)],
                [island.id],
            ),
        )
        for island in (_BARLEY, _BOARD.islands["kiln"])
    ]
    return Lesson(
        "boat-and-village",
        "Boat and village",
        "Sail to a free island and make it yours.",
        "boat",
        _position(rules, plus(costs.boat, costs.village)),
        ways,
        lambda attempt: sum(each.owned for each in attempt.state.held_by(LEARNER).values()) > 1,
        "The island is yours. It pays when you roll its number, and your boat can now sail on "
        "to the islands beyond it.",
        "You have just enough for one boat and one village on a new island, in this turn.",
    )


def _cities(rules: Rules) -> Lesson:
    price, rate = rules.costs.city, rules.bank_rate
    lacking = list(cards_to_json(price))[-1]
    spare = next(each for each in reversed(RESOURCES) if each not in cards_to_json(price))
    way = (
        Task(
            f"A city costs {describe_price(price)}, and you need 1 more {lacking}. The bank gives "
            f"any card for {rate} of a kind. Tap your cards, and trade {spare} for {lacking}.",
            [BankTrade(spare, lacking)],
        ),
        Task(
            "Now turn your village into a city: tap Barley, then City.",
            [Build("city", "barley")],
            ["barley"],
        ),
        Task(
            "A city also pays when someone else rolls its number. Tap End turn, and watch your "
            "opponent’s die.",
            [EndTurn()],
        ),
    )
    return Lesson(
        "cities",
        "Cities and the bank",
        "Trade for missing cards, and get cards on every turn.",
        "city",
        _position(rules, gain(gain(price, lacking, -1), spare, rate), barley=_VILLAGE),
        [way],
        lambda attempt: attempt.state.round > 1 and _holds(attempt, "barley", "city"),
        f"Your opponent rolled a {_BARLEY.number}, and your city paid you "
        f"{rules.other_roll_pay.city} {_BARLEY.resource}. A village would have paid "
        f"{rules.other_roll_pay.village or 'nothing'}.",
        f"Build the city on Barley before you end your turn. It costs {describe_price(price)}.",
        dice=(_BARLEY.number,),
    )


def _armies(rules: Rules) -> Lesson:
    costs, odds = rules.costs, _odds_against("village", rules)
    way = (
        Task(
            "Your opponent has a village on Flint. To attack, you need a boat and an army. "
            f"Tap Barley, and build an army for {describe_price(costs.army)}.",
            [Build("army", "barley")],
            ["barley"],
        ),
        Task(
            f"Your chance against Flint is {odds(0)}. An upgrade adds 1 to your die, for "
            f"{describe_price(costs.upgrade1)}. Upgrade the army on Barley.",
            [Upgrade("barley", 0)],
            ["barley"],
        ),
        Task(
            f"Now it is {odds(1)}. Each side rolls a die, and a village adds "
            f"{_signed(rules.combat_table.village)}. Tap Flint, then Attack.",
            [BeginCombat(), Attack("barley", "flint", 1)],
            ["flint"],
        ),
    )
    return Lesson(
        "armies",
        "Armies and attacks",
        "Build an army, upgrade it and attack.",
        "army1",
        _position(
            rules,
            plus(costs.army, costs.upgrade1),
            barley=_VILLAGE._replace(boats=1),
            flint=_RIVALS_VILLAGE,
        ),
        [way],
        lambda attempt: _holds(attempt, "flint"),
        "A tie goes to the attacker, so the upgrade won you Flint. If you lose a battle, you "
        "lose the army. In a game, you would now build a village there.",
        "To take Flint, you need an upgraded army and a boat, both on Barley.",
        dice=_tie(1, rules.combat_table.village),
    )


def _defense(rules: Rules) -> Lesson:
    costs = rules.costs
    village, army, defense = (
        _odds_against(each, rules)(0) for each in ("village", "army", "defense")
    )
    way = (
        Task(
            f"Your opponent’s army has a chance of {village} to take Barley. An army there "
            f"would cut that to {army}, and a defense to {defense}. Tap Barley, then Defense.",
            [Build("defense", "barley")],
            ["barley"],
        ),
        Task(
            f"A defense adds {rules.combat_table.defense} to your die. Tap End turn, "
            "and let them come.",
            [EndTurn()],
        ),
    )
    attacker, defender = _tie(0, rules.combat_table.defense)
    return Lesson(
        "defending",
        "Defending",
        "See an attack coming, and stop it.",
        "defense",
        _position(
            rules,
            plus(costs.defense, missing(costs.defense, costs.army)),
            barley=_VILLAGE,
            flint=_RIVALS_VILLAGE._replace(boats=1, armies=(0,)),
        ),
        [way],
        lambda attempt: attempt.state.round > 1 and _holds(attempt, "barley"),
        "Barley held, and their army is gone. No army or defense can be built on your castle’s "
        "island, so guard it by holding the islands next to it.",
        "Against the dice in this lesson, only a defense holds Barley.",
        dice=(1, attacker, defender + 1),
    )


def _castle(rules: Rules) -> Lesson:
    odds, price = _odds_against("castle", rules), rules.costs.upgrade2
    upgrade = (
        f"A castle adds {rules.combat_table.castle} to its die, so your chance is only "
        f"{odds(1)}. Tap {{}}, and upgrade it to +2 for {describe_price(price)}."
    )
    attack = Task(
        f"Your chance is now {odds(2)}. In a game, bring a second army in case you lose. "
        "Tap Raven, then Attack.",
        [BeginCombat(), Attack("fleece", "raven", 2)],
        ["raven"],
    )
    sail = (
        "You attack from an island that you own, next to the target. Tap Barley for its boat, "
        "then Fleece, and sail there with your army."
    )
    ways = [
        (
            Task(upgrade.format("Barley"), [Upgrade("barley", 1)], ["barley"]),
            Task(sail, [Sail("barley", "fleece", (2,))], ["barley"]),
            attack,
        ),
        (Task(upgrade.format("Fleece"), [Upgrade("fleece", 1)], ["fleece"]), attack),
    ]
    return Lesson(
        "castle",
        "Taking a castle",
        "Bring your best army, and win the game.",
        "castle",
        _position(rules, price, barley=_VILLAGE._replace(boats=1, armies=(1,)), fleece=_VILLAGE),
        ways,
        lambda attempt: attempt.state.winner == LEARNER,
        "You won! A player whose castle falls is out, and the last castle standing wins. "
        "You know enough for a real game.",
        "To take this castle, you need a +2 army and a boat, both on Fleece.",
        dice=_tie(2, rules.combat_table.castle),
    )


def _position(rules: Rules, hand: Cards, phase: Phase = "building", **held: Holding) -> State:
    castles = {"haven": Holding(LEARNER, castle=True), "raven": Holding(RIVAL, castle=True)}
    return State(_BOARD, rules, (hand, NO_CARDS), castles | held, phase, LEARNER, round=1)


def _holds(attempt: Attempt, island: str, base: str = "") -> bool:
    held = attempt.state.held_by(LEARNER).get(island)
    return held is not None and base in ("", held.base)


def _odds_against(defender: Defender, rules: Rules) -> Callable[[int], str]:
    return lambda level: f"{percent(chances(level, defender, rules))}%"


def _tie(level: int, bonus: int) -> tuple[int, int]:
    """The attacker's die and the defender's, such that any weaker army would lose."""
    lead = bonus - level
    return 2 + max(lead, 0), 2 + max(-lead, 0)


def _signed(bonus: int) -> str:
    return f"{bonus:+}".replace("-", "−")
