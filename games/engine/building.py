from collections.abc import Mapping
from functools import lru_cache

from games.engine.actions import PIECE_KINDS, Action, Build, PieceKind, Upgrade
from games.engine.cards import Cards, covers, describe_price, describe_shortfall, minus, plus
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Event, Outcome
from games.engine.rules import Costs
from games.engine.state import Holding, State, without_armies
from games.engine.victory import check_conquest

UPGRADE_TOKENS = {1: 3, 2: 1}  # armies of each level that one player may have
PIECE_NAMES: dict[PieceKind, str] = {
    "boat": "a boat",
    "village": "a village",
    "city": "a city",
    "army": "an army",
    "defense": "a defense",
}


def build(state: State, seat: int, action: Build, dice: Dice) -> Outcome:
    held = _site(state, seat, action.island)
    if objection := _objection(action.piece, held):
        name = state.board.islands[action.island].name
        raise Refusal("cannot_build", objection.format(island=name))
    price = price_of(action, held, state.rules.costs)
    state = _pay(state, seat, price, PIECE_NAMES[action.piece])
    state = state.with_holdings({action.island: _with_piece(held, action.piece)})
    events: list[Event] = [
        {"kind": "built", "seat": seat, "piece": action.piece, "island": action.island}
    ]
    return check_conquest(state, seat, events)


def upgrade(state: State, seat: int, action: Upgrade, dice: Dice) -> Outcome:
    held = _site(state, seat, action.island)
    level = action.army + 1
    others = without_armies(held.armies, (action.army,))
    if others is None:
        name = state.board.islands[action.island].name
        raise Refusal("no_army", f"You have no level {action.army} army on {name}.")
    if level not in UPGRADE_TOKENS:
        raise Refusal("top_level", "That army is already upgraded as far as an army can be.")
    if action.army not in _upgradable_levels(state.held_by(seat)):
        raise Refusal(
            "no_token",
            f"You have no upgrade token left: at most {UPGRADE_TOKENS[level]} of your armies "
            f"can be at level {level}.",
        )
    price = price_of(action, held, state.rules.costs)
    state = _pay(state, seat, price, "a first upgrade" if level == 1 else "a second upgrade")
    upgraded = held.with_fleet(held.boats, tuple(sorted((*others, level))))
    events: list[Event] = [
        {"kind": "upgraded", "seat": seat, "island": action.island, "level": level}
    ]
    return state.with_holdings({action.island: upgraded}), events


def price_of(action: Build | Upgrade, held: Holding, costs: Costs) -> Cards:
    if isinstance(action, Upgrade):
        return costs.upgrade2 if action.army else costs.upgrade1
    if action.piece == "city" and held.base is None:
        return plus(costs.village, costs.city)
    return costs.of(action.piece)


def building_options(state: State, mine: Mapping[str, Holding], hand: Cards) -> list[Action]:
    prices = _affordable_prices(state.rules.costs, hand)
    if not prices:
        return []
    return [action for action, price in priced_options(state, mine) if price in prices]


def priced_options(
    state: State, mine: Mapping[str, Holding]
) -> list[tuple[Build | Upgrade, Cards]]:
    """All that could be built or upgraded on one player's islands, cards aside."""
    costs, levels = state.rules.costs, _upgradable_levels(mine)
    options: list[tuple[Build | Upgrade, Cards]] = []
    for island, held in mine.items():
        if state.phase != "combat" or held.seat != state.seat or island in state.conquered:
            options += _options_on(island, held, levels, costs)
    return options


@lru_cache(maxsize=8192)
def _affordable_prices(costs: Costs, hand: Cards) -> frozenset[Cards]:
    prices = (*costs, plus(costs.village, costs.city))
    return frozenset(price for price in prices if covers(hand, price))


@lru_cache(maxsize=16384)
def _options_on(
    island: str, held: Holding, levels: tuple[int, ...], costs: Costs
) -> tuple[tuple[Build | Upgrade, Cards], ...]:
    actions: list[Build | Upgrade] = [
        Build(piece, island) for piece in PIECE_KINDS if not _objection(piece, held)
    ]
    actions += [Upgrade(island, level) for level in levels if level in held.armies]
    return tuple((action, price_of(action, held, costs)) for action in actions)


def _upgradable_levels(mine: Mapping[str, Holding]) -> tuple[int, ...]:
    armies = [level for held in mine.values() for level in held.armies]
    if not armies:
        return ()
    return tuple(
        [level - 1 for level, most in UPGRADE_TOKENS.items() if armies.count(level) < most]
    )


def _site(state: State, seat: int, island: str) -> Holding:
    held = state.holding_of(seat, island)
    if state.phase == "combat" and island not in state.conquered:
        raise Refusal(
            "not_conquered",
            "During combat you can build and upgrade only on islands that you conquered this turn.",
        )
    return held


def _objection(piece: PieceKind, held: Holding) -> str | None:
    if piece in ("village", "city"):
        if held.base in (piece, "city"):
            return f"{{island}} already has a {held.base}."
        return None
    if not held.owned:
        return f"You have only claimed {{island}}: {PIECE_NAMES[piece]} needs a base there first."
    if piece != "boat" and held.castle:
        return f"You can't build {PIECE_NAMES[piece]} on {{island}}: it is your main island."
    if piece == "defense" and held.defense:
        return "{island} already has a defense."
    return None


def _with_piece(held: Holding, piece: PieceKind) -> Holding:
    if piece == "boat":
        return held.with_fleet(held.boats + 1, held.armies)
    if piece == "army":
        return held.with_fleet(held.boats, (0, *held.armies))
    if piece == "defense":
        return held._replace(defense=True)
    return held._replace(base=piece)


def _pay(state: State, seat: int, price: Cards, what: str) -> State:
    hand = state.hands[seat]
    if not covers(hand, price):
        raise Refusal(
            "cannot_pay",
            f"{what.capitalize()} needs {describe_price(price)}; "
            f"you have {describe_shortfall(hand, price)}.",
        )
    return state.with_hand(seat, minus(hand, price))
