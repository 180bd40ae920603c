"""An uploaded record ends as its game did, and can be played on."""

import io
import json

import pytest
from django.core.management import call_command

from games.engine import records
from games.history import records as history_records
from games.history import uploads
from games.history.logs import UploadLog
from games.maps import built_in_maps
from games.models import Game, UploadedRecord
from games.staff import repair
from games.store.table import load_table
from tests.history.test_files import sample, upload
from tests.support import endings
from tests.support.games import fresh, recorded_game
from tests.support.history import client_of

pytestmark = pytest.mark.django_db


def last_words(reply):
    frame = reply.context["frame"]
    return [str(line) for line in frame.lines], frame.standings


@pytest.mark.parametrize(
    ("ending", "is_told_by_the_actions"),
    [
        (endings.forfeit, True),
        (endings.stand_in_wins, True),
        (endings.resignation, True),
        (endings.back_for_half, True),
        (endings.back_for_less, False),
        (endings.suspension, False),
    ],
)
def test_an_upload_ends_as_its_game_did(ending, is_told_by_the_actions, time_machine, tmp_path):
    with endings.peaceful_bots():
        table = fresh(ending(time_machine))
    reader, record = client_of("ann"), history_records.record_of(table)
    told = last_words(reader.get(f"/games/{table.game.pk}/replay/?step={table.game.seq}"))
    assert last_words(upload(reader, json.dumps(record).encode())) == told
    (path := tmp_path / "record.json").write_text(json.dumps(record))
    call_command("replay", path, stdout=(printed := io.StringIO()))
    assert all(line in printed.getvalue() for line in told[0])
    if is_told_by_the_actions:
        older = {key: record[key] for key in record.keys() - {"out_because", "winning_side"}}
        reply = upload(reader, json.dumps(older).encode())
        assert last_words(reply) == told
        stored = dict(UploadedRecord.objects.values_list("pk", "ending"))
        UploadedRecord.objects.update(ending=None)
        assert last_words(reader.get(reply.redirect_chain[-1][0])) == told
        filled_in = UploadedRecord.objects.exclude(ending=None).get()
        assert filled_in.ending == stored[filled_in.pk]


@pytest.mark.parametrize("odd", [None, 7, "x", [], [[], {}, "\0", 1], {"a": 1}])
def test_other_values_under_the_sites_own_keys_are_ignored(odd):
    reply = upload(client_of("ann"), sample("conquest", out_because=odd, winning_side=odd))
    assert reply.context["frame"].state.winner == 0
    assert reply.context["subject"].log.narrator.winners_badge == "Won"


def play_on(client, step, seat=0):
    fields = {"step": step, "seat": seat, "level": "easy"}
    path = f"/records/{UploadedRecord.objects.get().pk}/play-on/"
    return client.post(path, fields, follow=True)


def test_an_upload_can_be_played_on_and_the_game_outlasts_it():
    ann = client_of("ann")
    assert "Play on from here" in upload(ann, sample("checkable-dice", players=["Ida", "Jo"])).text
    [entry] = UploadLog(UploadedRecord.objects.get()).walk(120, 120)
    play_on(ann, 120, seat=1)
    game = Game.objects.get()
    assert load_table(game.pk).state[2:] == entry.after[2:]
    assert (game.rated, game.dice_hash, repair.differences(game.pk)) == (False, None, [])
    replayed = records.read_record(history_records.record_of(load_table(game.pk)), built_in_maps())
    assert records.final_state(replayed)[2:] == entry.after[2:]
    play_on(ann, 130)
    assert Game.objects.count() == 2
    uploads.discard(UploadedRecord.objects.all())
    assert "Ida rolled" in ann.get(f"/games/{game.pk}/replay/").text


def test_a_running_games_record_cant_be_played_on():
    red, running = client_of("red"), recorded_game("two-players-elimination", upto=100)
    upload(red, json.dumps(history_records.record_of(running)).encode())
    assert "still being played" in play_on(red, 100).text
    assert Game.objects.count() == 1
