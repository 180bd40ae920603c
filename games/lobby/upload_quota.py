"""The quota on the records and maps that one user keeps. It refuses more, and never deletes."""

from typing import NamedTuple

from django.db.models import Count, Q, Sum, TextField
from django.db.models.functions import Cast, Length

from accounts.guests import counted_together
from accounts.models import User
from games.engine.errors import Refusal
from games.models import Game, MapCopy, UploadedRecord

MAX_BYTES = 50 * 2**20
MAX_RECORDS = 100


class Room(NamedTuple):
    size: int  # in bytes
    records: int


def room_left(user: User) -> Room:
    """Measures what the user may still keep. Over the quota, a figure is negative.

    A map counts for as long as a game that they made is on it.
    """
    people = counted_together(user)
    records = UploadedRecord.objects.filter(owner__in=people)
    played_on = Game.objects.filter(creator__in=people, map_key="").values("map")
    maps = MapCopy.objects.filter(Q(pk__in=played_on) | Q(pk__in=user.editions.values("copy")))
    kept = records.aggregate(bytes=Sum("size", default=0), count=Count("pk"))
    in_maps = maps.aggregate(bytes=Sum(Length(Cast("data", TextField())), default=0))["bytes"]
    return Room(MAX_BYTES - kept["bytes"] - in_maps, MAX_RECORDS - kept["count"])


def check_quota(user: User, more: int = 0) -> None:
    room = room_left(user)
    if more <= room.size and room.records >= 0:
        return
    if user.network:
        raise Refusal(
            "no_room",
            "There is no room for that. Guests on your network share {megabytes} MB of game files "
            "and maps, and {files} game files. With an account you get room of your own.",
            megabytes=MAX_BYTES >> 20,
            files=MAX_RECORDS,
        )
    raise Refusal(
        "no_room",
        "There is no room for that. You can keep {megabytes} MB of game files and maps, and "
        "{files} game files. Remove something first.",
        megabytes=MAX_BYTES >> 20,
        files=MAX_RECORDS,
    )
