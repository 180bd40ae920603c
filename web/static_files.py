"""Joins, minifies and compresses the static files as they are collected."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import get_finders
from django.core.files.base import ContentFile
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Joined and minified as they are collected. A browser fetches six files at a time over HTTP/1.1,
# so each six more would cost the game page a round trip.
BUNDLES = {
    "games/at-table.css": ("board", "table", "play", "plan", "playback"),
    "games/at-table.js": (
        "prebuilt-sheets",
        "table",
        "clock",
        "follow",
        "swap",
        "keep-place",
        "back",
        "drag",
        "zoom",
        "chat",
        "playback",
    ),
    "games/editor/editor.js": (
        "geometry",
        "draft",
        "shapes",
        "viewport",
        "edits",
        "tools",
        "server",
        "faults",
        "picture",
        "pointer",
        "keyboard",
        "panel",
        "opposites",
        "photo",
        "saving",
    ),
}
_STAMP = ".collected"
_COLLECTORS = ("django", "whitenoise", "rcssmin", "rjsmin")


def parts_of(bundle: str) -> list[str]:
    folder, kind = bundle.rpartition("/")[0], bundle.rpartition(".")[2]
    return [f"{folder}/{name}.{kind}" for name in BUNDLES[bundle]]


def joined(bundle: str, texts: Iterable[str]) -> str:
    minify = cssmin if bundle.endswith(".css") else jsmin
    return "\n".join(map(minify, texts))


class CollectedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.url = cache(super().url)  # a page asks for up to ten

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Any:
        self.url.cache_clear()
        if not dry_run:
            whole = [bundle for bundle in BUNDLES if paths.keys() >= set(parts_of(bundle))]
            paths = paths | {bundle: (self, self._join(bundle, paths)) for bundle in whole}
        return super().post_process(paths, dry_run=dry_run, **options)

    def _join(self, bundle: str, paths: dict[str, Any]) -> str:
        contents = []
        for source, path in (paths[part] for part in parts_of(bundle)):
            with source.open(path) as file:
                contents.append(file.read().decode())
        self.delete(bundle)
        return str(self.save(bundle, ContentFile(joined(bundle, contents).encode())))

    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        # Pages link only to hashed names, and the admin's files would be most of a start's time.
        linked = set(self.hashed_files.values())
        yield from super().compress_files(
            [path for path in paths if path in linked and not path.startswith(("admin/", "ninja/"))]
        )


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
