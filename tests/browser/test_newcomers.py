"""Three friends, each on a phone and none signed in, get from an invitation to their first move."""

import re

from playwright.sync_api import expect

from games.engine.setup import castle_options
from games.models import Game
from games.store.table import load_table
from tests.support.browser import assert_accessible
from tests.support.mail import delivered, member, path_in
from tests.support.table import TablePage


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390, page.url


def tap(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).tap()


def take_a_seat(page, name, address=None):
    page.get_by_label("Your name").fill(name)
    if address:
        page.get_by_label("Email").fill(address)
    tap(page, "Take a seat")
    expect(page.get_by_text("You are a guest")).to_be_visible()


def names():
    return {player.name for player in Game.objects.get().players.all()}


def test_by_link_by_address_and_with_an_account_to_the_first_move(new_page, settings):
    member("Cleo")
    host = new_page(member("Ada"), phone=True)
    host.goto("/")
    host.get_by_role("link", name="Play with friends").first.tap()
    host.get_by_role("radio", name="4", exact=True).check()
    tap(host, "Create game")
    host.get_by_label("invite by name or mail address").fill("Bob <bob@example.org>;")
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
    tap(cleo, "Confirm and go to my seat")
    assert names() == {"Ada", "Ines", "Cleo"}

    # By address: the last seat was held for him.
    bob = new_page(phone=True)
    bob.goto(link)
    expect(bob.get_by_role("button", name="Take a seat")).to_be_hidden()
    bob.goto(path_in(mail["bob@example.org"]))
    expect(bob.get_by_role("heading", name="Ada invites you to play")).to_be_visible()
    expect(bob.get_by_label("Email")).to_have_value("bob@example.org")
    take_a_seat(bob, "Bob")
    bob.get_by_role("link", name="confirm your address").tap()
    [sent] = delivered("bob@example.org")
    bob.get_by_label("Code from the mail").fill(re.search(r"[A-Z]{4}-[A-Z]{4}", sent.body)[0])
    check(bob)
    tap(bob, "Confirm and go to my seat")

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
