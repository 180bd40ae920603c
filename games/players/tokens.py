"""Makes and checks API tokens.

Only a hash is kept; a plain one will do, as a token is 256 random bits.
"""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import User
from games.engine.errors import Refusal
from games.models import ApiToken
from languages.messages import Message

MAX_TOKENS_A_USER = 100
_USE_NOTED_EVERY = timedelta(hours=1)


def make_token(user: User, name: str) -> str:
    if user.api_tokens.count() >= MAX_TOKENS_A_USER:
        raise Refusal(
            "too_many_tokens",
            Message(
                "An account can have {count} token. Revoke one first.",
                "An account can have {count} tokens. Revoke one first.",
                count=MAX_TOKENS_A_USER,
            ),
        )
    token = f"dom_{secrets.token_hex(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(token))
    return token


def revoke_token(user: User, token_id: int) -> bool:
    return bool(user.api_tokens.filter(pk=token_id).delete()[0])


def use_token(token: str) -> ApiToken | None:
    """Finds a token and notes its use. Gives None unless it belongs to an active account."""
    companions = Exists(User.objects.filter(owner=OuterRef("user")))
    tokens = ApiToken.objects.select_related("user").annotate(has_companions=companions)
    try:
        found = tokens.get(digest=_digest(token))
    except ApiToken.DoesNotExist:
        return None
    if not found.user.is_active:
        return None
    now = timezone.now()
    if found.last_used_at is None or now - found.last_used_at > _USE_NOTED_EVERY:
        ApiToken.objects.filter(pk=found.pk).update(last_used_at=now)
    return found


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
