from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.guests import handed_over
        from games.services.guests import take_over_games

        handed_over.connect(take_over_games)
