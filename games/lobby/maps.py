"""The maps that a user can play on, and uploading and removing their own."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.board import Board
from games.engine.board_format import MAX_NAME_LENGTH
from games.engine.errors import Refusal
from games.engine.setup import SEAT_COUNTS, seat_counts
from games.lobby.upload_quota import check_quota
from games.maps import built_in_maps, suggested_map
from games.maps.reading import read_map_file
from games.models import Edition, extensions
from games.store.boards import is_built_in, save_map_copy
from games.store.refusals import clean_text
from games.store.unreadable import board_for_lists

MAX_MAPS_A_USER = 20
UPLOADS = Limit("map-uploads", 40, timedelta(hours=1), "You have uploaded a lot of maps just now.")


class MapChoice(NamedTuple):
    key: str  # a built-in map's id, or the number of an upload
    board: Board
    is_shared: bool = False  # by someone else

    @property
    def is_uploaded(self) -> bool:
        return self.key.isdecimal()

    @property
    def is_rated(self) -> bool:
        return is_built_in(self.board)

    @property
    def suits(self) -> tuple[int, ...]:
        return seat_counts(self.board)

    @property
    def suggested_for(self) -> list[int]:
        return [seats for seats in SEAT_COUNTS if suggested_map(seats) == self.key]


def maps_for(user_id: int | None) -> dict[str, MapChoice]:
    choices = [MapChoice(key, board) for key, board in built_in_maps().items()]
    choices.sort(key=lambda choice: choice.suggested_for or [max(SEAT_COUNTS) + 1])
    if user_id is not None:
        choices += (choice_of(each, user_id) for each in editions_for(user_id).order_by("-pk"))
    return {choice.key: choice for choice in choices}


def map_for(user_id: int | None, key: str) -> MapChoice | None:
    """Finds one of `maps_for` by its key, without reading the user's other maps."""
    if user_id is None or key in built_in_maps():
        return maps_for(None).get(key)
    uploads = editions_for(user_id)
    return next((choice_of(each, user_id) for each in uploads if str(each.pk) == key), None)


def editions_for(user_id: int) -> QuerySet[Edition]:
    usable = Q(owner=user_id)
    for shared_with in extensions.shared_maps:
        usable |= Q(pk__in=shared_with(user_id))
    return Edition.objects.filter(usable)


def choice_of(upload: Edition, user_id: int) -> MapChoice:
    return MapChoice(str(upload.pk), board_for_lists(upload.copy_id), upload.owner_id != user_id)


def upload(user: User, raw: bytes, file_name: str, name: str = "") -> Edition:
    """Saves a map file for the user.

    Its name is `name`, or else the one inside the file, or else the file's own.
    """
    UPLOADS.spend(user)  # before the transaction, so that a refused file counts too
    name = " ".join(clean_text(name, "A map's name", MAX_NAME_LENGTH).split())
    board = read_map_file(raw, file_name)
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        copy = save_map_copy(replace(board, name=name or board.name))
        uploaded, _ = Edition.objects.get_or_create(owner=user, copy=copy)
        check_quota(user)
        if user.editions.count() > MAX_MAPS_A_USER:
            raise Refusal(
                "too_many_maps",
                f"You have {MAX_MAPS_A_USER} maps, the most at one time. Remove one first.",
            )
    return uploaded


def remove(user: User, upload_id: int) -> None:
    """Removes one of the user's maps. Games on it go on, since each has its own copy."""
    user.editions.filter(pk=upload_id).delete()


def is_link(edition: Edition, key: str) -> bool:
    return bool(key) and key.isascii() and constant_time_compare(key, edition.share_key)
