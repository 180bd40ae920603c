"""Which of the due games the sweep takes next."""

import threading
from datetime import datetime
from itertools import count
from typing import NamedTuple

from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from games.models import Actor, Game, Player

_CLOCKS_AT_ONCE = 50
_GAMES_COMPARED = 200
_PLAYERS_REMEMBERED = 1000
_TAKES_NO_THOUGHT = Q(autopilot__in=("", Actor.STANDING_ORDER))

# When each player last had a go, oldest first. Sweeps that are each fair are fair together, so
# processes needn't share this.
_last_go: dict[int, int] = {}
_goes = count(1)
_choosing = threading.Lock()


class Due(NamedTuple):
    game_id: str
    since: datetime


def due_clocks() -> list[Due]:
    """Deadlines, reminders and standing orders, longest due first."""
    return _longest_due(_due().filter(_TAKES_NO_THOUGHT), _CLOCKS_AT_ONCE)


def next_players_bots() -> list[Due]:
    """The games awaiting a bot that one player created: whoever has gone longest without a go."""
    awaiting = _due().exclude(_TAKES_NO_THOUGHT)
    creators = awaiting.values("creator").annotate(since=Min("due_at")).order_by("since")
    if not (waiting := list(creators.values_list("creator", flat=True))):
        return []
    creator = _take_turns(waiting)
    games = _longest_due(awaiting.filter(creator=creator), _GAMES_COMPARED)
    # Someone who joined one of these must not wait behind all that its creator plays alone.
    people = Player.objects.filter(game__in=[due.game_id for due in games], bot="")
    shared = set(people.exclude(user=creator).values_list("game", flat=True))
    return sorted(games, key=lambda due: due.game_id not in shared)


def _take_turns(waiting: list[int]) -> int:
    with _choosing:
        chosen = min(waiting, key=lambda user_id: _last_go.get(user_id, 0))
        _last_go.pop(chosen, None)
        _last_go[chosen] = next(_goes)
        if len(_last_go) > _PLAYERS_REMEMBERED:
            del _last_go[next(iter(_last_go))]
    return chosen


def _due() -> QuerySet[Game]:
    return Game.objects.filter(due_at__lte=timezone.now())


def _longest_due(games: QuerySet[Game], most: int) -> list[Due]:
    rows = games.order_by("due_at").values_list("pk", "due_at")[:most]
    return [Due(game_id, since) for game_id, since in rows if since]
