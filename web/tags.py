"""Links to a bundle of styles or scripts, or to its parts where nothing is collected."""

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html_join

from web.static_files import parts_of

register = template.Library()


@register.simple_tag
def bundle(name: str) -> str:
    is_style = name.endswith(".css")
    tag = '<link rel="stylesheet" href="{}">' if is_style else '<script defer src="{}"></script>'
    files = [name] if settings.STATIC_ROOT else parts_of(name)
    return format_html_join("\n", tag, ([static(file)] for file in files))
