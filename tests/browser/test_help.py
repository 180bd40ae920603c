from games.help import TOPICS
from tests.browser.test_lobby import check


def test_the_help_is_accessible_and_fits_a_phone(new_page):
    page = new_page(phone=True)
    page.goto("/")
    page.get_by_role("link", name="Help", exact=True).click()
    check(page, both_themes=True)
    for topic in TOPICS.values():
        page.get_by_role("link", name=str(topic.title)).click()
        page.get_by_role("heading", name=str(topic.title), level=1).wait_for()
        check(page, both_themes=True)
        page.get_by_role("link", name="More help").click()
