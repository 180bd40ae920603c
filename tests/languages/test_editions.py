"""The workshop, its trials and its sheets are in each reader's language."""

import json

import pytest

from games.editions import changes
from games.editions.editor import drawings
from games.editions.trial import queue
from games.editions.trial.subjects import of_edition
from games.engine.rules import new_games_rules
from games.maps import built_in_maps
from languages.speaking import speaking
from tests.support.editions import edition_of
from tests.support.games import make_user
from tests.support.trials import unfair_map
from tests.support.words import words_in

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("german")]
GERMAN = {
    "A castle wins too often on {islands}.": "<i>Eine Burg gewinnt zu oft auf {islands}.",
    "A fair share is {percent}.": "Gerecht sind {percent}.",
    "Games by their turns.": 'Partien nach "Zügen".',
    "This map is ready for {numbers} players.": "Bereit für {numbers} Personen.",
    "Copy of {map}": "Kopie von {map}",
    "Print {edition}": "{edition} drucken",
    "name of a map|Four Winds": "Vier Winde",
    "Village": "Dorf",
    "wood": "Holz",
    "My map": "Meine Karte",
}


@pytest.fixture
def ada(client):
    user = make_user("ada", language="de")
    client.force_login(user)
    return user


def test_one_trial_is_read_in_each_language(ada, client, monkeypatch):
    monkeypatch.setattr(queue, "GAMES", 60)
    edition = changes.create(ada, unfair_map(), new_games_rules({"rolls": 3, "bank_rate": 3}))
    with speaking("de"):
        queue.ask(ada, of_edition(edition, 2))
        while queue.work_on_trials():
            pass
    address = f"{edition.get_absolute_url()}trial/?players=2"
    page = client.get(address).text
    assert "&lt;i&gt;Eine Burg gewinnt zu oft auf Isle 0." in page
    assert "Gerecht sind 50\N{NO-BREAK SPACE}%." in page
    assert 'aria-label="Partien nach &quot;Zügen&quot;. ' in page
    ada.language = "en"
    ada.save()
    assert "A castle wins too often on Isle 0. Castles there won" in words_in(
        client.get(address).text
    )


def test_the_editor_opens_and_answers_in_the_readers_language(ada, client):
    editor = client.get("/editions/new/").context["editor"]
    assert (editor["map"]["name"], editor["resources"]["wood"]) == ("Meine Karte", "Holz")
    drawing = json.dumps(drawings.drawing_of(built_in_maps()["four-winds"]))
    verdict = client.post(editor["checkUrl"], {"map": drawing}).json()
    assert verdict["ready"] == "Bereit für 2, 3 oder 4 Personen."


def test_a_built_in_map_is_printed_and_copied_by_its_translated_name(ada, client):
    page = client.get("/maps/four-winds/print/?paper=a4&parts=prices").text
    assert "<title>Vier Winde drucken" in page
    assert {"Dorf", "Holz"} <= set(words_in(page).split())
    client.post("/maps/four-winds/copy/")
    assert ada.editions.get().name == "Kopie von Vier Winde"


def test_a_downloaded_map_is_the_same_in_any_language(ada, client):
    reply = client.get("/maps/four-winds/download/")
    assert "four-winds.json" in reply["Content-Disposition"]
    assert b"Four Winds" in reply.content


def test_an_editions_islands_pay_translated_resources(ada, client):
    assert "Holz on 3" in words_in(client.get(edition_of(ada).get_absolute_url()).text)


@pytest.mark.parametrize("tab", ["rules/", "rules/change/", "trial/", "print/"])
def test_each_tabs_title_names_the_edition(ada, client, tab):
    page = client.get(edition_of(ada).get_absolute_url() + tab).text
    assert "Strait" in page.partition("</title>")[0]


def test_a_price_card_lists_only_the_upgrades_that_are_sold(ada, client):
    edition = edition_of(ada, rules=new_games_rules({"upgrade_tokens": [2, 0]}))
    page = client.get(f"{edition.get_absolute_url()}print/?paper=a4&parts=prices").text
    assert ("Upgrade to +1" in page, "Upgrade to +2" in page) == (True, False)
