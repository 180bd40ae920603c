"""The games app, and what it does when an account changes."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts._credentials import credentials_ended, reachable_again
        from accounts._naming import renamed
        from accounts.guests import _became_member, handed_over
        from accounts.locks import account_rows
        from games._channels import devices, target_locks
        from games._channels.chat import hooks
        from games._extensions import rematched
        from games.services import _account_events, _confirming, _hooks
        from games.services.guests import take_over_games

        account_rows.append(_account_events.rows_of)
        pre_delete.connect(target_locks.before_deletion, "games.Target")
        handed_over.connect(take_over_games)
        _became_member.connect(_confirming.welcome)
        credentials_ended.connect(_account_events.revoke_tokens)
        credentials_ended.connect(devices.on_credentials_ended)
        credentials_ended.connect(hooks.on_credentials_ended)
        user_logged_in.connect(devices.on_signed_in)
        user_logged_out.connect(devices.on_signed_out)
        reachable_again.connect(_account_events.send_what_still_waits)
        renamed.connect(_account_events.show_new_name)
        rematched.connect(_hooks.carry_over)
