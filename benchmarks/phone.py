"""Chromium as a slow phone on a slow network. Import this once Django is set up."""

import random
import sys
from pathlib import Path
from typing import Any, NamedTuple

from django.test import Client
from playwright.sync_api import Browser, Locator, Page

from accounts.models import User
from tests.support.browser import PHONE
from tests.support.table import TablePage

_LATENCY_MS = 150
_BYTES_A_SECOND = {"downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
_PAUSE_MS = (700, 1500)  # before a tap; uneven, so that taps fall anywhere between two polls
_FINGER_DOWN_MS = 60  # a quick tap
_IN_TIME = "Promise.race([{}, new Promise((_, fail) => setTimeout(fail, 30000, 'Never painted'))])"


class Tap(NamedTuple):
    """Milliseconds since the finger lifted."""

    is_move: bool
    taken: float
    done: float
    seen: float | None  # by the opponent


def phone(browser: Browser, url: str, user: User | None, slowed: float) -> Page:
    """A slow phone that is signed in, with an empty cache."""
    assert user
    options: dict[str, Any] = PHONE
    context = browser.new_context(**options, base_url=url)
    client = Client()
    client.force_login(user)
    context.add_cookies(
        [{"name": "sessionid", "value": client.cookies["sessionid"].value, "url": url}]
    )
    context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    page = context.new_page()
    page.on("pageerror", lambda error: print(f"The page failed: {error}", file=sys.stderr))
    page.goto("/healthz")  # or the site's process would be started, unslowed, by the timed visit
    tools = context.new_cdp_session(page)
    tools.send("Network.enable")
    network = {"offline": False, "latency": _LATENCY_MS, **_BYTES_A_SECOND}
    tools.send("Network.emulateNetworkConditions", network)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    return page


def awaited(page: Page, promise: str) -> Any:
    return page.evaluate(_IN_TIME.format(promise))


class TimedTable(TablePage):
    def __init__(self, page: Page, opponent: Page | None, chance: random.Random) -> None:
        super().__init__(page, touch=True)  # type: ignore[no-untyped-call]
        self.opponent, self.chance = opponent, chance
        self.taps: list[Tap] = []
        self._tools = page.context.new_cdp_session(page)

    def press(self, control: Locator) -> None:
        control.tap(trial=True)  # brings it into view, and waits until nothing covers it
        box = control.bounding_box()
        assert box
        if self.opponent:
            self.opponent.evaluate(f"void (window.seen = stopwatch.versionPainted({self.version}))")
        self.page.wait_for_timeout(self.chance.uniform(*_PAUSE_MS))
        self.page.evaluate("void (window.tap = stopwatch.nextTap())")
        self._tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        times = awaited(self.page, "tap")
        start, is_move = times["tapped"], times["isMove"]
        seen = awaited(self.opponent, "seen") - start if self.opponent and is_move else None
        self.taps.append(Tap(is_move, times["taken"] - start, times["done"] - start, seen))

    def _tap(self, x: float, y: float) -> None:
        """Playwright's own tap runs scripts in the slowed page, and lifts as it touches."""
        down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        self._tools.send("Input.dispatchTouchEvent", down)
        self.page.wait_for_timeout(_FINGER_DOWN_MS)
        self._tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
