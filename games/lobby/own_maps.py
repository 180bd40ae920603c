"""The maps that a user can play on, and uploading and removing their own."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.board_format import MAX_NAME_LENGTH
from games.engine.errors import Refusal
from games.lobby.upload_quota import check_quota
from games.maps.reading import read_map_file
from games.models import UploadedMap
from games.store.boards import keep_copy
from games.store.refusals import clean_text

MAX_MAPS_A_USER = 20
UPLOADS = Limit("map-uploads", 40, timedelta(hours=1), "You have uploaded a lot of maps just now.")


def upload(user: User, raw: bytes, file_name: str, name: str = "") -> UploadedMap:
    """Saves a map file for the user.

    Its name is `name`, or else the one inside the file, or else the file's own.
    """
    UPLOADS.spend(user)  # before the transaction, so that a refused file counts too
    name = " ".join(clean_text(name, "A map's name", MAX_NAME_LENGTH).split())
    board = read_map_file(raw, file_name)
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        copy = keep_copy(replace(board, name=name or board.name))
        uploaded, _ = UploadedMap.objects.get_or_create(owner=user, copy=copy)
        check_quota(user)
        if user.maps.count() > MAX_MAPS_A_USER:
            raise Refusal(
                "too_many_maps",
                f"You have {MAX_MAPS_A_USER} maps, the most at one time. Remove one first.",
            )
    return uploaded


def remove(user: User, upload_id: int) -> None:
    """Removes one of the user's maps. Games on it go on, since each has its own copy."""
    user.maps.filter(pk=upload_id).delete()
