"""Answers every refusal as {"error": why, "code": a word for programs}."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from ninja.errors import AuthenticationError, HttpError, ValidationError

from accounts.models import User
from accounts.rate_limits import RateLimited
from accounts.text_direction import plain
from games.engine.errors import Malformed, Refusal
from games.engine.fields import shown
from games.models import Game
from games.store.access import visible_table
from games.store.locking import seated
from games.store.refusals import NoSeat

logger = logging.getLogger(__name__)

_STATUSES = {"blocked": 403, "no_seat": 403, "no_such_offer": 404, "not_open": 409, "stale": 409}


class Denied(HttpError):
    """A refusal with its own status, for the routes of other apps."""

    def __init__(self, status: int, code: str, why: str) -> None:
        super().__init__(status, why)
        self.code = code


def refusal(
    status: int, code: str, why: str, headers: dict[str, str] | None = None
) -> JsonResponse:
    return JsonResponse({"error": plain(why), "code": code}, status=status, headers=headers)


def answer_error(request: HttpRequest, error: Any) -> JsonResponse:
    match error:
        case Refusal():
            return refusal(_STATUSES.get(error.code, 422), error.code, error.message)
        case Denied():
            return refusal(error.status_code, error.code, error.message)
        case HttpError(__cause__=Refusal() as cause):  # ninja wraps what the parser raises
            return answer_error(request, cause)
        case ValidationError():
            return answer_error(request, Malformed(_in_words(error.errors[0])))
        case AuthenticationError():
            why = 'This needs a valid API token, sent as "Authorization: Bearer TOKEN".'
            return refusal(401, "no_token", why, {"WWW-Authenticate": "Bearer"})
        case HttpError():
            return refusal(error.status_code, "bad_request", error.message)
        case Http404() | Game.DoesNotExist():
            return refusal(404, "no_such_game", "There is no such game.")
        case RateLimited():
            return refusal(429, "rate_limited", str(error), {"Retry-After": str(error.retry_after)})
        case OperationalError() | InterfaceError():
            logger.warning("%s %s: the database failed: %s", request.method, request.path, error)
            why = "The site can't reach its database. Try again shortly."
            return refusal(503, "unavailable", why, {"Retry-After": "5"})
    raise error


@contextmanager
def for_players(game_id: str, user: User) -> Iterator[None]:
    """Tells a caller without a seat only that, or that there is no game, whatever else is wrong."""
    try:
        yield
    except (NoSeat, Malformed):
        seated(visible_table(game_id, user.pk), user)
        raise


def _in_words(problem: dict[str, Any]) -> str:
    where, *path = problem["loc"]
    # In a body, the first name is that of the view's argument.
    field = path[1:2] if where == "body" else path[:1]
    if not field:
        return "The body must be a JSON object."
    if problem["type"] == "missing":
        return f"The request has no {shown(field[0])}."
    return f"{shown(field[0])} is wrong: {problem['msg']}."
