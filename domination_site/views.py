"""Answers the addresses that programs ask for, such as /healthz for monitors."""

import logging
import secrets
import shutil
import time
from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import Error, connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from languages.speaking import ignores_account

logger = logging.getLogger(__name__)

_LEAST_FREE_BYTES = 2**20
_TRIAL_BYTES = 8192  # more than fits into a page that is partly used
_WRITE_EVERY_SECONDS = 1  # anyone may ask, and moves must not queue behind the answers
_next_write = 0.0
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


@ignores_account
@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    """Answers "ok" if the database takes writes. A move needs neither Redis nor mail."""
    if problem := _problem():
        return HttpResponse(f"{problem}.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


def _problem() -> str | None:
    problem = "The database does not answer"
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        problem = "The database can't be written to"
        _check_free_space()
        _try_a_write()
    except (Error, OSError) as error:
        logger.error("%s: %s", problem, error)
        return problem
    return None


def _check_free_space() -> None:
    """Raises if SQLite's disk is full, where a small write can succeed though a move fails."""
    if connection.vendor == "sqlite":
        folder = Path(connection.settings_dict["NAME"]).parent
        if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
            raise OSError(f"the disk of {folder} is full")


def _try_a_write() -> None:
    global _next_write
    if time.monotonic() < _next_write:
        return
    with transaction.atomic():
        Session.objects.create(
            session_key=secrets.token_hex(20),
            session_data=secrets.token_urlsafe(_TRIAL_BYTES),
            expire_date=timezone.now(),
        ).delete()
    _next_write = time.monotonic() + _WRITE_EVERY_SECONDS


@ignores_account
@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_ROBOTS, "text/plain")
