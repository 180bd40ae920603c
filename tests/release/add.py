"""python -m tests.release.add VERSION [CHECKOUT]: puts a release under guard.

Every file is written by the code in CHECKOUT, which is this one unless another is named.
"""

import argparse
import lzma
import re
import shutil
import tempfile
from pathlib import Path

from tests.release import interfaces, stored
from tests.release.releases import HERE, run_on
from tests.support import prepared
from tests.support.programs import ROOT
from tests.support.servers import Postgres


def postgresql_dump(code, data, backup):
    with Postgres() as server:
        url = server.new_database()
        run_on(code, data, "manage.py", "restore", backup, DATABASE_URL=url)
        return prepared.postgresql_dump(server, url)


def write_fixtures(code, data, folder):
    def pack(name, content):
        (folder / f"{name}.xz").write_bytes(lzma.compress(content))

    stored.visit(code, data, "fill", folder)
    pack("domination.sqlite3", prepared.sqlite_file(data))
    seen = stored.visit(code, data, "open", folder)
    if failures := re.findall(r'"failed: .{0,200}', seen):
        raise SystemExit("\n".join(["The release can't use its own data:", *failures]))
    pack("seen.json", seen.encode())
    pack("postgresql.sql", postgresql_dump(code, data, folder / "site.backup"))
    (folder / "interfaces.json").write_text(interfaces.describe(code))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.release.add")
    parser.add_argument("version")
    parser.add_argument("checkout", nargs="?", type=Path, default=ROOT)
    options = parser.parse_args()
    if (target := HERE / options.version).exists():
        parser.error(f"{target} exists, and a release's files never change")
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as folder:
        write_fixtures(options.checkout.resolve(), Path(data), Path(folder))
        shutil.copytree(folder, target)
    print(f"Commit {target}")


if __name__ == "__main__":
    main()
