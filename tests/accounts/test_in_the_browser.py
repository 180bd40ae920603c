from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.mail.unsubscribe import Subscription
from accounts.models import User
from games.lobby import seating
from games.models import Message, Notice
from games.models.setup import Setup
from games.play import chat
from games.play.clocks import vacations
from games.players import blocking
from tests.support.browser import assert_accessible, launch
from tests.support.games import make_user, pass_turn, past_setup
from tests.support.mail import PASSWORD, delivered, member, path_in


def test_an_invitation_survives_sign_up_and_a_change_of_browser(new_page, settings):
    settings.SIGN_UP = "invitation"
    game = seating.create_game(make_user("red"), Setup(is_public=False, title="Club night")).game
    laptop = new_page(timezone_id="America/Sao_Paulo")
    laptop.goto(f"/games/{game.pk}/?key={game.invite_key}")
    for link in ("Sign in", "Sign up"):  # the long way, for whoever wants a password
        laptop.get_by_role("main").get_by_role("link", name=link).click()
    expect(laptop.get_by_label("Time zone")).to_have_value("America/Sao_Paulo")
    assert_accessible(laptop)
    for label, value in [("Name", "Ada"), ("Email", "ada@example.org"), ("Password", PASSWORD)]:
        laptop.get_by_label(label, exact=True).fill(value)
    laptop.get_by_role("button", name="Sign up").click()
    expect(laptop.get_by_role("heading", name="Check your email")).to_be_visible()

    phone = new_page(phone=True, javascript=False)
    phone.goto(path_in(delivered("ada@example.org")[0]))
    phone.get_by_role("button", name="Confirm").click()
    expect(phone.get_by_role("heading", name="Club night")).to_be_visible()
    expect(phone.get_by_role("button", name="Join")).to_be_visible()
    assert User.objects.get(username="Ada").time_zone == "America/Sao_Paulo"


def test_account_and_staff_pages_are_accessible_and_fit_a_phone(new_page, settings):
    ada, blue = member("Ada", is_staff=True, refused_email="ada@example.org"), make_user("blue")
    game = past_setup(users=[ada, blue]).game
    chat.say(game.pk, blue, "Rude" * 50)
    blocking.report(ada, blue, "Abuse", game, Message.objects.get())
    blocking.block(ada, blue)
    vacations.book(ada, timezone.localdate() + timedelta(days=2), 3)
    accounts = ["settings", "name", "email", "password/change", "vacation", "blocked", "delete"]
    page = new_page(ada, phone=True, dark=True)
    for path in [
        *(f"/accounts/{name}/" for name in accounts),
        Subscription(ada, "turn").link.removeprefix(settings.SITE_URL),
        "/players/blue/report/",
        *("/staff/", "/staff/reports/", f"/staff/games/{game.pk}/", f"/staff/players/{blue.pk}/"),
    ]:
        page.goto(path)
        assert page.url.endswith(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
        assert_accessible(page)


def test_the_turn_mail_is_readable_on_a_phone(new_page):
    pass_turn(past_setup(title="W" * 60))
    Notice.objects.update(due_at=timezone.now())
    [mail] = [mail for mail in delivered() if "Your turn" in mail.subject]
    [picture] = mail.attachments  # A browser knows no `cid:`, so it gets the picture another way.
    source = f"data:image/png;base64,{''.join(picture.get_payload().split())}"
    html = mail.alternatives[0].content.replace(f"cid:{picture['Content-ID'][1:-1]}", source)
    for dark in (False, True):
        page = new_page(phone=True, dark=dark)
        page.set_content(html)
        assert page.locator("img").evaluate("each => each.naturalWidth") == 540
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert_accessible(page)


class TestBackAfterSigningOut:
    @pytest.fixture
    def browser(self, browser):
        """With the back-forward cache, which Playwright turns off."""
        switch = "--disable-back-forward-cache"
        with launch(browser.browser_type, ignore_default_args=[switch]) as chromium:
            yield chromium

    def test_it_shows_nothing_private(self, new_page):
        ada = member("Ada")
        game = past_setup(users=[ada, make_user("blue")], is_public=True).game
        chat.say(game.pk, ada, "Between us")
        page = new_page(ada, javascript=False)
        paths = ["/accounts/settings/", f"/games/{game.pk}/chat/", "/accounts/logout/"]
        for path in paths:
            page.goto(path)
        page.get_by_role("main").get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
        for _ in paths:
            page.go_back(wait_until="commit")
            shown = page.evaluate("document.documentElement.outerHTML")
            assert (ada.email in shown, "Between us" in shown) == (False, False)
        assert page.evaluate("location.search") == "?next=/accounts/settings/"
