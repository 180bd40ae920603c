import csv
import io
import json
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from games.editions import changes as editions
from games.engine import records
from games.engine.board_format import board_to_json
from games.engine.errors import Refusal
from games.history import records as history_records
from games.history import uploads
from games.history.logs import GameLog, UploadLog
from games.lobby import seating
from games.maps import built_in_maps
from games.models import Career, Game, UploadedRecord
from games.models.setup import Setup
from games.players import tokens
from games.staff.pruning import prune
from games.store.boards import board_of
from tests.support.games import RECORDS, SECRET, make_user, past_setup, recorded_game
from tests.support.history import client_of, finished
from tests.support.mail import member
from tests.support.newcomers import confirmed, newcomer, private_game

pytestmark = pytest.mark.django_db


def sample(name, **changes):
    return json.dumps(json.loads((RECORDS / f"{name}.json").read_bytes()) | changes).encode()


def upload(client, content):
    return client.post("/records/", {"record": SimpleUploadedFile("r.json", content)}, follow=True)


@pytest.mark.parametrize("name", ["checkable-dice", "house-costs"])
def test_a_downloaded_record_is_the_game_that_was_played(client, time_machine, name):
    time_machine.move_to("2030-05-06 07:08:09Z", tick=False)
    reply = client.get(f"/games/{recorded_game(name).game.pk}/record/")
    record, original = reply.json(), json.loads(sample(name))
    assert reply["Content-Disposition"].startswith("attachment")
    extras = {"by": "player", "at": "2030-05-06T07:08:09Z"}
    assert record["actions"] == [action | extras for action in original["actions"]]
    for key in original.keys() - {"actions", "players"}:
        assert record[key] == original[key]


def test_a_record_carries_its_whole_map_once_the_built_in_one_is_gone():
    table = finished("red", "blue")
    table.game.map_key = "withdrawn"
    assert len(history_records.record_of(table)["map"]["islands"]) == len(table.state.board.islands)


def test_all_my_records_are_my_started_games_with_no_running_secret():
    over, running = finished("red", "blue", is_public=False).game, past_setup().game
    finished("blue", "gold")
    seating.create_game(make_user("red"), Setup())
    archive = ZipFile(io.BytesIO(client_of("red").get("/history/records.zip").getvalue()))
    assert archive.namelist() == [f"records/{over.pk}.json", f"records/{running.pk}.json"]
    files = [archive.read(name) for name in archive.namelist()]
    assert [SECRET.encode() in content for content in files] == [True, False]
    assert [len(records.parse_record(each, built_in_maps()).actions) for each in files] == [3, 2]


def test_my_results_are_safe_to_open_in_a_spreadsheet():
    finished("red", "zoë", title='=HYPERLINK("x");@y, -z')
    finished("gold", "red", "zoë")
    finished("gold", "zoë")
    content = client_of("red").get("/history/results.csv").getvalue().decode("utf-8-sig")
    first, second = csv.DictReader(io.StringIO(content))
    assert first["title"] == "'=HYPERLINK(\"x\");'@y, -z"
    assert (first["result"], first["rating_before"]) == ("won", "1000")
    assert (second["place"], second["opponents"]) == ("2", "gold, zoë")
    assert second["rating_before"] == first["rating_after"]


@pytest.mark.parametrize("path", ["/history/records.zip", "/history/results.csv", "/records/"])
def test_a_visitor_is_asked_to_sign_in(client, path):
    assert client.get(path).url.startswith("/accounts/")


def test_an_upload_reads_just_as_the_game_does_and_is_no_game():
    reply = upload(client_of("gold"), sample("conquest", players=["<b>", "Z\u00f6e", "c", "d"]))
    assert (reply.context["frame"].state.won_by, "&lt;b&gt; won" in reply.text) == (
        "conquest",
        True,
    )
    assert not Game.objects.exists()
    assert not Career.objects.exists()
    kept = UploadedRecord.objects.get()
    assert client_of(None).get(f"/records/{kept.pk}/story/").status_code == 200
    logs = UploadLog(kept), GameLog(recorded_game("conquest"))
    assert logs[0].outline == logs[1].outline
    for stretch in [(1, None), (100, 101), (101, 200), (250, 250)]:
        one, other = ([(e.step, e.events, e.after[2:]) for e in log.walk(*stretch)] for log in logs)
        assert one == other != []


def test_an_upload_may_stop_anywhere_and_tells_who_moved():
    red, actions = client_of("red"), json.loads(sample("conquest"))["actions"]
    assert "No move has been made" in upload(red, sample("conquest", actions=[])).text
    odd = [actions[0] | {"by": {"x": "\0"}}, actions[1] | {"by": "stand_in"}]
    assert upload(red, sample("conquest", actions=odd)).context["frame"].lines[0].note == "stand-in"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: sample("illegal-build-during-combat"), "Action 15 (index 14 in the file): "),
        (lambda: sample("checkable-dice", dice_seed="00" * 32), "The dice check fails"),
        (lambda: sample("conquest", format=2), "only 1 can be read"),
        (lambda: sample("conquest", actions=[{}] * 50_001), "at most 50,000 actions"),
        (lambda: sample("conquest", players=["\ud800", "b"]), "be shown"),
        (lambda: sample("conquest")[:500], "valid JSON"),
        (lambda: b"[" * 200_000, "nested more than"),
        (lambda: b"", "file is empty"),
        (lambda: b" " * (10 * 2**20 + 1), "at most 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_record_is_refused_with_the_cause(content, message):
    assert message in upload(client_of("red"), content()).context["form"].errors["record"][0]
    assert not UploadedRecord.objects.exists()


def test_only_its_owner_removes_an_upload():
    kept, removed = (uploads.keep_record(make_user("red"), sample("house-costs")) for _ in range(2))
    for name, record in (("blue", kept), (None, kept), ("red", removed)):
        client_of(name).post(f"/records/{record.pk}/remove/")
    assert list(UploadedRecord.objects.all()) == [kept]
    assert client_of("red").get(f"/records/{removed.pk}/").status_code == 404


def test_an_upload_never_deletes_an_earlier_one():
    red, empty = make_user("red"), sample("conquest", actions=[])
    made = {uploads.keep_record(red, empty) for _ in range(21)}
    assert set(red.records.all()) == made


def guest(network="127.0.0.1"):
    browser = Client(REMOTE_ADDR=network)
    browser.post("/games/play-now/")
    return browser


def is_kept(browser):
    before = UploadedRecord.objects.count()
    page = upload(browser, sample("house-costs"))
    assert page.status_code == 200
    return UploadedRecord.objects.count() - before


@pytest.fixture
def room_for_two(monkeypatch):
    record = uploads.keep_record(make_user("measurer"), sample("house-costs"))
    monkeypatch.setattr("games.lobby.upload_quota.MAX_BYTES", int(record.size * 2.5))


def test_the_quota_refuses_until_something_is_removed(room_for_two):
    red = client_of("red")
    assert [is_kept(red) for _ in range(3)] == [1, 1, 0]
    red.post(f"/records/{make_user('red').records.first().pk}/remove/")
    assert is_kept(red)


def test_the_guests_of_a_network_share_one_quota(room_for_two):
    browsers = [guest(), guest(), guest(), guest("192.0.2.7"), client_of("red")]
    assert [is_kept(each) for each in browsers] == [1, 1, 0, 1, 1]


@pytest.mark.parametrize("short_of", ["bytes", "records"])
def test_an_account_adopts_the_oldest_uploads_that_fit(monkeypatch, short_of):
    visitor, red = make_user("visitor"), make_user("red")
    own, older, _ = (uploads.keep_record(u, sample("house-costs")) for u in (red, visitor, visitor))
    most = {"bytes": 3 * own.size - 1, "records": 2}[short_of]
    monkeypatch.setattr(f"games.lobby.upload_quota.MAX_{short_of.upper()}", most)
    uploads.adopt(visitor, red)
    assert set(red.records.all()) == {own, older}


def test_maps_count_for_as_long_as_a_game_keeps_them(monkeypatch):
    red, board = make_user("red"), board_to_json(built_in_maps()["known-world"])
    raw = json.dumps(board).encode()
    monkeypatch.setattr("games.lobby.upload_quota.MAX_BYTES", int(len(raw) * 1.5))
    first = editions.upload(red, raw, "map", "First")
    game = seating.create_game(red, Setup(board=board_of(first.copy_id))).game
    seating.cancel(game.pk, red)
    editions.delete(red, first)
    with pytest.raises(Refusal) as refusal:
        editions.upload(red, raw, "map", "Second")
    assert refusal.value.code == "no_room"
    headers = {"Authorization": f"Bearer {tokens.make_token(red, 'test')}"}
    reply = Client().post(
        "/api/v1/games", {"seats": 2, "map": board}, "application/json", headers=headers
    )
    assert reply.json()["code"] == "no_room"


def test_a_full_quota_starts_no_game_on_an_uploads_map(monkeypatch):
    record = uploads.keep_record(make_user("red"), sample("conquest"))
    monkeypatch.setattr("games.lobby.upload_quota.MAX_BYTES", record.size - 1)
    form = {"step": 10, "seat": 0, "level": "easy"}
    for name in ("red", "blue"):
        client_of(name).post(f"/records/{record.pk}/play-on/", form)
    assert Game.objects.get().creator.username == "blue"


def test_a_guests_new_upload_lapses_when_the_page_says(time_machine):
    time_machine.move_to("2030-05-06 07:08Z")
    browser, lasting = guest(), uploads.keep_record(make_user("red"), sample("house-costs"))
    assert "7 days" in browser.get("/records/").text
    for page in (upload(browser, sample("house-costs")), browser.get("/records/")):
        assert "kept until 13 May" in page.text
    for days, left in ((6, 2), (2, 1)):
        time_machine.shift(timedelta(days=days))
        prune()
        assert UploadedRecord.objects.count() == left
    assert UploadedRecord.objects.get() == lasting


def test_what_a_guest_stored_without_a_date_stays_and_half_an_upload_goes(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    browser = guest()
    is_kept(browser), is_kept(browser)
    UploadedRecord.objects.update(lapses_at=None)
    whole, half = UploadedRecord.objects.all()
    UploadedRecord.objects.filter(pk=half.pk).update(is_whole=False)
    time_machine.shift(timedelta(days=400))
    prune()
    assert list(UploadedRecord.objects.all()) == [whole]


@pytest.mark.parametrize("had_an_account", [True, False])
def test_a_guest_who_confirms_keeps_the_uploads_that_fit(
    room_for_two, time_machine, had_an_account
):
    time_machine.move_to("2030-01-01 12:00 +0000")
    if had_an_account:
        uploads.keep_record(member("Ines"), sample("house-costs"))
    seated = newcomer(private_game(make_user("red")), "Inessa")
    is_kept(seated.browser), is_kept(seated.browser)
    account = get_user(confirmed(seated))
    time_machine.shift(timedelta(days=8))
    prune()
    assert account.records.count() == UploadedRecord.objects.count() - 1 == 2


def test_the_upgrade_measures_an_earlier_upload_as_a_new_one_is():
    record = uploads.keep_record(make_user("red"), sample("conquest"))
    UploadedRecord.objects.update(size=0)
    migration = import_module("games.migrations.0023_upload_quota")
    migration.measure_uploads(apps, SimpleNamespace(connection=connection))
    assert UploadedRecord.objects.get().size == pytest.approx(record.size, rel=0.05)
