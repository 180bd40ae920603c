"""Three friends, each on a phone and none signed in, get from an invitation to their first move."""

import re

from playwright.sync_api import expect

from games.engine.setup import castle_options
from games.lobby import invitations
from games.models import Game
from games.store.table import load_table
from tests.browser.test_lobby import check
from tests.support.mail import delivered, member, path_in
from tests.support.newcomers import private_game
from tests.support.table import TablePage


def tap(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).tap()


def take_a_seat(page, name, address=None):
    page.get_by_label("Your name").fill(name)
    if address:
        page.get_by_label("Email").fill(address)
    tap(page, "Take a seat")
    expect(page.get_by_text("You are still a guest")).to_be_visible()


def names():
    return {player.name for player in Game.objects.get().players.all()}


def test_by_link_by_address_and_with_an_account_to_the_first_move(new_page, settings):
    member("Cleo")
    host = new_page(member("Ada"), phone=True)
    host.goto("/")
    host.get_by_role("link", name="Play with friends").first.tap()
    host.get_by_role("radio", name="4", exact=True).check()
    tap(host, "Create game")
    host.get_by_text("Invite by name or email").tap()
    host.get_by_label("Their name or email address").fill("Bob <bob@example.org>;")
    tap(host, "Invite")
    link = host.get_by_label("Send this link").input_value().removeprefix(settings.SITE_URL)
    check(host)

    # By link: seated after one form, with her mail still unread.
    ines = new_page(phone=True)
    ines.goto(link)
    check(ines)
    take_a_seat(ines, "Ines", "ines@example.org")
    assert names() == {"Ada", "Ines"}

    # With an account that she has forgotten: the seat moves to it.
    cleo = new_page(phone=True, dark=True)
    cleo.goto(link)
    take_a_seat(cleo, "Cleopatra", "cleo@example.org")
    mail = {each.to[0]: each for each in delivered()}
    cleo.goto(path_in(mail["cleo@example.org"]))
    check(cleo)
    cleo.goto("/accounts/seat/")
    code = re.search(r"[A-Z]{4}-[A-Z]{4}", mail["cleo@example.org"].body)[0]
    cleo.get_by_label("Code from the email").fill(code)
    check(cleo)
    tap(cleo, "Confirm and go to my seat")
    assert names() == {"Ada", "Ines", "Cleo"}

    # By address: the last seat was held for him, and his mail's link confirms it.
    bob = new_page(phone=True)
    bob.goto(link)
    expect(bob.get_by_role("button", name="Take a seat")).to_be_hidden()
    bob.goto(path_in(mail["bob@example.org"]))
    expect(bob.get_by_role("heading", name="Ada invites you to play")).to_be_visible()
    expect(bob.get_by_label("Email")).to_have_value("bob@example.org")
    bob.get_by_label("Your name").fill("Bob")
    tap(bob, "Take a seat")

    phones, game_id = {"Ada": host, "Ines": ines, "Cleo": cleo, "Bob": bob}, Game.objects.get().pk
    for _ in phones:
        table = load_table(game_id)
        screen = TablePage(phones[table.mover.name], touch=True)
        screen.await_version(table.game.seq)
        screen.place_castle(table.state.board.islands[castle_options(table.state)[0].island].name)
    table = load_table(game_id)
    screen = TablePage(phones[table.mover.name], touch=True)
    screen.await_version(table.game.seq)
    screen.take_income()
    screen.end_turn()
    assert load_table(game_id).mover.name != table.mover.name
    assert [each.name for each in table.players if each.user.is_guest] == ["Ines"]


def test_a_tab_left_open_works_after_sitting_or_confirming_in_another(new_page):
    game = private_game(member("Ada"))
    first = new_page(phone=True)
    second = first.context.new_page()
    second.route("**/seats/?*", lambda poll: poll.fulfill(status=204))  # or it would catch up
    for tab in (first, second):
        tab.goto(f"/games/{game.pk}/?key={game.invite_key}")
    for tab in (first, second):
        take_a_seat(tab, "Ines", "ines@example.org")
        expect(tab.get_by_role("heading", name="Waiting for players")).to_be_visible()

    [sent] = delivered("ines@example.org")
    second.goto(path_in(sent))
    tap(second, "Confirm and go to my seat")
    first.get_by_label("Message", exact=True).fill("Here I am")
    tap(first, "Send")
    expect(first.get_by_text("Here I am")).to_be_visible()


def test_the_whole_map_shows_under_a_guests_banner(new_page):
    game = private_game(member("Ada"), seats=2)
    page = new_page(has_touch=True)
    page.goto(f"/games/{game.pk}/?key={game.invite_key}")
    take_a_seat(page, "Ines", "ines@example.org")
    expect(page.locator("#map")).to_be_in_viewport(ratio=1)


def test_an_address_stays_in_one_piece_beside_its_buttons(new_page):
    ada = member("Ada")
    game = private_game(ada)
    invitations.invite(game.pk, ada, "robert@example.org")
    game.invitations.update(declined=True)
    page = new_page(ada, phone=True)
    page.goto(f"/games/{game.pk}/")
    assert page.locator(".invited li > span").bounding_box()["height"] < 50  # it and "Declined"
