"""Chromium for browser tests. A page fails its test if its console was not clean."""

import pytest

from tests.support.programs import require

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
NO_CALLS_HOME = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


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
    """
    pages = []

    def open_page(base_url, *, phone=False, javascript=True, dark=False, **options):
        context = browser.new_context(
            **(PHONE if phone else DESKTOP) | options,
            base_url=base_url,
            java_script_enabled=javascript,
            color_scheme="dark" if dark else "light",
        )
        page = context.new_page()
        page.problems = []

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


def assert_accessible(page):
    from axe_playwright_python.base import AXE_SCRIPT, AxeResults

    options = {"runOnly": {"type": "tag", "values": WCAG_22_AA}, "resultTypes": ["violations"]}
    known = len(page.problems)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    run = "async options => ({violations: (await axe.run(options)).violations})"
    results = AxeResults(page.evaluate(run, options))
    del page.problems[known:]  # axe's own styles break the policy
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
