"""How long others wait while one player has 30 games against the hard bot on 200 islands."""

import os
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from benchmarks.database import site_with_celery
from benchmarks.measuring import report
from tests.support.programs import wait_for

_GAMES = 30
_SOME_DAY = timedelta(days=1)


def run(quick: bool) -> None:
    tries = 5 if quick else 20
    with site_with_celery() as (site, _):
        serve = [*site.command, "serve", "--only"]
        ways: dict[str, tuple[dict[str, list[str]], dict[str, str]]] = {
            "with Celery": ({role: [*serve, role] for role in ("worker", "beat")}, {}),
            "without Redis": ({"sweeper": [*site.command, "sweep"]}, {"REDIS_URL": ""}),
        }
        for number, (way, (commands, variables)) in enumerate(ways.items()):
            scene = _Scene(f"way{number}", tries)
            for role, command in commands.items():
                site.spawn(role, command, **variables)
            scene.measure(way)
            for role in commands:
                site.kill(role)
    print(f"  (load average {os.getloadavg()[0]:.1f})")


class _Scene:
    """Games that wait to be made due: the load, and another player's bots and deadlines."""

    def __init__(self, name: str, tries: int) -> None:
        from games.models import Game, Heartbeat
        from tests.support.big import big_game
        from tests.support.games import make_user, past_setup

        Game.objects.update(due_at=timezone.now() + _SOME_DAY)
        Heartbeat.objects.all().delete()
        hog, ann, *pair = (make_user(f"{name}-{who}") for who in ("hog", "ann", "ben", "cat"))
        self.load = [_bots_turn(big_game([hog], 600 + n, bots=("hard",))) for n in range(_GAMES)]
        self.bots = [_bots_turn(big_game([ann], 2, bots=("normal",))) for _ in range(tries)]
        self.clocks = [past_setup(users=pair) for _ in range(tries)]

    def measure(self, way: str) -> None:
        from games.models import Game, Heartbeat

        def row(table: Any) -> Any:
            return Game.objects.filter(pk=table.game.pk)

        wait_for(Heartbeat.objects.exists, "the first sweep")
        waits: dict[str, list[float]] = defaultdict(list)
        rng, long_ago = random.Random(1), timezone.now() - 30 * _SOME_DAY
        for bot, clock in zip(self.bots, self.clocks, strict=True):
            self._top_up()
            time.sleep(rng.random())
            row(clock).update(clock_started=long_ago, due_at=timezone.now())
            waits["a deadline"].append(_until(row(clock).filter(seq__gt=clock.game.seq).exists))
            self._top_up()
            row(bot).update(due_at=timezone.now())
            first = _until(row(bot).filter(seq__gt=bot.game.seq).exists)
            waits["another player's bot"].append(first)
            over = row(bot).filter(turn_seq__gt=bot.game.turn_seq)
            waits["that bot's whole turn"].append(first + _until(over.exists))
            assert self._thinking().exists(), "The load ran out."
        for what, seconds in waits.items():
            report(f"{way}: {what}, median", statistics.median(seconds), "s")
            report(f"{way}: {what}, worst", max(seconds), "s")

    def _thinking(self) -> Any:
        from games.models import Game

        return Game.objects.filter(pk__in=[table.game.pk for table in self.load], autopilot="bot")

    def _top_up(self) -> None:
        """Has all of the load due, giving each bot that has finished its turn another."""

        thinking = set(self._thinking().values_list("pk", flat=True))
        for table in self.load:
            if table.game.pk not in thinking:
                _bots_turn(table)
        now = timezone.now()
        self._thinking().filter(due_at__gt=now + _SOME_DAY / 2).update(due_at=now)


def _bots_turn(table: Any) -> Any:
    """Gives the bot the turn, and about as many cards as `hard` will still search with."""
    from games.models import Game
    from games.play import turns
    from games.store.locking import locked
    from tests.support.games import arrange

    arrange(table, hands={0: (3, 3, 3, 3, 3)}, seat=0, phase="building")
    with locked(table.game.pk) as table:
        turns.begin(table)
    Game.objects.filter(pk=table.game.pk).update(due_at=timezone.now() + _SOME_DAY)
    return table


def _until(done: Callable[[], bool]) -> float:
    started = time.monotonic()
    wait_for(done, "the sweep", 120, every=0.02)
    return time.monotonic() - started
