import re

import pytest
from playwright.sync_api import expect

from games.engine.cards import cards
from games.engine.rules import read_rules
from games.engine.setup import castle_options
from games.lobby import invitations, seating
from games.maps import built_in_maps, suggested_map
from games.models import Game, Status
from games.models.setup import Setup
from games.play import chat, offers
from games.store.table import load_table
from tests.support.browser import assert_accessible
from tests.support.editions import CSV
from tests.support.games import make_user, past_setup, sweep_now
from tests.support.mail import PASSWORD, delivered, path_in
from tests.support.table import TablePage


def check(page, both_themes=False):
    assert_accessible(page, both_themes)
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width == page.viewport_size["width"], f"{page.url} scrolls sideways"


@pytest.mark.parametrize(("phone", "dark"), [(True, True), (False, False)])
def test_every_page_is_accessible_and_fits(new_page, phone, dark):
    red, blue = make_user("red"), make_user("a_player_with_a_very_long_name")
    running = past_setup(users=[red, blue]).game
    offers.make(running.pk, blue, cards(wood=1), cards(ore=1))
    chat.say(running.pk, blue, "Well?")
    house_rules = read_rules({"costs": {"boat": {"wood": 2}}, "round_limit": 30})
    mine = seating.create_game(red, Setup(seats=4, bots=("easy",), rules=house_rules)).game
    theirs = seating.create_game(blue, Setup(title="W" * 60)).game
    invitations.invite(theirs.pk, blue, "red")

    page = new_page(red, phone=phone, dark=dark)
    paths = ["/", "/rules/", "/games/", "/games/open/", "/editions/", "/maps/known-world/"]
    for path in [*paths, f"/games/{mine.pk}/", f"/games/{theirs.pk}/", "/games/new/"]:
        page.goto(path)
        for fold in page.locator(".fold summary").all():
            fold.click()
        check(page)
    assert not page.problems
    page.goto("/nowhere/")
    page.problems.clear()  # the 404 itself
    page.get_by_label("red: menu").click()
    check(page)


def test_a_visitor_goes_from_the_front_page_through_a_turn_against_a_bot(new_page):
    page = new_page(phone=True, motion=True)
    page.goto("/")
    page.get_by_role("button", name="Play now").tap()
    page.wait_for_url(re.compile(r"/games/\w+/$"))
    game_id, screen = Game.objects.get().pk, TablePage(page, touch=True)

    def let_the_bot_move():
        sweep_now()
        table = load_table(game_id)
        screen.await_version(table.game.seq)
        return table

    state = let_the_bot_move().state
    screen.place_castle(state.board.islands[castle_options(state)[0].island].name)
    let_the_bot_move()
    screen.take_income()
    screen.end_turn()
    table = let_the_bot_move()
    screen.await_turn()
    assert (table.state.round, table.mover.name) == (2, "Guest")


def test_the_header_keeps_to_two_rows_on_a_small_phone(new_page):
    page = new_page(past_setup().mover.user, phone=True)
    page.goto("/rules/")
    expect(page.get_by_role("link", name="Next game (1)")).to_be_visible()
    for width in (320, 360, 375, 390):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.locator(".site-header").bounding_box()["height"] < 100, width


def test_the_menu_closes_on_escape_and_signs_out(new_page):
    page = new_page(make_user("red"), phone=True)
    page.goto("/rules/")
    menu, sign_out = page.get_by_label("red: menu"), page.get_by_role("button", name="Sign out")
    menu.tap()
    expect(sign_out).to_be_visible()
    page.keyboard.press("Escape")
    expect(sign_out).to_be_hidden()
    menu.tap()
    sign_out.tap()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()


def test_an_invitation_link_survives_sign_up_and_the_host_sees_the_start(new_page, settings):
    settings.SIGN_UP = "invitation"
    host = new_page(make_user("red"), permissions=["clipboard-read", "clipboard-write"])
    host.goto("/games/new/")
    expect(host.get_by_label("Player 3")).to_be_hidden()
    host.get_by_role("radio", name="3", exact=True).check()
    expect(host.locator(".map-side")).to_contain_text(built_in_maps()[suggested_map(3)].name)
    expect(host.locator(".map-side")).to_contain_text("Suggested for 3")
    host.get_by_label("Player 3").select_option("Normal bot")
    host.get_by_role("button", name="Create game").click()
    host.get_by_role("button", name="Copy").click()
    expect(host.get_by_role("button", name="Copied")).to_be_visible()
    link = host.evaluate("navigator.clipboard.readText()")

    friend = new_page(phone=True)
    friend.goto(link.removeprefix(settings.SITE_URL))
    friend.get_by_role("main").get_by_role("link", name="Sign in").tap()
    friend.get_by_role("main").get_by_role("link", name="Sign up").tap()
    for name, value in (("username", "ines"), ("email", "i@example.org"), ("password1", PASSWORD)):
        friend.locator(f"[name={name}]").fill(value)
    friend.get_by_role("button", name="Sign up").tap()
    friend.wait_for_url(re.compile("confirm-email"))

    other_device = new_page(phone=True)
    other_device.goto(path_in(delivered("i@example.org")[0]))
    other_device.get_by_role("button", name="Confirm").tap()
    other_device.get_by_role("button", name="Join the game").tap()

    expect(host.get_by_role("heading", name="Waiting for players")).to_be_hidden()
    assert Game.objects.get().status == Status.RUNNING


def test_a_map_is_uploaded_and_played_with_house_rules_without_javascript(new_page):
    page = new_page(make_user("red"), javascript=False)
    page.goto("/editions/")
    page.get_by_text("Upload a file").click()
    file = {"name": "Strait.csv", "mimeType": "text/csv", "buffer": CSV}
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("link", name="Choose players and clock").click()
    page.get_by_text("House rules", exact=True).click()
    page.get_by_label("Boat: wool").fill("")
    page.get_by_role("button", name="Create game").click()
    expect(page.get_by_text("Each boat costs")).to_be_visible()
    game = Game.objects.get()
    assert (game.map.name, game.house_rules) == ("Strait", {"costs": {"boat": {"wood": 1}}})


def test_a_long_map_name_fits_a_phone(new_page):
    page = new_page(make_user("red"), phone=True)
    page.goto("/editions/")
    page.get_by_text("Upload a file").click()
    file = {"name": "W" * 80 + ".csv", "mimeType": "text/csv", "buffer": CSV}
    page.get_by_label("File").set_input_files(file)
    page.get_by_role("button", name="Upload").click()
    page.wait_for_url(re.compile(r"/editions/\d+/"))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("link", name="Choose players and clock").click()
    page.wait_for_url(re.compile("/games/new/"))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Create game").click()
    expect(page.get_by_role("heading", name="Waiting for players")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
