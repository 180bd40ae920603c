"""Makes and reads links that turn mail off with no sign-in (RFC 8058) and no time limit."""

from dataclasses import dataclass

from django.core import signing
from django.db import transaction

from accounts.links import site_link
from accounts.models import MailChoice, MailTopic, User

DIGEST = "digest"
_SALT = "unsubscribe"


@dataclass(frozen=True)
class Subscription:
    user: User
    name: str  # A MailTopic, or DIGEST for all that the user gets that way.

    @property
    def topics(self) -> list[MailTopic]:
        if self.name != DIGEST:
            return [MailTopic(self.name)]
        return [topic for topic in MailTopic if self.user.mail_choice(topic) == MailChoice.DIGEST]

    @property
    def link(self) -> str:
        claim = f"{self.user.pk}.{self.name}{self.user.epoch_suffix}"
        return site_link("account_unsubscribe", signing.Signer(salt=_SALT).sign(claim))

    @property
    def headers(self) -> dict[str, str]:
        return {
            "List-Unsubscribe": f"<{self.link}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        }


def read_token(token: str) -> Subscription | None:
    try:
        pk, name, *epoch = signing.Signer(salt=_SALT).unsign(token).split(".")
    except signing.BadSignature:
        return None
    issued_in = int(epoch[0]) if epoch else 0
    user = User.objects.filter(pk=pk, deleted_at=None, credentials_epoch=issued_in).first()
    return Subscription(user, name) if user else None


@transaction.atomic
def turn_off(user: User, topics: list[MailTopic]) -> None:
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if MailTopic.OFFER in topics:  # or private messages could follow it
        user.mail_choices[MailTopic.MESSAGE.value] = user.mail_choice(MailTopic.MESSAGE).value
    user.mail_choices |= {topic.value: MailChoice.NEVER.value for topic in topics}
    user.save(update_fields=["mail_choices"])
