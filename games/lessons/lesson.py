"""What a lesson is, and how an attempt at one is judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from typing import NamedTuple

from games.engine.actions import Action, BeginCombat, EndTurn, PickWild, Roll
from games.engine.errors import Refusal
from games.engine.outlook import attacks
from games.engine.state import State
from games.lessons.practice import Attempt, Banner, Link, Practice
from languages.messages import t

LEARNER, RIVAL = 0, 1


class Task(NamedTuple):
    words: str
    move: Sequence[Action]
    islands: Sequence[str] = ()


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    summary: str
    art: str
    start: State
    ways: Sequence[Sequence[Task]]  # each leads to the goal; the first is the one that is taught
    goal: Callable[[Attempt], bool]
    moral: str
    astray: str  # why a move that none of the ways can follow won't do
    dice: Sequence[int] = (1,)

    def practice(self, subtitle: str, back: Link, onward: Link) -> Practice:
        return Practice(
            title=self.title,
            subtitle=subtitle,
            start=self.start,
            seat=LEARNER,
            # Translators: Used as names, with no article. The learner is red and the opponent blue.
            names=(t("Learner"), t("Opponent", context="name in a lesson")),
            dice=lambda: partial(next, cycle(self.dice)),
            judge=partial(self._judge, onward),
            back=back,
            rival=_rivals_move,
        )

    def next_task(self, attempt: Attempt) -> Task | None:
        """Only one from which the engine, with these dice, does reach the goal."""
        rests = [way[first:] for way in self.ways for first in range(len(way))]
        for rest in sorted(rests, key=len):
            try:
                steps = [*attempt.steps, *(task.move for task in rest)]
                if self.goal(Attempt(attempt.practice, steps)):
                    return rest[0]
            except Refusal:
                continue
        return None

    def _judge(self, onward: Link, attempt: Attempt) -> Banner:
        if self.goal(attempt):
            return Banner(self.moral, "good", is_final=True, onward=onward)
        if task := self.next_task(attempt):
            return Banner(task.words, islands=task.islands)
        # Stopping at the first wrong move means that one Undo is always enough.
        said = t("Not quite."), self.astray, t("Tap Undo to take that back.")
        return Banner(" ".join(said), "bad", is_final=True)


def _rivals_move(state: State) -> Action:
    if state.phase == "income":
        return Roll()
    if state.phase == "wild":
        return PickWild("wood")
    if possible := attacks(state, RIVAL):
        return possible[0] if state.phase == "combat" else BeginCombat()
    return EndTurn()
