"""Answers the addresses that browsers and crawlers ask for unprompted."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.views.decorators.http import require_safe

# Every position of every game and every filter of the history has an address, which is more than
# a small server should be asked for. The first group fetch only links that someone has pasted.
_ROBOTS = """\
User-agent: Discordbot
User-agent: facebookexternalhit
User-agent: LinkedInBot
User-agent: Slackbot
User-agent: TelegramBot
User-agent: Twitterbot
User-agent: WhatsApp
Disallow: /accounts/

User-agent: *
Disallow: /accounts/
Disallow: /games/
Disallow: /history/?
"""


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_ROBOTS, "text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("site/icon-192.png"))
