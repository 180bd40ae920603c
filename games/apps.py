"""Configures the games app, and connects its signal handlers."""

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.credentials import credentials_ended, reachable_again
        from accounts.guests import became_member, guest_merged
        from accounts.locks import account_rows
        from accounts.names import renamed
        from games.lobby import guest_seats
        from games.models.extensions import rematched
        from games.notices import fan_out
        from games.notices.chat import hooks
        from games.notices.push import devices
        from games.players import account_events
        from games.players.guests import transfer_games

        account_rows.append(account_events.rows_of)
        pre_delete.connect(fan_out.before_target_is_deleted, "games.Target")
        guest_merged.connect(transfer_games)
        became_member.connect(guest_seats.welcome)
        credentials_ended.connect(account_events.revoke_tokens)
        credentials_ended.connect(devices.on_credentials_ended)
        credentials_ended.connect(hooks.on_credentials_ended)
        user_logged_in.connect(devices.on_signed_in)
        user_logged_out.connect(devices.on_signed_out)
        reachable_again.connect(account_events.send_what_still_waits)
        renamed.connect(account_events.show_new_name)
        rematched.connect(hooks.copy_to_rematch)
