"""A parent and a child on one phone play a friend, and are called by mail."""

from playwright.sync_api import expect

from accounts.text_direction import plain
from games.models import Game
from games.store.table import load_table
from tests.browser.test_lobby import check
from tests.browser.test_newcomers import tap
from tests.support.games import fresh
from tests.support.mail import delivered, member, path_in
from tests.support.table import TablePage


def test_a_parent_and_child_against_a_friend(new_page, settings):
    mum, fred = (member(name, mail_delay_minutes=0) for name in ("Mum", "Fred"))
    home, away = new_page(mum, phone=True), new_page(fred, phone=True)
    home.goto("/games/new/")
    home.get_by_role("radio", name="3", exact=True).check()
    home.get_by_text("More clocks, maps and rules").tap()
    home.get_by_text("Several people on one device").tap()
    home.get_by_label("Who else plays on your device?").fill("Mia")
    check(home)
    tap(home, "Create game")

    away.goto(home.get_by_label("Send this link").input_value().removeprefix(settings.SITE_URL))
    expect(away.locator("#seats")).to_contain_text("on Mum’s device")
    check(away)
    tap(away, "Join the game")
    table = load_table(Game.objects.get().pk)

    def follow_the_call():
        """Opens the one mail that calls the seat to move."""
        mover = fresh(table).mover
        name = plain(mover.name)
        [call] = [each for each in delivered() if " turn]" in each.subject]
        assert call.to == ["fred@example.org" if name == "Fred" else "mum@example.org"]
        assert plain(call.subject).startswith("[Mia’s turn]" if name == "Mia" else "[Your turn]")
        page = away if name == "Fred" else home
        page.goto(path_in(call))
        if page is home:
            expect(page.locator(f"#status.seat-{mover.seat} h1")).to_contain_text(name)
        return TablePage(page, touch=True)

    for _ in table.players:
        phone = follow_the_call()
        phone.press(phone.page.locator("#good-sites a").first)
        phone.press(phone.button("Place my castle here"))
    for _ in table.players:
        phone = follow_the_call()
        phone.take_income()
        phone.end_turn()

    table = fresh(table)
    assert (table.state.round, table.game.rated) == (2, False)
    assert all(each.turns_played and not each.missed_turns for each in table.players)
