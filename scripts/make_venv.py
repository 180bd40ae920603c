"""Brings .venv into line with a lock file: `make_venv.py site` or `make_venv.py dev`."""

import fcntl
import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def _works(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def _install(lock: Path) -> None:
    packages = ["--quiet", "--require-hashes", "--no-deps", "--requirement", str(lock)]
    if not _works(PYTHON, "-c", ""):
        shutil.rmtree(VENV, ignore_errors=True)
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", VENV], check=True)
    # uv is much quicker, but doesn't read pip's configuration, so pip has the last word.
    if _works("uv", "pip", "install", "--python", PYTHON, "--compile-bytecode", *packages):
        return
    if _works(PYTHON, "-m", "pip", "--version") or _works(PYTHON, "-m", "ensurepip"):
        pip = [str(PYTHON), "-m", "pip"]
    elif _works(sys.executable, "-m", "pip", "--version"):  # Debian ships ensurepip apart
        pip = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    else:
        sys.exit("This Python has no pip. On Debian or Ubuntu: apt-get install python3-venv")
    if subprocess.run([*pip, "install", "--disable-pip-version-check", *packages]).returncode:
        sys.exit(f"The packages in {lock} could not be installed.")


def _link_checkout() -> None:
    """What `pip install --editable` would do, without fetching an unlocked build tool."""
    ask = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = Path(subprocess.check_output([PYTHON, "-c", ask], text=True).strip())
    (packages / "domination.pth").write_text(f"{ROOT}\n")
    command = VENV / "bin" / "domination"
    command.write_text('#!/bin/sh\nexec "$(dirname "$0")/python" -P -m domination_site "$@"\n')
    command.chmod(0o755)


def main(group: str) -> None:
    lock = ROOT / "requirements" / f"{group}.txt"
    stamp = VENV / f"{group}.installed"
    wanted = hashlib.sha256(lock.read_bytes() + bytes(ROOT)).hexdigest()
    with Path(__file__).open() as this_file:
        fcntl.flock(this_file, fcntl.LOCK_EX)  # two scripts may start at once
        if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
            return
        print(f"Installing the packages of requirements/{group}.txt into .venv", flush=True)
        _install(lock)
        _link_checkout()
        stamp.write_text(wanted)


if __name__ == "__main__":
    main(sys.argv[1])
