"""An edition downloads and uploads as one file, and every map file is such a file."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.editions import changes
from games.engine.board_format import board_to_json
from games.engine.rules import STANDARD_RULES
from games.maps import built_in_maps
from games.maps.reading import read_edition_file
from games.models import Edition, MapCopy
from tests.support.clubs import browser_of
from tests.support.editions import CSV, RULES, edition_of
from tests.support.games import make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def red():
    return make_user("red")


def upload(client, content=CSV, file_name="Strait.csv", **fields):
    file = SimpleUploadedFile(file_name, content)
    return client.post("/editions/", {"file": file, **fields}, follow=True)


def with_rules(house_rules):
    data = board_to_json(built_in_maps()["the-narrows"]) | {"house_rules": house_rules}
    return json.dumps(data).encode()


def test_an_upload_is_shown_and_kept_once(red):
    for _ in range(2):
        response = upload(browser_of(red))
    edition = Edition.objects.get()
    assert response.request["PATH_INFO"] == f"/editions/{edition.pk}/"
    assert (edition.name, len(edition.board.islands), edition.rules) == (
        "Strait",
        3,
        STANDARD_RULES,
    )


def test_a_download_uploads_as_the_same_edition(red):
    original = edition_of(red, "Îles")
    file = browser_of(red).get(f"/editions/{original.pk}/download/")
    upload(browser_of(blue := make_user("blue")), file.content, "other.json")
    theirs = blue.editions.get()
    assert (theirs.copy_id, theirs.rules) == (original.copy_id, RULES)


def test_one_map_can_have_two_sets_of_rules(red):
    for rate in (3, 4):
        upload(browser_of(red), with_rules({"bank_rate": rate}))
    assert sorted(each.rules.bank_rate for each in red.editions.all()) == [3, 4]


@pytest.mark.parametrize("key", ["House_Rules", "house rules"])
def test_house_rules_typed_by_hand_are_not_dropped(key):
    raw = with_rules({"bank_rate": 3}).replace(b"house_rules", key.encode())
    assert read_edition_file(raw)[1].bank_rate == 3


@pytest.mark.parametrize("key", built_in_maps())
def test_a_built_in_map_uploads_under_a_new_name(red, key):
    file = Client().get(f"/maps/{key}/download/")
    edition = changes.upload(red, file.content, "map", "Mine")
    assert (edition.name, edition.board.islands) == ("Mine", built_in_maps()[key].islands)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "The file is empty"),
        (CSV.replace(b"wheat", b"gold"), "Row 3"),
        (CSV + b" " * 2**20, "at most 1 MB"),
        (CSV + b" " * 2**21, "The limit here is 1 MB"),
        (with_rules({"round_limit": 1}), "round limit"),
        (with_rules("cheap"), "house rules"),
    ],
    ids=["empty", "wrong", "large", "huge", "number", "rules"],
)
def test_a_refused_file_says_why(red, content, message):
    assert message in upload(browser_of(red), content).text
    assert not MapCopy.objects.exists()


def test_names_stay_text(red):
    client = browser_of(red)
    upload(client, CSV.replace(b"Crag", b"<i>Crag"), name='<i>"Map')
    page = Edition.objects.get().get_absolute_url()
    for path in (page, f"{page}rules/", f"{page}rules/change/", "/editions/", "/games/new/"):
        text = client.get(path).text
        assert "&lt;i&gt;&quot;Map" in text
        assert "<i>" not in text


def test_only_members_upload():
    for client in (Client(), browser_of(make_user("guest-1", email="", is_guest=True))):
        assert upload(client).request["PATH_INFO"] == "/accounts/login/"
    assert not Edition.objects.exists()


def test_refused_files_count_towards_the_rate_limit(red):
    for _ in range(changes.UPLOADS.times - 1):
        changes.UPLOADS.spend(red.pk)
    upload(browser_of(red), b"no map")
    assert "a lot of maps just now" in upload(browser_of(red)).text
    assert not Edition.objects.exists()
