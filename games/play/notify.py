"""Queues notices about a game. Whether one is still true and wanted is checked as it is sent."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts.models import MailTopic, User
from games.models import Game, Notice
from games.store.locking import locked, seated

_DELAYED_TOPICS = (MailTopic.TURN, MailTopic.OFFER, MailTopic.NEWS)
_SETTLING_IN = timedelta(minutes=15)
_LONGEST_DELAY = 1 / 5  # of the time per turn, so that the mail of a fast game is in time


def notify(game: Game, users: Iterable[User | None], topic: MailTopic, occasion: int = 0) -> None:
    """Queues a notice for each user.

    It skips a bot (None), most guests, and a notice that was queued before. A game played around
    one device sends none. A companion's notice goes to their owner, who gets one for all seats.
    """
    if not game.has_clock and _is_on_one_device(game):
        return
    now = timezone.now()
    own_seat_last = sorted(filter(None, users), key=lambda each: not each.owner_id)
    seat_of = {each.keeper: each for each in own_seat_last}
    Notice.objects.bulk_create(
        [
            Notice(
                user=user,
                companion=seat if seat.owner_id else None,
                game=game,
                topic=topic,
                seq=game.turn_seq,
                occasion=occasion,
                due_at=now + _delay(game, user, topic),
            )
            for user, seat in seat_of.items()
            if user.is_active and (not user.is_guest or _may_be_called(user, topic))
        ],
        ignore_conflicts=True,
    )


def _is_on_one_device(game: Game) -> bool:
    return len({player.keeper_id for player in game.players.select_related("user")}) == 1


def _may_be_called(guest: User, topic: MailTopic) -> bool:
    """Whether a guest gets this mail.

    The one that confirms their address is repeated once, for a turn that waits.
    """
    return (
        topic == MailTopic.TURN and guest.awaits_confirmation and not guest.address_claim.repeated
    )


def _delay(game: Game, user: User, topic: MailTopic) -> timedelta:
    chosen = timedelta(minutes=user.mail_delay_minutes if topic in _DELAYED_TOPICS else 0)
    if user.awaits_confirmation:  # Their one call isn't spent while they look at their first board.
        chosen = max(chosen, user.address_claim.made_at + _SETTLING_IN - timezone.now())
    return min(chosen, game.turn_time * _LONGEST_DELAY)


def mute(game_id: str, user: User, muted: bool) -> None:
    with locked(game_id) as table:
        for each in table.kept_by(user.pk) or [seated(table, user)]:
            each.muted = muted
