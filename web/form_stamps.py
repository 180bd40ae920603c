"""Stands in for Django's `{% csrf_token %}`, so that no form can be written without a stamp."""

from django.template import Context, Library
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from web.double_submit import STAMP

register = Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: Context) -> str:
    """Replaces Django's `{% csrf_token %}`, so that no form can be written without a stamp."""
    if not (field := CsrfTokenNode().render(context)):
        return ""
    # The token starts with a mask that is drawn anew for each page.
    stamp = str(context["csrf_token"])[:20]
    return format_html('{}<input type="hidden" name="{}" value="{}">', field, STAMP, stamp)
