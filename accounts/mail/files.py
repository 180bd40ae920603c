"""Keeps mail as `.eml` files in `settings.EMAIL_FILE_PATH`, where there is no mail server."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone


class EmlBackend(BaseEmailBackend):
    """Writes each mail to an `.eml` file in `settings.EMAIL_FILE_PATH`, and prints a line."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = Path(settings.EMAIL_FILE_PATH)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for message in email_messages:
            path = folder / f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}.eml"
            # Renamed into place, so that whoever watches the folder never reads half a mail.
            partial = path.with_suffix(".part")
            partial.write_bytes(message.message().as_bytes(linesep="\r\n"))
            partial.rename(path)
            _announce(message, path)
        return len(email_messages)


def _announce(message: EmailMessage, path: Path) -> None:
    if settings.SITE_URL.startswith("https:"):  # A public site's log is no place for ways in.
        print(f"Mail kept in {path}", flush=True)
        return
    # A mail's own link stands alone on a line; a sign-in code is in the subject.
    link = re.search(rf"^{re.escape(settings.SITE_URL)}/\S*$", str(message.body), re.MULTILINE)
    line = f"Mail to {', '.join(message.to)}: {message.subject}"
    print(f"{line}\n    {link[0]}" if link else line, flush=True)
