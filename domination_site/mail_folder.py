"""Where mail goes without EMAIL_URL: a file for each, and its links on the console."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from domination_site.data_folder import make_folder

_LINK_OR_CODE = re.compile(r"https?://[^\s<>]+|^ *[A-Z0-9]{3,}(?:-[A-Z0-9]{3,})* *$", re.MULTILINE)


class EmailBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            path = _save(message)
            links = dict.fromkeys(link.strip() for link in _LINK_OR_CODE.findall(str(message.body)))
            heading = f"Mail to {', '.join(message.to)}: {message.subject} ({path})"
            print("\n    ".join([heading, *links]), flush=True)
        return len(email_messages)


def _save(message: EmailMessage) -> Path:
    make_folder(settings.DATA_DIR)
    name = f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}"
    draft = make_folder(Path(settings.EMAIL_FILE_PATH)) / f".{name}"
    draft.write_bytes(message.message().as_bytes())
    return draft.replace(draft.with_name(f"{name}.eml"))  # a reader never sees half a mail
