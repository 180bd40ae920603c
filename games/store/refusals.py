"""Refusals that aren't about the rules: a stale move, no seat, too long a text, a rate limit."""

from accounts.models import User
from accounts.rate_limits import Limit, RateLimited
from games.engine.errors import Refusal
from games.engine.fields import Subject, too_long
from games.engine.text import printable
from languages.messages import Message


class StaleMove(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "stale", Message("The game has changed since you last saw it, so nothing was done.")
        )


class NoSeat(Refusal):
    def __init__(self) -> None:
        super().__init__("no_seat", Message("You have no seat in this game."))


def clean_text(text: str, what: Subject, longest: int) -> str:
    text = printable(text.replace("\r\n", "\n"))
    if len(text) > longest:
        raise Refusal("too_long", too_long(what, longest))
    return text


def spend_or_refuse(limit: Limit, user: User) -> None:
    try:
        limit.spend(user)
    except RateLimited as error:
        raise Refusal("rate_limited", str(error)) from None
