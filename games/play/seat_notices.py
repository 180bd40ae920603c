"""Tells players of what is no move, such as a vacation or a proposal, on pages and by mail."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Literal, get_args

from django.db.models import Q

from accounts.models import MailTopic, SendStatus, User
from games.models import Game, Offer, Player
from games.play.notify import notify
from games.play.seat_notice_text import WENT_OUT
from games.store.access import blocked_ids, seatless_host
from games.store.seat_notices import SeatNotice, SeatNoticeKind, about_offer, add
from games.store.table import Table

Wish = Literal["wants_pause", "wants_call_off"]
WISHES: tuple[Wish, ...] = get_args(Wish)

_MAILS_A_DAY = 6  # about one game
_DROPPED: dict[Wish, SeatNoticeKind] = {
    "wants_pause": SeatNoticeKind.PAUSE_DROPPED,
    "wants_call_off": SeatNoticeKind.CALL_OFF_DROPPED,
}


def tell(table: Table, players: Iterable[Player], seat_notice: SeatNotice) -> None:
    """Gives the notice to these players, except bots and whoever caused it.

    Those who share a device get one mail, and none if it was caused there.
    """
    actor = table.player_of(seat_notice.by)
    aware = {actor.keeper_id if actor else seat_notice.by}
    for player in sorted(players, key=lambda each: (not each.is_in, each.is_companion)):
        if player.user_id in (None, seat_notice.by):
            continue
        is_mailed = seat_notice.is_mailed and player.keeper_id not in aware
        number = add(player, seat_notice._replace(is_mailed=is_mailed))
        if is_mailed:
            aware.add(player.keeper_id)
            notify(table.game, [player.user], MailTopic.NEWS, occasion=number)
            _keep_to_the_limit(table.game, player.keeper_id, number)


def tell_without_seat(table: Table, user: User) -> int:
    """Queues a notice for someone with no seat, and gives its number.

    They have no Player to hold it, so their mail is worded from the game.
    """
    game = table.game
    last = game.notices.filter(user=user, topic=MailTopic.NEWS).order_by("occasion").last()
    number = max(game.revision, last.occasion + 1 if last else 0)
    notify(game, [user], MailTopic.NEWS, occasion=number)
    return number


def tell_host_of_free_seat(table: Table) -> None:
    if host := seatless_host(table):
        _keep_to_the_limit(table.game, host.pk, tell_without_seat(table, host))


def tell_table(table: Table, kind: SeatNoticeKind, by: Player | None) -> None:
    """Tells all who are still in the game."""
    still_in = [player for player in table.players if player.is_in]
    tell(table, still_in, SeatNotice(kind, by.user_id if by else None))


def drop_proposals(table: Table, by: Player, wishes: Iterable[Wish] = WISHES) -> None:
    for wish in wishes:
        agreed = [player for player in table.players if getattr(player, wish)]
        for player in agreed:
            setattr(player, wish, False)
        tell(table, agreed, SeatNotice(_DROPPED[wish], by.user_id))


def tell_of_acceptance(table: Table, offer: Offer, by: Player) -> None:
    """Tells the maker of an offer that it was accepted, unless a turn's mail is about to."""
    maker, game = table.players[offer.seat], table.game
    calls = game.notices.filter(user=maker.keeper_id, topic=MailTopic.TURN, seq=game.turn_seq)
    if not calls.filter(due_at__isnull=False).exclude(deliveries__outcome=SendStatus.SENT).exists():
        tell(table, [maker], about_offer(SeatNoticeKind.OFFER_ACCEPTED, offer, by.user_id))


def tell_of_withdrawal(table: Table, offer: Offer) -> None:
    """Tells those whom an offer awaited that it is withdrawn.

    Only those who had been called to answer it get a mail.
    """
    maker = table.players[offer.seat].user_id
    seat_notice = about_offer(SeatNoticeKind.OFFER_WITHDRAWN, offer, maker)
    since = offer.created_at
    mailed = WENT_OUT & Q(settled_at__gte=since)
    sent = Q(deliveries__outcome=SendStatus.SENT, deliveries__settled_at__gte=since)
    calls = table.game.notices.filter(mailed | sent, topic=MailTopic.OFFER)
    called = set(calls.values_list("user", flat=True))
    for player in table.players:
        if player.user and offer.awaits(player.seat) and maker not in blocked_ids(player.user):
            tell(table, [player], seat_notice._replace(is_mailed=player.keeper_id in called))
            called.discard(player.keeper_id)


def _keep_to_the_limit(game: Game, user_id: int | None, number: int) -> None:
    """Puts off a mail that is past the daily limit. It then brings all that is still true."""
    notices = game.notices.filter(user=user_id, topic=MailTopic.NEWS)
    sent = notices.filter(outcome=SendStatus.SENT).order_by("-settled_at")
    for earliest in sent.values_list("settled_at", flat=True)[_MAILS_A_DAY - 1 : _MAILS_A_DAY]:
        assert earliest is not None
        free_at = earliest + timedelta(days=1)
        notices.filter(occasion=number, due_at__lt=free_at).update(due_at=free_at)
