"""What an action brought about. Events are stored as they are, so their keys are permanent."""

from typing import Literal, TypedDict

from games.engine.actions import PieceKind
from games.engine.cards import Resource
from games.engine.state import State, WonBy

Defender = Literal["castle", "defense", "army", "city", "village", "boats"]


class CastlePlaced(TypedDict):
    kind: Literal["castle_placed"]
    seat: int
    island: str


class Rolled(TypedDict):
    kind: Literal["rolled"]
    seat: int
    die: int
    card: Resource | None  # None on a wild roll


class Paid(TypedDict):
    kind: Literal["paid"]
    seat: int
    island: str
    resource: Resource
    count: int


class Picked(TypedDict):
    kind: Literal["picked"]
    seat: int
    resource: Resource


class Built(TypedDict):
    kind: Literal["built"]
    seat: int
    piece: PieceKind
    island: str


class Upgraded(TypedDict):
    kind: Literal["upgraded"]
    seat: int
    island: str
    level: int  # the new one


class Sailed(TypedDict):
    kind: Literal["sailed"]
    seat: int
    source: str
    target: str
    armies: list[int]
    claimed: bool


class BankTraded(TypedDict):
    kind: Literal["bank_traded"]
    seat: int
    give: Resource
    count: int  # of the cards given
    get: Resource


class Attacked(TypedDict):
    kind: Literal["attacked"]
    seat: int
    defender: int
    source: str
    target: str
    army: int
    against: Defender
    bonus: int  # what the defender added
    dice: list[int]
    chances: int  # the attacker's, out of 36
    won: bool


class Eliminated(TypedDict):
    kind: Literal["eliminated"]
    seat: int
    by: int
    cards: dict[Resource, int]


class Traded(TypedDict):
    kind: Literal["traded"]
    seat: int
    partner: int
    give: dict[Resource, int]
    get: dict[Resource, int]


class Declared(TypedDict):
    kind: Literal["combat_began", "turn_ended", "resigned"]
    seat: int


class TurnBegan(TypedDict):
    kind: Literal["turn_began"]
    seat: int
    round: int


class GameWon(TypedDict):
    kind: Literal["game_won"]
    seat: int
    won_by: WonBy


Event = (
    CastlePlaced
    | Rolled
    | Paid
    | Picked
    | Built
    | Upgraded
    | Sailed
    | BankTraded
    | Attacked
    | Eliminated
    | Traded
    | Declared
    | TurnBegan
    | GameWon
)
MoveResult = tuple[State, list[Event]]
