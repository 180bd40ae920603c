"""The privacy notice, with its figures taken from the code and its recipients from the settings."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import address_claims, cleanup, names
from accounts.mail.inbox import sent
from domination_site.mail_settings import is_loopback
from games.history import uploads
from games.lessons import views as lessons
from games.models.backups import ERASED_FROM_BACKUPS_DAYS
from games.notices.push import devices
from games.staff import pruning
from languages.messages import t
from languages.times import duration


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    sends_mail = not hasattr(settings, "EMAIL_FILE_PATH")
    context = {
        "title": t("Privacy"),
        "sends_mail": sends_mail,
        "mail_host": _other_host(settings.EMAIL_HOST),
        "has_mailbox": bool(settings.INBOX),
        "mailbox_host": _other_host(settings.INBOX.host) if settings.INBOX else "",
        **{name: duration(span) for name, span in _periods().items()},
    }
    return render(request, "papers/privacy.html", context)


def _periods() -> dict[str, timedelta]:
    return {
        "sign_up_period": cleanup.CONFIRM_WITHIN,
        "guest_period": address_claims.KEPT_FOR,
        "name_period": names.FORMER_NAMES_HELD,
        "upload_period": uploads.GUESTS_KEEP_FOR,
        "period": pruning.KEPT_FOR,
        "mail_period": sent.KEPT_FOR,
        "backup_period": timedelta(days=ERASED_FROM_BACKUPS_DAYS),
        "session_period": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "form_period": timedelta(seconds=settings.CSRF_COOKIE_AGE),
        "language_period": timedelta(seconds=settings.LANGUAGE_COOKIE_AGE),
        "lessons_period": lessons.TICKED_FOR,
        "device_period": devices.COOKIE_AGE,
    }


def _other_host(host: str) -> str:
    return "" if is_loopback(host) else host
