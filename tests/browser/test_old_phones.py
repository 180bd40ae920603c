"""iOS 15 is the last that an iPhone 6s or 7 gets. Chromium stands in, less what that lacks."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.actions import Build, EndTurn
from games.lobby import seating
from games.models import Game
from games.models.setup import Setup
from tests.support.games import act, make_user
from tests.support.programs import ROOT
from tests.support.scenes import frontier

TOO_NEW = {
    ".js": r"requestSubmit|showPicker|checkVisibility|Popover\(|\(\?<[=!]|static \{"
    r"|\.to(?:Sorted|Reversed|Spliced)\(|\.groupBy\(|withResolvers|fromAsync|URL\.(?:canP|p)arse"
    r"|AbortSignal\.any|requestIdleCallback",
    ".css": r"color-mix\(|light-dark\(|@container|@scope|@property|subgrid|\dr?lh\b|\dcq[a-z]"
    r"|@media[^{]*[<>]|(?:^|[{;])\s*&|\(from "
    r"|:user-(?:in)?valid|:popover-open|overflow[-xy]*: clip",
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_no_script_or_style_needs_a_later_safari(kind):
    apps = ("accounts", "clubs", "domination_site", "games", "web")
    files = [file for app in apps for file in (ROOT / app).rglob(f"*{kind}")]
    assert files
    found = {file.name: re.findall(TOO_NEW[kind], file.read_text(), re.MULTILINE) for file in files}
    assert {name: uses for name, uses in found.items() if uses} == {}


def test_the_game_page_and_the_replay_follow_without_abort_signal_timeout(new_page):
    table = frontier()
    page = new_page(table.players[1].user, phone=True, motion=True)
    page.add_init_script("delete AbortSignal.timeout")
    page.goto(f"/games/{table.game.pk}/")
    act(table, Build("boat", "frosthold"), EndTurn())
    expect(page).to_have_title(re.compile("^● Your turn"))

    page.goto(f"/games/{table.game.pk}/replay/?step=0")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("step=1$"))


def test_a_deed_with_no_way_back_asks_first_without_popovers(new_page):
    red = make_user("red")
    game = seating.create_game(red, Setup()).game
    page = new_page(red, phone=True)
    page.add_init_script("delete HTMLElement.prototype.popover")
    page.goto(f"/games/{game.pk}/")
    page.eval_on_selector_all("[popover]", "all => all.map(e => e.removeAttribute('popover'))")
    expect(page.get_by_role("button", name="Yes, cancel it")).to_be_hidden()

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Cancel the game").click()
    assert not Game.objects.get().is_over
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Cancel the game").click()
    expect(page.get_by_text("The game is cancelled.")).to_be_visible()
