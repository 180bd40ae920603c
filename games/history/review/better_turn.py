"""One costly turn of a review: what was played, and the better turn drawn on the board."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from games.analysis import (
    Answer,
    Mistake,
    TurnReport,
    advice_in,
    gives_chance_to_win,
    lines,
    reason_for,
)
from games.analysis.words import percent
from games.drawing.marks import Arrow, Marks, PlannedPieces
from games.engine.action_format import read_action
from games.engine.actions import Action, Attack, Build, Sail, Upgrade
from games.engine.cards import Cards
from games.engine.dice import ScriptedDice
from games.engine.state import State
from games.engine.turn import apply
from games.history.logs import Log
from games.history.replay import tell
from games.history.review.pages import CostlyTurn, costly_turn
from games.instructions import move_by_move
from games.narration import Line, with_islands_isolated
from languages.messages import t

_MOST_LINES = 12


class Branch(NamedTuple):
    """One way that the attack can go."""

    dice: str
    won: bool
    odds: str
    advice: str


@dataclass(frozen=True)
class BetterTurn:
    turn: CostlyTurn
    name: str
    state: State  # in which the choice lay, or to which `dice` lead
    dice: str
    so_far: list[str]  # how those attacks went
    marks: Marks
    advice: str
    reason: str
    reason_gives_chance: bool  # to win, which the page then needn't repeat
    moves: list[str]
    branches: list[Branch]
    is_cut_short: bool  # an older review kept nothing after the attack
    played_an_attack: bool
    played: list[Line]
    more_played: int
    played_until: int  # a step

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


def dice_of(wins: Iterable[bool]) -> str:
    """Names a place in the better turn by how its attacks went: "w" or "l" for each."""
    return "".join("w" if won else "l" for won in wins)


def better_turn(log: Log, mistake: Mistake, reader: int | None, dice: str) -> BetterTurn | None:
    """Describes the better turn after the attacks in `dice`, or gives None if there is none."""
    turn, name = costly_turn(mistake), log.names[mistake["seat"]]
    answer: Answer = mistake
    state, so_far = position_before(log, mistake), []
    shown = partial(with_islands_isolated, state.board)
    for letter in dice:
        sequels = {dice_of([each["won"]]): each for each in answer.get("then", ())}
        if letter not in sequels:
            return None
        line, won = _line(state, answer), sequels[letter]["won"]
        attack = line.actions[-1]
        assert isinstance(attack, Attack)
        target = shown(state.board.islands[attack.target].name)
        so_far.append(
            t("{island} is taken.", island=target)
            if won
            else t("The attack on {island} fails.", island=target)
        )
        state, answer = line.outcomes[0 if won else -1][1], sequels[letter]
    line = _line(state, answer)
    entries = list(log.walk(turn.step + 1, turn.step + len(mistake["played"])))
    told = [each for step in tell(log, entries) for each in step.lines]
    return BetterTurn(
        turn=turn,
        name=name,
        state=state,
        dice=dice,
        so_far=so_far,
        marks=_marks(turn.seat, line.actions),
        advice=shown(advice_in(answer)),
        reason=shown(reason_for(mistake, None if reader == turn.seat else name)),
        reason_gives_chance=gives_chance_to_win(mistake),
        moves=list(map(shown, move_by_move(state, line.actions))),
        branches=[
            Branch(
                dice + dice_of([each["won"]]),
                each["won"],
                percent(each["odds"]),
                shown(advice_in(each)),
            )
            for each in answer.get("then", ())
        ],
        is_cut_short="then" not in answer and lines.needs_dice(line.last, line.actions[-1]),
        played_an_attack=any(each.get("dice") for each in mistake["played"]),
        played=told[:_MOST_LINES],
        more_played=len(told[_MOST_LINES:]),
        played_until=turn.step + len(entries),
    )


def _line(state: State, answer: Answer) -> lines.Line:
    actions = tuple(map(read_action, answer["better"]))
    for action in actions[:-1]:
        state = apply(state, answer["better"][0]["seat"], action, ScriptedDice())[0]
    return lines.line_ending(actions, state)


def _marks(seat: int, actions: Sequence[Action]) -> Marks:
    marks = Marks()

    def add_piece(island: str, art: str) -> None:
        known = marks.planned.get(island, PlannedPieces(seat, ()))
        marks.planned[island] = PlannedPieces(seat, (*known.arts, art))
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
