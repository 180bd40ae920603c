"""What the creator of a game chooses: the form gives it, and the lobby makes a Game of it."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple

from games.engine.board import Board
from games.engine.rules import STANDARD_RULES, Rules
from games.maps import DEFAULT_MAP, built_in_maps
from games.models.game import DEFAULT_TURN


@dataclass(frozen=True, kw_only=True)
class Setup:
    seats: int = 2
    bots: tuple[str, ...] = ()  # a level for each seat that a bot fills
    board: Board = field(default_factory=lambda: built_in_maps()[DEFAULT_MAP])
    rules: Rules = STANDARD_RULES
    title: str = ""
    is_public: bool = True
    turn_time: timedelta = DEFAULT_TURN
    allows_absence: bool = True
    stand_ins: bool = True


class Belonging(NamedTuple):
    """What an arranged game is part of. The keys are the arranging app's own."""

    group: str
    label: str
    url: str
    audience: str = ""
