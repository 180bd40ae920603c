"""Scenes on the board. The page's clock is stopped, and moved on by hand."""

import json

import pytest
from playwright.sync_api import expect

from games.engine.actions import Attack, BeginCombat, Build, EndTurn, Roll, Sail
from tests.support.browser import assert_accessible
from tests.support.games import act, all_have_played, fresh, load_dice
from tests.support.scenes import frontier, siege
from tests.support.table import TablePage

ASSAULT = BeginCombat(), Attack("heartstone", "cinder", 1)
SPY_ON_SOUND = """
window.heard = [];
OscillatorNode.prototype.start = () => heard.push("note");
OscillatorNode.prototype.stop = () => {};
navigator.vibrate = () => heard.push("buzz");
"""


@pytest.fixture
def watch(new_page):
    def open_game(table, path="", motion=True, **options):
        page = new_page(table.players[1].user, phone=True, motion=motion, **options)
        page.add_init_script(SPY_ON_SOUND)
        page.clock.install(time=0)
        page.clock.pause_at(60)
        page.goto(f"/games/{table.game.pk}/{path}")
        return page

    return open_game


def run_until(page, words):
    for _ in range(100):
        if page.locator(".playback").get_by_text(words).is_visible():
            return
        page.clock.run_for(200)
    pytest.fail(f"No scene said {words!r}")


def repelled():
    return act(act(act(siege(3, 5), Build("boat", "frosthold")), *ASSAULT), EndTurn())


def test_a_catch_up_plays_once_and_again_on_request_and_holds_up_no_move(watch):
    table = repelled()
    page = watch(table)
    boat, attacker = (
        page.locator(f'.isle:not(.to-come):has-text("{island}") [href="#art-boat"]')
        for island in ("Frosthold", "Heartstone")
    )
    expect(page.locator(".caption")).to_be_visible()
    expect(boat).to_have_count(0)
    run_until(page, "red attacks your castle")
    expect(boat).to_have_count(1)
    expect(page.locator(".scene strong")).to_be_hidden()
    expect(attacker).to_have_count(0)
    run_until(page, "Your castle held")
    expect(attacker).to_have_count(1)
    expect(page.locator(".sides b")).to_have_text(["4", "8"])
    board, dice = (page.locator(part).bounding_box() for part in ("#map", ".announcer"))
    assert dice["y"] >= board["y"] + board["height"] - 1
    expect(page.locator(".scene strong")).to_be_in_viewport(ratio=1)
    page.clock.run_for(2000)
    expect(page.locator(".playback, .earlier, .to-come, .props")).to_have_count(0)

    page.reload()
    expect(page.locator(".battle-box use")).to_have_count(2)
    expect(page.locator(".playback")).to_have_count(0)
    page.get_by_role("button", name="Show these moves on the map").tap()
    page.get_by_role("button", name="Skip").tap()
    expect(page.locator(".playback, .earlier")).to_have_count(0)

    page.get_by_role("button", name="Show these moves on the map").tap()
    expect(page.locator(".caption")).to_be_visible()
    page.get_by_role("button", name="Roll").tap()
    expect(page.locator("#status")).to_have_attribute("data-version", str(table.game.seq + 1))
    expect(page.locator(".caption")).to_be_hidden()
    assert page.evaluate("heard") == []


def test_scripts_that_pile_up_count_the_battles_that_they_drop(watch):
    page = watch(frontier())
    page.keyboard.press("Escape")
    battle = {"do": "battle", "seq": 99, "seat": 0, "who": "red", "rank": 3, "ms": 2600}
    scenes = [battle | {"battles": 1, "say": "A battle"}] * 7
    markup = f"<template data-script='{json.dumps({'scenes': scenes})}'>"
    markup += f"<svg>{'<g></g>' * len(scenes)}</svg></template>"
    page.locator("#scenes").evaluate("(holder, markup) => holder.innerHTML = markup", markup)
    expect(page.locator(".caption")).to_contain_text("red fought 3 battles.")


def test_a_reply_with_no_scene_does_not_give_the_playing_one_away(watch):
    table = siege(3, 5)
    page = watch(table)
    blue = TablePage(page)
    blue.await_version(act(table, *ASSAULT).game.seq)
    run_until(page, "red attacks your castle")
    expect(page.locator(".to-come")).to_have_count(1)
    blue.await_version(act(table, EndTurn()).game.seq)
    expect(page.locator(".scene.battle:not(.decided)")).to_be_visible()
    for overlay in (".to-come", ".earlier", ".props"):
        expect(page.locator(overlay)).to_have_count(1)


@pytest.mark.parametrize("dice", [(6, 1), (1, 6)])
def test_the_attackers_page_gives_nothing_away_until_the_dice_have_fallen(new_page, dice):
    table = siege(*dice)
    page = new_page(table.players[0].user, phone=True, motion=True)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(f"/games/{table.game.pk}/?island=cinder")
    TablePage(page, touch=True).attack("Heartstone", "Cinder", 1)
    for opacity in "01":
        for part in (".side", "#status h1", "#status .round"):
            expect(page.locator(part)).to_have_css("opacity", opacity)
        page.clock.run_for(1300)


def test_an_ending_stays_hidden_while_its_battle_is_still_to_come(watch):
    page = watch(act(act(siege(6, 1), Build("boat", "frosthold")), *ASSAULT))
    run_until(page, "red built a boat")
    for part in ("#status h1", ".ending", ".story .log"):
        expect(page.locator(part)).to_have_css("opacity", "0")
    run_until(page, "Your castle fell")
    expect(page.locator("#status h1")).to_have_css("opacity", "1")


def test_a_rivals_move_leaves_the_field_that_is_being_filled_in(watch):
    table = frontier()
    page = watch(table, "?show=offer")
    picker = page.locator("#sheet select").first.element_handle()
    picker.focus()
    TablePage(page).await_version(act(table, Sail("heartstone", "anvil", ())).game.seq)
    assert picker.evaluate("picker => picker === document.activeElement")


def test_two_players_on_one_phone_each_see_what_they_missed(watch, new_page):
    table = siege(3, 5)
    page = watch(table)
    act(act(table, *ASSAULT), EndTurn())
    TablePage(page).await_version(act(table, Roll()).game.seq)
    watched = page.evaluate("localStorage.watched")
    red = new_page(table.players[0].user, motion=True)
    red.add_init_script(f"localStorage.watched = {watched!r}")
    red.clock.install(time=0)
    red.clock.pause_at(60)
    red.goto(f"/games/{table.game.pk}/")
    expect(red.locator(".caption")).to_contain_text("blue rolled")


def test_a_card_is_counted_as_it_lands_and_only_the_first_time(watch):
    table = act(frontier(), EndTurn())
    load_dice(table, 2)
    page = watch(table, viewport={"width": 390, "height": 664})
    ore = page.locator(".in-hand.ore b")
    before = ore.inner_text()
    red = TablePage(page, touch=True)
    red.roll()
    expect(ore).to_have_attribute("data-was", before)
    expect(ore).not_to_have_text(before)
    page.clock.run_for(900)
    expect(page.locator("[data-was]")).to_have_count(0)

    red.end_turn()
    load_dice(table, 2)
    red.await_version(act(act(table, Roll()), EndTurn()).game.seq)
    expect(page.locator(".caption")).to_be_visible()
    skip = page.get_by_role("button", name="Skip")
    skip_ends = skip.bounding_box()["y"] + skip.bounding_box()["height"]
    skip.tap()
    again = page.get_by_role("button", name="Show these moves on the map")
    expect(again).to_be_in_viewport(ratio=1)
    assert again.bounding_box()["y"] >= skip_ends
    again.tap()
    expect(page.locator(".caption")).to_be_visible()
    expect(page.locator("[data-was]")).to_have_count(0)


def test_a_live_defeat_is_heard_and_felt_once_sound_is_asked_for(watch):
    table = all_have_played(siege(6, 1))
    page = watch(table)
    assert not page.evaluate("performance.getEntries().some((e) => e.name.includes('sounds'))")
    page.get_by_role("button", name="Sound").tap()
    for _ in range(2):  # the choice is kept
        expect(page.get_by_role("button", name="Sound", pressed=True)).to_be_visible()
        page.reload()
    page.evaluate("import(document.querySelector('#sound').dataset.from).then(() => {})")
    page.locator("#status h1").tap()
    TablePage(page).await_version(fresh(act(table, *ASSAULT)).game.seq)
    for words in ("Your castle fell", "Your castle has fallen", "red won as the only player left"):
        run_until(page, words)
    assert set(page.evaluate("heard")) == {"note", "buzz"}

    unseen = page.locator(".ending .gold").bounding_box()
    page.touchscreen.tap(unseen["x"] + 20, unseen["y"] + 20)
    expect(page.locator(".playback")).to_have_count(0)
    assert page.evaluate("document.activeElement.closest('.ending')") is None
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()


def test_reduced_motion_has_captions_over_the_true_board(watch):
    page = watch(repelled(), motion=False)
    for words in ("red built a boat.", "Your castle held"):
        run_until(page, words)
        assert page.evaluate("document.getAnimations().length") == 0
        expect(page.locator(".earlier, .props")).to_have_count(0)
    # axe needs timers, so the scene's own are dropped to keep it on show.
    page.evaluate("for (let id = setTimeout(() => {}), n = 0; n < 200; n++) clearTimeout(id - n)")
    page.clock.resume()
    assert_accessible(page)
    expect(page.locator(".scene")).to_be_visible()


def test_the_replay_plays_a_step_with_its_sentence_in_view_but_not_while_scrubbing(watch):
    table = repelled()
    battle = table.game.seq - 1
    page = watch(table, f"replay/?step={battle - 1}", viewport={"width": 390, "height": 664})
    page.keyboard.press("ArrowRight")
    sentence = page.locator("#replay-now").get_by_text("red attacked")
    expect(sentence).to_be_in_viewport(ratio=1)
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)
    expect(page.locator(".battle-box")).to_have_css("opacity", "0")
    page.clock.run_for(1300)
    expect(page.locator(".battle-box")).to_have_css("opacity", "1")
    for step in (1, battle):
        page.get_by_role("slider").fill(str(step))
        expect(page.locator("#replay-now")).to_contain_text(f"move {step} of")
        expect(page.locator(".playback")).to_have_count(0)
