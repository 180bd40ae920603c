"""Backups: their format, the folder of the site's own, and the process that fills it."""

from domination_site.backups.file_format import BackupError, restore_backup, write_backup

__all__ = ["BackupError", "restore_backup", "write_backup"]
