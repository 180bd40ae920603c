"""A reply leaves standing what it doesn't change, and the page ends as a fresh one would."""

from tests.support.scenes import crowded

REGIONS = "#players, #map-words, #play"
STANDING = "#standing1 .counts, #isle0 .isle"


def test_a_move_redraws_only_what_it_changed(sit):
    red = sit(crowded())
    regions, standing = red.page.locator(REGIONS), red.page.locator(STANDING)
    standing.evaluate_all("(all) => all.forEach((each) => (each.stood = true))")
    before = red.page.locator("#standing0").text_content()

    red.build("boat", "Heartstone")
    red.close_sheet()

    assert standing.evaluate_all("(all) => all.map((each) => each.stood)") == [True, True]
    assert red.page.locator("#standing0").text_content() != before
    patched = [text.split() for text in regions.all_text_contents()]
    red.page.reload()
    assert [text.split() for text in regions.all_text_contents()] == patched
