import csv
import io
import json
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.engine import records
from games.history import export
from games.history.logs import GameLog, UploadLog
from games.maps import built_in_maps
from games.models import Career, Game, UploadedRecord
from games.services import lobby, uploads
from tests.support.games import RECORDS, SECRET, make_user, past_setup, recorded_game
from tests.support.history import client_of, finished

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
    assert len(export.record_of(table)["map"]["islands"]) == len(table.state.board.islands)


def test_all_my_records_are_my_started_games_with_no_running_secret():
    over, running = finished("red", "blue", is_public=False).game, past_setup().game
    finished("blue", "gold")
    lobby.create_game(make_user("red"), lobby.Setup())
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


def test_only_the_latest_uploads_are_kept_and_only_their_owner_removes_one(monkeypatch):
    monkeypatch.setattr(uploads, "UPLOADS_KEPT", 2)
    made = [
        uploads.keep_record(make_user(n), sample("house-costs")) for n in ["blue"] + ["red"] * 3
    ]
    for name, kept in (("blue", made[2]), (None, made[2]), ("red", made[3])):
        client_of(name).post(f"/records/{kept.pk}/remove/")
    assert set(UploadedRecord.objects.all()) == {made[0], made[2]}
    assert client_of("red").get(f"/records/{made[1].pk}/").status_code == 404
