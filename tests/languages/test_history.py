"""The history, reviews and link previews in other languages."""

import csv
import json
import re
from html import unescape

import pytest
from django.conf import settings
from django.test import Client

from accounts.models import User
from games.analysis import advice_in, gives_chance_to_win, reason_for
from games.analysis.sentences import sentence
from games.engine.actions import Resign
from games.history import previews
from games.history.downloads import results_csv
from games.history.listing import ListedGame
from games.lobby import seating
from games.maps import built_in_maps
from games.models import Cause, Game, Review
from languages.current import current
from languages.speaking import speaking
from tests.support.games import act, make_user, past_setup, recorded_game
from tests.support.history import client_of, finished, past_bots_setup
from tests.support.languages import languages_in, write_catalogue
from tests.support.reviews import reviewed, sample_json, uploaded

pytestmark = pytest.mark.django_db

SAMPLE = "two-players-elimination"
GERMAN = {
    "{one} v {other}": "{one} gegen {other}",
    "Replay: {title}": "Wiederholung: {title}",
    "Round {round}": "Runde {round}",
    "Setup": "<b>Aufbau",
    "The board and its players": 'Der "Plan"',
    "name of a map|The Narrows": "Die Meerenge",
    "Easy bot": "Leichter Bot",
    "Classic": "Klassisch",
    "Forfeit": "Zeitverlust",
    "Resignation": "Aufgabe",
    "Resignation in round {round}": "Aufgabe in Runde {round}",
    "a village": "ein Dorf",
    "Build {builds}.": "Baue {builds}.",
    "{pieces} on {island}": "{pieces} auf {island}",
    "With that, your islands would have paid {better_income} cards a round, "
    "instead of {real_income}.": "Deine Inseln: {better_income} statt {real_income}.",
    "With that, {name}'s islands would have paid {better_income} cards a round, "
    "instead of {real_income}.": "Die Inseln von {name}: {better_income} statt {real_income}.",
}


@pytest.fixture(autouse=True)
def two_more(tmp_path):
    write_catalogue(tmp_path, "de", GERMAN)
    write_catalogue(tmp_path, "fr", {"{one} v {other}": "{one} contre {other}"})
    with languages_in(tmp_path):
        yield


@pytest.fixture
def drawn(monkeypatch):
    """The language of each picture that was drawn. Its words stand in for it, which is quicker."""
    codes = []

    def draw(poster):
        codes.append(current().code)
        return repr(poster[1:]).encode()

    monkeypatch.setattr(previews, "draw_png", draw)
    return codes


def speaker(name, code):
    User.objects.filter(pk=make_user(name).pk).update(language=code)
    return User.objects.get(username=name)


def visitor(code):
    return Client(headers={"Accept-Language": code})


def tags(client, path):
    found = re.findall(r'<meta property="og:(\S+)" content="([^"]*)">', client.get(path).text)
    return {name: unescape(value).removeprefix(settings.SITE_URL) for name, value in found}


def narrows_game(*users, **setup):
    return past_setup(2, list(users), board=built_in_maps()["the-narrows"], **setup).game


@pytest.mark.parametrize("page", ["", "replay/", "review/"])
def test_a_preview_is_in_its_hosts_language_whoever_fetches_it(page, drawn):
    game = narrows_game(speaker("ada", "de"), speaker("bo", "fr"))
    said = tags(visitor("fr"), f"/games/{game.pk}/{page}")

    assert " gegen " in said["title"]
    assert ("Die Meerenge" in said["description"], said["image:alt"]) == (True, 'Der "Plan"')
    assert (visitor("fr").get(said["image"]).status_code, drawn) == (200, ["de"])


def test_a_preview_names_bots_in_its_own_language_and_the_page_in_the_readers():
    path = f"/games/{past_bots_setup(speaker('ada', 'en')).game.pk}/replay/"

    assert "Easy bot" in tags(visitor("de"), path)["title"]
    assert "Leichter Bot" in re.search("<h1>(.*)</h1>", visitor("de").get(path).text)[1]


def test_a_shared_link_is_in_the_language_of_whoever_made_it(drawn):
    ada, bo = speaker("ada", "de"), speaker("bo", "fr")
    game = narrows_game(ada, bo, is_public=False)

    def title_once_shared_by(user):
        key = seating.share(game.pk, user).game.share_key
        said = tags(visitor("en"), f"/games/{game.pk}/?key={key}")
        visitor("en").get(said["image"])
        return said["title"]

    assert " contre " in title_once_shared_by(bo)
    assert " contre " in title_once_shared_by(ada)  # the link is still the first one
    seating.share(game.pk, bo, False)
    assert " gegen " in title_once_shared_by(ada)
    assert drawn == ["fr", "de"]


def test_an_uploads_preview_is_in_its_owners_language(drawn):
    speaker("ann", "de")
    upload = uploaded(sample_json(SAMPLE))
    said = tags(visitor("fr"), f"/records/{upload.pk}/")
    visitor("fr").get(said["image"])

    assert (said["title"].startswith("Wiederholung: "), drawn) == (True, ["de"])


def test_each_language_has_its_own_picture_and_address_though_the_facts_read_alike(drawn):
    game, addresses = narrows_game(make_user("ada"), make_user("bo")), set()
    for code in ("en", "fr"):
        speaker("ada", code)
        addresses.add(address := tags(Client(), f"/games/{game.pk}/")["image"])
        Client().get(address)
        Client().get(address)

    assert (len(addresses), drawn) == (2, ["en", "fr"])


def test_how_a_game_ended_is_worded_from_its_stored_cause():
    game = finished("ada", "bo", board=built_in_maps()["the-narrows"]).game
    page = visitor("de").get("/history/").text

    assert f"Aufgabe in Runde {game.round}" in page
    assert re.search(r'value="forfeit">\s*Zeitverlust', page)
    assert (page.count("Die Meerenge"), "The Narrows" in page) == (2, False)
    assert "Aufgabe," in visitor("de").get(f"/games/{game.pk}/replay/").text


@pytest.mark.parametrize("cause", sorted(set(Cause) - {Cause.CANCELLED, Cause.UNFILLED}))
def test_each_cause_has_a_whole_heading(cause):
    listed = ListedGame(Game(cause=cause, round=7), [], {})

    assert listed.how_and_when_it_ended == f"{cause.label} in round 7"


def test_records_and_results_stay_english():
    ada = speaker("ada", "de")
    table = past_bots_setup(ada, board=built_in_maps()["the-narrows"])
    act(table, Resign(), user=ada)

    record = json.loads(client_of("ada").get(f"/games/{table.game.pk}/record/").content)
    with speaking("de"):
        (row,) = csv.DictReader(b"".join(results_csv(ada)).decode().splitlines())

    assert sorted(record["players"]) == ["Easy bot", "ada"]
    assert (row["map"], row["opponents"], row["pace"]) == ("The Narrows", "Easy bot", "Classic")


def test_stored_advice_and_reasons_are_worded_for_each_reader():
    mistake = {
        "advice": [sentence("build", builds=[[[["village", 1]], ["Anvil"]]])],
        "reason": [sentence("income", better_income=1.5, real_income=0.8)],
    }

    assert advice_in(mistake) == "Build a village on Anvil."
    with speaking("de"):
        assert advice_in(mistake) == "Baue ein Dorf auf Anvil."
        assert reason_for(mistake) == "Deine Inseln: 1,5 statt 0,8."
        assert reason_for(mistake, "{bo}") == "Die Inseln von {bo}: 1,5 statt 0,8."
    assert not gives_chance_to_win(mistake)


def test_a_review_that_was_stored_in_english_still_shows():
    table = recorded_game(SAMPLE, upto=30)
    path = f"/games/{act(table, Resign(), user=table.players[0].user).game.pk}/review/"
    review = reviewed(client_of("red"), path)
    mistake = next(each["mistake"] for each in review.turns if each["mistake"])
    mistake |= {"advice": "Save the <cards>.", "reason": "It lifts \ue000 chance to win."}
    del mistake["then"]
    Review.objects.update(turns=review.turns, edition="1")
    mover = table.players[mistake["seat"]].user.username
    speaker(mover, "de")

    own = client_of(mover).get(f"{path}{mistake['action']}/").text
    others = visitor("de").get(f"{path}{mistake['action']}/").text

    assert '<html lang="de"' in own
    assert ("Save the &lt;cards&gt;." in own, "It lifts your chance to win." in own) == (True, True)
    assert f"It lifts {mover}'s chance to win." in unescape(others)
    assert f'{path}{mistake["action"]}/#answer"' in visitor("de").get(path).text


def test_a_charts_numbers_follow_the_language_and_its_words_are_text():
    game = recorded_game(SAMPLE, upto=30).game
    page = visitor("de").get(f"/games/{game.pk}/review/").text

    assert ('<th scope="row">&lt;b&gt;Aufbau</th>' in page, "<b>Aufbau" in page) == (True, False)
    assert re.search(r"<td>\d,\d</td>", page)
    assert not re.search(r' [xy]="\d+,\d', page)
