"""Makes the site's own backups, in a process beside each web server.

The hosts agree through `BackupState`. The one that made the latest backup makes the next.
"""

import logging
import os
import signal
import socket
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

from django.db import connections
from django.db.models import Min
from django.utils import timezone

from accounts.models import User
from domination_site.backups import folder
from domination_site.backups.file_format import BackupError
from domination_site.supervisor import end_with_parent
from games.models import BackupState
from games.tasks import Job

logger = logging.getLogger(__name__)

_NIGHT_HOUR = 3  # UTC
_TAKE_OVER_AFTER = timedelta(hours=2)
# Others may try sooner than the host that failed, so that it can't shut them out.
_OTHERS_WAIT, _RETRY_AFTER = timedelta(minutes=15), timedelta(minutes=20)


def start_process(listeners: Iterable[socket.socket]) -> None:
    """Forks the process, which ends with this one. In a thread, a backup would hold up pages."""
    parent = os.getpid()
    connections.close_all()
    if os.fork():
        return
    try:
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, signal.SIG_DFL)
        end_with_parent()
        for listener in listeners:
            listener.close()
        job = Job("backups", 60, lambda: back_up_if_due(is_starting=True))
        while os.getppid() == parent:
            job.attempt()
            connections.close_all()
            time.sleep(job.every_seconds)
            job = job._replace(work=back_up_if_due)
    finally:
        os._exit(0)


def back_up_if_due(*, is_starting: bool = False) -> None:
    state, _ = BackupState.objects.get_or_create(pk=1)
    if _is_due(state) and _may_try(state, is_starting):
        unchanged = BackupState.objects.filter(tried_at=state.tried_at)
        if unchanged.update(tried_at=timezone.now(), tried_by=_this_host()):
            _back_up()
            state.refresh_from_db()
    # On every host, since any may hold backups from an upgrade or from its own time in charge.
    begun_at = User.objects.aggregate(first=Min("date_joined"))["first"]
    if begun_at and state.made_at and state.made_at <= timezone.now() and not state.is_empty:
        folder.remove_old(state.made_at, begun_at)


def _this_host() -> str:
    return f"{socket.gethostname()}:{folder.backups_folder()}"


def _is_due(state: BackupState) -> bool:
    now = timezone.now()
    if state.made_at is None or state.made_at > now + _TAKE_OVER_AFTER:  # the clock was wrong
        return True
    # A container that is made again has a new name, but the same folder.
    if os.access(folder.backups_folder() / state.file_name, os.F_OK):
        return state.made_at < _last_night(now) or (state.is_empty and User.objects.exists())
    return state.tried_by == _this_host() or state.made_at < _last_night(now - _TAKE_OVER_AFTER)


def _last_night(now: datetime) -> datetime:
    day = now - timedelta(hours=_NIGHT_HOUR)
    return day.replace(hour=_NIGHT_HOUR, minute=0, second=0, microsecond=0)


def _may_try(state: BackupState, is_starting: bool) -> bool:
    if state.tried_at is None or state.tried_at == state.made_at:
        return True
    since = abs(timezone.now() - state.tried_at)
    if state.tried_by == _this_host():
        return is_starting or since >= _RETRY_AFTER
    return since >= _OTHERS_WAIT


def _back_up() -> None:
    at, is_empty = timezone.now(), not User.objects.exists()
    # Only the reading runs at low priority: a starved writer would keep SQLite's lock from moves.
    with ThreadPoolExecutor(1, initializer=os.nice, initargs=(10,)) as thread:
        made = thread.submit(folder.add, at, folder.EMPTY if is_empty else "")
        thread.submit(connections.close_all)
    try:
        backup = made.result()
    except BackupError as error:
        logger.error("%s", error)
        BackupState.objects.update(error=str(error))
        return
    BackupState.objects.update(
        made_at=at,
        tried_at=at,
        tried_by=_this_host(),
        file_name=backup.path.name,
        is_empty=is_empty,
        error="",
    )
    folder.remove_repeats(folder.EMPTY)
