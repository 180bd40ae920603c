import pytest

from games.help import TOPICS
from tests.browser.test_lobby import check


@pytest.mark.parametrize("dark", [False, True])
def test_the_help_is_accessible_and_fits_a_phone(new_page, dark):
    page = new_page(None, phone=True, dark=dark)
    page.goto("/")
    page.get_by_role("link", name="Help", exact=True).click()
    check(page)
    for topic in TOPICS.values():
        page.get_by_role("link", name=topic.title).last.click()
        page.get_by_role("heading", name=topic.title, level=1).wait_for()
        check(page)
