"""The clubs app, and what it asks `games` to tell it."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from accounts.locks import account_rows
        from clubs import _club_wiring, _tournament_wiring
        from clubs.services import _club_lock

        account_rows.append(_club_lock.rows_of)
        _club_wiring.connect()
        _tournament_wiring.connect()
