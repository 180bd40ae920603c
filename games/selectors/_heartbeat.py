"""When the sweep last ran."""

from datetime import datetime

from games.models import Heartbeat


def last_beat() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()
