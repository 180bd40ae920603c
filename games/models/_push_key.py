"""The key by which push services know this site."""

from django.db import models


class PushKey(models.Model):
    """One row. Every device's subscription is tied to it, so it is kept and backed up with them."""

    private_pem = models.TextField()
    public = models.CharField(max_length=87, help_text="As a browser takes it: base64url")

    def __str__(self) -> str:
        return self.public
