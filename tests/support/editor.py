"""Drawing in the map editor, as a player would. Places are in the map's own units."""

import re
from itertools import pairwise

from playwright.sync_api import expect

# On a blank map, in order round a ring.
EIGHT = [(200, 200), (500, 150), (800, 200), (850, 500), (800, 800), (500, 850), (200, 800)]
EIGHT += [(150, 500)]


def drawing(page):
    """The map's JSON, as the editor holds it now."""
    return page.evaluate("draft.map")


def on_screen(page, place):
    return page.evaluate(
        """([x, y]) => {
          const canvas = document.querySelector("#canvas");
          canvas.scrollIntoView({ block: "nearest" });
          const point = new DOMPoint(x, y).matrixTransform(canvas.getScreenCTM());
          return [point.x, point.y];
        }""",
        place,
    )


def choose(page, tool):
    page.get_by_role("radio", name=tool).check()


def tap(page, place):
    press = page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click
    press(*on_screen(page, place))


def drag(page, *places):
    first, *rest = [on_screen(page, place) for place in places]
    page.mouse.move(*first)
    page.mouse.down()
    for pixel in rest:
        page.mouse.move(*pixel)
    page.mouse.up()


def add_island(page, *places):
    choose(page, "Islands")
    for place in places:
        tap(page, place)


def join(page, *places):
    """Joins the island at each place to the next."""
    choose(page, "Lanes")
    for one, other in pairwise(places):
        tap(page, one)
        tap(page, other)


def draw_eight_islands(page):
    add_island(page, *EIGHT)
    join(page, *EIGHT, EIGHT[0])


def save(page):
    """Saves, and gives the edition's id once its page shows."""
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page).to_have_url(re.compile(r"/editions/\d+/$"))
    return int(page.url.split("/")[-2])
