"""Makes a mail's subject and bodies from templates."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.conf import settings
from django.template.loader import render_to_string

from accounts.printable import blank_unprintable
from languages.current import current


@dataclass(frozen=True)
class Mail:
    address: str
    subject: str
    text: str
    html: str
    headers: Mapping[str, str] = field(default_factory=dict)
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # PNGs, by the HTML's `cid:` names
    chat: str = ""  # the game whose chat a reply goes to
    answers: int | None = None  # the private message whose writer alone gets that reply
    is_private: bool = False  # it tells only of private messages, so staff's figures leave it out
    language: str = field(default_factory=lambda: current().code)


def compose(
    address: str,
    subject: str,
    template: str,
    context: Mapping[str, object],
    headers: Mapping[str, str] | None = None,
) -> Mail:
    """Renders `emails/<template>.txt` and `.html`."""
    # Subjects hold users' text, and a line break in one would start a new header.
    subject = " ".join(blank_unprintable(subject).split())
    context = {"subject": subject, "site_url": settings.SITE_URL, **context}
    text = render_to_string(f"emails/{template}.txt", context)
    html = render_to_string(f"emails/{template}.html", context)
    return Mail(address, subject, text.strip() + "\n", html.strip(), headers or {})


def message_id(name: str) -> str:
    return f"<{name}@{urlsplit(settings.SITE_URL).hostname}>"
