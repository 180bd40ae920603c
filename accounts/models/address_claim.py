"""Stores an address that a guest typed and that nobody has confirmed."""

import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone


def new_nonce() -> str:
    return secrets.token_hex(16)


class AddressClaim(models.Model):
    """A guest's unconfirmed address. It is kept apart from accounts', so it reveals nothing."""

    guest = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="address_claim"
    )
    address = models.EmailField(db_index=True)
    nonce = models.CharField(
        max_length=32, default=new_nonce, help_text="The link and the code are derived from it"
    )
    made_at = models.DateTimeField(default=timezone.now)
    repeated = models.BooleanField(default=False, help_text="Mailed again, for a waiting turn")

    def __str__(self) -> str:
        return f"{self.address}, claimed by {self.guest_id}"
