"""Which ways a player is reached, for the settings and the page that signs out."""

from django import template
from django.http import HttpRequest

from accounts.guests import signed_in_user
from accounts.models import User
from games._channels import devices, reach
from games._channels.registry import by_name
from games._channels.testing import targets_of

register = template.Library()


@register.simple_tag
def columns_in_use(user: User) -> list[str]:
    """Of "push" and "chat", those by which the user can be reached."""
    channels = by_name()
    return sorted({channels[target.channel].column for target in targets_of(user)}, reverse=True)


@register.simple_tag
def is_called_to_turns(user: User) -> bool:
    return reach.is_called_to_turns(user)


@register.simple_tag
def after_signing_out(request: HttpRequest) -> dict[str, bool]:
    user = signed_in_user(request)
    here = devices.this_device(request).filter(user=user)
    return {"loses_push": here.exists(), "is_called": reach.is_called_to_turns(user, here)}
