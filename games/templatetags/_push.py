"""Where a page offers push, lists devices, and needs push.js."""

from typing import Any

from django import template
from django.template import Context

from games._channels import devices

register = template.Library()


@register.simple_tag(takes_context=True)
def may_offer_push(context: Context) -> bool:
    """To a member, in a browser that has said neither yes nor no."""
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
