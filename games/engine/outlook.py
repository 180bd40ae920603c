"""What a position means for one player: what they can buy, earn and attack."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.actions import Attack, BankTrade, Build, PieceKind, Upgrade
from games.engine.building import price_of, priced_options
from games.engine.cards import RESOURCES, Cards, Resource, missing
from games.engine.combat import attack_options, chances, defender_of
from games.engine.income import pay_per_round
from games.engine.state import State
from games.engine.territory import territory_of
from games.engine.trading import bank_plan


class Quote(NamedTuple):
    """Something that the board allows, and what it takes to pay for it."""

    action: Build | Upgrade
    price: Cards
    missing: Cards
    bank_trades: list[BankTrade] | None  # empty: affordable as it is; None: not even by the bank


class Prospect(NamedTuple):
    """An attack that an army on the board could sail to."""

    attack: Attack
    chances: int
    needs: tuple[PieceKind, ...]  # to be built first; sailing, being free, isn't listed


def quotes(state: State, seat: int) -> list[Quote]:
    hand, rate, found = state.hands[seat], state.rules.bank_rate, []
    for action in priced_options(state, territory_of(state, seat)):
        price = price_of(action, state.islands[action.island], state.rules.costs)
        found.append(Quote(action, price, missing(hand, price), bank_plan(hand, price, rate)))
    return found


def attacks(state: State, seat: int) -> list[Attack]:
    """The attacks that the seat could make in combat, from where its pieces stand."""
    return attack_options(state, territory_of(state, seat))


def expected_income(state: State, seat: int) -> dict[Resource, float]:
    """Cards per round from the seat's islands. Each roll also brings one card of its own."""
    income = dict.fromkeys(RESOURCES, 0.0)
    players = len(state.seats_in)
    for island, held in state.held_by(seat).items():
        if held.base:
            pay = pay_per_round(held.base, players, state.rules)
            income[state.board.islands[island].resource] += pay / 6
    return income


def is_idle(state: State, seat: int) -> bool:
    """Whether the seat can buy nothing, even through the bank, and has no attack to sail to."""
    return all(quote.bank_trades is None for quote in quotes(state, seat)) and all(
        prospect.needs for prospect in prospects(state, seat)
    )


def prospects(state: State, seat: int) -> Iterator[Prospect]:
    """Attacks that the seat's armies could make within a turn, by the best army in reach."""
    territory, mine = territory_of(state, seat), state.held_by(seat)
    garrisoned = [island for island, held in mine.items() if held.armies]
    for reach in dict.fromkeys(territory.waters(island) for island in garrisoned):
        fleet = [mine[island] for island in reach if island in mine]
        level = max(level for held in fleet for level in held.armies)
        boat: tuple[PieceKind, ...] = () if any(held.boats for held in fleet) else ("boat",)
        for source in reach:
            needs: tuple[PieceKind, ...] = boat if source in territory.owned else (*boat, "village")
            for target in state.board.neighbours[source]:
                if target in territory.foreign:
                    odds = chances(level, defender_of(state.islands[target]), state.rules)
                    yield Prospect(Attack(source, target, level), odds, needs)
