"""Works out a tournament's tables from its games' results, in four queries."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from accounts.models import User
from clubs.models import Tournament
from clubs.tournaments.pools.divisions import moves
from clubs.tournaments.pools.points import points_for, scores
from clubs.tournaments.queries import fixtures_of, has_season_after, pool_name
from games.models import Cause, Player

_MOST_COLUMNS = 24


class Cell(NamedTuple):
    """One player's part in one game."""

    game_id: str | None
    seat: int
    place: int | None
    points: int


class Meeting(NamedTuple):
    number: int
    game_id: str | None
    names: list[str]  # by seat
    is_void: bool  # over, with no places
    was_stopped: bool  # and ranked as it stood


@dataclass(slots=True)
class Row:
    entry_id: int
    user_id: int
    name: str
    left: str  # an Entry.Left
    left_at: float
    lot: int
    cells: list[Cell | None]  # one for each game of the pool
    place: int = 1
    points: int = 0
    wins: int = 0
    tie_break: int = 0
    played: int = 0
    games: int = 0
    is_idle: bool = False  # in this pool: they have made no move, and so score nothing
    pool: int = 0
    in_final: bool = False
    move: int = 0  # 1 for promotion and -1 for relegation
    by_lot: bool = False  # level with someone whom the table leads elsewhere

    @property
    def gain(self) -> int:
        return self.move + self.in_final

    @property
    def has_scored(self) -> bool:
        """Says whether they have points and are still in. Nobody else wins or goes up."""
        return self.points > 0 and not self.left


class PoolTable(NamedTuple):
    number: int
    is_final: bool
    name: str
    rows: list[Row]
    games: list[Meeting]


class Standings(NamedTuple):
    overall: list[Row]
    pools: list[PoolTable]
    final: PoolTable | None
    winners: list[Row]


class _Game(NamedTuple):
    number: int
    lineup: list[int]
    id: str | None
    cause: str | None  # of its ending
    places: dict[int, int]  # by seat; none if it has no result
    movers: set[int]  # the seats that have played, or placed their castle


def standings(tournament: Tournament) -> Standings:
    # In this order, so that a draw or a result which comes meanwhile is seen whole or not at all.
    pools = list(tournament.pools.order_by("number").values_list("number", "is_final", "members"))
    games, entrants = _games_by_pool(tournament), _entrants(tournament)
    # A pool's table stands once the final is drawn, whoever leaves afterwards.
    stayed = set()
    if drawn_at := tournament.final_drawn_at:
        stayed = {row.entry_id for row in entrants.values() if row.left_at > drawn_at.timestamp()}
        stayed.update(*(members for _, is_final, members in pools if is_final))
    tables = []
    for number, is_final, members in pools:
        rows = [
            replace(row, left="") if row.entry_id in stayed and not is_final else replace(row)
            for row in map(entrants.__getitem__, members)
        ]
        rows = _scored(rows, games[number], idle_score=tournament.table_rules == 1)
        meetings = [_meeting(game, entrants) for game in games[number]]
        name = pool_name(tournament, number, is_final)
        tables.append(PoolTable(number, is_final, name, rows, meetings))
    final = tables.pop() if tables and tables[-1].is_final else None
    _mark(tables, final, has_moves=has_season_after(tournament))
    _break_ties(tables, final)
    latest = {row.entry_id: row for table in (*tables, final) if table for row in table.rows}
    everyone = [
        replace(latest.get(entry_id, row), left=row.left) for entry_id, row in entrants.items()
    ]
    overall = _ranked(everyone, _by_division if tournament.league_id else _across_pools)
    is_decided = tournament.status == Tournament.Status.FINISHED
    winners = [row for row in overall if is_decided and row.place == 1 and row.has_scored]
    return Standings(overall, tables, final, winners)


def _entrants(tournament: Tournament) -> dict[int, Row]:
    columns = ("username", "is_guest", "is_named", "deleted_at")
    entries = tournament.entries.values_list(
        "pk", "user", "left_because", "left_at", "lot", *(f"user__{column}" for column in columns)
    )
    found, user = {}, User()  # one instance names them all: making 500 would be most of the cost
    for pk, user_id, left, left_at, lot, *naming in entries:
        user.username, user.is_guest, user.is_named, user.deleted_at = naming
        when = left_at.timestamp() if left_at else 0
        found[pk] = Row(pk, user_id, user.display_name, left, when, lot, [])
    return found


def _games_by_pool(tournament: Tournament) -> dict[int, list[_Game]]:
    columns = ("pool__number", "number", "lineup", "game", "game__cause")
    fixtures = list(fixtures_of(tournament).values_list(*columns))
    places: dict[str | None, dict[int, int]] = defaultdict(dict)
    movers: dict[str | None, set[int]] = defaultdict(set)
    players = Player.objects.filter(game__group=tournament.group)
    for game_id, seat, place, has_acted, last_move in players.values_list(
        "game", "seat", "place", "has_acted", "last_move_seq"
    ):
        if place:
            places[game_id][seat or 0] = place
        # Here a castle counts too: when a rival leaves, a game can end before one's first turn.
        if has_acted or last_move:
            movers[game_id].add(seat or 0)
    found = defaultdict(list)
    for pool, number, lineup, game_id, cause in fixtures:
        placed = places[game_id] if cause and len(places[game_id]) == len(lineup) else {}
        found[pool].append(_Game(number, lineup, game_id, cause, placed, movers[game_id]))
    return found


def _meeting(game: _Game, entrants: dict[int, Row]) -> Meeting:
    names = [entrants[member].name for member in game.lineup]
    is_void = bool(game.cause) and not game.places
    return Meeting(
        game.number, game.id, names, is_void, game.cause == Cause.TIME_UP and not is_void
    )


def _scored(members: Sequence[Row], games: Sequence[_Game], *, idle_score: bool) -> list[Row]:
    rows = {row.entry_id: row for row in members}
    movers = {game.lineup[seat] for game in games for seat in game.movers}
    idle = set() if idle_score else rows.keys() - movers
    results = [[(g.lineup[seat], place) for seat, place in g.places.items()] for g in games]
    for member, score in scores(rows, results, idle).items():
        row = rows[member]
        row.points, row.wins, row.tie_break = score.points, score.wins, score.tie_break
        row.is_idle, row.cells = member in idle, [None] * len(games)
    for column, game in enumerate(games):
        places = list(game.places.values())
        for seat, member in enumerate(game.lineup):
            row, place = rows[member], game.places.get(seat)
            points = points_for(place, places) if place and not row.is_idle else 0
            row.cells[column] = Cell(game.id, seat, place, points)
            row.games += 1
            row.played += bool(game.cause)
    return _ranked(list(rows.values()), _merit)


def _mark(tables: Sequence[PoolTable], final: PoolTable | None, *, has_moves: bool) -> None:
    """Notes on each row its pool, and where it leads."""
    finalists = {row.entry_id: row for row in final.rows} if final else {}
    divisions = [[row.entry_id for row in table.rows] for table in tables if has_moves]
    scorers = {row.entry_id for table in tables for row in table.rows if row.has_scored}
    moving = moves(divisions, scorers)
    for table in tables:
        for row in table.rows:
            row.pool, row.move = table.number, moving.get(row.entry_id, 0)
            if finalist := finalists.get(row.entry_id):
                row.in_final = finalist.in_final = True
                finalist.pool = table.number


def _break_ties(tables: Sequence[PoolTable], final: PoolTable | None) -> None:
    """Reorders level rows where the lot has sent them different ways. Other ties share a place."""
    level = defaultdict(list)
    for table in tables:
        for row in table.rows:
            # A final's spare seats are fought for across pools, and its winners need none.
            if row.lot and not row.left and not (final and row.place == 1):
                level[0 if final else table.number, _merit(row)].append(row)
    for rows in level.values():
        if len({row.gain for row in rows}) > 1:
            for row in rows:
                row.by_lot = True
    for table in tables:
        _ranked(table.rows, _merit)


def _merit(row: Row) -> tuple[float, ...]:
    """Returns a sort key, lower first. It is per game, since pools may play unequally often."""
    games = row.games or 1
    by_lot = row.gain if row.by_lot else 0
    return -row.points / games, -row.wins / games, -row.tie_break / games**2, -by_lot


def _across_pools(row: Row) -> tuple[float, ...]:
    return not row.in_final, *_merit(row)


def _by_division(row: Row) -> tuple[float, ...]:
    return row.pool, *_merit(row)


def _ranked(rows: list[Row], key: Callable[[Row], tuple[float, ...]]) -> list[Row]:
    """Sorts and places the rows. Leavers come last, the first to go at the end. Ties go by lot."""
    keyed = [((1, -row.left_at) if row.left else (0, *key(row)), row) for row in rows]
    keyed.sort(key=lambda each: (each[0], each[1].lot, each[1].entry_id))
    for index, (standing, row) in enumerate(keyed):
        is_tied = index > 0 and standing == keyed[index - 1][0]
        row.place = keyed[index - 1][1].place if is_tied else index + 1
    return [row for _, row in keyed]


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
