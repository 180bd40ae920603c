"""The rules of attacking an island, and the odds of winning."""

from functools import cache, lru_cache
from itertools import product

from games.engine.actions import Attack, BeginCombat
from games.engine.building import ONLY_CLAIMED, missing_army
from games.engine.cards import cards_to_json, plus
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Defender, Event, MoveResult
from games.engine.rules import Rules
from games.engine.state import Holding, State, without_armies
from games.engine.territory import Territory
from games.engine.victory import check_elimination, knock_out

THROWS = 36  # of two dice


def defender_of(held: Holding) -> Defender:
    if held.castle:
        return "castle"
    if held.defense:
        return "defense"
    if held.armies:
        return "army"
    return held.base or "boats"


def chances(level: int, against: Defender, rules: Rules) -> int:
    """In how many of the THROWS the attacker wins."""
    return _winning_throws(level, rules.combat_table.of(against))


def is_firmer(held: Holding, than: Holding, rules: Rules) -> bool:
    """Whether a plain army would find it harder to take."""
    return chances(0, defender_of(held), rules) < chances(0, defender_of(than), rules)


@cache
def _winning_throws(level: int, bonus: int | None) -> int:
    return sum(_wins(level, bonus, list(dice)) for dice in product(range(1, 7), repeat=2))


def begin_combat(state: State, seat: int, action: BeginCombat, dice: Dice) -> MoveResult:
    return state._replace(phase="combat"), [{"kind": "combat_began", "seat": seat}]


def attack(state: State, seat: int, action: Attack, dice: Dice) -> MoveResult:
    held, enemy, staying = _sides(state, seat, action)
    against = defender_of(enemy)
    bonus = state.rules.combat_table.of(against)
    thrown = [] if bonus is None else [dice(), dice()]
    won = _wins(action.army, bonus, thrown)
    events: list[Event] = [
        {
            "kind": "attacked",
            "seat": seat,
            "defender": enemy.seat,
            "source": action.source,
            "target": action.target,
            "army": action.army,
            "against": against,
            "bonus": bonus or 0,
            "dice": thrown,
            "chances": _winning_throws(action.army, bonus),
            "won": won,
        }
    ]
    if not won:
        return state.with_holdings({action.source: held.with_fleet(held.boats, staying)}), events
    if enemy.castle:
        loot = state.hands[enemy.seat]
        state = knock_out(state, enemy.seat).with_hand(seat, plus(state.hands[seat], loot))
        events.append(
            {"kind": "eliminated", "seat": enemy.seat, "by": seat, "cards": cards_to_json(loot)}
        )
    state = state.with_holdings(
        {
            action.source: held.with_fleet(held.boats - 1, staying),
            action.target: Holding(seat, boats=1, armies=(action.army,)),
        }
    )
    return check_elimination(state._replace(conquered=state.conquered | {action.target}), events)


def attack_options(state: State, territory: Territory) -> list[Attack]:
    options: list[Attack] = []
    for source, targets in territory.front:
        held = state.islands[source]
        if held.armies and held.boats:
            options += _attacks(source, targets, held.armies)
    return options


@lru_cache(maxsize=8192)  # asked of every island on the front before every action in combat
def _attacks(source: str, targets: tuple[str, ...], armies: tuple[int, ...]) -> list[Attack]:
    return [Attack(source, target, level) for target in targets for level in dict.fromkeys(armies)]


def _wins(level: int, bonus: int | None, dice: list[int]) -> bool:
    return bonus is None or dice[0] + level >= dice[1] + bonus


def _sides(state: State, seat: int, action: Attack) -> tuple[Holding, Holding, tuple[int, ...]]:
    """The attacker's holding, the defender's, and the armies that stay behind."""
    held = state.holding_of(seat, action.source)
    source, target = state.board.island(action.source), state.board.island(action.target)
    enemy = state.islands.get(target.id)
    staying = without_armies(held.armies, (action.army,))
    if not held.owned:
        raise Refusal("not_owned", ONLY_CLAIMED.text, island=source.name)
    if not held.boats:
        raise Refusal(
            "no_boat", "You need a boat on {island} to attack from there.", island=source.name
        )
    if staying is None:
        raise Refusal("no_army", missing_army(action.army, source.name))
    if target.id not in state.board.neighbours[source.id]:
        raise Refusal(
            "out_of_reach",
            "No lane joins {source} to {target}.",
            source=source.name,
            target=target.name,
        )
    if enemy is None or enemy.seat == seat:
        raise Refusal("no_enemy", "There is no opponent to attack on {island}.", island=target.name)
    return held, enemy, staying
