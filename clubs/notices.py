"""Sends messages to a club's chat app and to its members."""

import secrets
from collections.abc import Iterable

from django.conf import settings

from accounts.models import MailTopic, User
from clubs.models import Club
from games.notices import general
from games.notices.channel import Post
from games.notices.chat import hooks
from games.notices.general import Sentences
from languages.messages import Message


def announce(
    club: Club, occasion: str, headline: str | Message, text: Sentences, path: str
) -> None:
    """Queues a post to the club's chat app, once for each `occasion`."""
    if (hook := club.hook) and not hook.switched_off_at:
        hooks.post(hook, occasion, Post(headline, text, f"{settings.SITE_URL}{path}"))


def tell(
    users: Iterable[User], subject: Message, text: Sentences, path: str, occasion: str = ""
) -> None:
    """Queues a general notice for the users. With no `occasion`, it is sent each time."""
    occasion = occasion or f"club:{secrets.token_hex(8)}"
    general.announce(users, occasion, subject, text, path, topic=MailTopic.NEWS)


def members_of(club: Club, but: User | None = None) -> list[User]:
    return [user for user in User.objects.filter(memberships__club=club) if user != but]
