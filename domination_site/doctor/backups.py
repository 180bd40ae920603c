"""Checks the age of the site's own latest backup, whichever host made it."""

import os

from django.utils.timesince import timesince

from domination_site.backups.folder import backups_folder
from domination_site.doctor import Failure, Note
from domination_site.doctor.storage import has_current_tables
from games.staff.backup_status import backup_status


def check_backups() -> str:
    if not has_current_tables():
        raise Note("Their age can be read once the database is up to date.")
    status = backup_status()
    state = status.state
    found = f"The latest is {timesince(state.made_at)} old." if state.made_at else "There is none."
    if status.is_failing:
        raise Failure(f"{found} {state.error or 'The web process makes them. Is it running?'}")
    if not state.made_at:
        raise Note(f"There is none yet. `domination serve` makes them in {backups_folder()}.")
    if os.access(path := backups_folder() / state.file_name, os.F_OK):
        return f"{found} It is {path}."
    raise Note(f"{found} It is not in this host's {backups_folder()}.")
