"""Tells from a bearer token who calls the API."""

from datetime import timedelta
from typing import cast

from django.http import HttpRequest
from ninja.security import HttpBearer

from accounts.models import User
from accounts.rate_limits import Limit
from games.players.tokens import use_token

REQUESTS = Limit(
    "api", 5000, timedelta(seconds=10), "This token has made too many requests.", per_process=True
)


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        found = use_token(token.strip())
        if found is None:
            return None
        REQUESTS.spend(found.pk)
        vars(request)["has_companions"] = vars(found)["has_companions"]
        return found.user


def caller(request: HttpRequest) -> User:
    return cast(User, vars(request)["auth"])


def has_companions(request: HttpRequest) -> bool:
    return bool(vars(request)["has_companions"])
