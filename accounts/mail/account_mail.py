"""Words and queues codes, links and warnings about an account, so no page waits on SMTP."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

from accounts.links import site_link
from accounts.mail.compose import Mail, compose, message_id
from accounts.models import AccountMail, SendStatus
from accounts.rate_limits import Limit

# Anyone can type anyone's address into a form. Counted by kind, so that a flood of one kind
# leaves its owner the other ways in.
_TO_ONE_ADDRESS = Limit("account-mail", 10, timedelta(hours=1))
_LINK_LIFE = timedelta(days=3)


class _Wording(NamedTuple):
    subject: str
    says: str
    button: str
    footnote: str = "If you didn't ask for this email, you can ignore it."
    life: timedelta | None = _LINK_LIFE


def _warning(subject: str, says: str) -> _Wording:
    footnote = "If that was you, there is nothing to do."
    return _Wording(subject, says, "If it wasn't you, reset your password", footnote, life=None)


def _by_staff(subject: str, says: str) -> _Wording:
    footnote = "If you think that this is a mistake, ask the people who run the site."
    return _Wording(subject, says, "", footnote, life=None)


def _about_a_seat(subject: str, says: str) -> _Wording:
    """Words a mail that may reach a stranger, and so holds nothing that a user typed."""
    footnote = (
        "If that wasn't you, you can ignore this email. Don't pass it on, because it lets its "
        "reader sign in as you."
    )
    return _Wording(subject, says, "Go to my seat", footnote)


_OR_CODE = "To confirm it, open the link. Or type this code in the browser where you joined."
_PASSWORD_CHANGED = _warning(
    "Your {site} password was changed",
    "Your password was changed. You are signed out in your other browsers. Any API tokens and "
    "passkeys that you added in your settings have stopped working.",
)
_WORDINGS = {
    "email_confirmation_signup": _Wording(
        "Confirm your email address for {site}",
        "Welcome, {user}! Confirm your email address, so that we can tell you when it is your "
        "turn.",
        "Confirm my email address",
    ),
    "email_confirmation": _Wording(
        "Confirm your email address for {site}",
        "Please confirm that this is the email address of {user}.",
        "Confirm my email address",
    ),
    "seat": _about_a_seat(
        "Your seat at {site}",
        f"This email address was used to join a game or a club. {_OR_CODE}",
    ),
    "seat_turn": _about_a_seat(
        "It is your turn in {site}",
        "It is your turn in a game that was joined with this email address. We won't tell you "
        "about more turns until the address is confirmed. "
        f"{_OR_CODE}",
    ),
    "seat_sought": _about_a_seat(
        "Sign in to your seat in {site}",
        "We were asked to sign you in, but this email address isn't confirmed yet. Open the "
        "link to confirm it and sign in. You don't need a code.",
    ),
    "login_code": _Wording(
        "{code} is your {site} sign-in code",
        "Type this code into the page where you asked for it. It works once, for a short while.",
        "",
        life=timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT),
    ),
    "password_reset_key": _Wording(
        "Reset your {site} password",
        "We were asked to reset the password of {user}.",
        "Choose a new password",
    ),
    "account_already_exists": _Wording(
        "You already have an account at {site}",
        "We were asked to make an account for this email address, but it already has one.",
        "Sign in with a code",
    ),
    "password_changed": _PASSWORD_CHANGED,
    "password_reset": _PASSWORD_CHANGED,
    "password_set": _PASSWORD_CHANGED,
    "passkey_added": _warning(
        "A passkey was added to your account",
        "A new passkey can now sign in as you. Resetting your password removes it.",
    ),
    "email_changed": _Wording(
        "Your email address for {site} was changed",
        "Emails for your account now go to {to_email}. You are signed out in your other "
        "browsers. Any API tokens and passkeys that you added in your settings have stopped "
        "working.",
        "",
        "If that wasn't you, sign in with your name and password and change it back. "
        "If you have no password, ask the people who run the site.",
        life=None,
    ),
    "own_hook_off": _Wording(
        "Your {app} alerts from {site} are switched off",
        "We have stopped posting to your chat app. {why}",
        "Test it, or give a new address",
        "Your settings for email have not changed.",
        life=None,
    ),
    "group_hook_off": _Wording(
        "Your group's {app} alerts from {site} are switched off",
        "We have stopped posting to the channel that you connected for your group. {why}",
        "Test it, or give a new address",
        "Each player still gets their own alerts.",
        life=None,
    ),
    "last_device_gone": _Wording(
        "{site} can no longer tell you when it is your turn",
        "Our alerts no longer reach your device ({device}), and you have turned off emails "
        "about turns. Your games and their clocks go on.",
        "Turn alerts on",
        "We say this only once.",
        life=None,
    ),
    "name_removed": _by_staff(
        "Your {site} name was removed",
        "Staff removed your name. Sign in with this email address, and choose another in your "
        "settings.",
    ),
    "suspended": _by_staff(
        "Your {site} account was suspended",
        "Staff suspended your account. You can't sign in, and you are out of your games.",
    ),
    "reinstated": _by_staff(
        "Your {site} account works again",
        "Staff ended the suspension of your account, so you can sign in again.",
    ),
}


def queue_account_mail(kind: str, address: str, context: Mapping[str, Any]) -> bool:
    """Queues a mail of allauth's or our `kind`. Returns False if the address has had too many."""
    # allauth also reports as deleted a change of address that was called off, which needs no mail.
    if kind == "email_deleted":
        return True
    if not _TO_ONE_ADDRESS.allows((kind, address.lower())):
        return False
    wording = _WORDINGS[kind]
    mail = compose(
        address,
        wording.subject.format_map({**context, "site": settings.SITE_NAME}),
        "account",
        {
            "says": wording.says.format_map(context),
            "code": context.get("code"),
            "button": wording.button,
            "link": _link(context) if wording.button else None,
            "footnote": wording.footnote,
        },
    )
    AccountMail.objects.create(
        address=address,
        subject=mail.subject,
        text=mail.text,
        html=mail.html,
        expires_at=timezone.now() + wording.life if wording.life else None,
    )
    return True


def _link(context: Mapping[str, Any]) -> str:
    for name in ("link", "activate_url", "password_reset_url"):
        if name in context:
            return str(context[name])
    return site_link("account_reset_password")


def prepare_account_mail(row: AccountMail) -> Mail | SendStatus:
    if row.expires_at and row.expires_at <= timezone.now():
        return SendStatus.STALE
    name = f"account.{row.pk}.{row.created_at.timestamp()}"
    return Mail(row.address, row.subject, row.text, row.html, {"Message-ID": message_id(name)})
