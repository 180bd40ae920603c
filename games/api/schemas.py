"""Defines what the API takes and gives. The engine checks actions, maps and cards itself."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, Field, StrictBool, StrictInt

from games.engine.cards import Resource
from games.engine.state import Base, Phase, WonBy
from games.models import Cause, EndOrder, Outcome, Status, Unrated

_JsonObject = dict[str, Any]
_Cards = dict[Resource, int]
PageSize = Annotated[int, Field(ge=1, le=100)]


class Error(BaseModel):
    error: str = Field(description="Why, in a player's words")
    code: str = ""


class Joining(BaseModel):
    companions: list[str] | None = Field(
        None, description="The names of further players on your device", examples=[["Mia"]]
    )


class NewGame(Joining):
    seats: StrictInt = Field(ge=2, le=4)
    map: str | _JsonObject | None = Field(None, description="A built-in map's id, or a whole map")
    house_rules: _JsonObject | None = Field(
        None,
        description="As in a record: rolls, round_limit, costs, starting_hand, bank_rate, "
        "upgrade_tokens, own_roll_pay, other_roll_pay and combat_table. "
        "Any but the first two make the game unrated",
        examples=[{"rolls": 3, "round_limit": 20}, {"bank_rate": 3, "combat_table": {"castle": 2}}],
    )
    bots: list[str] | None = Field(None, description="Levels", examples=[["normal"]])
    allows_companions: StrictBool = Field(False, description="Whether those who join may bring any")
    turn_hours: float | None = Field(None, strict=True, allow_inf_nan=False, examples=[48])
    title: str | None = None
    private_messages: StrictBool = Field(True, description="Among three or more people")


class Version(BaseModel):
    version: StrictInt = Field(description="The game's, as you last saw it")


class Move(Version):
    action: _JsonObject = Field(examples=[{"do": "roll"}])


class NewOffer(BaseModel):
    give: _JsonObject = Field(examples=[{"wood": 1}])
    get: _JsonObject = Field(examples=[{"ore": 1}])
    to: StrictInt | None = Field(
        None, ge=0, le=3, validation_alias=AliasChoices("to", "with"), description="Null: to all"
    )
    counters: StrictInt | None = Field(None, description="The id of the offer that this answers")
    note: str | None = Field(None, description="A message to whoever gets the offer")


class Offer(BaseModel):
    id: int
    status: str
    seat: int
    to: int | None
    give: _Cards
    get: _Cards
    awaits_you: bool
    note: str | None = None


class NewMessage(BaseModel):
    text: str
    to: StrictInt | None = Field(None, ge=0, le=3, description="A seat. Null: to all")


class Message(BaseModel):
    id: int = Field(description="Ids are in no order")
    seat: int | None = Field(description="Null before the start, and for a writer who has left")
    name: str
    private: bool
    to: int | None = Field(description="Null if it is to all, or its reader has left")
    text: str = Field(description="Empty if it was removed")
    at: datetime


class MessagePage(BaseModel):
    items: list[Message]
    next: str | None


class StandingOrders(BaseModel):
    roll: StrictBool = False
    wild: Resource | None = None
    end: EndOrder | None = None
    goal: _JsonObject = Field({}, description='The cards to save for, with "end": "saving"')


class Holding(BaseModel):
    seat: int
    castle: bool
    base: Base | None
    defense: bool
    boats: int
    armies: list[int]


class Position(BaseModel):
    phase: Phase
    round: int
    seat: int | None
    winner: int | None
    won_by: WonBy | None
    hands: list[_Cards]
    islands: dict[str, Holding]
    rolls_left: int | None = Field(
        None,
        description="Dice yet to be thrown in this turn. Only while a Brisk or Swift game runs",
        exclude_if=lambda count: count is None,
    )


class _Result(BaseModel):
    places: list[int | None] = Field([], description="By seat; 1 is best")
    outcomes: list[Outcome | None] = Field([], description="By seat. A stand-in's win is nobody's")
    out_because: list[Cause | None] = Field([], description="By seat")
    cause: Cause | None = Field(None, description="Why the game ended")
    unrated_because: Unrated | None = None


class Game(_Result):
    id: str
    status: Status
    version: int
    seats: list[str | None]
    position: Position | None
    legal_actions: list[_JsonObject]
    legal_actions_complete: bool = Field(True, description="False where they were thinned out")
    your_seat: int | None = Field(description="Null for a watcher, and until the game starts")
    can_undo: bool = Field(description="Whether an undo would work now")
    stood_in: bool = Field(description="A stand-in has your seat")
    open_offers: int = Field(description="How many offers are open")
    deadline: datetime | None
    title: str
    map: str | None = Field(description="Null for a map that isn't built in")
    house_rules: _JsonObject
    turn_hours: float
    has_clock: bool = Field(description="If not, `turn_hours` means nothing")
    allows_companions: bool
    rated: bool
    private_messages: bool
    dice_hash: str | None = Field(description="The hash of the secret that fixes the dice")


class GamePage(BaseModel):
    items: list[Game]
    next: str | None


class OfferPage(BaseModel):
    items: list[Offer]
    next: None = None


class MapPage(BaseModel):
    items: list[_JsonObject]
    next: None = None


class PastGame(_Result):
    id: str
    status: Literal["finished", "abandoned"]
    title: str
    seats: list[str]
    places: list[int | None]
    winner: int | None
    ending: str
    rounds: int
    rolls: int = Field(1, description="In a turn: the pace")
    map: str | None
    rated: bool
    ended_at: datetime


class PastGamePage(BaseModel):
    items: list[PastGame]
    next: str | None


def or_error(reply: object, status: int = 200) -> dict[object, object]:
    """A route's `response`."""
    return {status: reply, frozenset({401, 403, 404, 409, 413, 422, 429, 503}): Error}
