"""Adds and removes push devices, and tells which one a browser is.

A cookie of its own names the device, since a session is wiped when someone else signs in.
"""

import re
import secrets
from datetime import timedelta

from allauth.core import context
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase

from accounts import outbound
from accounts.models import User
from accounts.rate_limits import Limit
from games.models import Target
from games.notices.push.channel import Push
from games.notices.push.device_names import label_for
from games.notices.push.keys import clean_browser_keys, site_key
from games.notices.reach import is_called_to_turns
from languages.messages import Message, t

MAX_DEVICES = 10
NEW_DEVICES = Limit("devices", 20, timedelta(hours=1), Message("That was too many new devices."))
COOKIE = "device"
DECLINED = "no"  # the cookie's value in a browser that is not to be asked again
COOKIE_AGE = timedelta(days=400)  # the most that browsers allow
_MARK = re.compile(r"([0-9]{1,18})\.([\w-]{24})", re.ASCII)
_NOW_UNCALLED = Message(
    "This device gets no more alerts, so nothing tells you when it is your turn. Sign in to "
    "turn alerts on."
)


def devices_of(user: User) -> QuerySet[Target]:
    return user.targets.filter(channel=Push.name).order_by("pk")


def has_mark(request: HttpRequest) -> bool:
    """Says whether this browser took pushes when it was last here. It costs no query."""
    return bool(_MARK.fullmatch(request.COOKIES.get(COOKIE, "")))


def this_device(request: HttpRequest | None) -> QuerySet[Target]:
    """Finds the push target that this browser's cookie names, whoever owns it."""
    if request is None or not (mark := _MARK.fullmatch(request.COOKIES.get(COOKIE, ""))):
        return Target.objects.none()
    return Target.objects.filter(pk=mark[1], channel=Push.name, details__mark=mark[2])


def remember(response: HttpResponseBase, device: Target | None) -> None:
    """Sets the browser's cookie to name the device, or with None to say that it declined."""
    value = f"{device.pk}.{device.details['mark']}" if device else DECLINED
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, value, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")


def add_device(request: HttpRequest, user: User) -> Target:
    """Makes this browser a push target, in place of any that it was.

    May raise ValidationError or RateLimited.
    """
    address, keys = _subscription(request)
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)  # two tabs go one by one
        known = devices_of(user).filter(address=address, details__keys=keys).first()
        former = this_device(request) | Target.objects.filter(channel=Push.name, address=address)
        former.exclude(pk=known.pk if known else 0).delete()
        if known:
            return known
        if devices_of(user).count() >= MAX_DEVICES:
            raise ValidationError(
                t(
                    "You get alerts on {count} device. Remove one in your settings.",
                    "You get alerts on {count} devices. Remove one in your settings.",
                    count=MAX_DEVICES,
                )
            )
        NEW_DEVICES.spend(user)
        return user.targets.create(
            channel=Push.name,
            address=address,
            label=label_for(request.headers.get("User-Agent", "")),
            details={"keys": keys, "mark": secrets.token_urlsafe(18), "site": site_key().public},
        )


def _subscription(request: HttpRequest) -> tuple[str, dict[str, str]]:
    address, posted = request.POST.get("endpoint", ""), request.POST
    try:
        outbound.check(address)
        return address, clean_browser_keys(posted.get("p256dh", ""), posted.get("auth", ""))
    except outbound.Forbidden as error:
        refusal = t("We can't send alerts to this browser.")
        raise ValidationError(f"{refusal} {error}") from None
    except ValueError:
        raise ValidationError(t("This browser couldn't set up alerts. Try again.")) from None


def on_signed_out(request: HttpRequest | None, user: User | None, **_: object) -> None:
    had_push = this_device(request).delete()[0]
    if had_push and request and user and not is_called_to_turns(user):
        messages.warning(request, str(_NOW_UNCALLED))


def on_signed_in(request: HttpRequest | None, user: User, **_: object) -> None:
    this_device(request).exclude(user=user).delete()


def on_credentials_ended(user: User, **_: object) -> None:
    """Removes the user's devices, except for the browser that stays signed in."""
    request = context.request
    kept = this_device(request if request is not None and request.user == user else None)
    devices_of(user).exclude(pk__in=kept.values("pk")).delete()
