"""The game page for readers of several languages."""

import json
import re
from datetime import timedelta
from html import unescape

import pytest

from accounts.models import User
from games.engine.actions import Build
from games.engine.cards import cards
from games.play import offers
from games.play.autopilot import plans
from games.play.result_text import what_it_counts_for
from games.table.choices import move_value
from games.table.responses import PAGE_EDITION
from games.table.status import span
from languages.speaking import speaking
from languages.update.extraction import Found, scan
from tests.support.clubs import browser_of
from tests.support.games import fresh, past_setup
from tests.support.languages import languages_in, write_catalogue
from tests.support.scenes import frontier

pytestmark = pytest.mark.django_db

BRACKETS = {"de": "«»", "es": "⟦⟧", "fr": "⟪⟫"}
SHEETS = ["", "show=bank", "show=offer", "show=plan", "show=suggestion", "show=boat", "show=end"]
SHEETS += ["island=heartstone", "island=cinder", "boat=heartstone&island=anvil"]


@pytest.fixture(scope="module")
def bracketed(tmp_path_factory):
    """Three languages, each of which is English in brackets of its own."""
    folder = tmp_path_factory.mktemp("locale")
    found = [each for each in scan() if isinstance(each, Found) and each.context != "date pattern"]
    for code, (opening, closing) in BRACKETS.items():
        messages = {}
        for _, text, plural, context, _ in found:
            one, many = (f"{opening}{form}{closing}" for form in (text, plural))
            if plural:
                messages[text, plural] = one, many
            else:
                messages[f"{context}|{text}"] = one
        write_catalogue(folder, code, messages)
    return folder


def reading(table, seat, language):
    user = table.players[seat].user
    User.objects.filter(pk=user.pk).update(language=language)
    return browser_of(user)


def address(table, rest=""):
    return f"/games/{table.game.pk}/{rest}"


def from_open_page(language):
    return {"HX-Request": "true", "X-Page-Edition": PAGE_EDITION, "X-Page-Language": language}


def words_outside(brackets, page):
    """Of the game's own part of the page, and the sheets that come with it."""
    html = page[page.index('<div id="table"') : page.index("</main>")]
    sent = re.search(" data-sheets='([^']*)'", html)
    html = html.replace(sent[0], "") + "".join(json.loads(unescape(sent[1]))["pieces"])
    html = re.sub(r"<(code|script)\b.*?</\1>|<id-in-\w+>", "", html, flags=re.DOTALL)
    labels = re.findall(r'(?:aria-label|placeholder)="([^"]*)"', html)
    text = unescape(" ".join([re.sub("<[^>]*>", " ", html), *labels]))
    innermost = re.compile("{0}[^{0}{1}]*{1}".format(*brackets))
    while innermost.search(text):
        text = innermost.sub(" ", text)
    return set(re.findall("[a-z]{2,}", text.lower()))


@pytest.mark.parametrize("seat", [0, 1])
def test_no_part_of_the_page_is_left_over_from_another_language(bracketed, seat):
    table = frontier()
    plans.add(table.game.pk, table.players[1].user, [Build("boat", "sunspire")])
    offers.make(table.game.pk, table.players[0].user, cards(wood=1), cards(ore=1))
    islands = [each.name for each in table.state.board.islands.values()]
    names = [*table.names, *islands]
    named = set(re.findall("[a-z]+", " ".join(names).lower())) | {"und", "et"}  # Babel's "and"

    with languages_in(bracketed):
        for code in ("en", *BRACKETS):
            client = reading(table, seat, code)
            for sheet in SHEETS:
                page = client.get(address(table, f"?{sheet}")).text
                others = [pair[0] for each, pair in BRACKETS.items() if each != code]
                assert not [each for each in others if each in page]
                if code != "en":
                    assert words_outside(BRACKETS[code], page) - named == set(), sheet


def test_three_readers_of_one_game_each_get_their_own_language(bracketed):
    table = past_setup(3)
    with languages_in(bracketed):
        pages = [
            reading(table, seat, code).get(address(table)).text
            for seat, code in enumerate(BRACKETS)
        ]

    headings = [re.search('<h1 aria-label="(.*?)"', page)[1] for page in pages]
    assert headings == ["«Your turn»", "⟦red’s turn⟧", "⟪red’s turn⟫"]


@pytest.mark.parametrize(("drawn_in", "reload"), [("de", None), ("en", "true")])
def test_an_open_page_reloads_once_its_reader_has_changed_language(bracketed, drawn_in, reload):
    table, headers = frontier(), from_open_page(drawn_in)
    game = fresh(table).game
    form = {"version": game.seq, "move": move_value(Build("boat", "frosthold"))}
    with languages_in(bracketed):
        client = reading(table, 0, "de")
        replies = [
            client.get(address(table, "?revision=0"), headers=headers),
            client.post(address(table, "move/"), form, headers=headers),
        ]

    assert [reply.get("HX-Refresh") for reply in replies] == [reload, reload]
    assert fresh(table).game.seq == game.seq + 1


def test_a_translation_stays_text_in_the_sheets_that_are_built_by_hand(tmp_path):
    texts = ["You can’t buy that now.", "Sail to", "Add to your plan", "Trade with the bank"]
    write_catalogue(tmp_path, "de", dict.fromkeys(texts, "<blink>'\""))
    table = frontier()
    with languages_in(tmp_path):
        client = reading(table, 0, "de")
        for sheet in ("show=defense", "show=bank", "island=heartstone"):
            page = client.get(address(table, f"?{sheet}")).text
            sent = re.search(" data-sheets='([^']*)'", page)
            pieces = "".join(json.loads(unescape(sent[1]))["pieces"])

            assert "<blink" not in page.replace(sent[0], "") + pieces
            assert "&lt;blink&gt;" in pieces


@pytest.mark.parametrize(
    ("length", "words"),
    [
        (timedelta(days=2, microseconds=-1), "1 d 23 h"),
        (timedelta(days=1, minutes=59), "1 d"),
        (timedelta(hours=1, seconds=-1), "59 min"),
        (timedelta(seconds=59.9), "0:59"),
    ],
)
def test_a_length_of_time_is_never_rounded_up(length, words):
    assert span(length) == words


@pytest.mark.parametrize(("seconds", "words"), [(64.9, "1:04 left"), (659.9, "10 min left")])
def test_the_time_left_is_never_rounded_up(time_machine, seconds, words):
    table = past_setup()
    time_machine.move_to(fresh(table).game.reserve_from - timedelta(seconds=seconds), tick=False)

    assert f">{words}</time>" in reading(table, 0, "en").get(address(table)).text


def test_why_a_game_is_unrated_is_in_the_readers_language(bracketed):
    table = past_setup()
    table.game.unrated_because = "guest"
    with languages_in(bracketed), speaking("de"):
        said = what_it_counts_for(table, None)
    assert said == ["«The game is unrated, because a guest took a seat.»"]
