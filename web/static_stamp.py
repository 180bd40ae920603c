"""Tells whether the collected static files are up to date, without collecting them again."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from django.contrib.staticfiles.finders import get_finders

_STAMP = ".collected"
_COLLECTORS = ("django", "whitenoise", "rcssmin", "rjsmin")


def is_current(folder: Path) -> bool:
    """Says whether the collected files are up to date, without collecting them again."""
    try:
        return (folder / _STAMP).read_bytes() == _digest(folder)
    except OSError:
        return False


def mark_current(folder: Path) -> None:
    (folder / _STAMP).write_bytes(_digest(folder))


def _digest(folder: Path) -> bytes:
    """Hashes the collecting code, its sources and its output, so that a lost file comes back."""
    digest = hashlib.sha256(" ".join(map(version, _COLLECTORS)).encode())
    digest.update(Path(__file__).with_name("static_files.py").read_bytes())
    sources = [(name, at.path(name)) for finder in get_finders() for name, at in finder.list([])]
    for name, path in sorted(sources):
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    left = [path for path in folder.rglob("*") if path.name != _STAMP and path.is_file()]
    sizes = sorted((str(path.relative_to(folder)), path.stat().st_size) for path in left)
    digest.update(ascii(sizes).encode())
    return digest.hexdigest().encode()
