"""The reader's plan on the game page: its list, its ghosts, and what could be added."""

from functools import cached_property
from typing import NamedTuple

from accounts.text_direction import isolated
from games.bots.plans.following import danger
from games.bots.plans.steps import MAX_STEPS, Foreseen, PlanStep, additions, fingerprint, foresee
from games.drawing.marks import PlannedPieces
from games.engine.actions import Build
from games.engine.building import price_of
from games.engine.cards import Cards
from games.engine.state import Holding, State
from games.models import Player
from games.narration import with_islands_isolated
from games.play.autopilot.plans import why_called, why_not_now
from games.store.plans import plan_of
from games.store.table import Table
from games.table.choices import label_of, move_value


class Row(NamedTuple):
    art: str
    label: str
    island: str
    price: Cards
    obstacle: str
    can_wait: bool  # for the next step, without making either impossible


class Tile(NamedTuple):
    art: str
    label: str
    price: Cards
    needs_boat: bool
    steps: str


class Summary(NamedTuple):
    arts: tuple[str, ...]
    obstacles: int


class Planning:
    """For a player who is still in a game that is past setup."""

    def __init__(self, table: Table, player: Player) -> None:
        self._table, self._player = table, player
        self._state, self._seat = table.state, player.seat_number
        self.steps, self.uses_bank = plan_of(player)
        self.is_full = len(self.steps) >= MAX_STEPS
        self.why_called = why_called(table, player)

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.steps)

    @property
    def line(self) -> Summary:
        return Summary(tuple(map(_art, self.steps)), self.obstacles)

    @property
    def ghosts(self) -> dict[str, PlannedPieces]:
        found: dict[str, tuple[str, ...]] = {}
        for step, *_, obstacle in self._ahead:
            if not obstacle:
                found[step.island] = (*found.get(step.island, ()), _art(step))
        return {island: PlannedPieces(self._seat, arts) for island, arts in found.items()}

    @property
    def obstacles(self) -> int:
        return _obstacles(self._ahead)

    @cached_property
    def danger(self) -> str:
        stop = danger(self._state, self._seat)
        return with_islands_isolated(self._state.board, stop.text) if stop else ""

    @property
    def can_play_now(self) -> bool:
        return not why_not_now(self._table, self._player)

    @cached_property
    def rows(self) -> list[Row]:
        board = self._state.board
        return [
            Row(
                _art(step),
                _label(step),
                isolated(board.islands[step.island].name),
                price,
                with_islands_isolated(board, why),
                self._can_wait(at),
            )
            for at, (step, price, _, why) in enumerate(self._ahead)
        ]

    @cached_property
    def additions(self) -> dict[str, list[tuple[PlanStep, ...]]]:
        return {} if self.is_full else additions(self._state, self._seat, self.steps)

    def priced_on(self, island: str) -> list[tuple[tuple[PlanStep, ...], Cards]]:
        """What could be added there, each with the price of its last step."""
        return [
            (more, price_of(more[-1], self._foreseen_on(island), self._state.rules.costs))
            for more in self.additions.get(island, ())
            if len(self.steps) + len(more) <= MAX_STEPS
        ]

    def _foreseen_on(self, island: str) -> Holding:
        return self._foresight[1].islands.get(island) or Holding(self._seat, boats=1)

    @cached_property
    def _foresight(self) -> tuple[list[Foreseen], State]:
        return foresee(self._state, self._seat, self.steps)

    @property
    def _ahead(self) -> list[Foreseen]:
        return self._foresight[0] if self.steps else []

    def _can_wait(self, place: int) -> bool:
        steps = list(self.steps)
        steps[place : place + 2] = reversed(steps[place : place + 2])
        if tuple(steps) == self.steps:
            return False
        return _obstacles(foresee(self._state, self._seat, steps)[0]) <= self.obstacles


def tile_for(more: tuple[PlanStep, ...], price: Cards) -> Tile:
    return Tile(_art(more[-1]), _label(more[-1]), price, len(more) > 1, move_value(*more))


def _obstacles(ahead: list[Foreseen]) -> int:
    return sum(bool(each.obstacle) for each in ahead)


def _art(step: PlanStep) -> str:
    if isinstance(step, Build):
        return "army0" if step.piece == "army" else step.piece
    return f"army{step.army + 1}"


def _label(step: PlanStep) -> str:
    return label_of(step.piece if isinstance(step, Build) else step.army)
