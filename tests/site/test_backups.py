"""The steps of docs/operators/backups.md, each on a site with running games."""

import gzip
import json
import shutil
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from tests.release.stored import HERE, outdated_database, put_database
from tests.support.api_game import ApiGame
from tests.support.programs import ROOT, wait_for
from tests.support.site import Site

# Reads through the models, so it shares no code with the backup.
PRINT_EVERY_ROW = """
import json
from django.apps import apps
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
for model in apps.get_models(include_auto_created=True):
    if model.__name__ == "BackupState":
        continue
    for row in model._base_manager.values().iterator():
        print(model._meta.label, json.dumps(row, default=str, sort_keys=True))
print(*(key for key in MigrationRecorder(connection).applied_migrations() if "9999" in key[1]))
"""
MAKE_A_CLUB = """
from accounts.models import User
from clubs import club_changes
club_changes.create(User.objects.get(username="ann"), "Tides")
"""
NEXT_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("games", "{latest}")]
    operations = [migrations.AddField("game", "added_later", models.IntegerField(db_default=7))]
"""
MIGRATED = "('games', '9999_later')"
WEB_ONLY = ("--only", "web")  # nothing changes rows behind the test's back


def rows(site):
    return sorted(site.shell(PRINT_EVERY_ROW).strip().splitlines())


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A site on SQLite: its games, its rows, and a backup made while it ran."""
    with Site(tmp_path_factory.mktemp("club")).start(*WEB_ONLY) as site:
        tokens = site.make_players("ann", "ben", "zoë", password="correct horse battery")
        site.games = [ApiGame(site, tokens[:2], seed=1), ApiGame(site, tokens, seed=2)]
        for game in site.games:
            game.play(25)
        resigned = ApiGame(site, tokens[1:])
        resigned.play(8)
        move = {"version": resigned.view["version"], "action": {"do": "resign"}}
        assert site.api(tokens[1], f"{resigned.path}/actions", move).json()["status"] == "finished"
        site.shell(MAKE_A_CLUB)
        site.backup = site.folder / "club.backup"
        site.manage("backup", site.backup)
        site.rows = rows(site)
        site.records = [game.record() for game in site.games]
    return site


def assert_play_goes_on(club, site):
    """With the old tokens, in the old games and in a new one."""
    for game, record in zip(club.games, club.records, strict=True):
        game.site = site
        game.look()
        assert game.record() == record
        game.play(5)
    ApiGame(site, club.games[0].tokens).play(3)
    site.manage("verify_games")


def test_a_site_moves_to_a_later_release_on_postgresql_and_is_backed_up_during_play(
    club, next_release, postgres, new_site
):
    moved = new_site(*next_release, DATABASE_URL=outdated_database(postgres))
    moved.manage("restore", club.backup)
    assert rows(moved) == [MIGRATED, *club.rows]
    assert sum(row.startswith("games.PushKey") for row in club.rows) == 1  # from the first start
    assert (moved.data / "secret_key").read_text() == (club.data / "secret_key").read_text()
    assert_play_goes_on(club, moved.start(*WEB_ONLY))

    game, backup = club.games[1], moved.folder / "nightly.backup"
    before = game.view["version"]
    with ThreadPoolExecutor() as pool:
        saving = pool.submit(moved.manage, "backup", backup)
        while not saving.done() and game.next_move():
            game.play(1)
        saving.result()
    restored = new_site(*next_release, DATABASE_URL=postgres.migrated_database())
    restored.manage("restore", backup)
    restored.manage("verify_games")
    saved = restored.shell(
        f"from games.models import Game; print(Game.objects.get(pk={game.id!r}).seq)"
    )
    assert before <= int(saved) <= game.view["version"]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_running_site_loses_its_database_and_comes_back_from_its_own_backup(
    database, club, new_site, request
):
    site = new_site()
    if database == "postgresql":
        postgres = request.getfixturevalue("postgres")
        site.environment["DATABASE_URL"] = url = postgres.migrated_database()
    site.prepare().manage("restore", club.backup)
    site.start(*WEB_ONLY)
    wait_for(lambda: list(site.data.glob("backups/*.backup")), "the site to back itself up")
    (backup,) = site.data.glob("backups/*.backup")

    if database == "postgresql":
        with psycopg.connect(postgres.new_database(), autocommit=True) as other:
            other.execute(f'DROP DATABASE "{url.rpartition("/")[2]}" WITH (FORCE)')
        site.environment["DATABASE_URL"] = postgres.migrated_database()
    for path in (*site.data.glob("domination.sqlite3*"), site.data / "secret_key"):
        path.unlink()
    site.kill()

    site.prepare().manage("restore", backup)
    assert rows(site) == club.rows
    assert (site.data / "secret_key").read_text() == (club.data / "secret_key").read_text()
    assert_play_goes_on(club, site.start(*WEB_ONLY))


def test_a_released_database_is_not_migrated_until_it_is_backed_up(new_site):
    site = new_site()
    site.data.mkdir()
    put_database(HERE / "516ed1e", site.data)

    def migrations():
        with closing(sqlite3.connect(site.data / "domination.sqlite3")) as database:
            return sorted(map(list, database.execute("SELECT app, name FROM django_migrations")))

    released = migrations()
    (site.data / "backups").write_text("in the way")
    for command in (["migrate"], ["serve", "--port", str(site.port)]):
        result = site.run(*command)
        assert (result.returncode, f"{site.data}/backups" in result.stderr) == (1, True)
    assert migrations() == released

    (site.data / "backups").unlink()
    site.manage("migrate", "accounts")
    (backup,) = site.data.glob("backups/*-upgrade-*.backup")
    with gzip.open(backup) as lines:
        assert json.loads(lines.readline())["migrations"] == released != migrations()


def test_a_restore_that_is_refused_changes_nothing(club, new_site):
    site = new_site().prepare()
    whole = gzip.decompress(club.backup.read_bytes())
    damaged = {
        "damaged": club.backup.read_bytes()[:-200],
        "cut short": gzip.compress(whole[: whole.rindex(b"\n{")]),
        "not a Domination backup": gzip.compress(b"[]"),
        "newer release": gzip.compress(whole.replace(b"0001_initial", b"9999_future", 1)),
    }
    for cause, content in damaged.items():
        (site.folder / "file").write_bytes(content)
        result = site.run("restore", "file")
        assert (result.returncode, cause in result.stderr) == (1, True), result.stderr

    site.manage("restore", club.backup)
    assert "already has accounts" in site.run("restore", club.backup).stderr
    assert rows(site) == club.rows


def test_a_backup_that_fails_keeps_the_last_one(new_site):
    site = new_site()
    (site.folder / "nightly").write_text("good")
    assert "holds no site" in site.run("backup", "nightly").stderr
    assert (site.folder / "nightly").read_text() == "good"


@pytest.fixture
def next_release(tmp_path):
    """The command of a later release, which adds a column to every game."""
    release = tmp_path / "release"
    for name in ("accounts", "clubs", "domination_site", "games", "languages", "templates", "web"):
        shutil.copytree(ROOT / name, release / name)
    latest = max((release / "games/migrations").glob("0*.py")).stem
    (release / "games/migrations/9999_later.py").write_text(NEXT_MIGRATION.format(latest=latest))
    return [sys.executable, shutil.copy(ROOT / "manage.py", release)]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_an_upgrade_keeps_running_games(database, club, next_release, new_site, request):
    old = new_site()
    if database == "postgresql":
        old.environment["DATABASE_URL"] = request.getfixturevalue("postgres").migrated_database()
    old.prepare().manage("restore", club.backup)

    new = new_site(*next_release)
    new.environment = old.environment
    new.start(*WEB_ONLY)
    assert rows(new) == [MIGRATED, *club.rows]
    assert_play_goes_on(club, new)
    assert len(list(old.data.glob("backups/*-upgrade-*.backup"))) == 1
    assert "newer release" in old.run("serve", "--port", str(old.port)).stderr
