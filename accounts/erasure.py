"""Blanks the row of a deleted account, which its games still point at."""

import secrets

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils import timezone

from accounts.models import AccountMail, AddressClaim, User
from accounts.passkeys.stored import authenticators_of


@transaction.atomic
def blank_account(user: User) -> None:
    """Puts a nameless row in the user's place. The row itself stays, since games point at it."""
    addresses = EmailAddress.objects.filter(user=user)
    AccountMail.objects.filter(address__in=addresses.values("email")).delete()
    addresses.delete()
    authenticators_of(user).delete()
    user.former_names.all().delete()
    user.sent_mail.all().delete()
    user.held_words.all().delete()
    AddressClaim.objects.filter(guest=user).delete()
    user.companions.update(companion_name="", language="", deleted_at=timezone.now())
    # A new row, so that no field is forgotten, whatever is added to User.
    blank = User(
        pk=user.pk,
        username=f"deleted-{secrets.token_hex(8)}",
        language="",
        is_active=False,
        deleted_at=timezone.now(),
    )
    blank.set_unusable_password()
    blank.save(force_update=True)
    user.refresh_from_db()
