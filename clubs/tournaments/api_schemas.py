"""Defines what the tournaments' routes take and give."""

from datetime import datetime
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, StrictBool, StrictInt


class NewTournament(BaseModel):
    name: str
    seats: StrictInt = Field(ge=2, le=4, description="At each table")
    pool_size: StrictInt | None = Field(None, description="The most players in one pool")
    club: str | None = Field(None, description="The id of a club that you organise")
    map: str | dict[str, Any] | None = Field(None, description="As for a game")
    house_rules: dict[str, Any] | None = Field(
        None, description="As for a game", examples=[{"rolls": 3}]
    )
    turn_hours: float | None = Field(None, strict=True, allow_inf_nan=False, examples=[24])
    bots: list[str] | None = Field(None, description="Refused unless empty")
    starts_at: AwareDatetime | None = Field(None, description="In a week, if left out")
    final: StrictBool = Field(False, description="Whether pool winners go on to a final")
    league: StrictBool = Field(False, description="Whether it repeats as seasons")


class Standing(BaseModel):
    name: str
    points: int
    place: int
    pool: int | None = Field(description="Null until the pools are drawn")
    played: int
    wins: int
    tie_break: int
    left_because: str | None


class Tournament(BaseModel):
    id: str
    name: str
    status: Literal["open", "running", "finished"]
    called_off_because: str | None
    club: str | None
    seats: int
    house_rules: dict[str, Any] = Field(description="Those of its games")
    starts_at: datetime
    ends_at: datetime = Field(description="At the latest")
    next_season: str | None = Field(description="Its id. Join it to confirm your place")
    games: list[str]
    standings: list[Standing]
