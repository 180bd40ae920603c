"""Words and queues codes, links and warnings about an account, so no page waits on SMTP."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import timezone

from accounts.links import site_link
from accounts.mail.compose import Mail, compose, message_id
from accounts.models import AccountMail, SendStatus, User
from accounts.rate_limits import Limit
from languages.current import current
from languages.messages import Message
from languages.speaking import speaking

# Anyone can type anyone's address into a form. Counted by kind, so that a flood of one kind
# leaves its owner the other ways in.
_TO_ONE_ADDRESS = Limit("account-mail", 10, timedelta(hours=1))
_LINK_LIFE = timedelta(days=3)


class _Wording(NamedTuple):
    subject: Message
    says: Message
    button: Message | None
    footnote: Message = Message("If you didn't ask for this email, you can ignore it.")
    life: timedelta | None = _LINK_LIFE


def _warning(subject: Message, says: Message) -> _Wording:
    footnote = Message("If that was you, there is nothing to do.")
    return _Wording(
        subject, says, Message("If it wasn't you, reset your password"), footnote, life=None
    )


def _by_staff(subject: Message, says: Message) -> _Wording:
    footnote = Message("If you think that this is a mistake, ask the people who run the site.")
    return _Wording(subject, says, None, footnote, life=None)


def _about_a_seat(subject: Message, says: Message) -> _Wording:
    """Words a mail that may reach a stranger, and so holds nothing that a user typed."""
    footnote = Message(
        "If that wasn't you, you can ignore this email. Don't pass it on, because it lets its "
        "reader sign in as you."
    )
    return _Wording(subject, says, Message("Go to my seat"), footnote)


_PASSWORD_CHANGED = _warning(
    Message("Your {site} password was changed"),
    Message(
        "Your password was changed. You are signed out in your other browsers. Any API tokens and "
        "passkeys that you added in your settings have stopped working."
    ),
)
_WORDINGS = {
    "email_confirmation_signup": _Wording(
        Message("Confirm your email address for {site}"),
        Message(
            "Welcome, {user}! Confirm your email address, so that we can tell you when it is your "
            "turn."
        ),
        Message("Confirm my email address"),
    ),
    "email_confirmation": _Wording(
        Message("Confirm your email address for {site}"),
        Message("Please confirm that this is the email address of {user}."),
        Message("Confirm my email address"),
    ),
    "seat": _about_a_seat(
        Message("Your seat at {site}"),
        Message(
            "This email address was used to join a game or a club. "
            "To confirm it, open the link. Or type this code in the browser where you joined."
        ),
    ),
    "seat_turn": _about_a_seat(
        Message("It is your turn in {site}"),
        Message(
            "It is your turn in a game that was joined with this email address. We won't tell you "
            "about more turns until the address is confirmed. "
            "To confirm it, open the link. Or type this code in the browser where you joined."
        ),
    ),
    "seat_sought": _about_a_seat(
        Message("Sign in to your seat in {site}"),
        Message(
            "We were asked to sign you in, but this email address isn't confirmed yet. Open the "
            "link to confirm it and sign in. You don't need a code."
        ),
    ),
    "login_code": _Wording(
        Message("{code} is your {site} sign-in code"),
        Message(
            "Type this code into the page where you asked for it. It works once, for a short while."
        ),
        None,
        life=timedelta(seconds=settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT),
    ),
    "password_reset_key": _Wording(
        Message("Reset your {site} password"),
        Message("We were asked to reset the password of {user}."),
        Message("Choose a new password"),
    ),
    "account_already_exists": _Wording(
        Message("You already have an account at {site}"),
        Message("We were asked to make an account for this email address, but it already has one."),
        Message("Sign in with a code"),
    ),
    "password_changed": _PASSWORD_CHANGED,
    "password_reset": _PASSWORD_CHANGED,
    "password_set": _PASSWORD_CHANGED,
    "passkey_added": _warning(
        Message("A passkey was added to your account"),
        Message("A new passkey can now sign in as you. Resetting your password removes it."),
    ),
    "email_changed": _Wording(
        Message("Your email address for {site} was changed"),
        Message(
            "Emails for your account now go to {to_email}. You are signed out in your other "
            "browsers. Any API tokens and passkeys that you added in your settings have stopped "
            "working."
        ),
        None,
        Message(
            "If that wasn't you, sign in with your name and password and change it back. "
            "If you have no password, ask the people who run the site."
        ),
        life=None,
    ),
    "own_hook_off": _Wording(
        Message("Your {app} alerts from {site} are switched off"),
        Message("We have stopped posting to your chat app."),
        Message("Test it, or give a new address"),
        Message("Your settings for email have not changed."),
        life=None,
    ),
    "group_hook_off": _Wording(
        Message("Your group's {app} alerts from {site} are switched off"),
        Message("We have stopped posting to the channel that you connected for your group."),
        Message("Test it, or give a new address"),
        Message("Each player still gets their own alerts."),
        life=None,
    ),
    "last_device_gone": _Wording(
        Message("{site} can no longer tell you when it is your turn"),
        Message(
            "Our alerts no longer reach your device ({device}), and you have turned off emails "
            "about turns. Your games and their clocks go on."
        ),
        Message("Turn alerts on"),
        Message("We say this only once."),
        life=None,
    ),
    "name_removed": _by_staff(
        Message("Your {site} name was removed"),
        Message(
            "Staff removed your name. Sign in with this email address, and choose another in your "
            "settings."
        ),
    ),
    "suspended": _by_staff(
        Message("Your {site} account was suspended"),
        Message("Staff suspended your account. You can't sign in, and you are out of your games."),
    ),
    "reinstated": _by_staff(
        Message("Your {site} account works again"),
        Message("Staff ended the suspension of your account, so you can sign in again."),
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
    with speaking(_language_of(address, context)):
        says = [wording.says.filled(**context), *([context["why"]] if "why" in context else [])]
        mail = compose(
            address,
            wording.subject.filled(**{**context, "site": settings.SITE_NAME}),
            "account",
            {
                "says": " ".join(map(str, says)),
                "code": context.get("code"),
                "button": wording.button,
                "link": _link(context) if wording.button else None,
                "footnote": str(wording.footnote),
            },
        )
    queue_composed(mail, wording.life)
    return True


def queue_composed(mail: Mail, life: timedelta | None = None) -> None:
    AccountMail.objects.create(
        address=mail.address,
        subject=mail.subject,
        text=mail.text,
        html=mail.html,
        language=mail.language,
        expires_at=timezone.now() + life if life else None,
    )


def _language_of(address: str, context: Mapping[str, Any]) -> str:
    """The language of the mail's account, or the current one if there is none."""
    reader = context.get("user")
    if not isinstance(reader, User):
        reader = User.objects.filter(email__in={address, address.lower()}).first()
    return reader.language if reader else current().code


def _link(context: Mapping[str, Any]) -> str:
    for name in ("link", "activate_url", "password_reset_url"):
        if name in context:
            return str(context[name])
    return site_link("account_reset_password")


def prepare_account_mail(row: AccountMail) -> Mail | SendStatus:
    if row.expires_at and row.expires_at <= timezone.now():
        return SendStatus.STALE
    name = f"account.{row.pk}.{row.created_at.timestamp()}"
    headers = {"Message-ID": message_id(name)}
    return Mail(row.address, row.subject, row.text, row.html, headers, language=row.language)
