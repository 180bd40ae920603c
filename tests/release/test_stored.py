"""What users stored with a release opens whole, and its games go on as they would have."""

import json
from itertools import cycle
from pathlib import Path

import pytest
from django.db.migrations.loader import MigrationLoader

from tests.release import stored
from tests.release.releases import HERE, RELEASES

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
ENGINES = ("sqlite", "postgresql")
# A backup is the same file for both engines, so the releases take turns at them.
OPENINGS = [
    *((release, "database", engine) for release in RELEASES for engine in ENGINES),
    *((release, "backup", engine) for release, engine in zip(RELEASES, cycle(ENGINES))),
]

CARELESS_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = {latest!r}
    operations = [
        migrations.RunSQL("UPDATE games_message SET text = substr(text, 1, 10)"),
        migrations.RunSQL("DELETE FROM games_apitoken"),
        migrations.RunSQL("UPDATE games_notice SET due_at = NULL"),
        migrations.RunSQL("UPDATE games_action SET changes = '{{}}' WHERE seq = 3"),
    ]
"""


@pytest.mark.parametrize(("release", "source", "database"), OPENINGS, ids=lambda it: Path(it).name)
def test_all_is_as_the_release_saw_it(release, source, database, tmp_path, request):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    assert stored.losses(release, source, tmp_path, url)[:20] == []


@each_release
def test_the_fixtures_hold_a_little_of_everything(release):
    seen = json.loads(stored.unpacked(release / "seen.json.xz"))
    games = seen["rows"]["games_game"].values()
    assert {game["status"] for game in games} == {"open", "running", "finished", "abandoned"}
    for field in ("paused_until", "house_rules", "played_on_from_id", "share_key"):
        assert any(game[field] for game in games), field
    for table in ("offer", "message", "apitoken", "uploadedmap", "uploadedrecord", "vacation"):
        assert seen["rows"][f"games_{table}"]
    for field in ("snapshot", "undoes"):
        assert any(entry[field] for entry in seen["rows"]["games_action"].values()), field
    assert any(player["order_goal"] for player in seen["rows"]["games_player"].values())
    assert len(seen["mail"]) > 5
    assert len(seen["played on"]) > 5
    assert {status for path, status in seen["visits"].items() if path[0] == "/"} == {200}
    assert seen["visits"]["password"]


def test_the_newest_fixtures_hold_what_came_later():
    seen = json.loads(stored.unpacked(HERE / "516ed1e/seen.json.xz"))
    rows = {table: list(found.values()) for table, found in seen["rows"].items()}
    assert {each["status"] for each in rows["clubs_tournament"]} == {"open", "running", "finished"}
    assert {each["channel"] for each in rows["games_target"]} == {"chat", "push"}
    assert [each["stage"] for each in rows["games_review"]] == ["done", "done"]
    assert any(seen["games"]["planned"]["plans"])
    assert seen["guest"] == {"status": 200, "name": "Ines"}
    assert [len(table) for table in seen["tournaments"].values()] == [8]


def test_a_careless_migration_and_a_changed_price_are_each_named(copy, tmp_path, settings):
    settings.MIGRATION_MODULES = {}
    latest = MigrationLoader(None).graph.leaf_nodes("games")
    (copy / "games/migrations/9999_careless.py").write_text(
        CARELESS_MIGRATION.format(latest=latest)
    )
    for path in (copy / "games/engine").glob("*.py"):
        path.write_text(path.read_text().replace("cards(wood=1, brick=1)", "cards(brick=1)"))

    found = "\n".join(stored.losses(HERE / "7def6b0", "database", tmp_path, code=copy))
    for place in (
        "/rows/games_message/1/text: was 'Bonne chance",
        "/rows/games_apitoken: ",
        "/mail/red@example.com of ",
        "/games/won/positions/3/",
        "/games/paused/differences: was [], is ['it differs from rules version 1 in its costs'",
    ):
        assert place in found
    assert "/prices/" not in found, "The stored openings keep the games at their own prices."
