"""Looking is free: what the page opens by itself is what the server would have drawn."""

import pytest
from playwright.sync_api import expect

from games.engine.actions import Attack, BeginCombat, Build, PlaceCastle
from games.engine.board_format import board_to_json, read_board
from games.engine.state import Holding
from games.maps import DEFAULT_MAP, built_in_maps
from games.play.autopilot import plans
from tests.browser.table.test_second_taps import middle, slow
from tests.support.big import big_board
from tests.support.browser import assert_accessible
from tests.support.games import act, arrange, fresh, load_dice, start_game
from tests.support.scenes import crowded, frontier

# Opens each query here, and fetches it too. Returns those that were not sent, or that differ.
COMPARE = r"""async (queries) => {
  const words = (node) => node.nodeType === Node.TEXT_NODE ? node.data.replace(/\s+/g, " ").trim()
    : `<${node.localName} ${[...node.attributes].filter(({ name }) => name !== "autofocus")
      .map(({ name, value }) => `${name}=${value}`).sort()}>`
      + [...node.childNodes].map(words).join("");
  const told = (root) => [
    root.querySelector("#status").dataset.focus,
    root.querySelector("#play").className,
    root.querySelector("#map .open-lanes").getAttribute("d"),
    ...[...root.querySelectorAll("#sheet, #map .board > a, #map .battle-box")].map(words),
    ...[...root.querySelectorAll("#map .arrow")].map((arrow) => arrow.getAttribute("class")).sort(),
  ];
  const faults = [];
  for (const query of queries) {
    const look = prebuiltSheets.find(query);
    if (!look) { faults.push(["not sent", query]); continue; }
    prebuiltSheets.draw(look);
    const here = told(document);
    const page = await (await fetch(`?${query}`)).text();
    const drawn = new DOMParser().parseFromString(page, "text/html");
    drawn.querySelector("#sheet .outcome")?.remove(); // only news to a page that has just loaded
    const there = told(drawn);
    const at = [...here, ...there].findIndex((_, n) => here[n] !== there[n]);
    if (at >= 0) faults.push([query, here[at], there[at]]);
  }
  return faults;
}"""


def differences(seat, *queries):
    return seat.page.evaluate(COMPARE, [*queries, ""])


def islands(*ids):
    return [f"island={island}" for island in ids]


def test_a_movers_looks_are_the_servers_own_sheets(sit):
    table = crowded()
    load_dice(table, 1, 6)
    red = sit(table)
    some = islands("frosthold", "ironpeak", "westlea", "cinder", "anvil", "timberfall", "ochre")
    sailings = [f"boat=ironpeak&island={to}" for to in ("westlea", "redcliff", "sunspire")]
    wares = [f"show={each}" for each in ("bank", "end", "sail", "boat", "upgrade")]
    assert differences(red, *some, *sailings, *wares) == []

    act(table, BeginCombat(), Attack("heartstone", "cinder", 1))
    red.page.goto(f"/games/{table.game.pk}/?island=cinder")
    assert differences(red, *islands("heartstone", "ironpeak")) == []


def test_so_are_those_of_a_planner_and_a_watcher(sit, new_page):
    table = frontier(is_public=True)
    plans.add(table.game.pk, table.players[1].user, [Build("boat", "sunspire")])
    some = islands("sunspire", "ochre", "heartstone")
    assert differences(sit(table, 1), *some, "show=plan&island=ochre") == []

    red = sit(table)
    red.page.goto(f"/games/{table.game.pk}/?show=plan")
    assert differences(red, "show=plan&island=anvil", "island=anvil") == []

    red.page = new_page()
    red.page.goto(f"/games/{table.game.pk}/")
    assert differences(red, *some) == []


def test_a_huge_map_asks_for_an_island_and_closes_it_by_itself(sit):
    table = start_game(board=big_board())
    mover = sit(table, table.state.seat)
    mover.press(mover.page.locator("#play .chips a").first)
    expect(mover.button("Place my castle here")).to_be_visible()
    assert differences(mover) == []


def test_an_islands_name_and_id_stay_text(sit):
    odd = "<b>'\"&amp;$&\\u0001"
    plan = board_to_json(built_in_maps()[DEFAULT_MAP])
    table = start_game(board=read_board(_renamed(plan, {"sunspire": odd, "Sunspire": odd})))
    red = sit(act(table, PlaceCastle("frosthold")))
    red.place_castle(odd)
    assert fresh(table).state.islands[odd].castle
    red.take_income()
    red.build("boat", odd)
    red.sail(odd, "Ochre")
    assert fresh(table).state.islands["ochre"].boats == 1


def _renamed(value, names):
    if isinstance(value, dict):
        return {key: _renamed(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    return names.get(value, value)


def test_looks_need_no_network_and_back_closes_the_sheet(sit):
    table = frontier()
    red = sit(table, phone=True)
    page, game = red.page, red.page.url
    page.goto("/rules/")
    page.goto(game)
    asked = []
    page.on("request", lambda request: "revision" in request.url and asked.append(request.url))
    red.select("Heartstone")
    red.press(red.island("Anvil"))
    assert_accessible(page)
    page.go_back()
    expect(red.sheet).to_have_count(0)
    expect(page.locator("#map :is(.option, .selected, .sailed)")).to_have_count(0)
    page.go_forward()
    expect(red.button("Sail here")).to_be_visible()
    red.press(page.get_by_role("link", name="Your cards"))
    red.close_sheet()
    assert [url for url in asked if "/changes/" not in url] == []

    page.evaluate("history.back()")  # a closed sheet costs no press of its own
    page.wait_for_url("**/rules/")


def test_back_closes_a_sheet_that_is_not_yet_in_the_history(sit):
    red = sit(frontier(), phone=True)
    red.select("Heartstone")
    red.close_sheet()
    game = red.page.url.partition("?")[0]
    expect(red.page).to_have_url(game)
    red.page.evaluate("void (window.requestAnimationFrame = () => {})")
    red.page.evaluate("document.querySelector('a.hand').click()")
    expect(red.sheet).to_have_count(1)
    red.page.evaluate("history.back()")
    expect(red.sheet).to_have_count(0)
    expect(red.page.locator("#map")).to_be_visible()


def test_a_move_shows_at_once_and_a_look_meanwhile_waits_for_its_reply(sit):
    table = arrange(frontier(), phase="income")
    load_dice(table, 1)
    red = sit(table)
    red.page.emulate_media(reduced_motion="no-preference")
    with slow() as arrival:
        red.button("Roll").click()
        assert arrival()
        assert red.button("Roll").locator("svg").evaluate("die => die.getAnimations().length") == 1
        red.island("Heartstone").click()
    expect(red.sheet.get_by_role("button", name="Defense")).to_be_visible()


def test_a_refresh_never_brings_back_a_sheet_that_was_closed_meanwhile(sit):
    table = frontier()
    blue = sit(table, 1)
    blue.select("Ochre")
    held = []
    blue.page.route("**/?island=ochre*", lambda route: held.append(route))
    with blue.page.expect_request("**/?island=ochre*"):
        version = act(table, Build("boat", "frosthold")).game.seq
        blue.catch_up()
    blue.close_sheet()
    held[0].continue_()
    expect(blue.page.locator("#status")).to_have_attribute("data-version", str(version))
    expect(blue.sheet).to_have_count(0)


def test_a_typed_count_of_armies_outlasts_a_refresh(sit):
    host = Holding(0, base="village", boats=1, armies=(0,) * 20)
    table = arrange(frontier(), {"heartstone": host})
    red = sit(table)
    red.select("Heartstone")
    red.press(red.island("Anvil"))
    red.sheet.get_by_role("textbox").fill("7")
    red.await_version(act(table, Build("boat", "frosthold")).game.seq)
    red.press(red.button("Sail here"))
    assert len(fresh(table).state.islands["anvil"].armies) == 7


def test_on_a_short_phone_a_sheet_does_not_cover_its_island(sit):
    table = arrange(crowded(), round=1)
    red = sit(table, phone=True, viewport={"width": 375, "height": 553})
    for name in ("Duskgate", "Ironpeak", "Sunspire", "Frosthold", "Southdown"):
        red.island(name).dispatch_event("click")
        island, tray = red.island(name).bounding_box(), red.page.locator(".tray").bounding_box()
        assert -island["height"] / 4 <= island["y"] <= tray["y"] - island["height"] + 1, name


@pytest.mark.parametrize("zoomed", [False, True])
def test_a_boat_can_be_dragged(sit, zoomed):
    table = frontier()
    home = table.state.islands["heartstone"]._replace(boats=2)
    table = arrange(table, {"heartstone": home, "anvil": Holding(0, boats=1)})
    red = sit(table)
    mouse = red.page.mouse
    if zoomed:
        red.select("Heartstone")
        red.button("Zoom the map").click()

    def drag(source, target):
        expect(red.page.locator(".tap-guard")).to_have_count(0)
        start, end = middle(red.island(source)), middle(red.island(target))
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=3)
        mouse.up()

    drag("Heartstone", "Cinder")  # an enemy's
    expect(red.sheet.get_by_role("heading")).to_have_text("Heartstone")
    drag("Heartstone", "Anvil")
    expect(red.sheet.get_by_role("checkbox")).to_have_count(3)
    assert fresh(table).game.seq == table.game.seq
    drag("Anvil", "Heartstone")
    expect(red.page.locator("#status")).to_have_attribute("data-version", str(table.game.seq + 1))
    assert fresh(table).state.islands["heartstone"].boats == 3
