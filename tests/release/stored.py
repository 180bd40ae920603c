"""Opens what a release stored, and compares what today's code sees with what the release saw."""

import gzip
import json
import lzma
import shutil

import psycopg

from tests.release.releases import HERE, run_on
from tests.support.programs import ROOT

SECRET_KEY = "only-for-tests"
RENAMED_TABLES = {
    "games_bulletin": "games_generalnotice",
    "games_uploadedmap": "games_edition",
    "clubs_sharedmap": "clubs_sharededition",
}


def visit(code, data, task, release, url="", key=SECRET_KEY):
    arguments = (HERE / "visit.py", task, release)
    return run_on(code, data, *arguments, DATABASE_URL=url, SECRET_KEY=key)


def unpacked(path):
    return lzma.decompress(path.read_bytes())


def put_database(release, data, url=""):
    """As the release left it: in the data folder, or in PostgreSQL if there is a URL."""
    if url:
        with psycopg.connect(url) as connection:
            connection.execute(unpacked(release / "postgresql.sql.xz"))
    else:
        (data / "domination.sqlite3").write_bytes(unpacked(release / "domination.sqlite3.xz"))


def with_key_in_backup(release, folder):
    """As a site with no SECRET_KEY backs up. Migrating its sessions needs that key."""
    folder.mkdir()
    shutil.copy(release / "issued.json", folder)
    header, rows = gzip.decompress((release / "site.backup").read_bytes()).split(b"\n", 1)
    header = json.dumps(json.loads(header) | {"secret_key": SECRET_KEY}).encode()
    (folder / "site.backup").write_bytes(gzip.compress(header + b"\n" + rows, compresslevel=1))
    return folder


def outdated_database(postgres):
    """The URL of an empty site that lacks the latest migrations, which are quick to apply."""
    put_database(HERE / "516ed1e", None, url := postgres.new_database())
    with psycopg.connect(url) as connection:
        found = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        tables = {name for (name,) in found} - {"django_migrations"}
        connection.execute(f"TRUNCATE {', '.join(tables)}")
    return url


def losses(release, source, data, url="", code=ROOT):
    """A line for each difference. `source` is "database" or "backup"."""
    if source == "database":
        put_database(release, data, url)
        today = visit(code, data, "open", release, url)
    else:
        backup = with_key_in_backup(release, data / "backup")
        today = visit(code, data, "restore", backup, url, key="")
    seen = json.loads(unpacked(release / "seen.json.xz"))
    change_as_migrations_do(seen["rows"])
    return list(differences(seen, json.loads(today)))


def change_as_migrations_do(rows):
    """The stored values that are meant to change."""
    for game in rows["games_game"].values():
        if game["status"] == "open" and "rating_rules" in game:
            game["rating_rules"] = 3
        if game.get("group", "").startswith("tournament:"):
            game["group_label"] = game["group_label"].partition(", season ")[0]
    for player in rows["games_player"].values():
        if "tidings" in player:
            player["seat_notices"] = player.pop("tidings")
    for old, new in RENAMED_TABLES.items():
        if old in rows:
            rows[new] = rows.pop(old)
    for notice in rows.get("games_generalnotice", {}).values():
        notice["words"] = {part: notice.pop(part) for part in ("subject", "text", "button")}
    for edition in rows["games_edition"].values():
        edition["created_at"] = edition.pop("uploaded_at")
        edition |= {"house_rules": {}, "share_key": ""}
    for shared in rows.get("clubs_sharededition", {}).values():
        shared["edition_id"] = shared.pop("upload_id")
    for session in rows["django_session"].values():
        del session["session_data"]  # it names a backend that moved; the visits show that it works


def differences(old, new, path=""):
    """New tables, columns and fields are welcome, but a position may not gain an island."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new if path.endswith("/islands") else old:
            yield from differences(old.get(key, "absent"), new.get(key, "absent"), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif old != new:
        yield f"{path}: was {old!r:.200}, is {new!r:.200}"
