"""visit.py fill|open|restore FOLDER: one process on some version's code, at a fixed time."""

import json
import runpy
import sys
from datetime import UTC, datetime, timedelta
from io import StringIO
from pathlib import Path

import django
import time_machine
from django.core.management import call_command

FILLED_AT = datetime(2026, 6, 1, 12, tzinfo=UTC)


def script(name):
    """By path, since `tests` may be another version's package."""
    return runpy.run_path(str(Path(__file__).with_name(f"{name}.py")))[name]


def main(task, folder):
    django.setup()
    with time_machine.travel(FILLED_AT, tick=False) as clock:
        if task == "fill":
            script("fill")(clock, folder)
            return
        clock.shift(timedelta(minutes=5))
        if task == "restore":
            call_command("restore", str(folder / "site.backup"), stdout=StringIO())
        else:
            call_command("migrate", verbosity=0)
        issued = json.loads((folder / "issued.json").read_text())
        print(json.dumps(script("use")(clock, issued), sort_keys=True))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
