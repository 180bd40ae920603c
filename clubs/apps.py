"""The clubs app, and what it asks `games` to tell it."""

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import _club_wiring, _tournament_wiring

        _club_wiring.connect()
        _tournament_wiring.connect()
