"""Records each mail to a player, so that a bounce or reply can be matched to it."""

import re
from base64 import b32encode
from dataclasses import replace
from datetime import timedelta
from email.utils import formataddr, parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.mail.compose import Mail
from accounts.mail.inbox.answered import Answered, line_marks, word_marks
from accounts.mail.inbox.bounces import TOKEN_HEADER
from accounts.mail.inbox.incoming import Incoming
from accounts.models import HandledReply, HeldWords, SentMail, User
from languages.messages import t
from languages.speaking import speaking

KEPT_FOR = timedelta(days=30)
_KEY_LETTERS = 13
_TAG = re.compile(rf"\+(\d{{1,18}})-([a-z2-7]{{{_KEY_LETTERS}}})-([a-z2-7]{{16}})@")


def takes_replies() -> bool:
    return bool(settings.INBOX and settings.INBOX.takes_replies)


def remember(mail: Mail, user: User | None) -> SentMail | None:
    """Records a mail. `user` is whose games it is about, or None for any other mail."""
    owner = user or User.objects.filter(email=mail.address).first()
    if not (owner and "Message-ID" in mail.headers):
        return None
    key = _key(mail.headers["Message-ID"])  # the same at every try
    facts = {
        "user": owner,
        "address": mail.address,
        "credentials_epoch": owner.credentials_epoch,
        "is_about_games": user is not None,
        "is_private": mail.is_private,
        "chat": mail.chat,
        "answers": mail.answers,
        "line_marks": line_marks(mail) if mail.chat else [],
        "word_marks": word_marks(mail) if mail.chat else [],
    }
    return SentMail.objects.update_or_create(facts, key=key)[0]


def with_token(mail: Mail, sent: SentMail) -> Mail:
    """Adds the bounce token, and a reply address if the mail has a chat to go to."""
    if not settings.INBOX:
        return mail
    key, user_id = sent.key, sent.user_id
    # Not in the Message-ID, which also reaches whoever the player forwards the mail to.
    headers = {**mail.headers, TOKEN_HEADER: f"{key}-{_signature('bounce', key)}"}
    if mail.chat:
        address = tagged_address(f"{user_id}-{key}-{_signature('reply', user_id, key)}")
        with speaking(mail.language):
            # Translators: the names of the addresses that a reply by email goes to.
            name = t("Private reply") if mail.answers else t("Game chat")
        headers["Reply-To"] = formataddr((name, address))
    return replace(mail, headers=headers)


def tagged_address(tag: str) -> str:
    mailbox, _, domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")
    return f"{mailbox}+{tag}@{domain}"


def sent_with_token(token: str) -> SentMail | None:
    key, _, signature = token.partition("-")
    is_signed = constant_time_compare(signature, _signature("bounce", key))
    return SentMail.objects.filter(key=key).first() if is_signed else None


def reply_address_in(mail: Incoming) -> tuple[User, SentMail | None] | None:
    """Returns whose reply address the mail went to, and the mail that gave it, if known."""
    for user_id, key, signature in _TAG.findall(mail.recipients):
        is_signed = constant_time_compare(signature, _signature("reply", user_id, key))
        if is_signed and (user := User.objects.filter(pk=user_id).first()):
            return user, user.sent_mail.filter(key=key).first()
    return None


def sent_before(mail: Incoming) -> SentMail | None:
    """Returns the mail that this one says it answers, which proves nothing about its sender."""
    return SentMail.objects.filter(key=_key(mail.header("In-Reply-To"))).first()


def shown_to_arrive(mail: Incoming) -> SentMail | None:
    """Returns our mail to a player's present address, if this is a person's answer to it."""
    if mail.is_from_a_robot:
        return None
    if addressed := reply_address_in(mail):
        sent = addressed[1]
    elif (sent := sent_before(mail)) and mail.sender != sent.address.lower():
        return None
    return sent if sent and sent.address == sent.user.email else None


def as_answered(sent: SentMail) -> Answered:
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    host = urlsplit(settings.SITE_URL).hostname or ""
    return Answered(name, address, host, frozenset(sent.line_marks), frozenset(sent.word_marks))


def forget_old_mail() -> None:
    long_ago = timezone.now() - KEPT_FOR
    SentMail.objects.filter(first_tried_at__lt=long_ago).delete()
    HeldWords.objects.filter(at__lt=long_ago).delete()
    HandledReply.objects.filter(at__lt=long_ago).delete()


def _key(message_id: str) -> str:
    return _signature("key", message_id)[:_KEY_LETTERS]


def _signature(purpose: str, *values: object) -> str:
    """Signs the values with 80 bits, in letters that survive a change of case."""
    signed = ascii([str(value) for value in values])
    digest = salted_hmac(f"inbox-{purpose}", signed, algorithm="sha256").digest()
    return b32encode(digest[:10]).decode().lower()
