"""Configures the clubs app, and connects its signal handlers."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from accounts.locks import account_rows
        from clubs import locking, signal_handlers
        from clubs.tournaments import signal_handlers as tournaments_signal_handlers

        account_rows.append(locking.rows_of)
        signal_handlers.connect()
        tournaments_signal_handlers.connect()
