"""Three people play a whole game on one phone, with no account."""

from playwright.sync_api import expect

from accounts.text_direction import plain
from games.engine.cards import cards
from games.models import Game, Notice, Offer, Status
from games.store.table import load_table
from tests.support.browser import assert_accessible
from tests.support.games import arrange, fresh
from tests.support.table import TablePage


def test_a_game_of_three_on_one_phone(new_page):
    page = new_page(None, phone=True)
    page.goto("/")
    page.get_by_role("link", name="Play on this device").tap()
    for number, name in enumerate(("Mia", "Tom", "Grandpa"), 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_selector("#table")
    phone, table = TablePage(page, touch=True), load_table(Game.objects.get().pk)
    names = [plain(name) for name in table.names]

    def take_the_phone():
        mover = fresh(table).game.seat
        if page.locator("#table").get_attribute("data-as") != str(mover):
            expect(page.locator("#pass h2")).to_contain_text(names[mover])
            expect(page.locator("#notes-text")).to_be_hidden()
            page.locator("#pass a").tap()
            page.wait_for_selector(f'#table[data-as="{mover}"]')
            page.wait_for_load_state()
        expect(page.locator(f"#status.seat-{mover} h1")).to_contain_text(names[mover])

    while fresh(table).state.phase == "setup":
        take_the_phone()
        phone.press(page.locator("#good-sites a").first)
        phone.press(phone.button("Place my castle here"))

    take_the_phone()
    phone.take_income()
    phone.await_version(arrange(table, hands={0: cards(wood=1), 2: cards(ore=1)}).game.seq)
    phone.offer({"wood": 1}, {"ore": 1}, to=names[2])
    phone.press(page.locator('[name="accept"]'))
    assert Offer.objects.get().status == "accepted"
    assert fresh(table).state.hands[::2] == (cards(ore=1), cards(wood=1))

    phone.open_drawer("private notes")
    page.locator("#notes-text").fill("Sail north")
    phone.press(phone.button("Save notes"))
    phone.end_turn()
    assert_accessible(page)

    take_the_phone()
    expect(page.locator("#notes-text")).to_have_value("")
    phone.resign()
    take_the_phone()
    phone.take_income()
    phone.end_turn()
    take_the_phone()
    phone.resign()

    expect(page.locator("#status h1")).to_contain_text(names[2])
    expect(page.get_by_role("link", name="Play again")).to_be_visible()
    game = fresh(table).game
    assert (game.status, game.winner, game.rated) == (Status.FINISHED, 2, False)
    assert [each.notes for each in fresh(table).players] == ["Sail north", "", ""]
    assert not Notice.objects.exists()
