"""The main pages on a narrow phone, in a language with long words and in a right-to-left one."""

import pytest

from accounts.models import User
from tests.support import main_pages
from tests.support.programs import ROOT
from tests.support.pseudo_languages import (
    LONGER,
    RIGHT_TO_LEFT,
    Reading,
    pseudo_languages,  # noqa: F401
)

WIDTH = 360
PHONE = {"phone": True, "viewport": {"width": WIDTH, "height": 740}}
LAYOUT_FAULTS = (ROOT / "tests/support/layout_faults.js").read_text()
OPEN_FOLDS = "folds => folds.forEach((fold) => Object.assign(fold, { name: '', open: true }))"
LEFT_EDGES = "islands => islands.map((each) => Math.round(each.getBoundingClientRect().left))"
WITH_A_MAP = ("building", "replay", "editor")


def faults_on(page, names):
    yield from Reading(page.content()).faults(names)
    page.eval_on_selector_all("main details", OPEN_FOLDS)
    if page.evaluate("document.documentElement.scrollWidth") > WIDTH:
        yield "scrolls sideways"
    yield from page.evaluate(LAYOUT_FAULTS)


def islands_from_the_left(page):
    edges = page.eval_on_selector_all(".isle .number", LEFT_EDGES)
    assert len(set(edges)) > 1
    return sorted(range(len(edges)), key=edges.__getitem__)


@pytest.mark.usefixtures("pseudo_languages")
def test_the_main_pages_are_translated_and_fit_and_no_map_is_mirrored(new_page):
    ada, addresses = main_pages.main_pages()
    names, hers, in_english, faults = main_pages.names(), new_page(ada, **PHONE), {}, []
    for name in WITH_A_MAP:
        hers.goto(addresses[name])
        in_english[name] = islands_from_the_left(hers)

    for code, direction in ((LONGER, "ltr"), (RIGHT_TO_LEFT, "rtl")):
        User.objects.update(language=code)
        visitors = new_page(locale=code, **PHONE)
        for page, pages in ((visitors, main_pages.FOR_VISITORS), (hers, addresses)):
            for name, address in pages.items():
                page.goto(address)
                assert page.evaluate("document.dir") == direction
                if name in WITH_A_MAP and islands_from_the_left(page) != in_english[name]:
                    faults.append(f"{code}, {name}: the map is mirrored")
                faults += (f"{code}, {name}: {fault}" for fault in faults_on(page, names))
    assert not faults, "\n".join(faults)
