"""The rules of building pieces and upgrading armies."""

from collections.abc import Container
from functools import lru_cache
from typing import get_args

from games.engine.actions import PIECE_KINDS, Build, PieceKind, Upgrade
from games.engine.cards import (
    Cards,
    covers,
    minus,
    plus,
    price_phrase,
    shortfall_phrase,
)
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Event, MoveResult
from games.engine.rules import Costs, Purchase, Rules
from games.engine.state import Base, Holding, State, without_armies
from games.engine.territory import Territory, territory_of
from games.engine.victory import check_conquest
from languages.messages import Message

_UPGRADED_LEVELS = (1, 2)
_CANNOT_PAY = {
    "boat": Message("A boat needs {price}. You have {shortfall}."),
    "village": Message("A village needs {price}. You have {shortfall}."),
    "city": Message("A city needs {price}. You have {shortfall}."),
    "army": Message("An army needs {price}. You have {shortfall}."),
    "defense": Message("A defense needs {price}. You have {shortfall}."),
    "upgrade1": Message("A first upgrade needs {price}. You have {shortfall}."),
    "upgrade2": Message("A second upgrade needs {price}. You have {shortfall}."),
}
_HAS_BASE = {
    "village": Message("{island} already has a village."),
    "city": Message("{island} already has a city."),
}
_NOT_BESIDE_CASTLE = {
    "army": Message("You can't build an army on {island}, because it is your main island."),
    "defense": Message("You can't build a defense on {island}, because it is your main island."),
}
_HAS_DEFENSE = Message("{island} already has a defense.")
ONLY_CLAIMED = Message("You have only claimed {island}. Build a village or a city there first.")


def build(state: State, seat: int, action: Build, dice: Dice) -> MoveResult:
    held = _site(state, seat, action.island)
    if objection := _objection(action.piece, held):
        name = state.board.islands[action.island].name
        raise Refusal("cannot_build", objection.text, island=name)
    price = price_of(action, held, state.rules.costs)
    state = _pay(state, seat, price, action.piece)
    state = state.with_holdings({action.island: _with_piece(held, action.piece)})
    events: list[Event] = [
        {"kind": "built", "seat": seat, "piece": action.piece, "island": action.island}
    ]
    return check_conquest(state, seat, events)


def upgrade(state: State, seat: int, action: Upgrade, dice: Dice) -> MoveResult:
    held = _site(state, seat, action.island)
    level = action.army + 1
    others = without_armies(held.armies, (action.army,))
    if others is None:
        name = state.board.islands[action.island].name
        raise Refusal("no_army", missing_army(action.army, name))
    if level not in _UPGRADED_LEVELS:
        raise Refusal("top_level", "That army is already as strong as an army can be.")
    if not _has_token(territory_of(state, seat).upgraded, level, state.rules):
        raise Refusal(
            "no_token",
            "You can't have another +{level} army. The limit is {limit}.",
            level=level,
            limit=state.rules.tokens_for(level),
        )
    price = price_of(action, held, state.rules.costs)
    state = _pay(state, seat, price, "upgrade1" if level == 1 else "upgrade2")
    upgraded = held.with_fleet(held.boats, tuple(sorted((*others, level))))
    events: list[Event] = [
        {"kind": "upgraded", "seat": seat, "island": action.island, "level": level}
    ]
    return state.with_holdings({action.island: upgraded}), events


def missing_army(level: int, island: str) -> Message:
    if level:
        return Message("You have no {bonus} army on {island}.", bonus=f"{level:+}", island=island)
    return Message("You have no plain army on {island}.", island=island)


def price_of(action: Build | Upgrade, held: Holding, costs: Costs) -> Cards:
    if isinstance(action, Upgrade):
        return _upgrade_price(action.army, costs)
    return _piece_price(action.piece, held.base, costs)


def building_options(state: State, territory: Territory, hand: Cards) -> list[Build | Upgrade]:
    if state.phase == "combat" and not state.conquered:
        return []
    prices = _affordable_prices(state.rules.costs, hand)
    return priced_options(state, territory, prices) if prices else []


def priced_options(
    state: State, territory: Territory, prices: frozenset[Cards] | None = None
) -> list[Build | Upgrade]:
    """What the territory's seat could build or upgrade for one of these prices, or for any."""
    seat, sites = territory.seat, _sites(state, territory.seat)
    pieces, upgradable = _on_offer(state.rules, prices, territory.upgraded)
    options: list[Build | Upgrade] = []
    if not pieces and not upgradable:
        return options
    for island, held in state.islands.items():
        if held.seat == seat and island in sites:
            options += _builds(island, held.castle, held.base, held.defense, pieces)
            for army in upgradable:
                if army in held.armies:
                    options.append(Upgrade(island, army))
    return options


@lru_cache(maxsize=8192)  # asked before every action, and most leave the hand as it was
def _affordable_prices(costs: Costs, hand: Cards) -> frozenset[Cards]:
    prices = (*costs, plus(costs.village, costs.city))
    return frozenset(price for price in prices if covers(hand, price))


@lru_cache(maxsize=1024)  # asked before every action, with few distinct answers
def _on_offer(
    rules: Rules, prices: frozenset[Cards] | None, upgraded: tuple[int, ...]
) -> tuple[frozenset[tuple[PieceKind, Base | None]], tuple[int, ...]]:
    """For these prices: pieces, each with the base it would join, and army levels to upgrade."""
    pieces = frozenset(
        (piece, base)
        for piece in PIECE_KINDS
        for base in (None, *get_args(Base))
        if prices is None or _piece_price(piece, base, rules.costs) in prices
    )
    upgradable = tuple(
        level - 1
        for level in _UPGRADED_LEVELS
        if _has_token(upgraded, level, rules)
        and (prices is None or _upgrade_price(level - 1, rules.costs) in prices)
    )
    return pieces, upgradable


@lru_cache(maxsize=8192)  # asked of every island, and few of them change from move to move
def _builds(
    island: str,
    castle: bool,
    base: Base | None,
    defense: bool,
    on_offer: frozenset[tuple[PieceKind, Base | None]],
) -> list[Build]:
    held = Holding(seat=0, castle=castle, base=base, defense=defense)
    return [
        Build(piece, island)
        for piece in PIECE_KINDS
        if (piece, base) in on_offer and not _objection(piece, held)
    ]


def _piece_price(piece: PieceKind, base: Base | None, costs: Costs) -> Cards:
    return plus(costs.village, costs.city) if piece == "city" and base is None else costs.of(piece)


def _upgrade_price(army: int, costs: Costs) -> Cards:
    return costs.upgrade2 if army else costs.upgrade1


def _sites(state: State, seat: int) -> Container[str]:
    """Where the phase allows building; for a waiting seat, that of its next turn."""
    return state.conquered if state.phase == "combat" and seat == state.seat else state.islands


def _has_token(upgraded: tuple[int, ...], level: int, rules: Rules) -> bool:
    return upgraded.count(level) < rules.tokens_for(level)


def _site(state: State, seat: int, island: str) -> Holding:
    held = state.holding_of(seat, island)
    if island not in _sites(state, seat):
        raise Refusal(
            "not_conquered",
            "In combat, you can only build or upgrade on islands that you took this turn.",
        )
    return held


def _objection(piece: PieceKind, held: Holding) -> Message | None:
    if piece in ("village", "city"):
        return _HAS_BASE[held.base] if held.base and held.base in (piece, "city") else None
    if not held.owned:
        return ONLY_CLAIMED
    if piece != "boat" and held.castle:
        return _NOT_BESIDE_CASTLE[piece]
    if piece == "defense" and held.defense:
        return _HAS_DEFENSE
    return None


def _with_piece(held: Holding, piece: PieceKind) -> Holding:
    if piece == "boat":
        return held.with_fleet(held.boats + 1, held.armies)
    if piece == "army":
        return held.with_fleet(held.boats, (0, *held.armies))
    if piece == "defense":
        return held._replace(defense=True)
    return held._replace(base=piece)


def _pay(state: State, seat: int, price: Cards, purchase: Purchase) -> State:
    hand = state.hands[seat]
    if not covers(hand, price):
        raise Refusal(
            "cannot_pay",
            _CANNOT_PAY[purchase].text,
            price=price_phrase(price),
            shortfall=shortfall_phrase(hand, price),
        )
    return state.with_hand(seat, minus(hand, price))
