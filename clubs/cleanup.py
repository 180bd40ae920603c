"""The hourly removal of what clubs and tournaments no longer need."""

from clubs.account_events import appoint_organisers, drop_unconfirmed
from clubs.models import Tournament


def tidy() -> None:
    drop_unconfirmed()
    appoint_organisers()
    # One that was called off makes no more games, and those that it made have their own copy.
    called_off = Tournament.objects.filter(status=Tournament.Status.CANCELLED, due_at=None)
    for pk in list(called_off.exclude(map_data={}).values_list("pk", flat=True)):
        called_off.filter(pk=pk).update(map_data={})  # one lock at a time
