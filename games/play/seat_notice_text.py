"""Decides which of a player's seat notices still hold, and words them for pages and mail."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.dateformat import format as format_date

from accounts.models import SendStatus, User
from games.models import Game, Player, Status
from games.store.seat_notices import SeatNotice, SeatNoticeKind, seat_notices_of
from games.store.seats import handover_under_way

WENT_OUT = Q(outcome=SendStatus.SENT) | Q(digest__outcome=SendStatus.SENT)  # of a Notice
REACHED_THEM = WENT_OUT | Q(deliveries__outcome=SendStatus.SENT)  # by mail or otherwise

_MOST_ON_A_PAGE = 3
_PROPOSALS = (
    SeatNoticeKind.PAUSE_PROPOSED,
    SeatNoticeKind.CALL_OFF_PROPOSED,
    SeatNoticeKind.SETTINGS_PROPOSED,
    SeatNoticeKind.HANDOVER_PROPOSED,
)


class _Wording(NamedTuple):
    headline: str
    sentence: str
    is_on_pages: bool = True  # False for what they show in some other way


_WORDINGS: dict[str, _Wording] = {
    SeatNoticeKind.PAUSE_PROPOSED: _Wording(
        "Pause the game?",
        "{name} wants to pause the game. The clock runs until everyone agrees.",
        is_on_pages=False,
    ),
    SeatNoticeKind.CALL_OFF_PROPOSED: _Wording(
        "Call the game off?",
        "{name} wants to call the game off, with no winner. Everyone must agree.",
        is_on_pages=False,
    ),
    SeatNoticeKind.PAUSE_DROPPED: _Wording("No pause", "Not everyone agreed to pause the game."),
    SeatNoticeKind.CALL_OFF_DROPPED: _Wording(
        "The game goes on", "Not everyone agreed to call the game off."
    ),
    SeatNoticeKind.PAUSED: _Wording(
        "Game paused",
        "The game is paused until {paused_until}. Any player can end the pause sooner.",
        is_on_pages=False,
    ),
    SeatNoticeKind.RESUMED: _Wording("The game goes on", "The pause has ended.", is_on_pages=False),
    SeatNoticeKind.STOOD_IN: _Wording(
        "A stand-in took a seat", "{name} missed too many turns, so a stand-in has their seat."
    ),
    SeatNoticeKind.SEAT_TAKEN_BACK: _Wording("A player is back", "{name} took their seat back."),
    SeatNoticeKind.VACATION: _Wording(
        "Vacation",
        "{name} is on vacation from {first_day} until {last_day}. Their clock stops for that time.",
    ),
    SeatNoticeKind.VACATION_CANCELLED: _Wording("No vacation", "{name} cancelled their vacation."),
    SeatNoticeKind.VACATION_CUT_SHORT: _Wording(
        "A player is back", "{name} ended their vacation early."
    ),
    SeatNoticeKind.OFFER_ACCEPTED: _Wording(
        "Offer accepted", "{name} accepted your offer of {terms}.", is_on_pages=False
    ),
    SeatNoticeKind.OFFER_DECLINED: _Wording(
        "Offer declined", "{name} declined your offer of {terms}."
    ),
    SeatNoticeKind.OFFER_WITHDRAWN: _Wording(
        "Offer withdrawn", "{name} withdrew the offer of {terms}."
    ),
    SeatNoticeKind.OFFER_LAPSED: _Wording(
        "Offer ended", "Your offer of {terms} has ended, because nobody is left who can pay."
    ),
    SeatNoticeKind.INVITATION_DECLINED: _Wording(
        "Invitation declined",
        "{name} declined your invitation, so the seat is still free.",
        is_on_pages=False,
    ),
    SeatNoticeKind.ADDRESS_DECLINED: _Wording(
        "Invitation declined",
        "Someone you invited by email declined, so the seat is still free.",
        is_on_pages=False,
    ),
    SeatNoticeKind.SEAT_GIVEN_UP: _Wording(
        "A seat is free", "{name} left before the start, so a seat is free.", is_on_pages=False
    ),
    SeatNoticeKind.SHARED: _Wording(
        "Game shared", "{name} made a link that lets others watch this game."
    ),
    SeatNoticeKind.DEADLINE_EXTENDED: _Wording("More time", "Staff added time to this turn."),
    SeatNoticeKind.TITLE_REMOVED: _Wording(
        "Title removed", "Staff removed the title of your game."
    ),
    SeatNoticeKind.MESSAGE_REMOVED: _Wording(
        "Message removed", "Staff removed one of your chat messages."
    ),
    SeatNoticeKind.NUDGED: _Wording("You were nudged", "{name} reminds you that it is your turn."),
    SeatNoticeKind.UNSEATED: _Wording(
        "A seat is free", "The host removed {name} from the game.", is_on_pages=False
    ),
    SeatNoticeKind.NOW_HOST: _Wording(
        "You are the host", "The host left, so you are the host now."
    ),
    SeatNoticeKind.BOT_SEATED: _Wording(
        "A bot joined", "{name} gave a seat to a bot, so the game is unrated."
    ),
    SeatNoticeKind.STARTED_SHORT: _Wording(
        "Game started", "{name} started the game without waiting for more players."
    ),
    SeatNoticeKind.SETTINGS_PROPOSED: _Wording(
        "Change the settings?",
        "{name} wants to change the settings: {terms}. Everyone must agree.",
        is_on_pages=False,
    ),
    SeatNoticeKind.SETTINGS_CHANGED: _Wording(
        "Settings changed", "The settings have changed: {terms}."
    ),
    SeatNoticeKind.SETTINGS_KEPT: _Wording("The settings stay", "The settings stay as they were."),
    SeatNoticeKind.HANDOVER_PROPOSED: _Wording(
        "Let a new player in?",
        "{name} wants to give a stand-in's seat to a new player. Everyone must agree.",
        is_on_pages=False,
    ),
    SeatNoticeKind.YOUR_SEAT_ON_OFFER: _Wording(
        "You may lose your seat",
        "{name} wants to give your seat to a new player. To keep it, take it back now.",
    ),
    SeatNoticeKind.HANDOVER_AGREED: _Wording(
        "A new player can join",
        "Everyone agreed to let a new player in. Open the game to get the link for them.",
        is_on_pages=False,
    ),
    SeatNoticeKind.HANDOVER_DROPPED: _Wording(
        "The stand-in stays", "The seat will not go to a new player."
    ),
    SeatNoticeKind.CHANNEL_CONNECTED: _Wording(
        "Group channel connected",
        "{name} connected a group channel. We post turns, conquests and the result there.",
    ),
    SeatNoticeKind.CHANNEL_DISCONNECTED: _Wording(
        "Group channel disconnected", "{name} disconnected the group channel."
    ),
    SeatNoticeKind.HANDED_OVER: _Wording(
        "A new player", "{name} took over from the stand-in, so the game is unrated."
    ),
    SeatNoticeKind.OWN_DEVICE: _Wording(
        "A seat has moved", "{name} took over a seat that was played on a shared device."
    ),
}


def still_true(game: Game, players: Sequence[Player], reader: Player) -> list[SeatNotice]:
    return [each for each in seat_notices_of(reader) if _holds(each, game, players, reader)]


def for_pages(
    game: Game, players: Sequence[Player], reader: Player | None, but: SeatNoticeKind | None = None
) -> list[str]:
    """Words the latest few notices since the reader's last turn."""
    if reader is None or not reader.seat_notices:
        return []
    since = reader.story_seq if reader.seat == game.seat else reader.last_move_seq
    fresh = [
        each
        for each in still_true(game, players, reader)
        if each.seq >= since and each.kind != but and _WORDINGS[each.kind].is_on_pages
    ]
    return sentences(fresh, game, players, reader)[-_MOST_ON_A_PAGE:]


def asks_for_answer(seat_notices: Sequence[SeatNotice]) -> bool:
    return any(
        each.kind in (*_PROPOSALS, SeatNoticeKind.YOUR_SEAT_ON_OFFER) for each in seat_notices
    )


def headline(seat_notices: Sequence[SeatNotice]) -> str:
    """Gives the headline of a proposal, which asks for an answer, or else of the latest notice."""
    asking = [each for each in seat_notices if each.kind in _PROPOSALS]
    return _WORDINGS[(asking or seat_notices)[-1].kind].headline


def sentences(
    seat_notices: Sequence[SeatNotice], game: Game, players: Sequence[Player], reader: Player
) -> list[str]:
    assert reader.user is not None
    zone = reader.user.keeper.zone
    people = {each.user_id: each.user for each in players if each.user}

    def name_of(user_id: int | None) -> str:
        if user_id is None:
            return "A bot"
        return (people.get(user_id) or User.objects.get(pk=user_id)).display_name

    def day(timestamp: float) -> str:
        return format_date(datetime.fromtimestamp(timestamp, zone), "j F")

    worded = (
        _WORDINGS[each.kind].sentence.format(
            name=name_of(each.by),
            terms=each.terms,
            first_day=each.span and day(each.span[0]),
            last_day=each.span and day(each.span[-1]),
            paused_until=game.paused_until and day(game.paused_until.timestamp()),
        )
        for each in seat_notices
    )
    return list(dict.fromkeys(worded))


def _holds(seat_notice: SeatNotice, game: Game, players: Sequence[Player], reader: Player) -> bool:
    actor = next(
        (each for each in players if seat_notice.by and each.user_id == seat_notice.by), None
    )
    match seat_notice.kind:
        case SeatNoticeKind.TITLE_REMOVED | SeatNoticeKind.MESSAGE_REMOVED:
            return True
        case SeatNoticeKind.SHARED:
            return bool(game.share_key)
        case (
            SeatNoticeKind.INVITATION_DECLINED
            | SeatNoticeKind.ADDRESS_DECLINED
            | SeatNoticeKind.SEAT_GIVEN_UP
            | SeatNoticeKind.UNSEATED
        ):
            return game.status == Status.OPEN and actor is None
        case _ if game.is_over or not reader.is_in:
            return False
        case SeatNoticeKind.PAUSE_PROPOSED:
            return bool(actor and actor.wants_pause) and not reader.wants_pause
        case SeatNoticeKind.CALL_OFF_PROPOSED:
            return bool(actor and actor.wants_call_off) and not reader.wants_call_off
        case SeatNoticeKind.PAUSE_DROPPED:
            return not (game.is_paused or any(each.wants_pause for each in players))
        case SeatNoticeKind.CALL_OFF_DROPPED:
            return not any(each.wants_call_off for each in players)
        case SeatNoticeKind.PAUSED | SeatNoticeKind.RESUMED:
            return game.is_paused == (seat_notice.kind == SeatNoticeKind.PAUSED)
        case SeatNoticeKind.STOOD_IN | SeatNoticeKind.SEAT_TAKEN_BACK:
            return bool(
                actor
                and actor.is_in
                and actor.stood_in == (seat_notice.kind == SeatNoticeKind.STOOD_IN)
            )
        case SeatNoticeKind.VACATION:
            plays_on = any(each.is_in and each.keeper_id == seat_notice.by for each in players)
            return plays_on and timezone.now().timestamp() < seat_notice.span[-1]
        case SeatNoticeKind.DEADLINE_EXTENDED | SeatNoticeKind.NUDGED:
            return game.turn_seq <= seat_notice.seq
        case SeatNoticeKind.NOW_HOST:
            return game.status == Status.OPEN
        case SeatNoticeKind.BOT_SEATED:
            return any(each.bot for each in players)
        case SeatNoticeKind.SETTINGS_PROPOSED:
            proposal = game.proposed_settings
            return (
                proposal.get("words") == seat_notice.terms and reader.pk not in proposal["agreed"]
            )
        case SeatNoticeKind.SETTINGS_KEPT:
            return game.status == Status.OPEN and not game.proposed_settings
    return _holds_of_handover(seat_notice, game, players, reader)


def _holds_of_handover(
    seat_notice: SeatNotice, game: Game, players: Sequence[Player], reader: Player
) -> bool:
    handover = handover_under_way(game, players)
    match seat_notice.kind:
        case SeatNoticeKind.HANDOVER_PROPOSED:
            return handover is not None and reader in handover.awaited
        case SeatNoticeKind.YOUR_SEAT_ON_OFFER:
            return handover is not None and handover.player == reader
        case SeatNoticeKind.HANDOVER_AGREED:
            return handover is not None and not handover.awaited
        case SeatNoticeKind.HANDOVER_DROPPED:
            return handover is None
    return True
