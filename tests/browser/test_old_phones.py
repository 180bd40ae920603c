"""iOS 15 is the last that an iPhone 6s or 7 gets. Chromium stands in, less what that lacks."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.actions import Build, EndTurn
from tests.support.games import act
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
    apps = ("accounts", "domination_site", "games")
    files = [file for app in apps for file in (ROOT / app).rglob(f"*{kind}")]
    assert files
    found = {file.name: re.findall(TOO_NEW[kind], file.read_text(), re.MULTILINE) for file in files}
    assert {name: uses for name, uses in found.items() if uses} == {}


def test_the_game_page_and_the_replay_follow_without_abort_signal_timeout(new_page):
    table = frontier()
    page = new_page(table.players[1].user, phone=True)
    page.add_init_script("delete AbortSignal.timeout")
    page.goto(f"/games/{table.game.pk}/")
    act(table, Build("boat", "frosthold"), EndTurn())
    expect(page).to_have_title(re.compile("^● Your turn"))

    page.goto(f"/games/{table.game.pk}/replay/?step=0")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("step=1$"))
