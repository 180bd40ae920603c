"""The print page, as Chromium puts it on paper."""

import re


def page_widths(page):
    """Each printed page's width in millimetres."""
    pdf = page.pdf(prefer_css_page_size=True)
    return [round(float(each) / 72 * 25.4) for each in re.findall(rb"/MediaBox \[0 0 (\S+)", pdf)]


def test_each_sheet_of_the_preview_is_one_page_on_both_papers(page):
    page.goto("/maps/known-world/print/?players=2")
    sheets = 6 + 1 + 3 + 2 + 1  # the map, price cards, rules, cards and pieces
    assert page.locator(".paper").count() == sheets
    assert page_widths(page) == [210] * sheets

    page.get_by_label("Letter").check()
    page.locator("#preview.letter").wait_for()
    assert page.locator(".paper").count() == sheets
    assert page_widths(page) == [216] * sheets
