"""What a tournament stores is worded for whoever reads it."""

import json
from zoneinfo import ZoneInfo

import pytest

from clubs.tournaments.places import ordinal
from clubs.tournaments.queries import next_season
from games.models import GeneralNotice
from games.players.export import export_as_json
from languages.speaking import speaking
from tests.support.languages import languages_in, write_catalogue
from tests.support.tournaments import people, play_out, started_tournament

pytestmark = pytest.mark.django_db

GERMAN = {
    "{name}, season {season}": "{name}, Saison {season}",
    "{tournament} has started": "{tournament} hat begonnen",
    "Division {number}, game {game}": "Liga {number}, Partie {game}",
}


@pytest.fixture(autouse=True)
def german(tmp_path):
    write_catalogue(tmp_path, "de", GERMAN)
    with languages_in(tmp_path):
        yield


def test_each_entrant_reads_their_own_language_and_time_whoever_started_it():
    anke, ben = people(2)
    anke.language, anke.time_zone = "de", "Asia/Tokyo"
    anke.save()
    with speaking("de"):
        season = play_out(started_tournament([anke, ben], is_league=True))
        told = GeneralNotice.objects.filter(occasion__endswith="started").order_by("user")
        subjects = [each.subject for each in told]
        exported = json.loads("".join(export_as_json(anke)))["account"]["bulletins"]
    assert subjects == ["Spring, Saison 1 hat begonnen", "Spring, season 1 has started"]
    assert exported[0]["subject"] == subjects[1]
    deadline = next_season(season).starts_at.astimezone(ZoneInfo("Asia/Tokyo"))
    assert f"{deadline:%H:%M} JST" in anke.general_notices.get(occasion__endswith="finished").text


def test_places_in_english():
    places = (str(ordinal(each)) for each in (1, 2, 3, 4, 11, 12, 21, 113, 122))
    assert " ".join(places) == "1st 2nd 3rd 4th 11th 12th 21st 113th 122nd"
