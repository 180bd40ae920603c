"""Finds out whether a log repeats a running game, whose players would get advice from its review.

Names and ids are never compared. The first dice pick out the few games that could be the one, and
their positions decide, so the order of a turn's moves and what was added at the end don't matter.
`looks_like_running_game` finds a log whose dice were changed.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, takewhile
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.engine.board import Board
from games.engine.state import Holding, State
from games.history.logs import GameLog, Log
from games.models import Action, Game, Piece, Status
from games.store.boards import board_of
from games.store.islands import with_row
from games.store.table import load_table
from games.store.unreadable import unless_damaged

_BEYOND_CHANCE = 8  # rolls. Before that, unrelated games often look alike
_ENTRIES_FOR_DICE = 150  # where a running game's first dice are looked for

_ENTRIES_FOR_BUILDS = 400  # where a running game's first builds are looked for
# Turns with the same builds, from the start
_TURNS_WHATEVER_FOLLOWS = 12
_TURNS_OF_AN_OWN_GAME = 5
_TURNS_IN_SAME_ROUNDS = 6
_TURNS_IN_ANY_ROUNDS = 7
_TURNS_IF_NO_MORE = 3
# Pieces in the same position
_LEAST_PIECES = 8
_PIECES_WITH_HANDS = 10
_CARDS_APART = 2


class _Course(NamedTuple):
    dice: list[int]
    turns: dict[Hashable, int]  # the position as each began, and the rolls before it
    last: Hashable  # of those, the latest with nobody out: a cut record may end in resignations
    round: int


def repeats_running_game(log: Log, user_ids: Collection[int]) -> bool:
    """Whether the log repeats a running game.

    These users' games count from their first roll, as does any that the log ends in.
    """
    course = _course(log)
    theirs = Q(players__user__in=user_ids) | Q(players__user__owner__in=user_ids)
    own = set(_guarded().filter(theirs).values_list("pk", flat=True))
    return looks_like_running_game(log, own) or any(
        unless_damaged(game_id, partial(_repeats, course, game_id in own))
        for game_id in _candidates(course.dice, len(log.names), own)
    )


def _guarded() -> QuerySet[Game]:
    """Gives the running games to compare with.

    One that was played on from an upload is left out, or it would hold up that very upload.
    """
    return Game.objects.filter(status=Status.RUNNING, played_on_record__isnull=True)


def _candidates(dice: list[int], seats: int, own: set[str]) -> Iterator[str]:
    running = _guarded().filter(seats=seats)
    rolls = Action.objects.filter(game__in=running, seq__lte=_ENTRIES_FOR_DICE, request__do="roll")
    thrown: dict[str, list[int]] = defaultdict(list)
    for game_id, faces in rolls.order_by("game", "seq").values_list("game", "request__dice"):
        thrown[game_id] += faces
    for game_id, entries in running.values_list("pk", "seq"):
        pairs = list(zip(dice[:_BEYOND_CHANCE], thrown[game_id], strict=False))
        agree = all(mine == theirs for mine, theirs in pairs)
        enough = len(pairs) >= min(_BEYOND_CHANCE, len(dice)) or entries > _ENTRIES_FOR_DICE
        if agree and (enough or game_id in own):
            yield game_id


def _repeats(course: _Course, is_own: bool, game_id: str) -> bool:
    table = load_table(game_id)
    log = GameLog(table)
    # What a game took over from an ended one is that game's, and may be reviewed.
    theirs = _course(log, log.step_of(table.game.inherited), until_round=course.round)
    shared = {key: rolls for key, rolls in theirs.turns.items() if rolls and key in course.turns}
    return (
        any(rolls >= _BEYOND_CHANCE for rolls in shared.values())
        or course.last in shared
        or (is_own and theirs.last in shared)
    )


def _course(log: Log, after_step: int = 0, until_round: int | None = None) -> _Course:
    dice: list[int] = []
    turns: dict[Hashable, int] = {}
    last, state = None, log.start
    for entry in log.walk():
        before, state = entry.before, entry.after
        if until_round is not None and state.round > until_round:
            break
        dice += [event["die"] for event in entry.events if event["kind"] == "rolled"]
        if entry.step > after_step and (state.seat, state.round) != (before.seat, before.round):
            turns[key := _position_key(state)] = len(dice)
            last = last if state.out else key
    return _Course(dice, turns, last, state.round)


def _position_key(state: State) -> Hashable:
    """Gives a key for a position, without its islands' names.

    The hands are left out too, since one invented trade would change them for the rest of the game.
    """
    islands = state.board.islands
    pieces = (
        repr((islands[name].number, islands[name].resource, *held))
        for name, held in state.islands.items()
    )
    return state.round, state.seat, tuple(sorted(pieces))


class _Build(NamedTuple):
    round: int
    seat: int
    piece: str
    island: str


class Turn(NamedTuple):
    round: int
    builds: Hashable


class _Position(NamedTuple):
    """A position without the seats' numbers or where the fleets lie, since sailing is free."""

    key: int
    pieces: int
    seats: list[int]  # in an order that follows from their pieces


class _Trail(NamedTuple):
    turns: list[Turn]
    hands: Mapping[int, set[tuple[int, ...]]]  # by a position's key
    ends: list[int]  # the last two keys, before any resignations


def looks_like_running_game(log: Log, own: Collection[str]) -> bool:
    """Whether a log follows a running game's builds or reaches its position, whatever its dice.

    Unrelated games often open alike, and even meet in one position. So each sign needs more to
    agree for a stranger's game than for one of the asker's, whose ids are in `own`.
    """
    # One that was played on shares its builds and its first position with a game that is over.
    games = Game.objects.filter(status=Status.RUNNING, inherited=0)
    trail, builds, holdings = _trail(log), _first_builds(games), _holdings(games)

    def looks_like(game_id: str, map_id: str) -> bool:
        board, is_own = board_of(map_id), game_id in own
        return follows(trail.turns, _turns(board, builds[game_id]), is_own) or _reaches(
            trail, _position(board, holdings[game_id]), game_id, is_own
        )

    return any(
        unless_damaged(game_id, partial(looks_like, map_id=map_id))
        for game_id, map_id in games.values_list("pk", "map")
    )


def follows(mine: Sequence[Turn], theirs: Sequence[Turn], is_own: bool) -> bool:
    pairs = zip(mine, theirs, strict=False)
    shared = list(takewhile(lambda pair: pair[0].builds == pair[1].builds, pairs))
    is_in_step = all(one.round == other.round for one, other in shared[:_TURNS_IN_SAME_ROUNDS])
    least = _TURNS_IN_SAME_ROUNDS if is_in_step else _TURNS_IN_ANY_ROUNDS
    # An opening tells nothing once both have left it. The last turn of either may be half done.
    return len(shared) >= min(
        max(_TURNS_OF_AN_OWN_GAME if is_own else least, len(theirs) - 1),
        max(_TURNS_IF_NO_MORE, len(mine) - 1),
        _TURNS_WHATEVER_FOLLOWS,
    )


def _reaches(trail: _Trail, now: _Position, game_id: str, is_own: bool) -> bool:
    if now.pieces < _LEAST_PIECES or now.key not in trail.hands:
        return False
    if is_own or now.key in trail.ends:
        return True
    theirs = _cards(load_table(game_id).state, now)
    return now.pieces >= _PIECES_WITH_HANDS and any(
        sum(abs(one - other) for one, other in zip(mine, theirs, strict=True)) <= _CARDS_APART
        for mine in trail.hands[now.key]
    )


def _trail(log: Log) -> _Trail:
    board, builds = log.start.board, []
    hands: dict[int, set[tuple[int, ...]]] = defaultdict(set)
    now, ends = _position(board, {}), list[int]()
    for entry in log.walk():
        if entry.after.islands != entry.before.islands:
            now = _position(board, entry.after.islands)
        hands[now.key].add(_cards(entry.after, now))
        if now.key not in ends[-1:] and all(each["kind"] != "resigned" for each in entry.events):
            ends = [*ends[-1:], now.key]
        builds += [
            _Build(entry.before.round, each["seat"], each["piece"], each["island"])
            for each in entry.events
            if each["kind"] == "built"
        ]
    return _Trail(_turns(board, builds), hands, ends)


def _turns(board: Board, builds: Iterable[_Build]) -> list[Turn]:
    """Groups the builds by turn."""
    return [
        Turn(round, (seat, *sorted((each.piece, _site(board, each.island)) for each in made)))
        for (round, seat), made in groupby(builds, lambda each: (each.round, each.seat))
    ]


def _position(board: Board, holdings: Mapping[str, Holding]) -> _Position:
    pieces_by_seat: dict[int, list[str]] = defaultdict(list)
    for island, held in holdings.items():
        pieces_by_seat[held.seat] += _pieces(_site(board, island), held)
    seats = sorted(pieces_by_seat, key=lambda seat: sorted(pieces_by_seat[seat]))
    key = hash(tuple(tuple(sorted(pieces_by_seat[seat])) for seat in seats))
    return _Position(key, sum(map(len, pieces_by_seat.values())), seats)


def _pieces(site: str, held: Holding) -> Iterator[str]:
    fixed = {
        "castle": held.castle,
        "village": held.base,
        "city": held.base == "city",
        "defense": held.defense,
    }
    yield from (f"{piece} {site}" for piece, is_there in fixed.items() if is_there)
    yield from ["boat"] * held.boats
    yield from (f"army {level}" for level in held.armies)


def _site(board: Board, island: str) -> str:
    return f"{board.islands[island].number} {board.islands[island].resource}"


def _cards(state: State, position: _Position) -> tuple[int, ...]:
    return tuple(count for seat in position.seats for count in state.hands[seat])


def _first_builds(games: QuerySet[Game]) -> Mapping[str, list[_Build]]:
    entries = Action.objects.filter(game__in=games, seq__lte=_ENTRIES_FOR_BUILDS)
    undone = set(entries.exclude(undoes=None).values_list("game", "undoes"))
    builds = entries.filter(request__do="build").order_by("game", "seq")
    found = defaultdict(list)
    for game_id, seq, round, seat, piece, island in builds.values_list(
        "game", "seq", "round", "seat", "request__piece", "request__island"
    ):
        if (game_id, seq) not in undone:
            found[game_id].append(_Build(round, seat, piece, island))
    return found


def _holdings(games: QuerySet[Game]) -> Mapping[str, Mapping[str, Holding]]:
    """Reads every game's pieces in one query, where loading the games would take three each."""
    rows = Piece.objects.filter(island__game__in=games).values_list(
        "island__game", "island__key", "island__holder", "kind", "level", "count"
    )
    found: dict[str, dict[str, Holding]] = defaultdict(dict)
    for game_id, island, seat, kind, level, count in rows:
        if seat is not None:
            held = found[game_id].get(island) or Holding(seat)
            found[game_id][island] = with_row(held, kind, level, count)
    return found
