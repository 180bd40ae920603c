"""What the game page costs the web process, beside a signed-in view that does nothing.

One game between four `normal` bots is played twice over through the page, move for move: once from
the start, and once on a log that already has 2,000 entries. Requests go straight to the WSGI
application, as htmx would send them, and the replies are compressed.
"""

import gc
import random
import re
import statistics
import time
from collections import defaultdict
from io import BytesIO
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from benchmarks.database import throwaway_site
from benchmarks.measuring import report

if TYPE_CHECKING:
    from accounts.models import User
    from games.store.table import Table

_LONG_LOG = 2000
_TOKEN = "a" * 32


class _Browser:
    def __init__(self, user: "User") -> None:
        from django.core.handlers.wsgi import WSGIHandler
        from django.test import Client

        client = Client()
        client.force_login(user)
        self._cookies = f"sessionid={client.cookies['sessionid'].value}; csrftoken={_TOKEN}"
        self._application = WSGIHandler()
        self.reply = b""

    def cpu_ms(self, method: str, path: str, gzip: bool = True, **fields: object) -> float:
        from django.test import RequestFactory

        encoded = urlencode({**fields, "csrfmiddlewaretoken": _TOKEN})
        body = encoded.encode() if method == "POST" else b""
        environ = RequestFactory().generic(method, path).environ | {
            "QUERY_STRING": "" if body else encoded,
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(body)),
            "wsgi.input": BytesIO(body),
            "HTTP_COOKIE": self._cookies,
            "HTTP_HX_REQUEST": "true",
            "HTTP_ACCEPT_ENCODING": "gzip" if gzip else "",
        }
        ignore: Any = lambda *_: None  # noqa: E731
        start = time.process_time()
        response = self._application(environ, ignore)
        self.reply = b"".join(response)
        response.close()
        spent = time.process_time() - start
        if response.status_code not in (200, 204) or response.has_header("X-Refused"):
            raise RuntimeError(f"{method} {path} {fields}: {response.status_code}")
        return 1000 * spent


def run(quick: bool) -> None:
    with throwaway_site():
        _add_empty_view()
        times: dict[str, list[float]] = defaultdict(list)
        sizes: list[int] = []
        _play(0, defaultdict(list), [], most=40 if quick else 300)  # another game warms the caches
        gc.freeze()
        for seed in range(1, 2 if quick else 4):
            _play(seed, times, sizes, most=40 if quick else 600)
        empty = statistics.mean(times.pop("empty"))
        report("Signed-in empty view", empty, "CPU ms")
        for label, spent in times.items():
            report(f"{label} (mean of {len(spent)})", statistics.mean(spent), "CPU ms", empty)
        report("Largest reply to a move, compressed", max(sizes), "bytes")


def _add_empty_view() -> None:
    from django.contrib.auth.decorators import login_required
    from django.http import HttpResponse
    from django.urls import path

    from domination_site.urls import urlpatterns

    urlpatterns.insert(0, path("empty", login_required(lambda request: HttpResponse())))


def _play(seed: int, times: dict[str, list[float]], sizes: list[int], most: int) -> None:
    from accounts.models import User
    from games import bots
    from games.store.table import load_table
    from games.table.choices import move_value

    users = [User.objects.create_user(f"player-{seed}-{seat}") for seat in range(4)]
    browsers: dict[int | None, _Browser] = {user.pk: _Browser(user) for user in users}
    games = {"Move": _game(users, seed, 0), "Move, after 2,000": _game(users, seed, _LONG_LOG)}
    watcher = browsers[users[0].pk]
    watcher.cpu_ms("GET", f"/games/{games['Move']}/", gzip=False)
    poll_pass = re.findall(r"pass=(\w+)", watcher.reply.decode())[0]
    rng = random.Random(seed)
    for _ in range(most):
        table = load_table(games["Move"])
        if table.mover is None:
            return
        move = move_value(bots.choose("normal", table.state, rng))
        url, shown = f"/games/{table.game.pk}/", _shown(table)
        times["empty"].append(watcher.cpu_ms("GET", "/empty"))
        poll = watcher.cpu_ms("GET", f"{url}changes/", True, **shown, **{"pass": poll_pass})
        times["Unchanged poll"].append(poll)
        # The second of the two finds what the first drew in the caches, so they take turns.
        for label in rng.sample(list(games), 2):
            table = load_table(games[label])
            browser, url = (
                browsers[table.players[table.game.seat or 0].user_id],
                f"/games/{table.game.pk}/move/",
            )
            times[label].append(browser.cpu_ms("POST", url, True, move=move, **_shown(table)))
            sizes.append(len(browser.reply))


def _shown(table: "Table") -> dict[str, int]:
    return {"version": table.game.seq, "revision": table.game.revision}


def _game(users: list["User"], seed: int, log_length: int) -> str:
    """A game in its starting position, whatever its log holds, with dice fixed by the seed."""
    from games.engine.turn import legal_actions
    from games.models import Actor
    from games.services import lobby, play
    from games.services.locking import locked

    game_id = lobby.create_game(users[0], lobby.Setup(seats=len(users))).game.pk
    for user in users[1:]:
        lobby.join(game_id, user, "")
    with locked(game_id) as table:
        start = table.state
        while table.mover and table.game.seq < log_length:
            play.perform(table, table.mover, legal_actions(table.state)[-1], Actor.PLAYER)
        if log_length:
            table.append(0, Actor.PLAYER, {"do": "undo"}, (start, []))
        table.game.dice_secret, table.game.dice_drawn = f"{seed:064x}", 0
    return game_id
