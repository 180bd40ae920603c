"""The coach on a phone."""

import re

from playwright.sync_api import expect

from games.engine.cards import cards
from games.engine.state import Holding
from games.models import Game
from tests.browser.table.test_first_screen import assert_in_view
from tests.support.browser import assert_accessible
from tests.support.games import arrange, fresh, load_dice
from tests.support.scenes import frontier


def test_from_a_warning_to_the_next_level_with_one_tap_for_each_suggestion(sit, by_rule_of_thumb):
    islands = {
        "frosthold": None,
        "heartstone": Holding(0, castle=True, base="village", boats=1, armies=(0, 0, 1)),
        "cinder": Holding(1, castle=True, boats=1, armies=(0,)),
        "sunspire": None,
    }
    table = arrange(frontier(cards(ore=12)), islands)
    table.game.players.filter(seat=1).update(user=None, bot="easy")
    Game.objects.update(rated=False, unrated_because="bot")
    load_dice(table, 6, 1)
    red = sit(table, phone=True)
    expect(red.page.locator(".turn .hint")).to_contain_text("If your castle falls")
    assert_in_view(red.page, ".turn .error", ".dock .main", if_tall=[".attacks button"])

    red.press(red.page.get_by_role("link", name="Suggest a move"))
    expect(red.sheet).to_contain_text("a step towards taking a castle")
    expect(red.sheet).not_to_contain_text("chance to win")
    assert_accessible(red.page)
    while not fresh(table).game.is_over:
        expect(red.button("Do that")).to_be_in_viewport(ratio=1)
        red.press(red.button("Do that"))
    assert red.presses - 1 < fresh(table).game.seq - table.game.seq
    red.button("Play the normal bot").tap()
    expect(red.page).not_to_have_url(re.compile(table.game.pk))
    assert fresh(table).game.rematch.players.filter(bot="normal").exists()
