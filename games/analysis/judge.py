"""What a line is worth: the chances to win once the turn is over, averaged over its dice.

Played lines and the bots' are weighed by one function of the position. It keeps the moves that it
counted on after each attack, so that a review can show all that it judged.
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from games.analysis.lines import LONGEST, Chooser, Line, as_suggested, end_at_once, line_by
from games.bots import choose
from games.bots.chances import chances
from games.bots.styles import NORMAL, Style
from games.engine.state import State

Shares = tuple[float, ...]  # each seat's chance to win

_HARD: Chooser = partial(choose, "hard")
_ALL_IN: Chooser = Style(daring=0.05)

# Fuel is how many further lines a line's outcomes may take. They share it by their odds.
_FUEL = 24.0
_FUEL_FOR_HARD = 17.0
_WORK_OF_HARD = 15  # an action of `hard`, in actions by rule of thumb
_WORK_OF_CHANCES = 4
_ORDINARY_ISLANDS = 30


class Weighed(NamedTuple):
    """A line, and the rest of the turn that its worth counts on."""

    line: Line
    shares: Shares
    sequels: tuple["Weighed | None", ...]  # for each outcome; None where the turn is over

    def branches(self) -> Iterator[tuple[float, "Weighed"]]:
        """Itself and all that may follow, each with the odds of getting there."""
        yield 1.0, self
        for (odds, _), sequel in zip(self.line.outcomes, self.sequels, strict=True):
            if sequel:
                yield from ((odds * share, later) for share, later in sequel.branches())

    def endings(self) -> list[tuple[float, State]]:
        """The ends of the turn that `shares` averages over, with their odds."""
        return [
            (reached * odds, state)
            for reached, each in self.branches()
            for (odds, state), sequel in zip(each.line.outcomes, each.sequels, strict=True)
            if sequel is None
        ]


class Judge:
    """Weighs lines for one turn of one seat. `work` counts its effort, and affects no answer."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.work = 0
        self._lines: dict[tuple[Chooser, Hashable], Line | None] = {}
        self._chances: dict[Hashable, Shares] = {}

    def best(self, state: State) -> Weighed | None:
        """The best line from this position. None if every line is too long to weigh."""
        ways: list[Chooser] = [
            _HARD,
            NORMAL,
            _ALL_IN,
            *([end_at_once] if state.phase != "wild" else []),
        ]
        weighed = [self.weigh(line) for line in self._lines_by(ways, state)]
        return max(weighed, key=lambda each: each.shares[self.seat], default=None)

    def suggested(self, state: State) -> Line | None:
        line = line_by(as_suggested(), state)
        self.work += _WORK_OF_HARD * (len(line.actions) if line else LONGEST)
        return line

    def weigh(self, line: Line, fuel: float = _FUEL) -> Weighed:
        sequels, worths = [], []
        for odds, state in line.outcomes:
            sequel = self._sequel(state, fuel * odds) if state.seat == self.seat else None
            sequels.append(sequel)
            worths.append((odds, sequel.shares if sequel else self.prospects(state, 0)))
        return Weighed(line, mixed(worths), tuple(sequels))

    def after(self, odds: float, outcome: State) -> Shares:
        """What `weigh` counts for one outcome of a line."""
        return self.prospects(outcome, _FUEL * odds)

    def prospects(self, state: State, fuel: float) -> Shares:
        """The chances to win if the rest of the turn is played well.

        With no fuel, it ends at once.
        """
        if state.seat == self.seat:
            return self._sequel(state, fuel).shares
        key = _key(state)
        if key not in self._chances:
            self.work += _WORK_OF_CHANCES
            self._chances[key] = tuple(chances(state))
        return self._chances[key]

    def _sequel(self, state: State, fuel: float) -> Weighed:
        ways = [_HARD] if fuel >= _FUEL_FOR_HARD else [NORMAL] if fuel >= 1 else []
        lines = self._lines_by(ways, state)
        if all(len(line.outcomes) > 1 for line in lines):
            lines += self._lines_by([end_at_once], state)
        weighed = [self.weigh(line, fuel - 1) for line in lines]
        return max(weighed, key=lambda each: each.shares[self.seat])

    def _lines_by(self, ways: Iterable[Chooser], state: State) -> list[Line]:
        key, found = _key(state), {}
        for way in ways:
            if (way, key) not in self._lines:
                made = self._lines[way, key] = line_by(way, state)
                length = len(made.actions) if made else LONGEST
                self.work += length * (_WORK_OF_HARD if way is _HARD else 1)
            if line := self._lines[way, key]:
                found[line.actions] = line
        return list(found.values())


def scale_of(state: State) -> float:
    """How much more work a game on this map takes.

    A larger map has longer turns, and each of their actions takes longer to choose.
    """
    return float(max(1.0, len(state.board.islands) / _ORDINARY_ISLANDS) ** 1.5)


def mixed(outcomes: Iterable[tuple[float, Shares]]) -> Shares:
    weighted = [[odds * share for share in shares] for odds, shares in outcomes]
    return tuple(map(sum, zip(*weighted, strict=True)))


def _key(state: State) -> Hashable:
    return state._replace(islands=frozenset(state.islands.items()))  # type: ignore[arg-type]
