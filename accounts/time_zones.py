"""Lists the time zones to choose from, and shows times in the reader's."""

from datetime import datetime, timedelta, tzinfo
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from accounts.models import User


@cache
def zone_choices() -> list[tuple[str, str]]:
    # Old spellings stay, since browsers still report some of them (Asia/Calcutta).
    names = (
        name
        for name in available_timezones()
        if "/" in name and not name.startswith(("posix/", "right/", "SystemV/"))
    )
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(names)]]


class ZoneSelect(forms.Select):
    """Writes the 600 options once, since a template would take longer than the rest of the page."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = f'value="{escape(value)}"'
        options = mark_safe(_zone_options().replace(chosen, f"{chosen} selected"))
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


@cache
def _zone_options() -> str:
    return format_html_join("", '<option value="{}">{}</option>', zone_choices())


class ReadersZone(tzinfo):
    """The reader's zone, looked up only when a time is shown: a poll never loads the user."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    def _zone(self) -> tzinfo:
        user = self._request.user
        return user.zone if isinstance(user, User) else timezone.get_default_timezone()

    def utcoffset(self, moment: datetime | None) -> timedelta | None:
        return self._zone().utcoffset(moment)

    def dst(self, moment: datetime | None) -> timedelta | None:
        return self._zone().dst(moment)

    def tzname(self, moment: datetime | None) -> str | None:
        return self._zone().tzname(moment)

    def fromutc(self, moment: datetime) -> datetime:
        zone = self._zone()
        return zone.fromutc(moment.replace(tzinfo=zone))

    def __str__(self) -> str:
        return str(self._zone())
