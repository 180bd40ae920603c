"""Rate limits whose refusal is shown in place, like any other, and not as a 429 page."""

from accounts.models import User
from accounts.rate_limits import Limit, RateLimited
from games.engine.errors import Refusal


def spend_or_refuse(limit: Limit, user: User) -> None:
    try:
        limit.spend(user)
    except RateLimited as error:
        raise Refusal("rate_limited", str(error)) from None
