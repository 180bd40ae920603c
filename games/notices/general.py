"""Queues general notices, which aren't about one game."""

from collections.abc import Iterable

from django.db import transaction

from accounts.models import MailTopic, User
from games.models import GeneralNotice
from games.notices.fan_out import fan_out_general_notices
from languages.messages import Message
from languages.stored import stored

Sentences = str | Message | list[Message]

OPEN = Message("Open", context="button")


@transaction.atomic
def announce(
    users: Iterable[User],
    occasion: str,
    subject: str | Message,
    text: Sentences,
    url: str,
    *,
    button: Message = OPEN,
    topic: MailTopic = MailTopic.START,
) -> None:
    """Queues a notice once for each user and `occasion`, as their settings for `topic` say."""
    ids = {user.pk for user in users if user.is_active and not user.is_guest}
    told = GeneralNotice.objects.filter(user__in=ids, occasion=occasion).values_list(
        "user", flat=True
    )
    words = {"subject": stored(subject), "text": stored(text), "button": stored(button)}
    new = [
        GeneralNotice(user_id=pk, occasion=occasion, topic=topic, url=url, words=words)
        for pk in sorted(ids - set(told))
    ]
    GeneralNotice.objects.bulk_create(new, ignore_conflicts=True)
    fan_out_general_notices(new)
