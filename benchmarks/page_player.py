"""Playing through the game page as a browser would. Import this once Django is set up."""

import io
import json
import random
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from django.test import Client

from accounts.models import User
from games.engine import turn
from games.engine.action_format import action_to_json
from games.engine.actions import Action, Attack, EndTurn
from games.engine.dice import SecretDice
from games.store.table import Table
from games.table.responses import PAGE_EDITION

_CSRF_TOKEN = "x" * 32


class Request(NamedTuple):
    path: str
    headers: dict[str, str]
    body: bytes | None = None


class Cost(NamedTuple):
    """CPU milliseconds."""

    web: float
    database: float


@cache
def signed_in(user: User) -> dict[str, str]:
    client = Client()
    client.force_login(user)
    return {
        "Cookie": f"sessionid={client.cookies['sessionid'].value}; csrftoken={_CSRF_TOKEN}",
        "X-CSRFToken": _CSRF_TOKEN,
        "Accept-Encoding": "gzip",
    }


def pick(options: list[Action], chance: random.Random) -> Action:
    """A random action, but no attack, so that the game goes on and the board fills."""
    if EndTurn() in options and chance.random() < 0.3:
        return EndTurn()
    return chance.choice([each for each in options if not isinstance(each, Attack)])


def next_moves(table: Table, seed: int) -> Iterator[Request]:
    """What the players will post, worked out ahead from the game's secret dice."""
    game, state, chance = table.game, table.state, random.Random(seed)
    version, revision, drawn = game.seq, game.revision, game.dice_drawn
    while state.seat is not None and (user := table.players[state.seat].user):
        action = pick(turn.legal_actions(state), chance)
        dice = SecretDice(bytes.fromhex(game.dice_secret), drawn)
        state, _ = turn.apply(state, state.seat, action, dice)
        form = {"move": json.dumps([action_to_json(action)]), "version": version}
        headers = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        headers["X-Page-Edition"] = PAGE_EDITION
        body = urlencode(form | {"revision": revision}).encode()
        yield Request(f"/games/{game.pk}/move/", signed_in(user) | headers, body)
        version, revision, drawn = version + 1, revision + 1, drawn + len(dice.drawn)


_application = cache(WSGIHandler)


def fetch(request: Request) -> bytes:
    """Sends a request through the WSGI handler. Django's test client would skip some work."""
    path, _, query = request.path.partition("?")
    environ: dict[str, Any] = {
        "REQUEST_METHOD": "GET" if request.body is None else "POST",
        "PATH_INFO": path,
        "QUERY_STRING": query,
        "HTTP_HOST": "localhost",
        "REMOTE_ADDR": "127.0.0.1",
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(request.body or b"")),
        "wsgi.input": io.BytesIO(request.body or b""),
        "wsgi.url_scheme": "http",
    }
    for name, value in request.headers.items():
        environ[f"HTTP_{name.upper().replace('-', '_')}"] = value
    response = _application()(environ, lambda *_: lambda _: None)
    content = b"".join(response)
    response.close()
    assert response.status_code in (200, 204), (path, response.status_code)
    assert "X-Refused" not in response
    return content


def _database_ms() -> float:
    """Linux counts a process's CPU time here, in nanoseconds."""
    statistics = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")
    return int(statistics.read_text().split()[0]) / 1e6 if statistics.exists() else 0


def mean_costs(count: int, *streams: Iterator[Request]) -> list[Cost]:
    """The mean cost of each stream of requests.

    The streams take turns in runs of ten, so that other work on the machine hits them alike.
    """
    totals = [[0.0, 0.0] for _ in streams]
    for run in range(count // 10 + 1):
        for total, stream in zip(totals, streams, strict=True):
            requests = [next(stream) for _ in range(10)]
            database, web = _database_ms(), time.process_time()
            for request in requests:
                fetch(request)
            if run:  # the first only warms up
                total[0] += (time.process_time() - web) * 1000
                total[1] += _database_ms() - database
    return [Cost(web / count, database / count) for web, database in totals]
