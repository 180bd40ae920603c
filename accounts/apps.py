"""Configures the accounts app, and connects its signal handlers."""

from django.apps import AppConfig
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account import signals
        from django.contrib.auth.signals import user_logged_in

        from accounts import credentials
        from accounts.mail import refusals

        post_save.connect(credentials.on_user_saved, self.get_model("User"))
        signals.email_changed.connect(credentials.on_address_confirmed)
        signals.email_confirmed.connect(refusals.on_address_confirmed)
        signals.authentication_step_completed.connect(refusals.on_proved)
        signals.password_reset.connect(refusals.on_proved)
        user_logged_in.connect(refusals.on_signed_in)
