"""What every host knows of the site's own backups, which `domination_site/backups/` makes."""

from django.db import models

# An erased account is in none of the site's own backups after this long.
ERASED_FROM_BACKUPS_DAYS = 30


class BackupState(models.Model):
    """One row: the latest backup that passed its check, and the latest try at one."""

    made_at = models.DateTimeField(null=True)
    file_name = models.TextField(default="")
    is_empty = models.BooleanField(default=False)  # the site had no accounts
    tried_at = models.DateTimeField(null=True)
    tried_by = models.TextField(default="")  # a host's name and its folder
    error = models.TextField(default="")

    def __str__(self) -> str:
        return self.file_name
