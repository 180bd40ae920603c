"""Finds out whether a log repeats a running game, whose players would get advice from its review.

Names and ids are never compared. The first dice pick out the few games that could be the one, and
their positions decide, so the order of a turn's moves and what was added at the end don't matter.
`looks_like_running_game` finds a log whose dice were changed.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from functools import partial
from typing import NamedTuple

from django.db.models import QuerySet

from games.engine.state import State
from games.history.logs import GameLog, Log
from games.history.review.similar_games import looks_like_running_game
from games.models import Action, Game, Status
from games.store.table import load_table
from games.store.unreadable import unless_damaged

_BEYOND_CHANCE = 8  # rolls. Before that, unrelated games often look alike
_ENTRIES_FOR_DICE = 150  # where a running game's first dice are looked for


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
    own = set(_guarded().filter(players__user__in=user_ids).values_list("pk", flat=True))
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
