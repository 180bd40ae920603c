"""The maps that a user can play on, and uploading and removing their own."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.engine.board import Board
from games.engine.setup import SEAT_COUNTS, seat_counts
from games.maps import built_in_maps, suggested_map
from games.models import UploadedMap, extensions
from games.store.boards import is_built_in
from games.store.unreadable import board_for_lists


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
        choices += (choice_of(each, user_id) for each in _uploads_for(user_id).order_by("-pk"))
    return {choice.key: choice for choice in choices}


def map_for(user_id: int | None, key: str) -> MapChoice | None:
    """Finds one of `maps_for` by its key, without reading the user's other maps."""
    if user_id is None or key in built_in_maps():
        return maps_for(None).get(key)
    uploads = _uploads_for(user_id)
    return next((choice_of(each, user_id) for each in uploads if str(each.pk) == key), None)


def _uploads_for(user_id: int) -> QuerySet[UploadedMap]:
    usable = Q(owner=user_id)
    for shared_with in extensions.shared_maps:
        usable |= Q(pk__in=shared_with(user_id))
    return UploadedMap.objects.filter(usable)


def choice_of(upload: UploadedMap, user_id: int) -> MapChoice:
    return MapChoice(str(upload.pk), board_for_lists(upload.copy_id), upload.owner_id != user_id)
