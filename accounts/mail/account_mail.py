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
    footnote: str = "If you didn't ask for this, ignore it: nothing changes."
    life: timedelta | None = _LINK_LIFE


def _warning(subject: str, says: str) -> _Wording:
    footnote = "If that was you, there is nothing to do."
    return _Wording(subject, says, "Wasn't you? Reset your password", footnote, life=None)


def _by_staff(subject: str, says: str) -> _Wording:
    footnote = "If you think that this is a mistake, ask whoever runs the site."
    return _Wording(subject, says, "", footnote, life=None)


def _about_a_seat(subject: str, says: str) -> _Wording:
    """Words a mail that may reach a stranger, and so holds nothing that a user typed."""
    footnote = (
        "If that wasn't you, ignore this, or decline at the link. "
        "The link and any code sign you in, so pass them on to nobody."
    )
    return _Wording(subject, says, "Go to my seat", footnote)


_OR_CODE = "Confirm it by the link, or type this code in the browser where you sat down."
_PASSWORD_CHANGED = _warning(
    "Your Domination password was changed",
    "Your password was changed. Other browsers are signed out, and any API tokens are revoked.",
)
_WORDINGS = {
    "email_confirmation_signup": _Wording(
        "Confirm your address for Domination",
        "Welcome, {user}! Confirm this address, and we will write when it is your turn.",
        "Confirm my address",
    ),
    "email_confirmation": _Wording(
        "Confirm your address for Domination",
        "Confirm that mail for {user} should come to this address.",
        "Confirm my address",
    ),
    "seat": _about_a_seat(
        "Your seat at Domination",
        "Someone, we hope you, took a seat in a game or joined a club, and gave this address. "
        f"{_OR_CODE}",
    ),
    "seat_turn": _about_a_seat(
        "It is your turn in Domination",
        "The seat that was taken with this address is to move. We won't write again until the "
        f"address is confirmed. {_OR_CODE}",
    ),
    "seat_sought": _about_a_seat(
        "Sign in to your seat in Domination",
        "Someone, we hope you, tried to sign in with this address. It was given for a seat in a "
        "game and isn't confirmed yet. The link confirms it and signs you in, with no code.",
    ),
    "login_code": _Wording(
        "{code} is your Domination sign-in code",
        "Type this code into the page where you asked for it. It works once, for a short while.",
        "",
        life=timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT),
    ),
    "password_reset_key": _Wording(
        "Reset your Domination password",
        "Someone, we hope you, asked for a new password for {user}.",
        "Choose a new password",
    ),
    "account_already_exists": _Wording(
        "You already have a Domination account",
        "Someone, we hope you, tried to sign up with this address. It already has an account.",
        "Sign in with a code",
    ),
    "password_changed": _PASSWORD_CHANGED,
    "password_reset": _PASSWORD_CHANGED,
    "password_set": _PASSWORD_CHANGED,
    "email_changed": _Wording(
        "Your Domination address was changed",
        "Mail for your account now goes to {to_email}. Other browsers are signed out, and any "
        "API tokens are revoked.",
        "",
        "If that wasn't you, sign in with your name and password and change it back. "
        "If you have no password, ask whoever runs the site.",
        life=None,
    ),
    "own_hook_off": _Wording(
        "Your {app} messages from Domination are switched off",
        "We have stopped posting to your chat app. {why}",
        "Test it, or give a new address",
        "Your mail comes as your settings say.",
        life=None,
    ),
    "group_hook_off": _Wording(
        "Your group's {app} messages from Domination are switched off",
        "We have stopped posting to the channel that you connected for your group. {why}",
        "Test it, or give a new address",
        "Each player is still called as their own settings say.",
        life=None,
    ),
    "last_device_gone": _Wording(
        "Domination can no longer tell you of your turns",
        "Our notifications no longer reach your device ({device}), and you have turned off mail "
        "about turns. Your games and their clocks go on.",
        "Turn notifications or mail on",
        "We say this only once.",
        life=None,
    ),
    "name_removed": _by_staff(
        "Your Domination name was removed",
        "Staff removed your name. Sign in with this address, and choose another in your settings.",
    ),
    "suspended": _by_staff(
        "Your Domination account was suspended",
        "Staff suspended your account. You can't sign in, and your seats in games were given up.",
    ),
    "reinstated": _by_staff(
        "Your Domination account works again",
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
        wording.subject.format_map(context),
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
