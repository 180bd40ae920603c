"""Gives templates the ways in which a player is reached."""

from typing import Any

from django import template
from django.http import HttpRequest
from django.template import Context

from accounts.guests import signed_in_user
from accounts.models import User
from games.notices import reach
from games.notices.chat.queries import own_hook
from games.notices.push import devices
from games.notices.push.device_names import device_name
from games.notices.target_health import targets_of

register = template.Library()


@register.simple_tag
def has_targets(user: User) -> bool:
    return bool(targets_of(user))


@register.simple_tag
def is_called_to_turns(user: User) -> bool:
    return reach.is_called_to_turns(user)


@register.simple_tag
def after_signing_out(request: HttpRequest) -> dict[str, bool]:
    user = signed_in_user(request)
    here = devices.this_device(request).filter(user=user)
    return {"loses_push": here.exists(), "is_called": reach.is_called_to_turns(user, here)}


register.simple_tag(own_hook)
register.filter(device_name)


@register.simple_tag(takes_context=True)
def may_offer_push(context: Context) -> bool:
    """Says whether the reader is a member whose browser has said neither yes nor no."""
    request = context.get("request")
    if request is None or devices.COOKIE in request.COOKIES:
        return False
    return bool(request.user.is_authenticated and not request.user.is_guest)


@register.simple_tag(takes_context=True)
def has_push(context: Context) -> bool:
    request = context.get("request")
    return request is not None and devices.has_mark(request)


@register.simple_tag(takes_context=True)
def push_devices(context: Context) -> dict[str, Any]:
    request = context["request"]
    here = devices.this_device(request).filter(user=request.user).first()
    return {"all": list(devices.devices_of(request.user)), "here": here}
