"""What is dear about a long log is done once, in stretches, and never under the write lock."""

import json
from contextlib import contextmanager
from itertools import combinations
from unittest import mock

import pytest
from django.db import DatabaseError, connection
from django.test.utils import CaptureQueriesContext

from games.engine.actions import BankTrade, Resign
from games.engine.errors import BadRecord, Refusal
from games.history import downloads, playing_on, summaries, uploads
from games.history import summaries as history_summaries
from games.history.logs import GameLog
from games.history.records import in_pieces, record_of
from games.history.review.overview import overview_of
from games.models import Action, LogSummary, RecordPart, UploadedRecord
from games.play import moves
from games.staff import repair
from games.store import log as stored_log
from tests.support.api import Caller
from tests.support.big import big_record
from tests.support.games import (
    RECORDS,
    act,
    arrange,
    fresh,
    make_user,
    pass_turn,
    past_setup,
    recorded_game,
    take_income,
)
from tests.support.history import client_of

pytestmark = pytest.mark.django_db

FOUR = "four-players-elimination"


@pytest.fixture
def short_stretches(monkeypatch):
    monkeypatch.setattr(summaries, "STRETCH", 100)
    monkeypatch.setattr(summaries, "_WORTH_STORING", 2)


@contextmanager
def steps_read():
    with mock.patch.object(
        history_summaries, "count_luck", wraps=history_summaries.count_luck
    ) as spy:
        yield spy


def upload():
    return uploads.keep_record(make_user("red"), (RECORDS / f"{FOUR}.json").read_bytes())


def undo(table):
    return moves.undo(table.game.pk, table.mover.user, table.game.seq)


def with_an_undo():
    table = arrange(take_income(past_setup()), hands={0: (9,) * 5})
    return act(undo(act(table, BankTrade("ore", "wood"))), BankTrade("wool", "wood"))


def test_an_uploads_charts_are_ready_at_once(client):
    record = upload()
    with steps_read() as spy:
        figures = client.get(f"/records/{record.pk}/review/").context["figures"]
    assert spy.call_count == 0
    LogSummary.objects.all().delete()
    assert figures == client.get(f"/records/{record.pk}/review/").context["figures"]


@pytest.mark.parametrize("kind", ["game", "upload without notes"])
def test_a_long_review_shows_its_progress_and_is_then_kept(client, short_stretches, kind):
    table = recorded_game(FOUR)
    whole = overview_of(GameLog(table))
    path = (
        f"/games/{table.game.pk}/review/" if kind == "game" else f"/records/{upload().pk}/review/"
    )
    LogSummary.objects.all().delete()
    for read in (100, 200, 300):
        assert f'max="{table.game.seq}" value="{read}"' in client.get(path).text
    client.get(path)
    with steps_read() as spy:
        shown = client.get(path).context
    assert spy.call_count == 0
    assert [each.rows for each in shown["figures"]] == [each.rows for each in whole.figures]
    points = shown["figures"][0].turning_points
    assert [each.step for each in points] == [e.step for e in whole.figures[0].turning_points]
    assert [luck for _, luck in shown["luck"]] == whole.luck


def test_notes_that_an_earlier_release_stored_are_read(client):
    path = f"/records/{upload().pk}/review/"
    luck, stored = client.get(path).context["luck"], LogSummary.objects.get()
    for each in stored.story["luck"]:
        each.update(name="", faces=[1] * 6)
    stored.save()
    assert client.get(path).context["luck"] == luck


def test_a_long_log_is_indexed_a_stretch_at_a_time(client, short_stretches, monkeypatch):
    monkeypatch.setattr(summaries, "_INDEX_STRETCH", 100)
    table = recorded_game(FOUR)
    whole, path = GameLog(table).outline, f"/games/{table.game.pk}"
    assert f'max="{table.game.seq}" value="100"' in client.get(f"{path}/replay/").text
    assert f'max="{table.game.seq}" value="200"' in client.get(f"{path}/review/").text
    assert client.get(f"{path}/replay/", headers={"X-Fragment": "frame"}).status_code == 503
    assert LogSummary.objects.get().index["seq"] == 300
    assert client.get(f"{path}/replay/?step=310").context["frame"].step == 310
    log = GameLog(table)
    assert (log.unindexed, log.outline) == (0, whole)


def test_a_replay_does_not_wait_for_a_turn_in_play_to_be_indexed(client, monkeypatch):
    monkeypatch.setattr(summaries, "_INDEX_STRETCH", 2)
    monkeypatch.setattr(summaries, "_WORTH_STORING", 0)
    table = with_an_undo()
    context = client.get(f"/games/{table.game.pk}/replay/?step=999").context
    assert context["frame"].step == GameLog(table).step_of(table.game.seq)


def test_an_uploads_map_has_no_more_lanes_than_any_other():
    record = big_record(2)
    pairs = list(combinations([each["id"] for each in record["map"]["islands"]], 2))

    def keep(lanes):
        record["map"]["lanes"] = pairs[:lanes]
        return uploads.keep_record(make_user("red"), json.dumps(record).encode())

    with pytest.raises(BadRecord, match="at most 1,000 lanes; this file's map has 1,001"):
        keep(1001)
    assert [keep(1000)] == list(UploadedRecord.objects.all())


def test_nothing_is_stored_of_names_or_of_moves_that_can_still_be_undone(client, short_stretches):
    table = pass_turn(act(with_an_undo(), moves.EndTurn()))
    table = act(take_income(table), BankTrade("ore", "wood"))
    client.get(f"/games/{table.game.pk}/review/")
    stored = LogSummary.objects.get()
    assert stored.index["skipped"]
    assert not any(f'"{name}"' in json.dumps(stored.story) for name in table.names)
    log = GameLog(undo(table))
    kept = log.outline, overview_of(log), log.seq_of(log.outline.length)
    stored.delete()
    log = GameLog(fresh(table))
    assert kept == (log.outline, overview_of(log), log.seq_of(log.outline.length))


def test_the_notes_on_thousands_of_rounds_stay_small_and_span_them_all(client):
    raw = json.dumps(big_record(8000, idle=True)).encode()
    record = uploads.keep_record(make_user("red"), raw)
    figure = client.get(f"/records/{record.pk}/review/").context["figures"][0]
    rounds = [number for number, _ in figure.rows]
    assert (len(rounds), rounds[0]) == (120, 0)
    assert rounds[-1] >= len(record.outline["rounds"]) - 1 > 700
    assert len(json.dumps(LogSummary.objects.get().story)) < 20_000


def test_an_upload_that_breaks_off_leaves_nothing(monkeypatch):
    monkeypatch.setattr(LogSummary.objects, "create", mock.Mock(side_effect=DatabaseError))
    with pytest.raises(DatabaseError):
        upload()
    assert (UploadedRecord.objects.count(), RecordPart.objects.count()) == (0, 0)


def test_playing_on_takes_as_many_statements_from_late_as_from_early(monkeypatch):
    source, counts = recorded_game(FOUR).game, []
    for seq in (30, 300):
        with CaptureQueriesContext(connection) as queries:
            playing_on.play_on(make_user("red"), source, seq, source.winner, "easy")
        counts.append(sum("games_action" in each["sql"] for each in queries))
    assert counts[0] == counts[1]
    monkeypatch.setattr(playing_on, "MAX_ENTRIES_COPIED", 299)
    with pytest.raises(Refusal, match="first 299 moves"):
        playing_on.play_on(make_user("red"), source, 300, source.winner, "easy")


def test_playing_on_past_an_undo_gives_the_same_record_from_any_entry():
    table = with_an_undo()
    source = act(table, Resign())
    actions = record_of(source)["actions"]
    for back, left_out in ((0, 1), (1, 2), (2, 2)):
        new = playing_on.play_on(make_user("gold"), source.game, table.game.seq - back, 0, "easy")
        assert record_of(fresh(new))["actions"] == actions[:-left_out]
        assert repair.differences(new.game.pk) == []


def test_a_very_long_record_is_a_limited_download_for_those_signed_in(client, monkeypatch):
    monkeypatch.setattr(downloads, "_LONG", 100)
    monkeypatch.setattr(stored_log, "_ROWS_A_QUERY", 7)
    table, red = recorded_game(FOUR), Caller("red")
    path = f"games/{table.game.pk}/record"
    assert "/login/" in client.get(f"/{path}/").url
    for reply in (client_of("red").get(f"/{path}/"), red.get(path)):
        assert reply.streaming
        heading = record_of(table)
        actions = heading.pop("actions")
        assert reply.getvalue() == b"".join(in_pieces(heading, actions))
    assert len(record_of(table)["actions"]) == table.game.seq
    assert [red.get(path).status_code for _ in range(29)] == [200] * 28 + [429]


@pytest.mark.parametrize("work", [repair.differences, repair.rebuild])
def test_a_log_is_folded_before_the_game_is_locked(monkeypatch, work):
    game, outside, depths = recorded_game(FOUR).game, len(connection.atomic_blocks), []

    def fold(state, changes, real=stored_log.fold):
        depths.append(len(connection.atomic_blocks))
        return real(state, changes)

    monkeypatch.setattr(stored_log, "fold", fold)
    work(game.pk)
    assert depths == [outside] * game.seq


def test_a_check_of_the_latest_entries_finds_only_their_faults():
    game = recorded_game(FOUR).game
    assert repair.differences(game.pk, latest=100) == []
    Action.objects.filter(seq__in=(100, 300)).update(snapshot={})
    assert repair.differences(game.pk, latest=100) == [
        "the snapshot at entry 300 differs from the log"
    ]
    assert len(repair.differences(game.pk)) == 2
