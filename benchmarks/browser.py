"""How soon the game page answers on a slow phone. Fails if a target is missed."""

import os
import random
import statistics
import sys
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings

from benchmarks.database import throwaway_sqlite_site
from benchmarks.measuring import report
from benchmarks.scale import speed
from tests.support.programs import require
from tests.support.site import Site

if TYPE_CHECKING:
    from playwright.sync_api import Browser

    from benchmarks.phone import Tap
    from games.store.table import Table
    from tests.support.table import TablePage

_SLOWED = 4  # times, on the machine that the targets are for


def run(quick: bool) -> None:
    from playwright.sync_api import sync_playwright

    from tests.support.browser import NO_CALLS_HOME

    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in this thread
    turns, chance = 1 if quick else 4, random.Random(1)
    report("the page's CPU is slowed by", slowed := max(1.0, _SLOWED * speed()))
    with (
        throwaway_sqlite_site(),
        Site(settings.DATA_DIR / "processes", DOMINATION_DATA=str(settings.DATA_DIR)) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=require("chromium"), args=NO_CALLS_HOME
        )
        site.start()
        # The first round warms the server.
        starts = [_cold_start(browser, site.url, slowed) for _ in range(2 * turns + 2)][1:]
        turn = partial(_turn, browser, site.url, slowed, chance)
        taps = [tap for _ in range(turns) for tap in turn(is_watched=False)]
        watched = [tap for _ in range(turns) for tap in turn(is_watched=True)]
    moves = [tap for tap in taps if tap.is_move]
    seen = [tap.seen for tap in watched if tap.seen is not None]
    met = [
        _judge("a look is painted", [tap.done for tap in taps if not tap.is_move], 100),
        _judge("a move is acknowledged", [tap.taken for tap in moves], 100),
        _judge("a move is finished", [tap.done for tap in moves], 400),
        _judge("the mail's link is playable", starts, 1500),
        # A median would hide the wait for the site's next look.
        _judge("an opponent sees a move", seen, 600, percentile=90),
    ]
    if not all(met):
        sys.exit("A target was missed.")


def _judge(label: str, times: list[float], target: int, percentile: int = 50) -> bool:
    figure = statistics.quantiles(times, n=100, method="inclusive")[percentile - 1]
    verdict = "within" if figure <= target else "MISSES"
    report(f"{label}: p{percentile} of {len(times)}", figure, f"ms, {verdict} {target}")
    report("  the slowest", max(times), "ms")
    return figure <= target


def _late_game() -> "Table":
    """Four players hold all but one island. Red is back to roll, with a round to catch up on."""
    from games.engine.actions import EndTurn
    from tests.support.games import act, arrange, load_dice, pass_turn
    from tests.support.scenes import crowded

    table: Table = act(crowded(), EndTurn())
    for _ in range(3):
        table = pass_turn(table)
    table = arrange(table, hands={0: (3, 3, 3, 3, 3)})
    load_dice(table, 2, 6, 1)
    return table


def _mails_link(table: "Table") -> str:
    from games.notices.text import text_of_notice

    notice = table.game.notices.filter(topic="turn").latest("pk")
    return urlsplit(text_of_notice(notice, table).link)._replace(scheme="", netloc="").geturl()


def _cold_start(browser: "Browser", url: str, slowed: float) -> float:
    from benchmarks.phone import awaited, phone

    table = _late_game()
    page = phone(browser, url, table.players[0].user, slowed)
    page.goto(_mails_link(table), wait_until="commit")
    playable = float(awaited(page, "stopwatch.playable"))
    assert page.get_by_role("button", name="Roll").is_enabled()
    page.context.close()
    return playable


def _turn(
    browser: "Browser", url: str, slowed: float, chance: random.Random, is_watched: bool
) -> list["Tap"]:
    """Slowing a page keeps a core busy, so only the one that is being timed is slowed."""
    from benchmarks.phone import TimedTable, phone

    table = _late_game()
    page = phone(browser, url, table.players[0].user, 1 if is_watched else slowed)
    opponent = phone(browser, url, table.players[1].user, slowed) if is_watched else None
    pages = [page, opponent] if opponent else [page]
    for each in pages:
        each.goto(f"/games/{table.game.pk}/")
    if opponent:
        opponent.locator("#players .here:not(:empty)").first.wait_for(state="attached")
    red = TimedTable(page, opponent, chance)
    _play(red)
    for each in pages:
        each.context.close()
    return red.taps


def _play(red: "TablePage") -> None:
    red.roll()
    red.build("boat", "Heartstone")
    red.close_sheet()
    red.press(red.page.get_by_role("link", name="Your cards"))
    red.close_sheet()
    red.sail("Ironpeak", "Heartstone")
    red.close_sheet()
    red.attack("Heartstone", "Cinder", 2)
    red.close_sheet()
    red.end_turn()
