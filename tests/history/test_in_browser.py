import re

from playwright.sync_api import expect

from games.history import uploads
from games.history.logs import GameLog
from games.lobby import seating
from tests.support.browser import assert_accessible
from tests.support.games import RECORDS, make_user, recorded_game
from tests.support.history import finished


def expect_step(page, step):
    expect(page.locator("#replay-now")).to_contain_text(f"move {step} of")
    expect(page).to_have_url(re.compile(rf"step={step}$"))


def test_find_a_game_by_filter_scrub_to_a_battle_and_reopen_its_link(new_page):
    finished("red", "blue", title="Lost by blue")
    battle = GameLog(recorded_game("two-players-elimination", title="The duel")).outline.battles[0]
    recorded_game("round-limit", title="Out of rounds")
    page = new_page(motion=True)
    page.goto("/history/")
    page.get_by_text("Search", exact=True).click()
    page.get_by_label("Player", exact=True).fill("blue")
    page.get_by_label("Result").select_option("Won")
    page.get_by_label("How it ended").select_option("elimination")
    page.get_by_role("button", name="Find games").click()
    expect(page.locator(".past-games h3")).to_have_text(["The duel"])
    assert "player=blue" in page.url

    page.get_by_role("link", name="Replay", exact=True).click()
    page.get_by_role("slider").fill(str(battle - 3))
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect_step(page, battle)
    expect(page.locator("#replay-now")).to_contain_text("attacked")
    page.evaluate("playback.ended()")  # a scene draws on the board while it plays
    expect(page.locator(".board .arrow")).to_have_count(1)

    again = new_page(phone=True, javascript=False)
    again.goto(page.url)
    for part in ("#replay-now", "#replay-board", "#replay-standings"):
        assert again.inner_html(part).strip() == page.inner_html(part).strip()
    again.get_by_role("link", name="Next move").tap()
    expect_step(again, battle + 1)
    again.get_by_role("slider").fill("7")
    again.get_by_role("button", name="Go").tap()
    expect_step(again, 7)


def test_the_replay_steps_plays_survives_a_lost_connection_and_plays_on(new_page):
    table = recorded_game("round-limit")
    outline, page = GameLog(table).outline, new_page(make_user("gold"))
    page.goto(f"/games/{table.game.pk}/replay/")
    page.get_by_role("link", name="Next round").click(click_count=3)
    expect_step(page, outline.rounds[2])
    page.keyboard.press("Shift+ArrowLeft")
    expect_step(page, max(step for step in outline.turns if step < outline.rounds[2]))
    page.locator("#replay-log a").first.click()
    expect_step(page, 1)
    expect(page.locator("#replay-log [aria-current]")).to_have_attribute("href", re.compile("=1$"))

    page.context.set_offline(True)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("alert")).to_contain_text("didn’t load")
    page.context.set_offline(False)
    page.problems.clear()

    page.get_by_role("slider").fill(str(outline.length - 2))
    page.get_by_label("Speed").select_option("Fast")
    page.get_by_role("button", name="Play", exact=True).click()
    expect_step(page, outline.length)
    expect(page.locator("#play")).to_have_text("Play")

    page.get_by_role("slider").fill("40")
    expect_step(page, 40)
    page.get_by_text("Play on from here").click()
    page.get_by_role("button", name="Start the game").click()
    expect(page).to_have_url(re.compile(r"/games/\w+/$"))
    assert make_user("gold").seats.get().game.seq == 40


def test_the_replays_buttons_are_on_a_phones_screen_with_its_board(new_page):
    game = recorded_game("four-players-elimination", title="W" * 60).game
    page = new_page(phone=True)
    page.goto(f"/games/{game.pk}/replay/?step=200")
    for width, height in ((390, 844), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        for part in (".stage .board", ".deck"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.get_by_role("link", name="Later moves").tap()
    expect_step(page, 201)
    expect(page.locator("#replay-log [aria-current]")).to_be_in_viewport()
    for address, part in (("log/", "#moves"), ("dice/", "#dice summary")):
        page.goto(f"/games/{game.pk}/{address}")
        expect(page.locator(part)).to_be_in_viewport()


def test_every_page_passes_axe_and_fits_a_phone_in_light_and_dark(new_page):
    long_name = "W" * 30
    red = make_user("red")
    users = [red, *map(make_user, (long_name, "gold", "green"))]
    game = recorded_game("four-players-elimination", users=users, is_public=False).game
    finished(long_name, "red", title="W" * 60)
    seating.share(game.pk, red)
    uploads.keep_record(red, (RECORDS / "round-limit.json").read_bytes())
    paths = [
        *("/history/", "/history/?player=nobody&seats=2", "/ladder/", f"/players/{long_name}/"),
        *(
            f"/games/{game.pk}/{rest}"
            for rest in ("replay/?step=150", "review/", "dice/", "share/")
        ),
        *("/dice/", "/records/", "/accounts/tokens/"),
    ]
    page = new_page(red, phone=True)
    for path in paths:
        page.goto(path)
        if "tokens" in path:
            page.get_by_label("What is it for?").fill("W" * 60)
            page.get_by_role("button", name="Make a token").click()
            expect(page.get_by_label("Your new token")).to_have_value(re.compile("^dom_"))
        for details in page.locator("main details:not(.charts details)").all():
            details.evaluate("details => details.open = true")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
        assert_accessible(page, both_themes=True)
