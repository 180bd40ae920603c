"""Sends messages to a club's chat app and to its members."""

import secrets
from collections.abc import Iterable

from django.conf import settings

from accounts.models import MailTopic, User
from clubs.models import Club
from games.notices import general
from games.notices.channel import ShortText
from games.notices.chat import hooks


def announce(club: Club, occasion: str, headline: str, text: str, path: str) -> None:
    """Queues a post to the club's chat app, once for each `occasion`."""
    if club.hook and not club.hook.switched_off_at:
        hooks.post(club.hook, occasion, ShortText(headline, text, f"{settings.SITE_URL}{path}"))


def tell(users: Iterable[User], subject: str, text: str, path: str, occasion: str = "") -> None:
    """Queues a general notice for the users. With no `occasion`, it is sent each time."""
    occasion = occasion or f"club:{secrets.token_hex(8)}"
    general.announce(users, occasion, subject, text, path, topic=MailTopic.NEWS)


def members_of(club: Club, but: User | None = None) -> list[User]:
    return [user for user in User.objects.filter(memberships__club=club) if user != but]
