"""A position to play from with no stored game: an attempt is its moves, replayed each time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.engine.actions import Action, PickWild, Resign, Roll, Trade
from games.engine.dice import Dice
from games.engine.errors import Refusal
from games.engine.events import Event
from games.engine.state import State
from games.engine.turn import apply
from languages.messages import Message

MOST_STEPS = 60


class Link(NamedTuple):
    label: str
    url: str
    posts: bool = False


class Banner(NamedTuple):
    """The goal, or how the attempt has gone."""

    text: str
    tone: Literal["", "good", "bad"] = ""
    islands: Sequence[str] = ()  # lit on the map
    is_final: bool = False  # no more moves are offered
    onward: Link | None = None  # the main button of a final banner, in place of "Try again"
    aside: Link | None = None  # after its text


class PlayedAction(NamedTuple):
    seat: int
    action: Action
    before: State
    events: list[Event]
    step: int  # which of the attempt's steps brought it about, from 1


@dataclass(frozen=True)
class Practice:
    title: str
    subtitle: str
    start: State
    seat: int
    names: Sequence[str]
    dice: Callable[[], Dice]  # makes the same dice afresh for each replay
    judge: Callable[["Attempt"], Banner]
    back: Link
    rival: Callable[[State], Action] | None = None  # without one, an attempt ends with the turn


class Attempt:
    """Raises Refusal if one of the steps can't be made."""

    def __init__(self, practice: Practice, steps: Iterable[Sequence[Action]] = ()) -> None:
        self.practice, self.state, self._dice = practice, practice.start, practice.dice()
        self.steps: list[Sequence[Action]] = []
        self.played: list[PlayedAction] = []
        for step in steps:
            self._take(step)

    @property
    def actions(self) -> list[Action]:
        """The player's own."""
        return [each.action for each in self.played if each.seat == self.practice.seat]

    @property
    def is_over(self) -> bool:
        return self.state.seat != self.practice.seat

    def _take(self, step: Sequence[Action]) -> None:
        if self.is_over:
            raise Refusal("practice_over", "This try is over. Start again for another.")
        if len(self.steps) == MOST_STEPS:
            raise Refusal(
                "too_many_moves",
                Message(
                    "A try can have at most {count} move.",
                    "A try can have at most {count} moves.",
                    count=MOST_STEPS,
                ),
            )
        if any(isinstance(action, Trade | Resign) for action in step):
            raise Refusal("only_practice", "There is nobody here to trade with or resign to.")
        self.steps.append(step)
        seat, rival = self.practice.seat, self.practice.rival
        for action in step:
            self._do(seat, action)
        # As in a game, one tap throws all of a turn's dice.
        while isinstance(step[-1], Roll | PickWild) and self.state.phase == "income":
            self._do(seat, Roll())
        while rival and seat not in self.state.out and self.state.seat not in (seat, None):
            self._do(self.state.seat or 0, rival(self.state))

    def _do(self, seat: int, action: Action) -> None:
        before = self.state
        self.state, events = apply(before, seat, action, self._dice)
        self.played.append(PlayedAction(seat, action, before, events, len(self.steps)))
