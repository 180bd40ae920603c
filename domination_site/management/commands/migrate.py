"""`migrate`: Django's own, which here backs up first."""

import hashlib
from typing import Any

from django.apps import apps
from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate
from django.utils import timezone

from domination_site.backups import BackupError, folder
from domination_site.backups.file_format import has_accounts


class Command(migrate.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="don't back up first")

    def handle(self, *args: Any, no_backup: bool, **options: Any) -> None:
        games = apps.get_app_config("games")  # the signal is sent once for each app
        if not no_backup:
            pre_migrate.connect(_back_up, sender=games)
        try:
            super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(_back_up, sender=games)


def _back_up(plan: list[Any], **_: Any) -> None:
    if not (plan and has_accounts()):
        return
    applied = str(sorted(MigrationRecorder(connection).applied_migrations()))
    ending = folder.UPGRADE + hashlib.sha256(applied.encode()).hexdigest()[:6]
    try:
        folder.add(timezone.now(), ending)
    except BackupError as error:
        raise CommandError(
            f"The database was not migrated. {error} Mend that and start again. "
            "Or make a backup elsewhere, and run `domination migrate --no-backup`."
        ) from error
    folder.remove_repeats(ending)
