"""Chromium for browser tests. A page fails its test if its console was not clean."""

import pytest

from tests.support.programs import require

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
NO_CALLS_HOME = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Contrast is most of axe's work, so it is measured once for each style of text: the same colour and
# size, inside the same kinds of element with the same backgrounds.
_RUN_AXE = """async ([runOnly, readable]) => {
  const setting = (element) => {
    if (!element) return "";
    const { backgroundColor, opacity } = getComputedStyle(element);
    const own = [element.tagName, element.getAttribute("class"), backgroundColor, opacity];
    return `${setting(element.parentElement)}>${own}`;
  };
  const hasText = (node) => node.nodeType === Node.TEXT_NODE && /[\\p{L}\\d]{2}/u.test(node.data);
  const seen = new Set(readable), samples = new Map(), repeats = [];
  for (const element of document.body.querySelectorAll("*")) {
    if (![...element.childNodes].some(hasText) || !element.checkVisibility()) continue;
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const style = `${setting(element)} ${[color, fontSize, fontWeight, element.disabled]}`;
    if (seen.has(style)) repeats.push(element);
    else samples.set(element, style), seen.add(style);
  }
  for (const element of repeats) element.toggleAttribute("data-repeat");
  axe.configure({ rules: [{ id: "color-contrast", selector: ":not([data-repeat])" }] });
  const { violations, incomplete } = await axe.run({
    runOnly, resultTypes: ["violations", "incomplete"], elementRef: true,
  });
  for (const element of repeats) element.toggleAttribute("data-repeat");
  for (const { element } of incomplete.flatMap(({ nodes }) => nodes)) samples.delete(element);
  return { violations, readable: [...samples.values()] };
}"""


def launch(chromium, program="chromium", **options):
    return chromium.launch(executable_path=require(program), args=NO_CALLS_HOME, **options)


@pytest.fixture(scope="session")
def browser():
    """Chromium without its own windows and menus, which take half of a test's CPU."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, "chromium-headless-shell")


@pytest.fixture
def open_browser(browser):
    """Opens a page with cookies of its own: `open_browser(base_url, phone=True)`.

    `page.problems` lists console errors, which include CSP violations and failed requests, and
    uncaught exceptions. A test that causes one on purpose clears the list.

    Nothing moves unless a test asks for `motion`, since every frame is painted in software.
    """
    pages = []

    def open_page(base_url, *, phone=False, javascript=True, dark=False, motion=False, **options):
        context = browser.new_context(
            **(PHONE if phone else DESKTOP) | options,
            base_url=base_url,
            java_script_enabled=javascript,
            color_scheme="dark" if dark else "light",
            reduced_motion="no-preference" if motion else "reduce",
        )
        page = context.new_page()
        page.problems, page.readable_styles = [], []
        if not (javascript or motion):  # or each page's buttons would rest for a moment
            devtools = context.new_cdp_session(page)
            devtools.send("Animation.enable")
            devtools.send("Animation.setPlaybackRate", {"playbackRate": 100})

        def note(message):
            if message.type == "error":
                page.problems.append(f"{message.text} ({message.location['url']})")

        page.on("console", note)
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        pages.append(page)
        return page

    yield open_page
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert not problems, f"The console was not clean: {problems}"


@pytest.fixture
def new_page(live_server, transactional_db, open_browser):
    """Opens a page on `live_server`, signed in if given a user: `new_page(alice, phone=True)`."""
    from django.test import Client

    def open_page(user=None, **options):
        page = open_browser(live_server.url, **options)
        if user:
            client = Client()
            client.force_login(user)
            page.context.add_cookies(
                [
                    {"name": name, "value": cookie.value, "url": live_server.url}
                    for name, cookie in client.cookies.items()
                ]
            )
        return page

    return open_page


@pytest.fixture
def page(new_page):
    return new_page()


def assert_accessible(page, both_themes=False):
    """Runs axe. Only contrast depends on the theme, so no other rule is run in the second."""
    _run_axe(page, {"type": "tag", "values": WCAG_22_AA})
    if both_themes:
        is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
        page.emulate_media(color_scheme="light" if is_dark else "dark")
        _run_axe(page, ["color-contrast"])


def _run_axe(page, rules):
    from axe_playwright_python.base import AXE_SCRIPT, AxeResults

    known = len(page.problems)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(_RUN_AXE, [rules, page.readable_styles])
    page.readable_styles += found["readable"]
    del page.problems[known:]  # axe's own styles break the policy
    results = AxeResults(found)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
