"""Locks a tournament for a change."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from clubs.models import Tournament


@contextmanager
def locked_tournament(tournament_id: str) -> Iterator[Tournament]:
    with transaction.atomic():
        yield Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id)
