"""Who can be written to privately, and what a player reads of such messages.

A game's `revision` would tell everyone of one, so each seat has a `private_revision`.
"""

from collections.abc import Iterable
from functools import cached_property

from django.db.models import Q, QuerySet

from games.models import Block, Offer, Player, PrivateMessage
from games.models.talk import AnyMessage
from games.store.table import Table
from games.store.table_queries import chat_for

_FEWEST_PEOPLE = 3


def addressees(table: Table, player: Player) -> list[Player]:
    """Those to whom the player can write privately."""
    people = [each for each in table.players if each.user_id]
    is_on = table.game.private_messages and table.has_started and len(people) >= _FEWEST_PEOPLE
    return [each for each in people if each is not player] if is_on else []


def seats_enough_people(table: Table) -> bool:
    """Whether the game has enough people for private messages, if people take its free seats."""
    return table.game.seats - sum(bool(each.bot) for each in table.players) >= _FEWEST_PEOPLE


def private_revision(table: Table, player: Player) -> int:
    """Of all the seats on the player's device, as `games/following/watched.py` counts it."""
    return sum(each.private_revision for each in table.kept_by(player.keeper_id))


def private_open_to(player: Player) -> QuerySet[PrivateMessage]:
    theirs = Q(writer=player.user_id) | Q(reader=player.user_id)
    return PrivateMessage.objects.filter(theirs, game=player.game_id)


def private_for(player: Player) -> QuerySet[PrivateMessage]:
    """Newest first, without those from anyone whom the player has blocked."""
    blocked = Block.objects.filter(blocker=player.keeper_id).values("blocked")
    heard = private_open_to(player).exclude(Q(writer__in=blocked) | Q(writer__owner__in=blocked))
    return heard.select_related("writer", "reader").order_by("-pk")


def unread_by(player: Player) -> QuerySet[PrivateMessage]:
    return private_for(player).filter(reader=player.user_id, is_read=False).exclude(text="")


class WholeChat:
    """The chat and the player's private messages as one list, newest first. It takes slices."""

    def __init__(self, player: Player) -> None:
        self._player, self._public = player, chat_for(player)

    @cached_property
    def _private(self) -> QuerySet[PrivateMessage]:
        has_any = self._player.private_revision
        return private_for(self._player) if has_any else PrivateMessage.objects.none()

    def __len__(self) -> int:
        return self._public.count() + self._private.count()

    def __getitem__(self, part: slice) -> list[AnyMessage]:
        if not self._player.private_revision:  # most seats, which are spared building a query
            return list(self._public[part])
        start = part.start or 0
        size, private_skipped = part.stop - start, self._private_among_newest(start)
        both: list[AnyMessage] = [
            *self._public[start - private_skipped :][:size],
            *self._private[private_skipped:][:size],
        ]
        return sorted(both, key=_place, reverse=True)[:size]

    def _private_among_newest(self, count: int) -> int:
        """Reads only their places, so that a late page needn't load every newer message."""
        if not count:
            return 0
        places = [(pk, 0) for pk in self._public.values_list("pk", flat=True)[:count]]
        places += self._private.values_list("after", "pk")[:count]
        return sum(bool(private_pk) for _, private_pk in sorted(places, reverse=True)[:count])

    def numbered(self, numbers: Iterable[int]) -> dict[int, AnyMessage]:
        wanted = [number for number in numbers if 0 < number < 2**53]
        found: list[AnyMessage] = [
            *self._public.filter(pk__in=wanted),
            *self._private.filter(number__in=wanted),
        ]
        return {message.number: message for message in found}

    def keep_older_than(self, message: AnyMessage) -> None:
        if isinstance(message, PrivateMessage):
            self._public = self._public.filter(pk__lte=message.after)
            self._private = self._private.filter(pk__lt=message.pk)
        else:
            self._public = self._public.filter(pk__lt=message.pk)
            self._private = self._private.filter(after__lt=message.pk)


def _place(message: AnyMessage) -> tuple[int, int]:
    return (message.after, message.pk) if isinstance(message, PrivateMessage) else (message.pk, 0)


def notes_on(offers: Iterable[Offer], player: Player) -> dict[int, AnyMessage]:
    """By the offer's id, the notes that the player may read."""
    if not (numbers := {offer.pk: offer.note_number for offer in offers if offer.note_number}):
        return {}
    found = WholeChat(player).numbered(numbers.values())
    return {pk: found[each] for pk, each in numbers.items() if each in found and found[each].text}
