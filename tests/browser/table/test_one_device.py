"""Several people play on one phone."""

import re

from playwright.sync_api import expect

from accounts.text_direction import plain
from games.engine.cards import cards
from games.engine.state import Holding
from games.models import Game, Notice, Offer, Status
from games.play import offers, private_messages
from games.store.table import load_table
from tests.support.browser import assert_accessible
from tests.support.games import arrange, fresh, make_user, past_setup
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


def test_private_words_and_notes_are_covered_again_when_the_phone_is_passed(sit):
    table = past_setup(3, [make_user("Mum"), make_user("Fred")], companions=("Mia",))
    mum, _, fred = (each.user for each in table.players)
    hands = dict.fromkeys(range(3), cards(wood=1, ore=1))
    table = arrange(table, hands=hands, phase="building", rolls_left=0)
    private_messages.send(table.game.pk, fred, mum.pk, "Shall we attack Mia?")
    offers.make(table.game.pk, fred, cards(wood=1), cards(ore=1), 0, note="For your army")
    phone = sit(table, 0, phone=True)
    page = phone.page
    page.get_by_text("Show its note").tap()
    phone.open_drawer("private notes")
    page.locator("#to-chat").tap()
    page.get_by_text("Show a private message").first.tap()
    expect(page.get_by_text("Shall we attack Mia?")).to_be_visible()
    page.get_by_label("Close the chat").tap()
    uncovered = page.locator("#notes[open], .remarks [open], .offer-note[open]")
    expect(uncovered).to_have_count(3)

    phone.end_turn()
    expect(page.locator("#pass h2")).to_contain_text("Mia")
    expect(page.locator(".offer-note")).to_be_visible()
    expect(uncovered).to_have_count(0)

    page.locator("#pass a").tap()
    page.wait_for_selector('#table[data-as="1"]')
    assert not any(words in page.content() for words in ("attack Mia", "For your army"))


def test_a_childs_plan_stays_hers_on_a_reload_and_is_covered_once_closed(sit):
    table = past_setup(3, [make_user("Mum"), make_user("Fred")], companions=("Mia",))
    homes = enumerate(("frosthold", "sunspire", "duskgate"))
    castles = {island: Holding(seat, castle=True) for seat, island in homes}
    phone = sit(arrange(table, dict.fromkeys(table.state.islands) | castles), 0, phone=True)
    page = phone.page
    page.goto(f"/games/{table.game.pk}/?as=1")
    phone.open_drawer("Game options")
    phone.press(page.get_by_role("link", name="Plan ahead"))
    phone.press(phone.island("Ochre"))
    phone.press(phone.button(re.compile("^Village")))
    phone.press(phone.sheet.get_by_role("link", name="Your plan"))
    page.reload()
    expect(phone.sheet).to_contain_text("Village on Ochre")
    expect(page.locator("#map .ghost:visible")).to_have_count(2)
    phone.close_sheet()
    expect(page.locator("#map .ghost:visible")).to_have_count(0)
    assert [bool(each.plan) for each in fresh(table).players] == [False, True, False]
