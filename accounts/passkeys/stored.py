"""Finds a user's passkeys and second factor among allauth's rows."""

from typing import Any

from allauth.mfa.models import Authenticator
from django.db.models import Q, QuerySet

from accounts.models import User

# A key in a row's data. Only the link from `domination second_factor` makes such a row, since
# whoever had the password or the mailbox could have added any other.
SECOND_FACTOR = "second_factor"
IS_SECOND_FACTOR = Q(data__has_key=SECOND_FACTOR)


def authenticators_of(user: User) -> QuerySet[Any]:
    rows: QuerySet[Any] = Authenticator.objects.filter(user=user).order_by("pk")
    return rows


def removable_by(user: User) -> QuerySet[Any]:
    """Finds what the user can remove, and what ends with their other credentials."""
    rows = authenticators_of(user)
    return rows.exclude(IS_SECOND_FACTOR) if user.is_staff else rows


def second_factor_of(user: User) -> Any:
    return authenticators_of(user).filter(IS_SECOND_FACTOR).first()


def staff_without_second_factor() -> QuerySet[User]:
    equipped = Authenticator.objects.filter(IS_SECOND_FACTOR).values("user")
    return User.objects.filter(is_staff=True, is_active=True).exclude(pk__in=equipped)


def exported(user: User) -> list[dict[str, Any]]:
    """Lists the rows without their keys and secrets."""
    return [
        {
            "name": row.data.get("name", ""),
            "kind": row.type,
            "is_second_factor": SECOND_FACTOR in row.data,
            "created_at": row.created_at,
            "last_used_at": row.last_used_at,
        }
        for row in authenticators_of(user)
    ]
