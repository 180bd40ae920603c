"""Decides which of a player's seat notices still hold, and words them for pages and mail."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.dateformat import format as format_date

from accounts.models import SendStatus, User
from games.models import Game, Player, Status
from games.store.handovers import under_way
from games.store.seat_notices import Kind, SeatNotice, seat_notices_of

WENT_OUT = Q(outcome=SendStatus.SENT) | Q(digest__outcome=SendStatus.SENT)  # of a Notice
REACHED_THEM = WENT_OUT | Q(deliveries__outcome=SendStatus.SENT)  # by mail or otherwise

_MOST_ON_A_PAGE = 3
_PROPOSALS = (
    Kind.PAUSE_PROPOSED,
    Kind.CALL_OFF_PROPOSED,
    Kind.SETTINGS_PROPOSED,
    Kind.HANDOVER_PROPOSED,
)


class _Wording(NamedTuple):
    headline: str
    sentence: str
    is_on_pages: bool = True  # False for what they show in some other way


_WORDINGS: dict[str, _Wording] = {
    Kind.PAUSE_PROPOSED: _Wording(
        "Pause proposed",
        "{name} proposes to pause the game. It takes everyone, and until then the clock runs.",
        is_on_pages=False,
    ),
    Kind.CALL_OFF_PROPOSED: _Wording(
        "Proposal to call off",
        "{name} proposes to call the game off, with no winner. It takes everyone.",
        is_on_pages=False,
    ),
    Kind.PAUSE_DROPPED: _Wording("No pause", "The proposal to pause fell through."),
    Kind.CALL_OFF_DROPPED: _Wording(
        "The game goes on", "The proposal to call the game off fell through."
    ),
    Kind.PAUSED: _Wording(
        "Game paused",
        "The game is paused until {paused_until} at most. Any player can end the pause.",
        is_on_pages=False,
    ),
    Kind.RESUMED: _Wording("The game goes on", "The pause has ended.", is_on_pages=False),
    Kind.STOOD_IN: _Wording(
        "A stand-in took a seat", "{name} missed too many turns, so a stand-in has their seat."
    ),
    Kind.SEAT_TAKEN_BACK: _Wording("A player is back", "{name} took their seat back."),
    Kind.VACATION: _Wording(
        "Vacation", "{name} is on vacation from {span}, and their clock stands still."
    ),
    Kind.VACATION_CANCELLED: _Wording("No vacation", "{name} cancelled their vacation."),
    Kind.VACATION_CUT_SHORT: _Wording("A player is back", "{name} ended their vacation early."),
    Kind.OFFER_ACCEPTED: _Wording(
        "Offer accepted", "{name} accepted your offer of {terms}.", is_on_pages=False
    ),
    Kind.OFFER_DECLINED: _Wording("Offer declined", "{name} declined your offer of {terms}."),
    Kind.OFFER_WITHDRAWN: _Wording("Offer withdrawn", "{name} withdrew the offer of {terms}."),
    Kind.OFFER_LAPSED: _Wording(
        "Offer lapsed", "Your offer of {terms} lapsed: nobody is left who can pay."
    ),
    Kind.INVITATION_DECLINED: _Wording(
        "Invitation declined",
        "{name} declined your invitation, so the seat is still free.",
        is_on_pages=False,
    ),
    Kind.ADDRESS_DECLINED: _Wording(
        "Invitation declined",
        "Someone you invited by address declined, so the seat is still free.",
        is_on_pages=False,
    ),
    Kind.SEAT_GIVEN_UP: _Wording(
        "A seat is free", "{name} left before the start, so a seat is free.", is_on_pages=False
    ),
    Kind.SHARED: _Wording("Game shared", "{name} made a link by which others can watch this game."),
    Kind.DEADLINE_EXTENDED: _Wording("More time", "Staff gave the turn under way more time."),
    Kind.TITLE_REMOVED: _Wording("Title removed", "Staff removed the title of your game."),
    Kind.MESSAGE_REMOVED: _Wording("Message removed", "Staff removed a chat message of yours."),
    Kind.NUDGED: _Wording("A nudge", "{name} nudged you: it is your turn."),
    Kind.UNSEATED: _Wording("A seat is free", "The host unseated {name}.", is_on_pages=False),
    Kind.NOW_HOST: _Wording("You are the host", "The host left, so you run the table now."),
    Kind.BOT_SEATED: _Wording("A bot sat down", "{name} gave a seat to a bot, so it is unrated."),
    Kind.STARTED_SHORT: _Wording("Game started", "{name} started the game with those who came."),
    Kind.SETTINGS_PROPOSED: _Wording(
        "Other settings proposed",
        "{name} proposes other settings: {terms}. It takes everyone.",
        is_on_pages=False,
    ),
    Kind.SETTINGS_CHANGED: _Wording("Settings changed", "The settings have changed: {terms}."),
    Kind.SETTINGS_KEPT: _Wording(
        "The settings stay", "The proposal to change the settings fell through."
    ),
    Kind.HANDOVER_PROPOSED: _Wording(
        "A new player proposed",
        "{name} proposes to hand a stand-in's seat to someone new. It takes everyone.",
        is_on_pages=False,
    ),
    Kind.YOUR_SEAT_ON_OFFER: _Wording(
        "Your seat may go",
        "{name} proposes to hand your seat to someone new. To keep it, take it back now.",
    ),
    Kind.HANDOVER_AGREED: _Wording(
        "A seat to hand over",
        "All have agreed to hand the stand-in's seat over. The game has the link to send.",
        is_on_pages=False,
    ),
    Kind.HANDOVER_DROPPED: _Wording(
        "The stand-in stays", "The proposal to hand a seat over fell through."
    ),
    Kind.CHANNEL_CONNECTED: _Wording(
        "A group channel", "{name} connected a channel, which hears of turns and conquests."
    ),
    Kind.CHANNEL_DISCONNECTED: _Wording(
        "No group channel", "{name} disconnected the group’s channel."
    ),
    Kind.HANDED_OVER: _Wording(
        "A new player", "{name} took over from the stand-in, so the game is unrated."
    ),
}


def still_true(game: Game, players: Sequence[Player], reader: Player) -> list[SeatNotice]:
    return [each for each in seat_notices_of(reader) if _holds(each, game, players, reader)]


def for_pages(
    game: Game, players: Sequence[Player], reader: Player | None, but: Kind | None = None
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
    return any(each.kind in (*_PROPOSALS, Kind.YOUR_SEAT_ON_OFFER) for each in seat_notices)


def headline(seat_notices: Sequence[SeatNotice]) -> str:
    """Gives the headline of a proposal, which asks for an answer, or else of the latest notice."""
    asking = [each for each in seat_notices if each.kind in _PROPOSALS]
    return _WORDINGS[(asking or seat_notices)[-1].kind].headline


def sentences(
    seat_notices: Sequence[SeatNotice], game: Game, players: Sequence[Player], reader: Player
) -> list[str]:
    assert reader.user is not None
    zone, people = reader.user.zone, {each.user_id: each.user for each in players if each.user}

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
            span=" until ".join(map(day, each.span)),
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
        case Kind.TITLE_REMOVED | Kind.MESSAGE_REMOVED:
            return True
        case Kind.SHARED:
            return bool(game.share_key)
        case Kind.INVITATION_DECLINED | Kind.ADDRESS_DECLINED | Kind.SEAT_GIVEN_UP | Kind.UNSEATED:
            return game.status == Status.OPEN and actor is None
        case _ if game.is_over or not reader.is_in:
            return False
        case Kind.PAUSE_PROPOSED:
            return bool(actor and actor.wants_pause) and not reader.wants_pause
        case Kind.CALL_OFF_PROPOSED:
            return bool(actor and actor.wants_call_off) and not reader.wants_call_off
        case Kind.PAUSE_DROPPED:
            return not (game.is_paused or any(each.wants_pause for each in players))
        case Kind.CALL_OFF_DROPPED:
            return not any(each.wants_call_off for each in players)
        case Kind.PAUSED | Kind.RESUMED:
            return game.is_paused == (seat_notice.kind == Kind.PAUSED)
        case Kind.STOOD_IN | Kind.SEAT_TAKEN_BACK:
            return bool(
                actor and actor.is_in and actor.stood_in == (seat_notice.kind == Kind.STOOD_IN)
            )
        case Kind.VACATION:
            return bool(actor and actor.is_in) and timezone.now().timestamp() < seat_notice.span[-1]
        case Kind.DEADLINE_EXTENDED | Kind.NUDGED:
            return game.turn_seq <= seat_notice.seq
        case Kind.NOW_HOST:
            return game.status == Status.OPEN
        case Kind.BOT_SEATED:
            return any(each.bot for each in players)
        case Kind.SETTINGS_PROPOSED:
            proposal = game.proposed_settings
            return (
                proposal.get("words") == seat_notice.terms and reader.pk not in proposal["agreed"]
            )
        case Kind.SETTINGS_KEPT:
            return game.status == Status.OPEN and not game.proposed_settings
    return _holds_of_handover(seat_notice, game, players, reader)


def _holds_of_handover(
    seat_notice: SeatNotice, game: Game, players: Sequence[Player], reader: Player
) -> bool:
    handover = under_way(game, players)
    match seat_notice.kind:
        case Kind.HANDOVER_PROPOSED:
            return handover is not None and reader in handover.awaited
        case Kind.YOUR_SEAT_ON_OFFER:
            return handover is not None and handover.player == reader
        case Kind.HANDOVER_AGREED:
            return handover is not None and not handover.awaited
        case Kind.HANDOVER_DROPPED:
            return handover is None
    return True
