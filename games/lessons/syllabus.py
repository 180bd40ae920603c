"""The lessons, in order. Their prices, payouts and odds are the engine's."""

from collections.abc import Callable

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
from games.engine.terms import counted, term
from games.lessons.lesson import LEARNER, RIVAL, Lesson, Task
from games.lessons.practice import Attempt
from games.narration import odds_in_words
from languages.current import cache_by_language
from languages.messages import Message, t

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


@cache_by_language(maxsize=32)
def lessons(rules: Rules = STANDARD_RULES) -> tuple[Lesson, ...]:
    return tuple(each(rules) for each in (_income, _settling, _cities, _armies, _defense, _castle))


def _income(rules: Rules) -> Lesson:
    die, pay = _BARLEY.number, counted(rules.own_roll_pay.village, _BARLEY.resource)
    way = (
        Task(
            # Translators: Keep the island names Haven and Barley.
            t(
                "You are red, with a castle on Haven and a village on Barley. Every turn begins "
                "with a die, which brings you cards. Tap Roll."
            ),
            [Roll()],
        ),
        Task(
            # Translators: Keep the island name Barley.
            t(
                "A {die} gives {card}. It is also Barley’s number, so your village there paid "
                "{cards}. You keep your cards. Tap End turn.",
                die=die,
                card=counted(1, RESOURCES[die - 1]),
                cards=pay,
            ),
            [EndTurn()],
        ),
        Task(t("Your opponent has had a turn, and it is yours again. Tap Roll."), [Roll()]),
        Task(
            t("A {die} is wild: you choose the card. Tap any card in your hand.", die=WILD_FACE),
            [PickWild("wood")],
        ),
    )
    return Lesson(
        "income",
        t("Income"),
        t("Roll the die and collect cards."),
        f"die{die}",
        _position(rules, NO_CARDS, "income", barley=_VILLAGE),
        [way],
        lambda attempt: any(isinstance(action, PickWild) for action in attempt.actions),
        t(
            "Every roll gives you a card. Your islands with that number give you more. The more "
            "islands you own, the more often you are paid."
        ),
        t("This lesson only needs you to roll and end your turn."),
        dice=(die, 1, WILD_FACE),
    )


def _settling(rules: Rules) -> Lesson:
    costs = rules.costs
    ways = [
        (
            Task(
                # Translators: Keep the island name Haven.
                t(
                    "To reach new islands you need a boat. It costs {price}. Tap Haven, then Boat.",
                    price=describe_price(costs.boat),
                ),
                [Build("boat", "haven")],
                ["haven"],
            ),
            Task(
                t(
                    "Sailing is free, and a boat claims the free island that it lands on. Tap "
                    "{island}, then Sail here.",
                    island=island.name,
                ),
                [Sail("haven", island.id)],
                [island.id],
            ),
            Task(
                t(
                    "{island} is only claimed, and pays nothing yet. To own it, build a village "
                    "there for {price}.",
                    island=island.name,
                    price=describe_price(costs.village),
                ),
                [Build("village", island.id)],
                [island.id],
            ),
        )
        for island in (_BARLEY, _BOARD.islands["kiln"])
    ]
    return Lesson(
        "boat-and-village",
        t("Boat and village"),
        t("Sail to a free island and make it yours."),
        "boat",
        _position(rules, plus(costs.boat, costs.village)),
        ways,
        lambda attempt: sum(each.owned for each in attempt.state.held_by(LEARNER).values()) > 1,
        t(
            "The island is yours. It pays when you roll its number, and your boat can now sail on "
            "to the islands beyond it."
        ),
        t("You have just enough for one boat and one village on a new island, in this turn."),
    )


def _cities(rules: Rules) -> Lesson:
    price, rate = rules.costs.city, rules.bank_rate
    lacking = list(cards_to_json(price))[-1]
    spare = next(each for each in reversed(RESOURCES) if each not in cards_to_json(price))
    way = (
        Task(
            t(
                "A city costs {price}, and you need 1 more {resource}. The bank gives any card for "
                "{rate} of a kind. Tap your cards, and trade {spare_resource} for {resource}.",
                price=describe_price(price),
                resource=term(lacking),
                rate=rate,
                spare_resource=term(spare),
            ),
            [BankTrade(spare, lacking)],
        ),
        Task(
            # Translators: Keep the island name Barley.
            t("Now turn your village into a city: tap Barley, then City."),
            [Build("city", "barley")],
            ["barley"],
        ),
        Task(
            t(
                "A city also pays when someone else rolls its number. Tap End turn, and watch your "
                "opponent’s die."
            ),
            [EndTurn()],
        ),
    )
    return Lesson(
        "cities",
        t("Cities and the bank"),
        t("Trade for missing cards, and get cards on every turn."),
        "city",
        _position(rules, gain(gain(price, lacking, -1), spare, rate), barley=_VILLAGE),
        [way],
        lambda attempt: attempt.state.round > 1 and _holds(attempt, "barley", "city"),
        _citys_pay(rules),
        # Translators: Keep the island name Barley.
        t(
            "Build the city on Barley before you end your turn. It costs {price}.",
            price=describe_price(price),
        ),
        dice=(_BARLEY.number,),
    )


def _citys_pay(rules: Rules) -> str:
    pay, resource = rules.other_roll_pay, _BARLEY.resource
    paid = t(
        "Your opponent rolled a {die}, and your city paid you {cards}.",
        die=_BARLEY.number,
        cards=counted(pay.city, resource),
    )
    if not pay.village:
        return f"{paid} {t('A village would have paid nothing.')}"
    return f"{paid} {t('A village would have paid {cards}.', cards=counted(pay.village, resource))}"


def _armies(rules: Rules) -> Lesson:
    costs, odds = rules.costs, _odds_against("village", rules)
    way = (
        Task(
            # Translators: Keep the island names Barley and Flint.
            t(
                "Your opponent has a village on Flint. To attack, you need a boat and an army. Tap "
                "Barley, and build an army for {price}.",
                price=describe_price(costs.army),
            ),
            [Build("army", "barley")],
            ["barley"],
        ),
        Task(
            # Translators: Keep the island names Barley and Flint.
            t(
                "Your chance against Flint is {chance}. An upgrade adds 1 to your die, for "
                "{price}. Upgrade the army on Barley.",
                chance=odds(0),
                price=describe_price(costs.upgrade1),
            ),
            [Upgrade("barley", 0)],
            ["barley"],
        ),
        Task(
            # Translators: Keep the island name Flint.
            t(
                "Now it is {chance}. Each side rolls a die, and a village adds {bonus}. Tap Flint, "
                "then Attack.",
                chance=odds(1),
                bonus=_signed(rules.combat_table.village),
            ),
            [BeginCombat(), Attack("barley", "flint", 1)],
            ["flint"],
        ),
    )
    return Lesson(
        "armies",
        t("Armies and attacks"),
        t("Build an army, upgrade it and attack."),
        "army1",
        _position(
            rules,
            plus(costs.army, costs.upgrade1),
            barley=_VILLAGE._replace(boats=1),
            flint=_RIVALS_VILLAGE,
        ),
        [way],
        lambda attempt: _holds(attempt, "flint"),
        # Translators: Keep the island name Flint.
        t(
            "A tie goes to the attacker, so the upgrade won you Flint. If you lose a battle, you "
            "lose the army. In a game, you would now build a village there."
        ),
        # Translators: Keep the island names Barley and Flint.
        t("To take Flint, you need an upgraded army and a boat, both on Barley."),
        dice=_tie(1, rules.combat_table.village),
    )


def _defense(rules: Rules) -> Lesson:
    costs = rules.costs
    village, army, defense = (
        _odds_against(each, rules)(0) for each in ("village", "army", "defense")
    )
    way = (
        Task(
            # Translators: Keep the island name Barley.
            t(
                "Your opponent’s army has a chance of {chance} to take Barley. An army there would "
                "cut that to {chance_with_army}, and a defense to {chance_with_defense}. Tap "
                "Barley, then Defense.",
                chance=village,
                chance_with_army=army,
                chance_with_defense=defense,
            ),
            [Build("defense", "barley")],
            ["barley"],
        ),
        Task(
            t(
                "A defense adds {bonus} to your die. Tap End turn, and let them come.",
                bonus=rules.combat_table.defense,
            ),
            [EndTurn()],
        ),
    )
    attacker, defender = _tie(0, rules.combat_table.defense)
    return Lesson(
        "defending",
        t("Defending"),
        t("See an attack coming, and stop it."),
        "defense",
        _position(
            rules,
            plus(costs.defense, missing(costs.defense, costs.army)),
            barley=_VILLAGE,
            flint=_RIVALS_VILLAGE._replace(boats=1, armies=(0,)),
        ),
        [way],
        lambda attempt: attempt.state.round > 1 and _holds(attempt, "barley"),
        # Translators: Keep the island name Barley.
        t(
            "Barley held, and their army is gone. No army or defense can be built on your castle’s "
            "island, so guard it by holding the islands next to it."
        ),
        # Translators: Keep the island name Barley.
        t("Against the dice in this lesson, only a defense holds Barley."),
        dice=(1, attacker, defender + 1),
    )


def _castle(rules: Rules) -> Lesson:
    odds, price = _odds_against("castle", rules), rules.costs.upgrade2
    upgrade = Message(
        "A castle adds {bonus} to its die, so your chance is only {chance}. "
        "Tap {island}, and upgrade the army to +2 for {price}.",
        bonus=rules.combat_table.castle,
        chance=odds(1),
        price=describe_price(price),
    )
    attack = Task(
        # Translators: Keep the island name Raven.
        t(
            "Your chance is now {chance}. In a game, bring a second army in case you lose. Tap "
            "Raven, then Attack.",
            chance=odds(2),
        ),
        [BeginCombat(), Attack("fleece", "raven", 2)],
        ["raven"],
    )
    # Translators: Keep the island names Barley and Fleece.
    sail = t(
        "You attack from an island that you own, next to the target. Tap Barley for its boat, "
        "then Fleece, and sail there with your army."
    )
    ways = [
        (
            Task(upgrade.filled(island="Barley"), [Upgrade("barley", 1)], ["barley"]),
            Task(sail, [Sail("barley", "fleece", (2,))], ["barley"]),
            attack,
        ),
        (Task(upgrade.filled(island="Fleece"), [Upgrade("fleece", 1)], ["fleece"]), attack),
    ]
    return Lesson(
        "castle",
        t("Taking a castle"),
        t("Bring your best army, and win the game."),
        "castle",
        _position(rules, price, barley=_VILLAGE._replace(boats=1, armies=(1,)), fleece=_VILLAGE),
        ways,
        lambda attempt: attempt.state.winner == LEARNER,
        t(
            "You won! A player whose castle falls is out, and the last castle standing wins. You "
            "know enough for a real game."
        ),
        # Translators: Keep the island name Fleece.
        t("To take this castle, you need a +2 army and a boat, both on Fleece."),
        dice=_tie(2, rules.combat_table.castle),
    )


def _position(rules: Rules, hand: Cards, phase: Phase = "building", **held: Holding) -> State:
    castles = {"haven": Holding(LEARNER, castle=True), "raven": Holding(RIVAL, castle=True)}
    return State(_BOARD, rules, (hand, NO_CARDS), castles | held, phase, LEARNER, round=1)


def _holds(attempt: Attempt, island: str, base: str = "") -> bool:
    held = attempt.state.held_by(LEARNER).get(island)
    return held is not None and base in ("", held.base)


def _odds_against(defender: Defender, rules: Rules) -> Callable[[int], str]:
    return lambda level: odds_in_words(chances(level, defender, rules))


def _tie(level: int, bonus: int) -> tuple[int, int]:
    """The attacker's die and the defender's, such that any weaker army would lose."""
    lead = bonus - level
    return 2 + max(lead, 0), 2 + max(-lead, 0)


def _signed(bonus: int) -> str:
    return f"{bonus:+}".replace("-", "−")
