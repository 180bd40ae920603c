"""What the creator of a game chooses: the form gives it, and the lobby makes a Game of it."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple

from games.engine.board import Board
from games.engine.rules import STANDARD_RULES, Rules
from games.maps import DEFAULT_MAP, built_in_maps
from games.models.game import DEFAULT_TURN, LIVE_UNDER, LONGEST_TURN, SHORTEST_TURN
from games.models.schedule import Slot
from languages.messages import Message


@dataclass(frozen=True, kw_only=True)
class Setup:
    seats: int = 2
    bots: tuple[str, ...] = ()  # a level for each seat that a bot fills
    companions: tuple[str, ...] = ()  # the names of further players on the creator's device
    board: Board = field(default_factory=lambda: built_in_maps()[DEFAULT_MAP])
    rules: Rules = STANDARD_RULES
    title: str = ""
    is_public: bool = True
    turn_time: timedelta = DEFAULT_TURN
    allows_absence: bool = True
    stand_ins: bool = True
    has_clock: bool = True
    allows_companions: bool = False
    private_messages: bool = True


class GameGroup(NamedTuple):
    """What an arranged game is part of. The keys are the arranging app's own."""

    group: str
    label: str
    url: str
    audience: str = ""
    slot: Slot | None = None


class Speed(NamedTuple):
    name: Message
    about: Message
    shortest: timedelta  # of the times per turn that fit
    longest: timedelta
    usual: timedelta  # for a table that has to be opened


_HOUR, _DAY, _TICK = timedelta(hours=1), timedelta(days=1), timedelta.resolution

SPEEDS = {
    "days": Speed(
        Message("Days", context="speed of a game"),
        Message("1 to 7 days a turn"),
        _DAY,
        LONGEST_TURN,
        DEFAULT_TURN,
    ),
    "hours": Speed(
        Message("Hours", context="speed of a game"),
        Message("Over an hour and under a day a turn"),
        _HOUR + _TICK,
        _DAY - _TICK,
        12 * _HOUR,
    ),
    "minutes": Speed(
        Message("Minutes", context="speed of a game"),
        Message("10 to 60 minutes a turn"),
        LIVE_UNDER,
        _HOUR,
        _HOUR / 2,
    ),
    "live": Speed(
        Message("Live", context="speed of a game"),
        Message("2 to 5 minutes a turn, in one sitting"),
        SHORTEST_TURN,
        LIVE_UNDER - _TICK,
        _HOUR / 12,
    ),
}
