"""Refusals that aren't about the rules: a stale move, no seat, too long a text, a rate limit."""

from accounts.models import User
from accounts.rate_limits import Limit, RateLimited
from games.engine.errors import Refusal
from games.engine.text import printable


class StaleMove(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "stale", "The game has changed since you last saw it, so nothing was done."
        )


class NoSeat(Refusal):
    def __init__(self) -> None:
        super().__init__("no_seat", "You have no seat in this game.")


def clean_text(text: str, what: str, longest: int) -> str:
    text = printable(text.replace("\r\n", "\n"))
    if len(text) > longest:
        raise Refusal("too_long", f"{what} can be at most {longest:,} characters long.")
    return text


def spend_or_refuse(limit: Limit, user: User) -> None:
    try:
        limit.spend(user)
    except RateLimited as error:
        raise Refusal("rate_limited", str(error)) from None
