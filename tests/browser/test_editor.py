"""Drawing a map by finger, mouse and keyboard."""

import io
from math import cos, sin, tau

import pytest
from PIL import Image
from playwright.sync_api import expect

from games.drawing.layout import layout_of
from games.editions import changes
from games.maps import built_in_maps
from games.models import Edition
from tests.support import editor
from tests.support.browser import assert_accessible
from tests.support.editor import EIGHT, add_island, choose, drag, drawing, join, tap
from tests.support.games import make_user


def touch(page, *frames):
    """Each frame lists where the fingers are, in the map's units as it shows at the start."""
    devtools = page.context.new_cdp_session(page)
    pixels = [[editor.on_screen(page, place) for place in frame] for frame in frames]
    for step, frame in enumerate([*pixels, []]):
        kind = "touchEnd" if not frame else "touchMove" if step else "touchStart"
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(frame)]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_map_is_drawn_by_finger_and_its_faults_show(new_page):
    page = new_page(make_user("ada"), phone=True)
    page.goto("/editions/new/")
    add_island(page, *EIGHT)
    page.get_by_label("Island’s name").fill("<b>Skye</b>")
    page.get_by_role("radio", name="6").check()
    page.get_by_role("radio", name="ore").check()
    join(page, *EIGHT[:7])
    expect(page.locator("#faults")).to_contain_text("<b>Skye</b>")
    expect(page.locator("#marks use")).to_have_count(1)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("#refusal")).to_contain_text("<b>Skye</b>")
    assert_accessible(page, both_themes=True)

    touch(page, [EIGHT[7]], [(300, 500)], [EIGHT[3]])
    add_island(page, (500, 500))
    expect(page.locator("#faults")).to_contain_text("runs through")
    join(page, (500, 500), EIGHT[1])
    touch(page, [(680, 500)], [(600, 600)], [(500, 680)])
    expect(page.locator("#faulty-lanes")).to_have_attribute("d", "")

    choose(page, "Coasts")
    ring = [(n * tau / 10, 110 + 12 * (n % 2)) for n in range(10)]
    touch(page, *([(200 + far * cos(turn), 200 + far * sin(turn))] for turn, far in ring))
    before = drawing(page)
    touch(page, [(400, 400), (600, 600)], [(300, 300), (700, 700)])
    assert drawing(page) == before
    assert page.evaluate("document.querySelector('#canvas').viewBox.baseVal.width") < 600

    art_scale = page.evaluate("shapes.artScale()")
    zigzag = "Array.from({length: 900}, (_, n) => [n, n % 2 * 99])"
    assert page.evaluate(f"geometry.simplified({zigzag}, edits.coastPointsLeft(), 1).length") == 80

    board = Edition.objects.get(pk=editor.save(page)).board
    assert art_scale * layout_of(board).scale == pytest.approx(1)
    first, *_, skye, _ = board.islands.values()
    assert (skye.name, skye.number, skye.resource) == ("<b>Skye</b>", 6, "ore")
    assert max(x for x, _ in first.coast) > 100
    assert (len(board.lanes), len(board.bends), len(board.diagonals)) == (8, 1, 1)
    assert page.evaluate("localStorage.length") == 0


def test_a_map_is_drawn_by_keyboard_alone(new_page):
    page = new_page(make_user("ada"))
    page.goto("/editions/new/")

    def press(keys):
        for key in keys.split():
            name, _, times = key.partition("*")
            for _ in range(int(times or 1)):
                page.keyboard.press(name)

    page.locator("#redo").focus()
    press("Tab Enter ArrowLeft*10 Enter ArrowUp*10 Enter ArrowRight*10 Enter Delete")
    press("l n Enter n Enter Enter n Enter i")
    before = drawing(page)["islands"][2]
    press("Shift+ArrowUp")
    assert drawing(page)["islands"][2]["y"] < before["y"]
    press("Control+z")
    assert drawing(page)["islands"][2] == before
    press("c ArrowRight*12 Enter ArrowRight*6 Enter ArrowUp*6 Enter ArrowDown*6 ArrowLeft*6 Enter")
    assert len(drawing(page)["islands"][3]["coast"]) == 3
    press("l p Enter p Enter")
    expect(page.locator("#faults .ready")).to_be_visible()
    assert len(drawing(page)["lanes"]) == 3


def test_a_draft_outlasts_its_tab_and_never_overwrites_a_newer_save(new_page):
    ada = make_user("ada")
    edition = changes.create(ada, built_in_maps()["the-narrows"])
    page = new_page(ada)
    page.goto(f"/editions/{edition.pk}/draw/")
    opened = drawing(page)
    start = [opened["islands"][0][axis] for axis in "xy"]
    drag(page, start, (start[0] + 20, start[1]), (start[0] + 40, start[1]))
    moved = drawing(page)
    page.get_by_role("button", name="Undo").click()
    assert drawing(page) == opened != moved
    page.get_by_role("button", name="Redo").click()

    page.goto("/editions/new/")
    assert drawing(page)["islands"] == []
    newer = changes.update(ada, edition, board=built_in_maps()["the-sound"])
    page.goto(f"/editions/{edition.pk}/draw/")
    assert drawing(page) == moved
    expect(page.locator("#outdated")).to_be_visible()
    page.get_by_role("button", name="Throw it away").click()
    assert len(drawing(page)["islands"]) == len(newer.board.islands)
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("button", name="Save mine as a new edition")).to_be_visible()
    assert Edition.objects.get().copy_id == newer.copy_id
    page.get_by_role("button", name="Replace it with mine").click()
    page.wait_for_url(f"**/editions/{edition.pk}/")
    assert Edition.objects.get().board.islands.keys() == edition.board.islands.keys()

    page.goto("/editions/new/")
    add_island(page, (500, 500))
    assert page.evaluate("localStorage.length") == 1
    page.locator(".menu summary").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    assert page.evaluate("localStorage.length") == 0


def test_a_photo_is_traced_and_a_fair_map_is_changed(new_page):
    page = new_page(make_user("ada"))
    page.goto("/editions/new/")
    page.eval_on_selector_all(".side details", "all => all.map(fold => fold.open = true)")
    photo = io.BytesIO()
    Image.new("RGB", (30, 20)).save(photo, "PNG")
    chooser = page.get_by_label("Photo to trace")
    chooser.set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"words"})
    expect(page.locator("#bad-photo")).to_be_visible()
    chooser.set_input_files({"name": "b.png", "mimeType": "image/png", "buffer": photo.getvalue()})
    expect(page.get_by_label("Width")).to_have_value("1500")
    assert page.locator("#photo").get_attribute("href").startswith("blob:")

    page.get_by_role("button", name="Make me a fair one").click()
    expect(page.locator("#faults li")).to_have_class(["ready"])
    page.locator("#pairs").get_by_role("button", name="Remove").click()
    expect(page.locator("#faults .fault")).to_contain_text("2 players")
    page.get_by_role("button", name="Add this pair").click()
    first, *_, last = drawing(page)["islands"]
    assert drawing(page)["diagonals"] == [[first["id"], last["id"]]]

    choose(page, "Lanes")
    for end in drawing(page)["diagonals"][0]:
        tap(page, next((i["x"], i["y"]) for i in drawing(page)["islands"] if i["id"] == end))
    page.get_by_label("It leaves by one edge").check()
    assert_accessible(page)
    [bend] = Edition.objects.get(pk=editor.save(page)).board.bends
    assert bend.wraps
