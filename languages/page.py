"""Gives base.html the page's language, the chooser, and the offer of the browser's language."""

from functools import cache
from typing import NamedTuple

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language_info

from languages.current import ENGLISH, Language, available, cache_by_language, current
from languages.formats import capitalised
from languages.script_words import script_version
from languages.speaking import browser_language, speaking

register = template.Library()


class Described(NamedTuple):
    code: str
    name: str  # in itself, as it stands inside a sentence
    direction: str
    script: str  # the address of its scripts' words

    @property
    def title(self) -> str:
        return capitalised(self.name)


@cache
def _described(language: Language) -> Described:
    known, script = get_language_info(language.code), ""
    if language is not ENGLISH:
        script = f"{reverse('words', args=[language.code])}?v={script_version(language)}"
    return Described(language.code, known["name_local"], "rtl" if known["bidi"] else "ltr", script)


@register.simple_tag
def page_language() -> Described:
    return _described(current())


@register.simple_tag
def language_chooser() -> SafeString:
    return _chooser()


@cache_by_language(maxsize=64)
def _chooser() -> SafeString:
    languages = [_described(each) for each in available().values()]
    context = {"languages": languages, "current": page_language()}
    return render_to_string("languages/_chooser.html", context)


@register.simple_tag(takes_context=True)
def language_offer(context: Context) -> str:
    """Offers an account its browser's language, in that language, once."""
    request = getattr(context, "request", None)
    if not hasattr(request, "spoken") or not hasattr(request, "user") or request is None:
        return ""
    user = request.user
    if not user.is_authenticated or user.language_was_offered or request.method != "GET":
        return ""
    # Nobody sees the page that answers a script, or a browser's search for an icon.
    if "text/html" not in request.headers.get("Accept", ""):
        return ""
    # English is also what a browser gets when the site has none of its languages.
    if (code := browser_language(request)) in ("", ENGLISH.code, user.language):
        return ""
    user.language_was_offered = True
    user.save(update_fields=["language_was_offered"])
    with speaking(code):
        return render_to_string("languages/_offer.html", {"language": page_language()})
