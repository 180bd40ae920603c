"""Notices for one player that the log doesn't hold. They are kept on the Player row."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from enum import StrEnum, auto
from typing import Any, NamedTuple

from django.utils import timezone

from games.engine.cards import cards_phrase
from games.models import Offer, Player
from languages.messages import Message
from languages.stored import stored

_FRESH_FOR = timedelta(days=7)
# By kind, so that a run of offers can't push out a proposal.
_MOST_OF_A_KIND = 3


class SeatNoticeKind(StrEnum):
    """What a seat notice is about. The members' names are stored, so never rename one."""

    PAUSE_PROPOSED = auto()
    CALL_OFF_PROPOSED = auto()
    PAUSE_DROPPED = auto()
    CALL_OFF_DROPPED = auto()
    PAUSED = auto()
    RESUMED = auto()
    STOOD_IN = auto()
    SEAT_TAKEN_BACK = auto()
    VACATION = auto()
    VACATION_CANCELLED = auto()
    VACATION_CUT_SHORT = auto()
    OFFER_ACCEPTED = auto()
    OFFER_DECLINED = auto()
    OFFER_WITHDRAWN = auto()
    OFFER_LAPSED = auto()
    INVITATION_DECLINED = auto()
    ADDRESS_DECLINED = auto()
    SEAT_GIVEN_UP = auto()
    SHARED = auto()
    DEADLINE_EXTENDED = auto()
    TITLE_REMOVED = auto()
    MESSAGE_REMOVED = auto()
    NUDGED = auto()
    UNSEATED = auto()
    BOT_SEATED = auto()
    STARTED_SHORT = auto()
    SETTINGS_PROPOSED = auto()
    SETTINGS_CHANGED = auto()
    SETTINGS_KEPT = auto()
    HANDOVER_PROPOSED = auto()
    YOUR_SEAT_ON_OFFER = auto()
    HANDOVER_AGREED = auto()
    HANDOVER_DROPPED = auto()
    HANDED_OVER = auto()
    OWN_DEVICE = auto()
    NOW_HOST = auto()
    CHANNEL_CONNECTED = auto()
    CHANNEL_DISCONNECTED = auto()


class SeatNotice(NamedTuple):
    kind: str
    by: int | None = None  # a user: names change and are erased, so none is stored
    terms: Any = ""  # of an offer or of other settings, for `languages.stored.worded`
    span: Sequence[int] = ()  # of a vacation, as timestamps
    is_mailed: bool = True
    # `add` gives these.
    number: int = 0
    seq: int = 0
    at: int = 0


def about_offer(kind: SeatNoticeKind, offer: Offer, by: int | None) -> SeatNotice:
    give, get = cards_phrase(offer.give_cards), cards_phrase(offer.get_cards)
    # Translators: The terms of an offer, as in "2 wood for 1 ore".
    return SeatNotice(kind, by, stored(Message("{give} for {get}", give=give, get=get)))


def seat_notices_of(player: Player) -> list[SeatNotice]:
    oldest = (timezone.now() - _FRESH_FOR).timestamp()
    return [SeatNotice(**each) for each in player.seat_notices if each["at"] > oldest]


def add(player: Player, seat_notice: SeatNotice) -> int:
    """Stores the notice, and returns its number: the highest that the user has had in this game."""
    game, kept = player.game, seat_notices_of(player)
    number = 1 + max([game.revision, *(each["number"] for each in player.seat_notices)])
    kept.append(
        seat_notice._replace(number=number, seq=game.seq, at=int(timezone.now().timestamp()))
    )
    surplus = [each for each in kept if each.kind == seat_notice.kind][:-_MOST_OF_A_KIND]
    keep(player, (each for each in kept if each not in surplus))
    return number


def keep(player: Player, seat_notices: Iterable[SeatNotice]) -> None:
    player.seat_notices = [each._asdict() for each in seat_notices]
