"""What a user can play on: the built-in maps, and the editions that they own or were shown."""

from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from games.engine.board import Board
from games.engine.rule_differences import rule_differences
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.setup import SEAT_COUNTS, seat_counts
from games.maps import built_in_maps, suggested_map
from games.models import Edition, extensions
from games.store.boards import is_built_in
from games.store.unreadable import board_for_lists


class MapChoice(NamedTuple):
    key: str  # a built-in map's id, an edition's id, or the key of an edition's link
    board: Board
    rules: Rules = STANDARD_RULES

    @property
    def name(self) -> str:
        return self.board.translated_name

    @property
    def url(self) -> str:
        return reverse("edition" if self.key.isdecimal() else "map", args=[self.key])

    @property
    def house_rules(self) -> list[str]:
        return rule_differences(self.rules, STANDARD_RULES)

    @property
    def is_rated(self) -> bool:
        numbers = self.rules._replace(round_limit=None)
        return is_built_in(self.board) and not rule_differences(numbers)

    @property
    def suits(self) -> tuple[int, ...]:
        return seat_counts(self.board)

    @property
    def suggested_for(self) -> list[int]:
        return [seats for seats in SEAT_COUNTS if suggested_map(seats) == self.key]

    @property
    def usual_seats(self) -> int:
        return min(self.suggested_for or self.suits or SEAT_COUNTS)


def maps_for(user_id: int | None) -> dict[str, MapChoice]:
    choices = [MapChoice(key, board) for key, board in built_in_maps().items()]
    choices.sort(key=lambda choice: choice.suggested_for or [max(SEAT_COUNTS) + 1])
    if user_id is not None:
        choices += map(choice_of, editions_for(user_id).order_by("-pk"))
    return {choice.key: choice for choice in choices}


def map_for(user_id: int, key: str) -> MapChoice | None:
    """Finds one of `maps_for` by its key, without reading the user's other maps."""
    if key in built_in_maps():
        return maps_for(None)[key]
    return next((choice_of(each) for each in editions_for(user_id) if str(each.pk) == key), None)


def maps_offered(request: HttpRequest) -> dict[str, MapChoice]:
    """The user's maps, and the edition whose link's key is in `?map=`."""
    maps, key = maps_for(request.user.pk), request.GET.get("map", "")
    if key not in maps and (edition := linked_edition(key)):
        maps[key] = choice_of(edition)._replace(key=key)
    return maps


def linked_edition(key: str) -> Edition | None:
    """Finds an edition by its link's key. A suspended account's links lead nowhere."""
    if not key.isalnum():
        return None
    return Edition.objects.filter(share_key=key, owner__is_active=True).first()


def editions_for(user_id: int) -> QuerySet[Edition]:
    usable = Q(owner=user_id)
    for shared_with in extensions.shared_maps:
        usable |= Q(pk__in=shared_with(user_id))
    return Edition.objects.filter(usable)


def choice_of(edition: Edition) -> MapChoice:
    return MapChoice(str(edition.pk), board_for_lists(edition.copy_id), edition.rules)
