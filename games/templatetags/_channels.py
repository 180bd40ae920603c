"""The settings' table of what goes which way."""

from django import template

from accounts.models import User
from games._channels.registry import by_name
from games._channels.testing import targets_of

register = template.Library()


@register.simple_tag
def columns_in_use(user: User) -> list[str]:
    """Of "push" and "chat", those by which the user can be reached."""
    channels = by_name()
    return sorted({channels[target.channel].column for target in targets_of(user)}, reverse=True)
