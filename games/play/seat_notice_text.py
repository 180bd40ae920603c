"""Decides which of a player's seat notices still hold, and words them for pages and mail."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from accounts.models import SendStatus, User
from games.models import Game, Player, Status
from games.play.settings_text import changes_in_words
from games.store.seat_notices import SeatNotice, SeatNoticeKind, seat_notices_of
from games.store.seats import handover_under_way
from languages.messages import Message, t
from languages.stored import worded
from languages.times import when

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
    headline: Message
    sentence: Message
    is_on_pages: bool = True  # False for what they show in some other way


_WORDINGS: dict[str, _Wording] = {
    SeatNoticeKind.PAUSE_PROPOSED: _Wording(
        Message("Pause the game?"),
        Message("{name} wants to pause the game. The clock runs until everyone agrees."),
        is_on_pages=False,
    ),
    SeatNoticeKind.CALL_OFF_PROPOSED: _Wording(
        Message("Call the game off?"),
        Message("{name} wants to call the game off, with no winner. Everyone must agree."),
        is_on_pages=False,
    ),
    SeatNoticeKind.PAUSE_DROPPED: _Wording(
        Message("No pause"), Message("Not everyone agreed to pause the game.")
    ),
    SeatNoticeKind.CALL_OFF_DROPPED: _Wording(
        Message("The game goes on"), Message("Not everyone agreed to call the game off.")
    ),
    SeatNoticeKind.PAUSED: _Wording(
        Message("Game paused"),
        Message("The game is paused until {paused_until}. Any player can end the pause sooner."),
        is_on_pages=False,
    ),
    SeatNoticeKind.RESUMED: _Wording(
        Message("The game goes on"), Message("The pause has ended."), is_on_pages=False
    ),
    SeatNoticeKind.STOOD_IN: _Wording(
        Message("A stand-in took a seat"),
        Message("{name} missed too many turns, so a stand-in has their seat."),
    ),
    SeatNoticeKind.SEAT_TAKEN_BACK: _Wording(
        Message("A player is back"), Message("{name} took their seat back.")
    ),
    SeatNoticeKind.VACATION: _Wording(
        Message("Vacation"),
        Message(
            "{name} is on vacation from {first_day} until {last_day}. "
            "Their clock stops for that time."
        ),
    ),
    SeatNoticeKind.VACATION_CANCELLED: _Wording(
        Message("No vacation"), Message("{name} cancelled their vacation.")
    ),
    SeatNoticeKind.VACATION_CUT_SHORT: _Wording(
        Message("A player is back"), Message("{name} ended their vacation early.")
    ),
    SeatNoticeKind.OFFER_ACCEPTED: _Wording(
        Message("Offer accepted"),
        # Translators: {terms} is as in "2 wood for 1 ore".
        Message("{name} accepted your offer of {terms}."),
        is_on_pages=False,
    ),
    SeatNoticeKind.OFFER_DECLINED: _Wording(
        Message("Offer declined"),
        # Translators: {terms} is as in "2 wood for 1 ore".
        Message("{name} declined your offer of {terms}."),
    ),
    SeatNoticeKind.OFFER_WITHDRAWN: _Wording(
        Message("Offer withdrawn"),
        # Translators: {terms} is as in "2 wood for 1 ore".
        Message("{name} withdrew the offer of {terms}."),
    ),
    SeatNoticeKind.OFFER_LAPSED: _Wording(
        Message("Offer ended"),
        # Translators: {terms} is as in "2 wood for 1 ore".
        Message("Your offer of {terms} has ended, because nobody is left who can pay."),
    ),
    SeatNoticeKind.INVITATION_DECLINED: _Wording(
        Message("Invitation declined"),
        Message("{name} declined your invitation, so the seat is still free."),
        is_on_pages=False,
    ),
    SeatNoticeKind.ADDRESS_DECLINED: _Wording(
        Message("Invitation declined"),
        Message("Someone you invited by email declined, so the seat is still free."),
        is_on_pages=False,
    ),
    SeatNoticeKind.SEAT_GIVEN_UP: _Wording(
        Message("A seat is free"),
        Message("{name} left before the start, so a seat is free."),
        is_on_pages=False,
    ),
    SeatNoticeKind.SHARED: _Wording(
        Message("Game shared"), Message("{name} made a link that lets others watch this game.")
    ),
    SeatNoticeKind.DEADLINE_EXTENDED: _Wording(
        Message("More time"), Message("Staff added time to this turn.")
    ),
    SeatNoticeKind.TITLE_REMOVED: _Wording(
        Message("Title removed"), Message("Staff removed the title of your game.")
    ),
    SeatNoticeKind.MESSAGE_REMOVED: _Wording(
        Message("Message removed"), Message("Staff removed one of your chat messages.")
    ),
    SeatNoticeKind.NUDGED: _Wording(
        Message("You were nudged"), Message("{name} reminds you that it is your turn.")
    ),
    SeatNoticeKind.UNSEATED: _Wording(
        Message("A seat is free"),
        Message("The host removed {name} from the game."),
        is_on_pages=False,
    ),
    SeatNoticeKind.NOW_HOST: _Wording(
        Message("You are the host"), Message("The host left, so you are the host now.")
    ),
    SeatNoticeKind.BOT_SEATED: _Wording(
        Message("A bot joined"), Message("{name} gave a seat to a bot, so the game is unrated.")
    ),
    SeatNoticeKind.STARTED_SHORT: _Wording(
        Message("Game started"),
        Message("{name} started the game without waiting for more players."),
    ),
    SeatNoticeKind.SETTINGS_PROPOSED: _Wording(
        Message("Change the settings?"),
        # Translators: {terms} is a list, as in "3 players; no private messages".
        Message("{name} wants to change the settings: {terms}. Everyone must agree."),
        is_on_pages=False,
    ),
    SeatNoticeKind.SETTINGS_CHANGED: _Wording(
        Message("Settings changed"),
        # Translators: {terms} is a list, as in "3 players; no private messages".
        Message("The settings have changed: {terms}."),
    ),
    SeatNoticeKind.SETTINGS_KEPT: _Wording(
        Message("The settings stay"), Message("The settings stay as they were.")
    ),
    SeatNoticeKind.HANDOVER_PROPOSED: _Wording(
        Message("Let a new player in?"),
        Message("{name} wants to give a stand-in's seat to a new player. Everyone must agree."),
        is_on_pages=False,
    ),
    SeatNoticeKind.YOUR_SEAT_ON_OFFER: _Wording(
        Message("You may lose your seat"),
        Message("{name} wants to give your seat to a new player. To keep it, take it back now."),
    ),
    SeatNoticeKind.HANDOVER_AGREED: _Wording(
        Message("A new player can join"),
        Message("Everyone agreed to let a new player in. Open the game to get the link for them."),
        is_on_pages=False,
    ),
    SeatNoticeKind.HANDOVER_DROPPED: _Wording(
        Message("The stand-in stays"), Message("The seat will not go to a new player.")
    ),
    SeatNoticeKind.CHANNEL_CONNECTED: _Wording(
        Message("Group channel connected"),
        Message("{name} connected a group channel. We post turns, conquests and the result there."),
    ),
    SeatNoticeKind.CHANNEL_DISCONNECTED: _Wording(
        Message("Group channel disconnected"), Message("{name} disconnected the group channel.")
    ),
    SeatNoticeKind.HANDED_OVER: _Wording(
        Message("A new player"),
        Message("{name} took over from the stand-in, so the game is unrated."),
    ),
    SeatNoticeKind.OWN_DEVICE: _Wording(
        Message("A seat has moved"),
        Message("{name} took over a seat that was played on a shared device."),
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
    return str(_WORDINGS[(asking or seat_notices)[-1].kind].headline)


def sentences(
    seat_notices: Sequence[SeatNotice], game: Game, players: Sequence[Player], reader: Player
) -> list[str]:
    assert reader.user is not None
    zone = reader.user.keeper.zone
    people = {each.user_id: each.user for each in players if each.user}

    def name_of(user_id: int | None) -> str:
        if user_id is None:
            # Translators: In place of a player's name, at the start of a sentence.
            return t("A bot")
        return (people.get(user_id) or User.objects.get(pk=user_id)).display_name

    def day(timestamp: float) -> str:
        return when(datetime.fromtimestamp(timestamp, zone), "day", zone)

    def sentence(notice: SeatNotice) -> str:
        if notice.kind == SeatNoticeKind.UNSEATED and notice.by is None:
            return t("The host removed a bot from the game.")
        return _WORDINGS[notice.kind].sentence.filled(
            name=name_of(notice.by),
            first_day=notice.span and day(notice.span[0]),
            last_day=notice.span and day(notice.span[-1]),
            paused_until=game.paused_until and day(game.paused_until.timestamp()),
            terms=_terms_in_words(notice),
        )

    return list(dict.fromkeys(map(sentence, seat_notices)))


def _terms_in_words(seat_notice: SeatNotice) -> str:
    if isinstance(terms := seat_notice.terms, list):
        return "; ".join(changes_in_words(terms))
    return worded(terms)  # an offer's, or the English of an older row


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
            changes = proposal.get("changes", proposal.get("words"))  # older rows have words
            return changes == seat_notice.terms and reader.pk not in proposal["agreed"]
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
