"""Adds to `backups/` in the data folder, and chooses which files stay there."""

import fcntl
import logging
import os
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from domination_site.backups.file_format import BackupError
from domination_site.backups.saving import save
from domination_site.data_folder import make_folder
from domination_site.doctor import first_line
from games.models.backups import ERASED_FROM_BACKUPS_DAYS
from web.request_limits import MEGABYTE

logger = logging.getLogger(__name__)

DAYS, WEEKS = 7, 4
# Files go only after a new backup, so this leaves a night for that and one to spare.
LONGEST_KEPT = timedelta(days=ERASED_FROM_BACKUPS_DAYS - 2)
KEEP_FREE = 200 * MEGABYTE
EMPTY, UPGRADE = "-empty", "-upgrade-"
DRAFT_PREFIX = ".backup-"  # not that of a backup made by hand, which holds no lock

_WEEK = timedelta(weeks=1)
_TIME = "%Y-%m-%dT%H%M%SZ"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\dT\d{{6}}Z)(|{EMPTY}|{UPGRADE}\w+)\.backup")


class Backup(NamedTuple):
    at: datetime
    ending: str  # nothing, EMPTY, or UPGRADE and a mark of the tables that it holds

    @property
    def path(self) -> Path:
        return backups_folder() / f"{self.at:{_TIME}}{self.ending}.backup"


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def listed() -> list[Backup]:
    """Oldest first. A file with any other name is the operator's, and is left alone."""
    names = (_NAME.fullmatch(path.name) for path in backups_folder().glob("*.backup"))
    return sorted(Backup(datetime.fromisoformat(name[1]), name[2]) for name in names if name)


def add(at: datetime, ending: str = "") -> Backup:
    """Raises BackupError, with the cause in an operator's words."""
    backup = Backup(at.astimezone(UTC).replace(microsecond=0), ending)
    try:
        with _locked() as folder:
            save(backup.path, KEEP_FREE, DRAFT_PREFIX)
            os.fsync(folder)  # or a power cut could lose this name, and keep a later removal
    except Exception as error:  # a damaged row can raise anything
        cause = error.strerror if isinstance(error, OSError) else None
        raise BackupError(
            f"No backup could be made in {backups_folder()}: {cause or first_line(error)}."
        ) from error
    logger.info("Backed up to %s", backup.path)
    return backup


@contextmanager
def _locked() -> Iterator[int]:
    """Admits one writer at a time, and clears away what a killed one left."""
    descriptor = os.open(make_folder(backups_folder()), os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        for draft in backups_folder().glob(f"{DRAFT_PREFIX}*"):
            draft.unlink(missing_ok=True)
        yield descriptor
    finally:
        os.close(descriptor)


def remove_repeats(ending: str) -> None:
    """Leaves the first and the latest with this ending, however often a site is restarted."""
    for backup in [each for each in listed() if each.ending == ending][1:-1]:
        backup.path.unlink(missing_ok=True)


def remove_old(checked_at: datetime, begun_at: datetime) -> None:
    """`checked_at` is the site's last good backup, on any host, and `begun_at` its first account.

    Backups from before that account are of a database that was lost, so they get the whole time.
    """
    earlier = [each for each in listed() if each.at <= checked_at]
    young = [each for each in earlier if checked_at - max(each.at, begun_at) < LONGEST_KEPT]
    own = [each for each in young if each.at >= begun_at.replace(microsecond=0)]
    regular = [each for each in own if not each.ending]
    kept = {
        *regular[-1:],
        *_first_of_each(regular, lambda at: at.date())[-DAYS:],
        *_first_of_each(regular, lambda at: at.isocalendar()[:2])[-WEEKS:],
        *(each for each in young if each.ending.startswith(UPGRADE)),
        *(each for each in young if each not in own and not each.ending),
    }
    old = [each for each in earlier if each not in kept]
    # A right clock leaves no set this wide, so those ahead were dated by a wrong one.
    if regular and checked_at - regular[0].at >= LONGEST_KEPT - _WEEK:
        old += [each for each in listed() if each.at > timezone.now() + _WEEK]
    if old or any(backups_folder().glob(f"{DRAFT_PREFIX}*")):
        with _locked():
            for backup in old:
                backup.path.unlink(missing_ok=True)


def _first_of_each(backups: list[Backup], period: Callable[[datetime], Hashable]) -> list[Backup]:
    """The first, so that a backup made after a mishap can't replace the one from before it."""
    return sorted({period(each.at): each for each in reversed(backups)}.values())
