"""What a player can ask for. Who asks, and what the dice then show, are kept apart from it."""

from dataclasses import dataclass
from typing import Literal

from games.engine.cards import Cards, Resource

PieceKind = Literal["boat", "village", "city", "army", "defense"]
PIECE_KINDS: tuple[PieceKind, ...] = ("boat", "village", "city", "army", "defense")


@dataclass(frozen=True, slots=True)
class PlaceCastle:
    island: str


@dataclass(frozen=True, slots=True)
class Roll:
    pass


@dataclass(frozen=True, slots=True)
class PickWild:
    resource: Resource


@dataclass(frozen=True, slots=True)
class Build:
    piece: PieceKind
    island: str


@dataclass(frozen=True, slots=True)
class Upgrade:
    island: str
    army: int  # its level before the upgrade


@dataclass(frozen=True, slots=True)
class Sail:
    source: str
    target: str
    armies: tuple[int, ...] = ()  # levels, in rising order


@dataclass(frozen=True, slots=True)
class BankTrade:
    give: Resource
    get: Resource


@dataclass(frozen=True, slots=True)
class BeginCombat:
    pass


@dataclass(frozen=True, slots=True)
class Attack:
    source: str
    target: str
    army: int  # its level


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


@dataclass(frozen=True, slots=True)
class Trade:
    partner: int
    give: Cards
    get: Cards


@dataclass(frozen=True, slots=True)
class Resign:
    pass


Action = (
    PlaceCastle
    | Roll
    | PickWild
    | Build
    | Upgrade
    | Sail
    | BankTrade
    | BeginCombat
    | Attack
    | EndTurn
    | Trade
    | Resign
)
