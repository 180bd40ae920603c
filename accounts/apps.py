"""The accounts app, as Django loads it."""

from django.apps import AppConfig
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account.signals import email_changed

        from accounts import _credentials

        post_save.connect(_credentials.on_user_saved, self.get_model("User"))
        email_changed.connect(_credentials.on_address_confirmed)
