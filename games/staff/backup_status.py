"""Says whether the site's own backups are being made."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.timesince import timesince

from accounts.models import User
from games.models import BackupState

_STALE_AFTER = timedelta(hours=36)
_FIRST_WITHIN = timedelta(hours=1)


class BackupStatus(NamedTuple):
    state: BackupState
    is_failing: bool

    @property
    def age(self) -> str:
        """In words, or nothing within the first minute."""
        at = self.state.made_at
        return timesince(at, depth=1) if at and timezone.now() - at >= timedelta(minutes=1) else ""


def backup_status() -> BackupStatus:
    state = BackupState.objects.first() or BackupState()
    now = timezone.now()
    if state.made_at:
        is_stale = abs(now - state.made_at) > _STALE_AFTER  # or dated by a wrong clock
    elif state.tried_at and now - state.tried_at < _FIRST_WITHIN:
        is_stale = False  # the first is being written
    else:
        is_stale = User.objects.filter(date_joined__lt=now - _FIRST_WITHIN).exists()
    return BackupStatus(state, is_failing=is_stale or bool(state.error))
