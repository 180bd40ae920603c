"""An open game page follows the game, and loses nothing in doing so."""

import re
from datetime import timedelta

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.engine.actions import Build, EndTurn, Resign
from games.engine.cards import cards
from games.play import chat
from tests.support.games import act, arrange, fresh, pass_turn, past_setup
from tests.support.scenes import frontier

PLACE = """() => {
  const map = document.querySelector('#map');
  return [scrollY, map.scrollLeft, map.scrollTop, map.scrollWidth, document.activeElement.id];
}"""


def test_anothers_move_arrives_by_itself_and_keeps_scroll_zoom_focus_and_typing(sit):
    table = frontier()
    blue = sit(table, 1, phone=True)
    page = blue.page
    blue.button("Zoom the map").tap()
    page.locator("#to-chat").tap()
    page.get_by_label("Message", exact=True).fill("Half a tho")
    page.evaluate("scrollTo(0, 150)")
    place = page.evaluate(PLACE)
    assert min(place[:3]) > 0

    act(table, Build("boat", "frosthold"), EndTurn())
    expect(page).to_have_title(re.compile("^● Your turn"))
    expect(page.locator("#favicon")).to_have_attribute("href", re.compile("icon-turn"))
    expect(page.locator("#news")).to_have_text("red built a boat on Frosthold. Your turn.")
    expect(page.get_by_label("Message", exact=True)).to_have_value("Half a tho")
    assert page.evaluate(PLACE) == place


def test_a_half_made_offer_outlasts_anothers_move(sit):
    table = frontier()
    blue = sit(table, 1)
    blue.press(blue.page.get_by_role("link", name="Offer a trade"))
    wanted = blue.page.get_by_label("You get ore")
    wanted.select_option("2")
    wanted.focus()
    blue.await_version(act(table, Build("boat", "frosthold")).game.seq)
    expect(wanted).to_have_value("2")
    expect(wanted).to_be_focused()


def test_an_offer_is_sent_as_chosen_though_its_partner_spends_or_leaves(sit):
    table = arrange(past_setup(3), hands={0: cards(wood=3), 1: cards(wool=3), 2: cards(wood=1)})
    blue = sit(table, 1)
    blue.press(blue.page.get_by_role("link", name="Offer a trade"))
    partner, wanted = (
        blue.sheet.get_by_role("radio", name="red"),
        blue.page.get_by_label("get wood"),
    )
    partner.check()
    wanted.select_option("3")
    blue.page.get_by_label("You give wool").select_option("3")
    blue.await_version(arrange(table, hands={0: cards(), 2: cards()}).game.seq)
    expect(wanted).to_have_value("3")
    expect(wanted).to_be_enabled()

    arrange(table, hands={2: cards(wood=3)})
    blue.await_version(act(table, Resign()).game.seq)
    expect(partner).to_be_checked()
    blue.press(blue.button("Send the offer"))
    expect(blue.page.locator("#toast")).to_contain_text("still in the game")
    assert not table.game.offers.exists()


def test_a_hidden_tab_backs_off_and_catches_up_on_waking(new_page):
    table = frontier()
    page = new_page(table.players[1].user)
    page.clock.install()
    page.add_init_script(
        """window.polls = 0;
        window.away = true;
        Object.defineProperty(document, 'hidden', {get: () => away});
        const realFetch = fetch;
        const values = () => ({game: document.querySelector('[data-revision]').dataset.revision});
        window.fetch = (...all) =>
          away ? (polls++, {ok: true, json: () => ({values: values()})}) : realFetch(...all);"""
    )
    page.goto(f"/games/{table.game.pk}/")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    page.clock.run_for(600_000)
    assert 8 <= page.evaluate("polls") <= 16

    act(table, EndTurn())
    page.evaluate("away = false; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()


def test_two_at_the_page_see_each_other_until_one_leaves(sit):
    table = frontier()
    red, blue = sit(table, 0, phone=True), sit(table, 1)
    expect(red.page.locator("#players .here")).to_have_text(["", "here"])
    expect(blue.page.locator("#players .here")).to_have_text(["here", ""])
    red.page.goto("/rules/")
    expect(blue.page.locator("#players .here")).to_have_text(["", ""])


def test_a_page_asks_once_while_it_is_held_and_stops_saying_here_if_untouched(new_page):
    table = past_setup(turn_time=timedelta(minutes=2))
    page = new_page(table.players[1].user)
    page.clock.install()
    page.add_init_script(
        """window.asked = [];
        window.fetch = (url) => new Promise((reply) => {
          asked.push(new URL(url, location).searchParams.get('here'));
          const values = {game: document.querySelector('#status').dataset.revision, company: ''};
          const answer = () => reply({ok: true, json: () => ({values, now: 0, pause: 0})});
          setTimeout(answer, url.includes('wait') ? 50000 : 0);
        });"""
    )
    page.goto(f"/games/{table.game.pk}/")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    page.clock.run_for(30_000)
    assert page.evaluate("asked") == ["1", "1"]
    page.clock.run_for(700_000)
    assert page.evaluate("asked.slice(-4)")[::3] in (["1", None], ["0", None])
    page.mouse.move(50, 50)
    assert page.evaluate("asked.at(-1)") == "1"


def test_news_is_fetched_again_if_the_first_try_fails(sit):
    table = frontier()
    page = sit(table, 1).page
    page.route("**/?*revision=*", lambda refresh: refresh.abort(), times=1)
    act(table, EndTurn())
    expect(page).to_have_title(re.compile("^● Your turn"))
    page.problems.clear()


def test_my_games_shows_a_turn_as_it_comes(new_page):
    table = frontier()
    page = new_page(table.players[1].user)
    page.goto("/games/")
    link = page.locator(f'main a[href*="{table.game.pk}"]').first
    link.focus()
    act(table, EndTurn())
    expect(page).to_have_title(re.compile(r"^\(1\) My games"))
    expect(page.get_by_role("heading", name="Your turn")).to_be_visible()
    expect(link).to_be_focused()


def test_my_games_shows_a_change_that_answers_a_question_older_than_its_drawing(new_page):
    table = past_setup()
    page = new_page(table.players[1].user)
    page.add_init_script(
        """const realFetch = fetch;
        window.fetch = async (url, options) => {
          if (url.includes('&wait')) await new Promise((release) => (window.release = release));
          const reply = await (await realFetch(url, options)).text();
          return new Response(reply.replace('"pause": 1000', '"pause": 0'));
        };"""
    )
    page.goto("/games/")
    for title in (r"^\(1\) My games", "^My games"):
        page.wait_for_function("() => window.release")
        page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 1)  # it was held a while
        table = pass_turn(table)
        page.evaluate("() => { release(); release = null; }")
        expect(page).to_have_title(re.compile(title))


def test_a_live_clock_ticks_into_the_reserve_on_a_phone_whose_own_is_wrong(new_page, time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    table = past_setup(turn_time=timedelta(minutes=2))
    page = new_page(table.players[0].user, phone=True)
    page.clock.set_fixed_time("2030-01-01T15:07:00Z")
    page.goto(f"/games/{table.game.pk}/")
    clock = page.locator("#status time")
    time_machine.shift(timedelta(seconds=105))
    expect(clock).to_have_text("0:15 left")
    expect(clock).to_have_class("urgent")
    time_machine.shift(timedelta(seconds=20))
    expect(clock).to_have_text("1:55 extra time")
    expect(clock).to_have_attribute("data-reserve", "")  # the page has asked for new words


def test_a_failed_request_says_so_and_can_be_tried_again(sit):
    red = sit(past_setup())
    page = red.page
    page.context.set_offline(True)
    red.button("Roll").click()
    expect(page.locator("#trouble")).to_contain_text("No connection")
    page.context.set_offline(False)
    red.roll()
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("#story")).to_contain_text("You rolled")
    page.problems.clear()


def test_a_lapsed_sign_in_says_so_and_keeps_the_message(sit):
    red = sit(past_setup())
    page, sessions = red.page, list(Session.objects.all())
    Session.objects.all().delete()
    cookies = page.context.cookies()
    page.get_by_label("Message", exact=True).fill("Good luck")
    page.keyboard.press("Enter")
    expect(page.locator("#trouble").get_by_role("link", name="Sign in")).to_be_visible()
    page.problems.clear()

    Session.objects.bulk_create(sessions)
    page.context.add_cookies(cookies)
    page.reload()
    red.press(page.get_by_role("button", name="Send"))
    expect(page.locator("#chat-lines")).to_contain_text("Good luck")
    expect(page.get_by_label("Message", exact=True)).to_have_value("")


def test_chat_counts_as_read_once_it_has_been_on_screen(sit):
    table = frontier()
    chat.say(table.game.pk, table.players[1].user, "Hello")
    page = sit(table, phone=True).page
    badge = page.get_by_role("link", name="Chat 1 unread")
    assert fresh(table).players[0].unread_messages == 1
    badge.tap()
    expect(badge).to_have_count(0)
    assert fresh(table).players[0].unread_messages == 0


def test_notes_saved_in_one_tab_leave_no_older_draft_in_another(sit):
    red = sit(frontier())
    red.open_drawer("Private notes")
    red.page.locator("#notes-text").fill("Ask for")
    other = red.page.context.new_page()
    other.goto(red.page.url)
    expect(other.locator("#notes-text")).to_have_value("Ask for")
    lines = "Ask for:\n- ore\n- wool\n- wood\n- brick"
    red.page.locator("#notes-text").fill(lines)
    red.press(red.button("Save notes"))
    other.reload()
    expect(other.locator("#notes-text")).to_have_value(lines)
    assert red.page.locator("#notes-text").evaluate("box => box.scrollHeight <= box.offsetHeight")
