"""Lays out a pool's results as a grid."""

from typing import NamedTuple

from clubs.tournaments.standings import Cell, Meeting, PoolTable, Row

_MOST_COLUMNS = 24


class Mark(NamedTuple):
    cell: Cell
    game: Meeting


class Line(NamedTuple):
    row: Row
    boxes: list[list[Mark]]  # one for each column


class CrossTable(NamedTuple):
    pool: PoolTable
    by: str  # a column is a "game", an "opponent", or one of the player's "own" games
    columns: list[int]
    lines: list[Line]


def cross_table(pool: PoolTable) -> CrossTable:
    played = [
        [Mark(cell, game) for cell, game in zip(row.cells, pool.games, strict=True) if cell]
        for row in pool.rows
    ]
    if len(pool.rows) > _MOST_COLUMNS:  # a full grid would be nearly all gaps
        by, grid = "own", [[[mark] for mark in marks] for marks in played]
    elif any(len(game.names) == 2 for game in pool.games):
        numbers = [{mark.game.number for mark in marks} for marks in played]
        by, grid = (
            "opponent",
            [
                [_among(marks, set() if other is own else other) for other in numbers]
                for marks, own in zip(played, numbers, strict=True)
            ],
        )
    else:
        by, grid = (
            "game",
            [[_among(marks, {game.number}) for game in pool.games] for marks in played],
        )
    lines = [Line(row, boxes) for row, boxes in zip(pool.rows, grid, strict=True)]
    return CrossTable(pool, by, list(range(1, len(grid[0]) + 1)), lines)


def _among(marks: list[Mark], numbers: set[int]) -> list[Mark]:
    return [mark for mark in marks if mark.game.number in numbers]
