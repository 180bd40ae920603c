"""A tournament's tables, worked out from its games' results in four queries."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from accounts.models import User
from clubs._pools._divisions import moves
from clubs._pools._points import points_for, scores
from clubs.models import Tournament
from clubs.selectors._tournaments import fixtures_of, pool_name
from games.models import Cause, Player


class Cell(NamedTuple):
    """One player's part in one game."""

    game_id: str | None
    seat: int
    place: int | None
    points: int | None


class Meeting(NamedTuple):
    number: int
    game_id: str | None
    names: list[str]  # by seat
    is_over: bool
    was_stopped: bool


@dataclass(slots=True)
class Row:
    entry_id: int
    user_id: int
    name: str
    left: str  # an Entry.Left
    left_at: float
    cells: list[Cell | None]  # one for each game of the pool
    place: int = 1
    points: int = 0
    wins: int = 0
    tie_break: int = 0
    played: int = 0
    games: int = 0
    pool: int = 0
    in_final: bool = False
    move: int = 0  # 1 for promotion and -1 for relegation

    @property
    def has_scored(self) -> bool:
        """Nobody wins or goes up merely because the others did no better."""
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
    places: dict[int, int]  # by seat


def standings(tournament: Tournament) -> Standings:
    # In this order, so that a draw or a result which comes meanwhile is seen whole or not at all.
    pools = list(tournament.pools.order_by("number").values_list("number", "is_final", "members"))
    games, entrants = _games_by_pool(tournament), _entrants(tournament)
    tables = []
    for number, is_final, members in pools:
        rows = _rows([entrants[member] for member in members], games[number])
        meetings = [_meeting(game, entrants) for game in games[number]]
        name = pool_name(tournament, number, is_final)
        tables.append(PoolTable(number, is_final, name, rows, meetings))
    final = tables.pop() if tables and tables[-1].is_final else None
    _mark(tables, final, is_league=tournament.league_id is not None)
    latest = {row.entry_id: row for table in (*tables, final) if table for row in table.rows}
    everyone = [replace(latest.get(entry_id, row)) for entry_id, row in entrants.items()]
    overall = _ranked(everyone, _by_division if tournament.league_id else _across_pools)
    is_decided = tournament.status == Tournament.Status.FINISHED
    winners = [row for row in overall if is_decided and row.place == 1 and row.has_scored]
    return Standings(overall, tables, final, winners)


def _entrants(tournament: Tournament) -> dict[int, Row]:
    columns = ("username", "is_guest", "is_named", "deleted_at")
    entries = tournament.entries.values_list(
        "pk", "user", "left_because", "left_at", *(f"user__{column}" for column in columns)
    )
    found, user = {}, User()  # one instance names them all: making 500 would be most of the cost
    for pk, user_id, left, left_at, *naming in entries:
        user.username, user.is_guest, user.is_named, user.deleted_at = naming
        when = left_at.timestamp() if left_at else 0
        found[pk] = Row(pk, user_id, user.display_name, left, when, [])
    return found


def _games_by_pool(tournament: Tournament) -> dict[int, list[_Game]]:
    columns = ("pool__number", "number", "lineup", "game", "game__cause")
    fixtures = list(fixtures_of(tournament).values_list(*columns))
    places: dict[str | None, dict[int, int]] = defaultdict(dict)
    players = Player.objects.filter(game__group=tournament.group, place__isnull=False)
    for game_id, seat, place in players.values_list("game", "seat", "place"):
        places[game_id][seat or 0] = place or 0
    found = defaultdict(list)
    for pool, number, lineup, game_id, cause in fixtures:
        placed = places[game_id] if cause and len(places[game_id]) == len(lineup) else {}
        found[pool].append(_Game(number, lineup, game_id, cause, placed))
    return found


def _meeting(game: _Game, entrants: dict[int, Row]) -> Meeting:
    names = [entrants[member].name for member in game.lineup]
    return Meeting(game.number, game.id, names, bool(game.cause), game.cause == Cause.TIME_UP)


def _rows(members: Sequence[Row], games: Sequence[_Game]) -> list[Row]:
    rows = {row.entry_id: replace(row, cells=[None] * len(games)) for row in members}
    for column, game in enumerate(games):
        places = list(game.places.values())
        for seat, member in enumerate(game.lineup):
            place = game.places.get(seat)
            points = points_for(place, places) if place else None
            rows[member].cells[column] = Cell(game.id, seat, place, points)
            rows[member].games += 1
    results = [[(g.lineup[seat], place) for seat, place in g.places.items()] for g in games]
    for member, score in scores(rows, results).items():
        row = rows[member]
        row.points, row.wins, row.played = score.points, score.wins, score.played
        row.tie_break = score.tie_break
    return _ranked(list(rows.values()), _merit)


def _mark(tables: Sequence[PoolTable], final: PoolTable | None, *, is_league: bool) -> None:
    """Notes on each row its pool, and where it leads."""
    finalists = {row.entry_id: row for row in final.rows} if final else {}
    divisions = [[row.entry_id for row in table.rows] for table in tables if is_league]
    scorers = {row.entry_id for table in tables for row in table.rows if row.has_scored}
    moving = moves(divisions, scorers)
    for table in tables:
        for row in table.rows:
            row.pool, row.move = table.number, moving.get(row.entry_id, 0)
            if finalist := finalists.get(row.entry_id):
                row.in_final = finalist.in_final = True
                finalist.pool = table.number


def _merit(row: Row) -> tuple[float, ...]:
    """Lower is better. It is by the game, since duels' pools of two sizes play unequally often."""
    games = row.games or 1
    return -row.points / games, -row.wins / games, -row.tie_break / games**2


def _across_pools(row: Row) -> tuple[float, ...]:
    return not row.in_final, *_merit(row)


def _by_division(row: Row) -> tuple[float, ...]:
    return row.pool, *_merit(row)


def _ranked(rows: list[Row], key: Callable[[Row], tuple[float, ...]]) -> list[Row]:
    """Those who left come last, the first to go at the very end. A tie lists the earlier entry."""
    keyed = [((1, -row.left_at) if row.left else (0, *key(row)), row) for row in rows]
    keyed.sort(key=lambda each: (each[0], each[1].entry_id))
    for index, (standing, row) in enumerate(keyed):
        is_tied = index > 0 and standing == keyed[index - 1][0]
        row.place = keyed[index - 1][1].place if is_tied else index + 1
    return [row for _, row in keyed]
