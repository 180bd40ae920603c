"""An open page's question, "has anything that I watch changed?", and its answer.

It carries a signed pass instead of a session. So it is cheap, and tells an outsider nothing, not
even that a game exists.
"""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from games.following.watched import KINDS, company_name, game_and_user
from games.store import presence

PATH = "/changes/"


class Question(NamedTuple):
    names: dict[str, str]  # of what is watched, by kind
    seen: dict[str, str | None]  # the values that the page has, by kind
    may_wait: bool
    is_here: bool | None  # None leaves it to the player's other tabs


def address(**names: str) -> str:
    """Where a page asks about these things. Give it only to someone who may see them."""
    return f"{PATH}?{urlencode(names | {'pass': _pass_for(names)})}"


def game_address(game_id: str, user_id: int | None = None, with_private: bool = False) -> str:
    """With a user, the page also says that they are there, and learns who else is."""
    if not user_id:
        return address(game=game_id)
    name = company_name(game_id, user_id)
    return address(game=game_id, company=name, **({"private": name} if with_private else {}))


def _pass_for(names: dict[str, str]) -> str:
    signed = repr(sorted(names.items()))
    return salted_hmac("changes", signed, algorithm="sha256").hexdigest()[:20]


def read_question(query_string: str) -> Question | None:
    """None unless its pass is right."""
    query = dict(parse_qsl(query_string, keep_blank_values=True))
    names = {kind: query[kind] for kind in KINDS if kind in query}
    if not constant_time_compare(query.get("pass", ""), _pass_for(names)):
        return None
    seen = {kind: query.get(f"seen-{kind}") for kind in names}
    return Question(
        names, seen, "wait" in query, {"1": True, "0": False}.get(query.get("here", ""))
    )


def note_presence(questions: Iterable[Question], held_seconds: float = 0) -> None:
    presence.check_in(
        presence.Call(
            *game_and_user(each.names["company"]),
            each.is_here,
            held_seconds if each.may_wait else 0,
            each.seen["game"],
        )
        for each in questions
        if each.is_here is not None and "company" in each.names
    )


def answer(values: dict[str, str], pause_seconds: int) -> dict[str, object]:
    """The page asks again after the pause. Its clocks go by `now`, and not by the device's."""
    now = round(timezone.now().timestamp() * 1000)
    return {"values": values, "now": now, "pause": 1000 * pause_seconds}
