"""Has the API's routes for the caller's own chat app."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from games.api.auth import caller
from games.api.schemas import or_error
from games.engine.errors import Refusal
from games.models import Target
from games.notices.chat import hooks
from games.notices.chat.addresses import Unusable
from games.notices.chat.queries import own_hook

router = Router(tags=["Account"])


class NewWebhook(Schema):
    url: str
    kind: Literal["discord", "slack", "ntfy"] | None = Field(
        None, description="Where the address doesn't tell"
    )


class Webhook(Schema):
    status: Literal["none", "working", "failing", "off"]
    kind: str | None = None
    host: str | None = Field(default=None, description="The rest of the address is never shown")
    last_error: str | None = None


@router.put("/me/webhook", response=or_error(Webhook))
def set_webhook(request: HttpRequest, body: NewWebhook) -> Webhook:
    """Sends a test message, and keeps the address only if that was taken."""
    user = caller(request)
    try:
        hook = hooks.make_hook(user, body.url, body.kind or "")
    except Unusable as error:
        raise Refusal("unusable_webhook", str(error)) from None
    hooks.set_own(user, hook)
    return _shown(hook)


@router.get("/me/webhook", response=or_error(Webhook))
def get_webhook(request: HttpRequest) -> Webhook:
    return _shown(own_hook(caller(request)))


@router.delete("/me/webhook", response=or_error(Webhook))
def remove_webhook(request: HttpRequest) -> Webhook:
    hooks.remove_own(caller(request))
    return _shown(None)


def _shown(hook: Target | None) -> Webhook:
    if hook is None:
        return Webhook(status="none")
    return Webhook(
        status="off" if hook.switched_off_at else "failing" if hook.failures else "working",
        kind=hook.details["kind"],
        host=hook.details["host"],
        last_error=hook.last_error or None,
    )
