"""The folders of the guarded releases, and running a script on one version's code."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.programs import SITE_VARIABLES

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/interfaces.json"))


def run_on(code, data, *arguments, **variables):
    """Runs Python with the packages in the folder `code`, and gives what it printed."""
    environment = {name: it for name, it in os.environ.items() if name not in SITE_VARIABLES}
    environment |= {
        "PYTHONPATH": str(code),
        "DJANGO_SETTINGS_MODULE": "domination_site.settings",
        "DOMINATION_DATA": str(data),
    }
    done = subprocess.run(
        [sys.executable, "-P", *map(str, arguments)],
        cwd=code,
        env=environment | variables,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise RuntimeError(done.stdout + done.stderr)
    return done.stdout
