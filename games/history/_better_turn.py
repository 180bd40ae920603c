"""One costly turn of a review: what was played, and the better turn drawn on the board."""

from collections.abc import Sequence
from dataclasses import dataclass

from games._review import Mistake, TurnReport, reason_for
from games.drawing.marks import Arrow, Ghosts, Marks
from games.engine.action_format import read_action
from games.engine.actions import Action, Attack, Build, Sail, Upgrade
from games.engine.cards import Cards
from games.engine.state import State
from games.history._reviews import CostlyTurn, costly_turn
from games.history.logs import Log
from games.history.replay import tell
from games.narration import Line

_MOST_LINES = 12


@dataclass(frozen=True)
class BetterTurn:
    turn: CostlyTurn
    name: str
    state: State  # in which the choice lay
    marks: Marks
    advice: str
    reason: str
    played: list[Line]
    more_played: int
    played_until: int  # a step
    percent_played: int
    percent_better: int

    @property
    def hand(self) -> Cards:
        return self.state.hands[self.turn.seat]

    @property
    def has_cards(self) -> bool:
        return any(self.hand)


def mistake_at(reports: Sequence[TurnReport], step: int) -> Mistake | None:
    mistakes = (each["mistake"] for each in reports)
    return next((each for each in mistakes if each and each["action"] == step), None)


def position_before(log: Log, mistake: Mistake) -> State:
    return next(log.walk(mistake["action"])).after


def better_turn(log: Log, mistake: Mistake, reader: int | None) -> BetterTurn:
    turn, name = costly_turn(mistake), log.names[mistake["seat"]]
    entries = list(log.walk(turn.step + 1, turn.step + len(mistake["played"])))
    told = [line for each in tell(log, entries) for line in each.lines]
    better = round(100 * mistake["chance"])
    return BetterTurn(
        turn=turn,
        name=name,
        state=position_before(log, mistake),
        marks=_marks(turn.seat, [read_action(entry) for entry in mistake["better"]]),
        advice=mistake["advice"],
        reason=reason_for(mistake) if reader == turn.seat else reason_for(mistake, name),
        played=told[:_MOST_LINES],
        more_played=len(told[_MOST_LINES:]),
        played_until=turn.step + len(entries),
        percent_played=max(better - turn.points, 0),
        percent_better=better,
    )


def _marks(seat: int, actions: Sequence[Action]) -> Marks:
    marks = Marks()

    def add_piece(island: str, art: str) -> None:
        known = marks.planned.get(island, Ghosts(seat, ()))
        marks.planned[island] = Ghosts(seat, (*known.arts, art))
        marks.islands[island] = "changed"

    for action in actions:
        match action:
            case Build(piece, island):
                add_piece(island, "army0" if piece == "army" else piece)
            case Upgrade(island, level):
                add_piece(island, f"army{level + 1}")
            case Sail(source, target):
                marks.arrows.append(Arrow(source, target, "sailed", seat))
            case Attack(source, target):
                marks.arrows.append(Arrow(source, target, "attack", seat))
    marks.arrows = list(dict.fromkeys(marks.arrows))
    return marks
