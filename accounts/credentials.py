"""Ends everything that was issued for an account and could lead back into it.

Sessions, sign-in codes, reset links, unsubscribe links and reply addresses are tied to
`User.credentials_epoch`, so counting that up ends them. The rest are rows, and are deleted.
Staff's second factor stays, and is asked for again.
"""

from allauth.account.internal.flows.reauthenticate_by_code import REAUTHENTICATION_CODE_SESSION_KEY
from allauth.account.models import EmailAddress
from allauth.core import context
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.http import HttpRequest

from accounts import address_claims
from accounts.locks import lock_ahead, with_their_guests
from accounts.models import AccountMail, User
from accounts.passkeys.stored import removable_by
from languages.messages import t

# Both are sent with `user`, for the games app: it keeps the API tokens, and the mail about turns.
credentials_ended = Signal()
reachable_again = Signal()


@transaction.atomic
def end_credentials(user: User, former_address: str = "") -> None:
    """Ends the user's sessions, codes, links and passkeys. Only this browser stays signed in."""
    request = context.request
    is_own_doing = request is not None and request.user == user
    lock_ahead(with_their_guests(user.pk))
    User.objects.filter(pk=user.pk).update(credentials_epoch=F("credentials_epoch") + 1)
    user.refresh_from_db(fields=["credentials_epoch", "is_staff"])
    removable_by(user).delete()
    _drop_queued_secrets(user, former_address)
    _end_confirmation_links(user)
    address_claims.outdate(user, user.email, former_address)
    User.objects.filter(signed_up_as=user).update(signed_up_as=None)
    credentials_ended.send(User, user=user)
    if is_own_doing:
        update_session_auth_hash(request, user)
        request.session.pop(REAUTHENTICATION_CODE_SESSION_KEY, None)


def _drop_queued_secrets(user: User, former_address: str) -> None:
    """Deletes queued codes and links. Warnings still go, as does an address's true owner's mail."""
    addresses = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    of_others = EmailAddress.objects.filter(verified=True).exclude(user=user).values("email")
    queued = AccountMail.objects.filter(address__in=[*addresses, former_address])
    queued.exclude(expires_at=None).exclude(address__in=of_others).delete()


def _end_confirmation_links(user: User) -> None:
    """Deletes the rows that links name. A sign-up's own address gets a new row to confirm."""
    for address in EmailAddress.objects.filter(user=user, verified=False):
        address.delete()
        if address.email == user.email:
            address.save(force_insert=True)


def on_user_saved(instance: User, created: bool, **_: object) -> None:
    """Catches a new password from any page, from the admin and from `changepassword`."""
    if not created and getattr(instance, "_password", None) is not None:
        end_credentials(instance)


def on_address_confirmed(
    request: HttpRequest, user: User, from_email_address: EmailAddress | None, **_: object
) -> None:
    if from_email_address:
        end_credentials(user, from_email_address.email)
        messages.info(
            request,
            t(
                "You are signed out in your other browsers. Any API tokens and passkeys that you "
                "added in your settings have stopped working."
            ),
        )
        reachable_again.send(User, user=user)
