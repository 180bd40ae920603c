"""The games app, and what it does when an account changes."""

from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts._credentials import credentials_ended, reachable_again
        from accounts._naming import renamed
        from accounts.guests import _became_member, handed_over
        from games.services import _account_events, _confirming
        from games.services.guests import take_over_games

        handed_over.connect(take_over_games)
        _became_member.connect(_confirming.welcome)
        credentials_ended.connect(_account_events.revoke_tokens)
        reachable_again.connect(_account_events.send_what_still_waits)
        renamed.connect(_account_events.show_new_name)
