import random
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psycopg

from tests.drill import audit
from tests.drill.faults import FAULTS, Parts, stop_redis
from tests.drill.phones import Phones
from tests.drill.players import Players
from tests.support.api_game import ApiGame
from tests.support.flaky import FlakyServices
from tests.support.programs import wait_for
from tests.support.servers import Postgres, Redis
from tests.support.site import Site

_PASSWORD = "correct horse battery"
_PATIENCE_SECONDS = 300


def run_drill(games: int, rounds: int, seed: int, *, hurry: bool) -> dict[str, int]:
    """Raises if anything was lost. `hurry` skips the minutes for which a failed mail waits."""
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres(durable=True))
        redis, services = stack.enter_context(Redis()), stack.enter_context(FlakyServices())
        smtp, allowed = services.smtp, f"{services.push.allow},{services.chat.allow}"
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        urls = {"DATABASE_URL": postgres.migrated_database(), "REDIS_URL": redis.url}
        site = stack.enter_context(
            Site(folder, (), EMAIL_URL=smtp.url, WEBHOOK_ALLOW=allowed, LOG_LEVEL="warning", **urls)
        )
        drill = _Drill(Parts(site, postgres, redis, smtp), services, random.Random(seed))
        try:
            return drill.run(games, rounds, hurry)
        except Exception:
            print(site.log[-20_000:])
            raise
        finally:
            for players in drill.tables:
                players.abandoned = True


class _Drill:
    def __init__(self, parts: Parts, services: FlakyServices, chance: random.Random) -> None:
        self.parts = parts
        self.site = parts.site
        self.services = services
        self.chance = chance
        self.tables: list[Players] = []

    def query(self, sql: str, *values: Any) -> list[Any]:
        with psycopg.connect(self.site.environment["DATABASE_URL"]) as connection:
            return connection.execute(sql, values).fetchall()

    def run(self, games: int, rounds: int, hurry: bool) -> dict[str, int]:
        faults = [fault for _ in range(rounds) for fault in self.chance.sample(FAULTS, len(FAULTS))]
        self.parts.start("web", "worker", "beat 1", "beat 2")
        self.site.wait_until_healthy("web")
        names = [f"player{n}" for n in range(2 * games + 3 * len(faults))]
        tokens = iter(self.site.make_players(*names, password=_PASSWORD))
        phones = Phones(self.site, self.services, names[1::2])
        self.services.start_failing()
        for _ in range(games):
            self._start_game(tokens, people=2)

        for fault in faults:
            print(fault.__name__.replace("_", " "), flush=True)
            self._start_game(tokens, people=1)
            left_waiting = self._start_game(tokens, people=2)
            with fault(self.parts):
                left_waiting.leaving = True
                self._wait_for_play()
                if fault is stop_redis:
                    _sign_in(self.site, names[0])
            self._wait_for_play()

        for players in self.tables:
            players.leaving = True
        self._wait(lambda: not any(each.is_alive() for each in self.tables), "games to go on")
        self._wait(lambda: audit.all_is_settled(self.query, hurry), "all notices to be sent")
        self.site.manage("verify_games")
        assert all(process.poll() is None for process in self.site.processes.values())
        return {
            "faults": len(faults),
            "games": len(self.tables),
            "failed requests": sum(players.failures for players in self.tables),
            **audit.check_moves(self.query, self.tables),
            **audit.check_mail(self.query, self.parts.smtp),
            **audit.check_phones(self.query, phones),
            **{f"failures by {way}": count for way, count in self.services.failures.items()},
        }

    def _start_game(self, tokens: Iterator[str], people: int) -> Players:
        seats = [next(tokens) for _ in range(people)]
        game = ApiGame(self.site, seats, self.chance.getrandbits(32), bots=["easy"] * (2 - people))
        self.tables.append(Players(game))
        self.tables[-1].start()
        return self.tables[-1]

    def _wait_for_play(self) -> None:
        """Until people have moved, which takes the web, and bots too, which takes the sweep."""

        def moves() -> dict[str, int]:
            counted = self.query("SELECT actor, count(*) FROM games_action GROUP BY actor")
            return {"player": 0, "bot": 0} | dict(counted)

        wanted = {"player": moves()["player"] + 15, "bot": moves()["bot"] + 1}
        self._wait(lambda: all(moves()[who] >= n for who, n in wanted.items()), "play to go on")

    def _wait(self, is_done: Any, what: str) -> None:
        def done_or_failed() -> bool:
            return any(players.error for players in self.tables) or bool(is_done())

        wait_for(done_or_failed, what, _PATIENCE_SECONDS, every=0.3)
        for players in self.tables:
            if players.error:
                raise players.error


def _sign_in(site: Site, name: str) -> None:
    cookie = site.request("/accounts/login/").headers["Set-Cookie"].split(";")[0].strip()
    form = {"login": name, "password": _PASSWORD, "csrfmiddlewaretoken": cookie.split("=")[1]}
    headers = {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
    reply = site.request("/accounts/login/", urlencode(form).encode(), headers)
    assert "sessionid=" in str(reply.headers), "could not sign in"
