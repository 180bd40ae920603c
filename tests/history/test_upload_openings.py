from games.engine import rules
from games.engine.cards import cards
from games.history import logs
from games.history.uploads import keep_record
from games.store import boards
from tests.support.games import RECORDS, make_user


def test_an_upload_keeps_its_opening_through_a_restart_with_other_numbers(db, monkeypatch):
    upload = keep_record(make_user("red"), (RECORDS / "conquest.json").read_bytes())
    log = logs.UploadLog(upload)
    played_by, before = log.start.rules, [entry.after.hands for entry in log.walk()]

    edited = rules.Rules(starting_hand=cards(wood=9), bank_rate=7)
    monkeypatch.setitem(rules.VERSIONS, 1, edited)
    logs.start_of_upload.cache_clear()
    boards.standard_opening.cache_clear()
    upload.refresh_from_db()
    log = logs.UploadLog(upload)
    assert log.start.rules == played_by
    assert [entry.after.hands for entry in log.walk()] == before
