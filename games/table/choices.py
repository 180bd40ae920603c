"""The moves that the page offers to the player whose turn it is."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from accounts.text_direction import isolated
from games.engine.action_format import action_to_json
from games.engine.actions import Action, Attack, BankTrade, BeginCombat, Build, Sail, Upgrade
from games.engine.board import Island
from games.engine.cards import NO_CARDS, Cards, Resource, describe, describe_price, gain
from games.engine.combat import chances, defender_of
from games.engine.outlook import Quote, attacks, quotes
from games.engine.state import State
from games.engine.terms import term
from games.engine.territory import territory_of
from games.engine.trading import bank_options
from games.narration import percent
from games.table.focus import PURCHASE_KINDS
from languages.current import cache_by_language
from languages.formats import capitalised
from languages.messages import t

_MOST_TO_TAP = 12


class Purchase(NamedTuple):
    kind: str  # one of PURCHASE_KINDS
    art: str
    label: str
    price: Cards
    lacking: str  # the cards that the hand is short of
    by_bank: str  # the cards that the bank would take in their place
    move: str  # empty when not even the bank would do


class Assault(NamedTuple):
    source: str
    target: str
    army: int
    percent: int
    defense: str
    move: str


class Voyage(NamedTuple):
    boat: str  # the id of its island
    source: str
    empty: str  # the move that carries no army
    laden: str  # the move that carries them all, if there are any
    levels: tuple[tuple[int, range], ...]  # each with the counts to pick from, if there is a choice
    crew: tuple[int, ...] = ()  # each army's level, if they are few enough to tap one by one


class Choices:
    """For the seat to move, in its building or combat phase."""

    def __init__(self, state: State, seat: int) -> None:
        self._state, self._seat = state, seat
        self._mine, self._rate = state.held_by(seat), state.rules.bank_rate

    @cached_property
    def quotes(self) -> list[Quote]:
        return quotes(self._state, self._seat)

    @cached_property
    def affordable(self) -> list[Quote]:
        return [quote for quote in self.quotes if quote.bank_trades is not None]

    def purchases_on(self, island: str) -> list[Purchase]:
        return [
            purchase(quote, self._rate) for quote in self.quotes if quote.action.island == island
        ]

    def for_sale(self) -> tuple[Purchase, ...]:
        """Each thing that there is a place for, at its lowest price."""
        best: dict[str, Quote] = {}
        for quote in self.quotes:
            rival = best.setdefault(kind := purchase_kind(quote.action), quote)
            if rival.price != quote.price and _dearness(quote) < _dearness(rival):
                best[kind] = quote
        # Without its move, the same tile serves every island and so stays in the cache.
        found = [purchase(best[kind], self._rate) for kind in PURCHASE_KINDS if kind in best]
        return tuple(each._replace(move="any" if each.move else "") for each in found)

    @cached_property
    def attacks(self) -> list[tuple[int, Attack]]:
        """With their chances, the best first."""
        held = self._state.islands
        found = [
            (chances(action.army, defender_of(held[action.target]), self._state.rules), action)
            for action in attacks(self._state, self._seat)
        ]
        return sorted(found, key=lambda each: (-each[0], each[1].army))

    def best_assaults(self) -> tuple[Assault, ...]:
        best: dict[str, tuple[int, Attack]] = {}
        for odds, attack in self.attacks:
            best.setdefault(attack.target, (odds, attack))
        return tuple(self._assault(*each) for each in best.values())

    def assaults_on(self, target: str) -> tuple[Assault, ...]:
        return tuple(self._assault(*each) for each in self.attacks if each[1].target == target)

    @cached_property
    def destinations(self) -> dict[str, list[str]]:
        """By the island of each boat that can sail."""
        sphere = territory_of(self._state, self._seat)
        reach = {
            island: [other for other in sphere.waters(island) if other != island]
            for island, held in self._mine.items()
            if held.boats
        }
        return {island: others for island, others in reach.items() if others}

    def _assault(self, odds: int, attack: Attack) -> Assault:
        against = defender_of(self._state.islands[attack.target])
        bonus = self._state.rules.combat_table.of(against)
        opening = [BeginCombat()] if self._state.phase == "building" else []
        return Assault(
            self._name(attack.source),
            self._name(attack.target),
            attack.army,
            percent(odds),
            t("only boats") if bonus is None else f"{term(against)} {bonus:+}".replace("-", "−"),
            move_value(*opening, attack),
        )

    def _name(self, island: str) -> str:
        return isolated(self._state.board.islands[island].name)


def move_value(*actions: Action) -> str:
    """What a button posts: one step's actions, as the record format writes them."""
    return json.dumps([action_to_json(action) for action in actions], separators=(",", ":"))


def purchase_kind(action: Build | Upgrade) -> str:
    return action.piece if isinstance(action, Build) else "upgrade"


@cache_by_language(maxsize=256)
def label_of(what: str | int) -> str:
    """Names a piece to build, or the upgrade of an army of this level."""
    if isinstance(what, int):
        # Translators: The name of a purchase, which raises an army to this level.
        return t("Upgrade to +{level}", level=what + 1)
    return capitalised(term(what))


def purchase(quote: Quote, rate: int) -> Purchase:
    action, trades = quote.action, quote.bank_trades
    if isinstance(action, Build):
        art, label = str(action.piece), label_of(action.piece)
    else:
        art, label = f"army{action.army + 1}", label_of(action.army)
    return Purchase(
        purchase_kind(action),
        art,
        label,
        quote.price,
        describe_price(quote.missing),
        describe(_given(trades, rate)) if trades else "",
        "" if trades is None else move_value(*trades, action),
    )


def bank_trades(hand: Cards, rate: int) -> dict[Resource, list[tuple[Resource, str]]]:
    found: dict[Resource, list[tuple[Resource, str]]] = {}
    for trade in bank_options(hand, rate):
        if isinstance(trade, BankTrade):
            found.setdefault(trade.give, []).append((trade.get, move_value(trade)))
    return found


def voyage_to(source: Island, target: str, armies: tuple[int, ...]) -> Voyage:
    levels = [(level, range(armies.count(level) + 1)) for level in sorted(set(armies))]
    return Voyage(
        source.id,
        isolated(source.name),
        move_value(Sail(source.id, target)),
        move_value(Sail(source.id, target, armies)) if armies else "",
        tuple(levels) if len(armies) > 1 else (),
        armies if len(armies) <= _MOST_TO_TAP else (),
    )


def _given(trades: Iterable[BankTrade], rate: int) -> Cards:
    given = NO_CARDS
    for trade in trades:
        given = gain(given, trade.give, rate)
    return given


def _dearness(quote: Quote) -> tuple[bool, int, int]:
    return quote.bank_trades is None, sum(quote.missing), sum(quote.price)
