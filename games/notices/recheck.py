"""Checks, at the moment of sending, that a notice is still wanted and still true."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts.mail.queue import NotYet
from accounts.models import MailChoice, MailTopic, SendStatus, User
from accounts.outbox import HeldBack
from games.lobby.address_invitations import is_stopped
from games.lobby.game_settings import seats_free
from games.lobby.lost_seats import lost_seat
from games.models import Actor, Delivery, Notice, Offer, Player, Status
from games.notices.private_messages import messages_to_tell
from games.play.seat_notice_text import WENT_OUT, still_true
from games.store.access import (
    blocked_between,
    blocked_ids,
    is_kept_out,
    seatless_host,
    without_blocked,
)
from games.store.held_seats import meant_for
from games.store.presence import is_looking, is_yet_to_hear
from games.store.seat_notices import SeatNotice, SeatNoticeKind
from games.store.table import Table
from games.store.table_queries import takers

_OFFER_MAILS_AN_HOUR = 4  # about one game
_MESSAGE_MAILS_AN_HOUR = 10
_A_PAGE_ANSWERS_IN = timedelta(seconds=3)
_ABOUT_OFFERS = (
    SeatNoticeKind.OFFER_ACCEPTED,
    SeatNoticeKind.OFFER_DECLINED,
    SeatNoticeKind.OFFER_WITHDRAWN,
)
# Told even of a blocked player: nobody can bring them about at will, or a seat is at stake.
_PAST_A_BLOCK = (
    SeatNoticeKind.PAUSED,
    SeatNoticeKind.RESUMED,
    SeatNoticeKind.STOOD_IN,
    SeatNoticeKind.YOUR_SEAT_ON_OFFER,
)
_SEEN_AT_THE_TABLE = (
    *(MailTopic.TURN, MailTopic.REMINDER, MailTopic.MISSED),
    *(MailTopic.OFFER, MailTopic.NEWS),
)


def can_be_mailed(user: User) -> bool:
    if not (user.is_active and user.email) or user.is_guest:
        return False
    if user.mail_is_refused and not (user.mail_retry_at and user.mail_retry_at <= timezone.now()):
        return False
    # Anyone can sign up under a stranger's address, and then invite that account.
    return not EmailAddress.objects.filter(user=user, email=user.email, verified=False).exists()


def reason_to_drop(notice: Notice, table: Table) -> SendStatus | None:
    player = table.player_of(notice.seat_user_id)
    if not is_wanted(notice, MailTopic(notice.topic)) or (player and player.muted):
        return SendStatus.UNWANTED
    if table.game.is_live and _is_needless_live(notice):
        return SendStatus.STALE
    return None if _is_true(notice, table, player) else SendStatus.STALE


def wait_for_open_page(notice: Notice, table: Table) -> None:
    """Gives the player's page a moment to hear the news, and so to show that they are there."""
    until = notice.created_at + _A_PAGE_ANSWERS_IN
    if timezone.now() < until and is_yet_to_hear(table.game, notice.user_id):
        raise HeldBack(until)


def wait_for_automatic_turn(notice: Notice, table: Table) -> None:
    """Raises NotYet while standing orders may hand the turn back, or a missed turn is played."""
    game = table.game
    if game.turn_seq != notice.seq or not game.autopilot or game.is_paused:
        return
    if notice.topic in (MailTopic.TURN, MailTopic.REMINDER):
        if game.autopilot == Actor.STANDING_ORDER:
            raise NotYet("Standing orders are playing")
    elif notice.topic == MailTopic.MISSED and notice.attempts == 1:
        raise NotYet("The missed turn is being played")


def offers_awaiting(table: Table, player: Player) -> list[Offer]:
    offers = without_blocked(table.game.offers.filter(status=Offer.Status.OPEN), player.user_id)
    return [offer for offer in offers.order_by("pk") if player.seat in takers(table, offer)]


def _is_true(notice: Notice, table: Table, player: Player | None) -> bool:
    if notice.topic == MailTopic.INVITATION:
        return player is None and _is_still_invited(notice, table)
    if player is None:
        return _is_true_without_seat(notice, table)
    match notice.topic:
        case MailTopic.TURN:
            superseded = alike(notice).filter(seq=notice.seq, occasion__gt=notice.occasion)
            return (
                _is_awaited(notice, table, player)
                and not _has_moved_since(notice, table, player)
                and not superseded.exists()
            )
        case MailTopic.REMINDER:
            return _is_awaited(notice, table, player)
        case MailTopic.OFFER:
            waiting = [offer.pk for offer in offers_awaiting(table, player)]
            return notice.occasion in waiting and not _was_told_of_offers(notice)
        case MailTopic.MESSAGE:
            return bool(messages_to_tell(notice, table)) and (
                _sent_this_hour(notice) < _MESSAGE_MAILS_AN_HOUR
            )
        case MailTopic.NEWS:
            superseded = alike(notice).filter(occasion__gt=notice.occasion)
            return not superseded.exists() and bool(seat_notices_to_send(notice, table, player))
        case MailTopic.START:
            return not table.game.is_over
        case MailTopic.KNOCKED_OUT:
            return not (table.game.is_over and is_wanted(notice, MailTopic.END))
    return True


def _is_needless_live(notice: Notice) -> bool:
    """Says whether a live game's notice repeats a call, or tells what the player can see."""
    if notice.topic == MailTopic.REMINDER and was_called_to_turn(notice):
        return True
    return notice.topic in _SEEN_AT_THE_TABLE and is_looking(notice.game, notice.user_id)


def _is_true_without_seat(notice: Notice, table: Table) -> bool:
    """Checks a notice for someone who lost their seat, or who set the table up for others."""
    game = table.game
    if alike(notice).filter(occasion__gt=notice.occasion).exists():
        return False
    if lost_seat(game, notice.user_id):
        return notice.topic == MailTopic.NEWS
    if seatless_host(table) != notice.user:
        return False
    if notice.topic == MailTopic.NEWS:
        return game.status == Status.OPEN and seats_free(table) > 0
    return notice.topic == (MailTopic.END if game.is_over else MailTopic.START)


def _is_awaited(notice: Notice, table: Table, player: Player) -> bool:
    game = table.game
    played_for = game.autopilot not in ("", Actor.STANDING_ORDER)
    same_turn = player is table.mover and game.turn_seq == notice.seq
    return same_turn and not played_for and not game.is_paused


def _has_moved_since(notice: Notice, table: Table, player: Player) -> bool:
    if player.last_move_seq <= notice.seq:
        return False
    after_a_pause = notice.occasion != 0
    last_move = table.game.actions.filter(seq=player.last_move_seq)
    return not after_a_pause or last_move.filter(at__gt=notice.created_at).exists()


def _is_still_invited(notice: Notice, table: Table) -> bool:
    theirs = meant_for(table.game, notice.user_id)
    invitation = theirs.filter(pk=notice.occasion, declined=False).first()
    return (
        invitation is not None
        and table.game.status == Status.OPEN
        and invitation.inviter.is_active
        and not (invitation.address and is_stopped(invitation.address))
        and not blocked_between(invitation.inviter, notice.user)
        and not is_kept_out(table, notice.user_id)
    )


def _was_told_of_offers(notice: Notice) -> bool:
    """Says whether an earlier mail covers this offer, or too many were sent this hour."""
    return (
        sent_alike(notice).filter(first_tried_at__gt=notice.created_at).exists()
        or _sent_this_hour(notice) >= _OFFER_MAILS_AN_HOUR
    )


def _sent_this_hour(notice: Notice) -> int:
    return sent_alike(notice).filter(settled_at__gt=timezone.now() - timedelta(hours=1)).count()


def seat_notices_to_send(notice: Notice, table: Table, player: Player) -> list[SeatNotice]:
    told = last_told(notice)
    blocked = blocked_ids(notice.user)
    wants_offers = is_wanted(notice, MailTopic.OFFER)
    return [
        each
        for each in still_true(table.game, table.players, player)
        if each.is_mailed
        and told < each.number <= notice.occasion
        and each.seq >= player.last_move_seq
        and (each.by not in blocked or each.kind in _PAST_A_BLOCK)
        and (wants_offers or each.kind not in _ABOUT_OFFERS)
    ]


def is_wanted(notice: Notice, topic: MailTopic) -> bool:
    if notice.route:
        return notice.user.wants(topic, by=notice.route.column)
    return notice.user.mail_choice(topic) != MailChoice.NEVER


def sent_alike(notice: Notice) -> QuerySet[Notice] | QuerySet[Delivery]:
    """Finds what has gone the same way about the same game and topic."""
    if notice.route:
        sent = Delivery.objects.filter(target=notice.route.target_id, outcome=SendStatus.SENT)
        return sent.filter(notice__in=alike(notice))
    return alike(notice).filter(outcome=SendStatus.SENT)


def was_called_to_turn(notice: Notice) -> bool:
    """Says whether a call or a reminder for its turn has gone the same way."""
    calls = Notice.objects.filter(game=notice.game_id, user=notice.user_id, seq=notice.seq)
    calls = calls.filter(topic__in=(MailTopic.TURN, MailTopic.REMINDER))
    if notice.route:
        way = {
            "deliveries__target": notice.route.target_id,
            "deliveries__outcome": SendStatus.SENT,
        }
        return calls.filter(**way).exists()
    return calls.filter(outcome=SendStatus.SENT).exists()


def last_told(notice: Notice) -> int:
    """Returns the latest occasion that this way has no need to bring again."""
    went = WENT_OUT | Q(outcome=SendStatus.ELSEWHERE)
    if notice.route:
        went = Q(deliveries__target=notice.route.target_id, deliveries__outcome=SendStatus.SENT)
    return int(alike(notice).filter(went).aggregate(last=Max("occasion", default=0))["last"])


def alike(notice: Notice) -> QuerySet[Notice]:
    theirs = Notice.objects.filter(game=notice.game_id, user=notice.user_id, topic=notice.topic)
    return theirs.filter(companion=notice.companion_id)
