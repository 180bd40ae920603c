"""Debian's Firefox and WebKit, which Playwright can't drive. Both are spoken to in WebDriver."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager

from django.test import Client

from domination_site.supervisor import end_with_parent
from tests.support.programs import free_port, is_listening, require, wait_for

# Without these, Firefox would look up its maker's servers.
_NO_CALLS_HOME = {"network.dns.disabled": True, "network.proxy.type": 0}
_FIND = """
    const [selector, text] = arguments;
    const says = (each) => each.textContent.replace(/\\s+/g, " ").includes(text);
    const found = [...document.querySelectorAll(selector)].find(
        (each) => each.getClientRects().length && says(each));
    if (!found) return null;
    const box = found.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    const isWhole = box.top >= 0 && box.bottom <= innerHeight + 1;
    return { x, y, inView: isWhole && found.contains(document.elementFromPoint(x, y)) };
"""
_WATCH = """
    window.problems = [];
    addEventListener("error", (event) => problems.push(event.message));
    addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => problems.push(event.violatedDirective));
"""


class Window:
    """What the tests ask of either driver. `run(script, *arguments)` runs in the page."""

    def __init__(self, driver, go, run, click_at):
        self.driver, self.go, self.run, self._click_at = driver, go, run, click_at

    def resize(self, width, height):
        """Of the page. The window's own bars come on top."""
        self.driver.set_window_rect(width=width, height=height)
        wait_for(lambda: self.run("return outerWidth") == width, "the window to resize", 30)
        bars = self.run("return outerHeight - innerHeight")
        self.driver.set_window_rect(width=width, height=height + bars)

    def sign_in(self, site, user):
        client = Client()
        client.force_login(user)
        self.go(f"{site}/help/")
        for name, cookie in client.cookies.items():
            self.driver.add_cookie({"name": name, "value": cookie.value, "path": "/"})

    def open(self, url):
        self.go(url)
        self.run(_WATCH)

    @property
    def problems(self):
        """Uncaught errors and CSP violations since `open`. None if the page was loaded again."""
        return self.run("return window.problems ?? null")

    def find(self, selector, text=""):
        """Waits until it is drawn, and says where. A handle would go stale with the next reply."""
        return wait_for(lambda: self.run(_FIND, selector, text), f"{selector} {text}", 30)

    def await_in_view(self, selector, text=""):
        """Whole, and with nothing over its middle."""
        wait_for(lambda: self.find(selector, text)["inView"], f"a view of {selector} {text}", 30)

    def click(self, selector, text=""):
        place = self.find(selector, text)
        self._click_at(place["x"], place["y"])

    def await_gone(self, selector):
        wait_for(lambda: not self.run(_FIND, selector, ""), f"{selector} to go", 30)


@contextmanager
def _running(command, folder, environment=(), **options):
    """With a home of its own, and ended together with every process that it starts."""
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "TMPDIR"), str(folder))
    with (folder / "log").open("a") as log:
        process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], **homes, **dict(environment)},
            start_new_session=True,
            preexec_fn=end_with_parent,
            **{"stdout": log, "stderr": log} | options,
        )
    with process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(folder):
    from marionette_driver.marionette import Marionette

    port = free_port()
    settings = _NO_CALLS_HOME | {"marionette.port": port}
    (folder / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items())
    )
    command = [require("firefox-esr"), "--headless", "--marionette", "--profile", folder]
    with _running(command, folder):
        wait_for(lambda: is_listening(port), "Firefox to start")
        driver = Marionette(port=port)
        driver.start_session()

        def run(script, *arguments):
            return driver.execute_script(script, arguments, sandbox=None)

        def click_at(x, y):
            driver.actions.sequence("pointer", "mouse").pointer_move(x, y).click().perform()

        try:
            yield Window(driver, driver.navigate, run, click_at)
        finally:
            driver.delete_session()


@contextmanager
def webkit(folder):
    from selenium.webdriver import ActionChains, Remote, WebKitGTKOptions

    port = free_port()
    command = [require("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    xvfb = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with _running(xvfb, folder, stdout=subprocess.PIPE) as screen:
        display = {"DISPLAY": f":{int(screen.stdout.readline())}"}
        # With no graphics card, compositing is done in software and is very slow.
        with _running(command, folder, display | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}):
            wait_for(lambda: is_listening(port), "WebKit's driver to start")
            with Remote(f"http://127.0.0.1:{port}", options=WebKitGTKOptions()) as driver:

                def click_at(x, y):
                    actions = ActionChains(driver, duration=0)
                    actions.w3c_actions.pointer_action.move_to_location(x, y).click()
                    actions.perform()

                yield Window(driver, driver.get, driver.execute_script, click_at)
