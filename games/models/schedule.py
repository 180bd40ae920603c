"""Words the titles and labels that a tournament or a league gives its games."""

from typing import Literal, TypedDict

from accounts.text_direction import isolated
from languages.messages import Message

Stage = Literal["pool", "division", "final"]


class Slot(TypedDict):
    """A game's place in a schedule."""

    season: int  # 0 outside a league
    stage: Stage
    number: int  # of the pool or division
    game: int


def title_of(slot: Slot) -> Message:
    number, game = slot["number"], slot["game"]
    if slot["stage"] == "final":
        return Message("Final, game {game}", game=game)
    if slot["stage"] == "division":
        return Message("Division {number}, game {game}", number=number, game=game)
    # Translators: a pool is a group of players in a tournament.
    return Message("Pool {number}, game {game}", number=number, game=game)


def with_season(name: str, season: int) -> str | Message:
    name = isolated(name)
    # Translators: {name} is a league's.
    return Message("{name}, season {season}", name=name, season=season) if season else name
