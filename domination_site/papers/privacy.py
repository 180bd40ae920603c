"""The privacy notice, with its figures taken from the code and its recipients from the settings."""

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


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    sends_mail = not hasattr(settings, "EMAIL_FILE_PATH")
    context = {
        "title": "Privacy",
        "sends_mail": sends_mail,
        "mail_host": _other_host(settings.EMAIL_HOST),
        "has_mailbox": bool(settings.INBOX),
        "mailbox_host": _other_host(settings.INBOX.host) if settings.INBOX else "",
        "days": {
            "sign_up": cleanup.CONFIRM_WITHIN.days,
            "guest": address_claims.KEPT_FOR.days,
            "former_name": names.FORMER_NAMES_HELD.days,
            "guest_upload": uploads.GUESTS_KEEP_FOR.days,
            "pruned": pruning.KEPT_FOR.days,
            "sent_mail": sent.KEPT_FOR.days,
            "backups": ERASED_FROM_BACKUPS_DAYS,
            "session": settings.SESSION_COOKIE_AGE // (24 * 3600),
            "form_cookie": settings.CSRF_COOKIE_AGE // (24 * 3600),
            "lessons_cookie": lessons.TICKED_FOR.days,
            "device_cookie": devices.COOKIE_AGE.days,
        },
    }
    return render(request, "papers/privacy.html", context)


def _other_host(host: str) -> str:
    return "" if is_loopback(host) else host
