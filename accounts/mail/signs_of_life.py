"""Notes that mail reaches a player after all, when they reply or use a link or code."""

import re
from dataclasses import replace
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.db import transaction
from django.http import HttpRequest

from accounts.credentials import reachable_again
from accounts.mail.compose import Mail
from accounts.mail.refusals import FAILURE_FIELDS
from accounts.models import User

_MARK = "mailed"  # in a link's query, and then in the session
_SALT = "mailed-link"


def note_sign_of_life(user: User) -> None:
    if not user.mail_is_failing:
        return
    with transaction.atomic():
        user.refused_email = user.mail_failure = ""
        user.mail_failing_since = user.mail_retry_at = None
        user.save(update_fields=FAILURE_FIELDS)
        reachable_again.send(User, user=user)


def with_marked_links(mail: Mail, user: User) -> Mail:
    """Marks the links in mail to a failing address, since push and chat carry the same ones."""
    if not user.mail_is_failing:
        return mail
    mark = f"{_MARK}={signing.Signer(salt=_SALT, sep='.').sign(str(user.pk))}"
    link = re.compile(rf"{re.escape(settings.SITE_URL)}/[^\s\"<>#]*")

    def marked(body: str, joint: str) -> str:
        return link.sub(lambda found: found[0] + (joint if "?" in found[0] else "?") + mark, body)

    return replace(mail, text=marked(mail.text, "&"), html=marked(mail.html, "&amp;"))


def notice_marked_link(request: HttpRequest) -> None:
    """Notes a marked link. Scanners open links too, so it counts once its owner signs in."""
    if _MARK not in request.GET:
        return
    try:
        request.session[_MARK] = signing.Signer(salt=_SALT, sep=".").unsign(request.GET[_MARK])
    except signing.BadSignature:
        return
    if isinstance(request.user, User):
        on_signed_in(request, request.user)


def on_signed_in(request: HttpRequest, user: User, **_: Any) -> None:
    if request.session.pop(_MARK, None) == str(user.pk):
        note_sign_of_life(user)


def on_proved(user: User | None, method: str = "code", **_: Any) -> None:
    """Notes a sign of life after a sign-in code or a reset link."""
    if user and method == "code":
        note_sign_of_life(user)


def on_address_confirmed(email_address: EmailAddress, **_: Any) -> None:
    note_sign_of_life(email_address.user)
