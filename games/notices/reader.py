"""Words what is sent for its reader, whoever caused it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from accounts.models import User
from languages.speaking import speaking


@contextmanager
def writing_to(reader: User) -> Iterator[None]:
    """Everything inside is in the reader's language and time zone."""
    with speaking(reader.language), timezone.override(reader.zone):
        yield
