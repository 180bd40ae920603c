"""The storage from which collected static files are served."""

from collections.abc import Iterable, Iterator

from whitenoise.storage import CompressedManifestStaticFilesStorage


class CollectedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        # Pages link only to hashed names, and the admin's files would be most of a start's time.
        linked = set(self.hashed_files.values())
        yield from super().compress_files(
            [path for path in paths if path in linked and not path.startswith(("admin/", "ninja/"))]
        )
