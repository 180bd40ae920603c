"""What a club's chat app is told."""

from django.conf import settings

from clubs.models import Club
from games._channels.base import Message
from games._channels.chat import hooks


def announce(club: Club, occasion: str, headline: str, text: str, path: str) -> None:
    """Queues it in the caller's transaction, once for each `occasion`."""
    if club.hook and not club.hook.switched_off_at:
        hooks.post(club.hook, occasion, Message(headline, text, f"{settings.SITE_URL}{path}"))
