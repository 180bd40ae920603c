import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.lobby import maps, seating
from games.maps import built_in_maps
from games.models import Edition
from games.models.setup import Setup
from games.store.boards import board_of

CSV = b"name,number,resource,neighbours\nHaven,3,wood,Millbay\nMillbay,5,wheat,Crag\nCrag,2,ore,\n"


def upload(client, content=CSV, file_name="Strait.csv", **fields):
    file = SimpleUploadedFile(file_name, content)
    return client.post("/maps/", {"file": file, **fields}, follow=True)


def test_an_upload_is_previewed_and_kept_once(as_, red):
    for _ in range(2):
        response = upload(as_(red))
    assert response.request["PATH_INFO"] == f"/maps/{Edition.objects.get().pk}/"
    assert "<h1>Strait</h1>" in response.text
    assert "3 islands · for 2" in response.text
    assert "Strait" in as_(red).get("/games/new/").text


def test_the_sample_on_the_page_is_a_map(as_, red):
    sample = re.search('<pre id="sample">(.*?)</pre>', as_(None).get("/maps/").text, re.S)[1]
    assert "5 islands" in upload(as_(red), sample.encode()).text


@pytest.mark.parametrize("key", built_in_maps())
def test_a_downloaded_map_uploads_under_a_new_name(as_, red, key):
    file = as_(None).get(f"/maps/{key}/download/")
    assert "<h1>Mine</h1>" in upload(as_(red), file.content, "map.json", name="Mine").text
    assert board_of(Edition.objects.get().copy_id).islands == built_in_maps()[key].islands


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "The file is empty"),
        (CSV.replace(b"wheat", b"gold"), "Row 3"),
        (CSV + b" " * 2**20, "at most 1 MB"),
        (CSV + b" " * 2**21, "The limit here is 1 MB"),
    ],
    ids=["empty", "wrong", "large", "huge"],
)
def test_a_refused_file_says_why(as_, red, content, message):
    assert message in upload(as_(red), content).text
    assert not Edition.objects.exists()


def test_names_stay_text(as_, red):
    response = upload(as_(red), CSV.replace(b"Crag", b"<i>Crag"), name="<i>Map")
    for page in (response, as_(red).get("/maps/"), as_(red).get("/games/new/")):
        assert "&lt;i&gt;Map" in page.text
        assert "<i>" not in page.text


def test_only_members_upload(as_, guest):
    for user in (None, guest):
        assert upload(as_(user)).request["PATH_INFO"] == "/accounts/login/"
    assert not Edition.objects.exists()


def test_an_upload_is_hidden_from_others(as_, red, outsider):
    path = f"/maps/{maps.upload(red, CSV, 'Strait').pk}/"
    for client in (as_(outsider), as_(None)):
        assert "Strait" not in client.get("/maps/").text
        answers = client.get(path), client.get(f"{path}download/"), client.post(f"{path}remove/")
        assert [answer.status_code for answer in answers] == [404] * 3
    assert Edition.objects.exists()


def test_removing_a_map_leaves_its_games(as_, red):
    uploaded = maps.upload(red, CSV, "Strait")
    game = seating.create_game(red, Setup(board=board_of(uploaded.copy_id))).game
    assert as_(red).post("/maps/known-world/remove/").status_code == 404
    as_(red).post(f"/maps/{uploaded.pk}/remove/")
    assert not Edition.objects.exists()
    assert "Millbay" in as_(red).get(f"/games/{game.pk}/").text


def test_a_collection_has_a_limit(as_, red, monkeypatch):
    monkeypatch.setattr(maps, "MAX_MAPS_A_USER", 1)
    upload(as_(red))
    assert "Remove one first" in upload(as_(red), name="Second").text
    assert Edition.objects.count() == 1


def test_refused_files_count_towards_the_rate_limit(as_, red):
    for _ in range(maps.UPLOADS.times - 1):
        maps.UPLOADS.spend(red.pk)
    upload(as_(red), b"no map")
    assert "a lot of maps just now" in upload(as_(red)).text
    assert not Edition.objects.exists()
