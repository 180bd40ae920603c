"""Gives `{% site_name %}` to every template, even one with no request, such as a mail."""

from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME
