"""Writes what a notice says. That happens when it is sent, from the game as it then stands."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from accounts.links import site_link, through_sign_in
from accounts.models import MailTopic, User
from accounts.text_direction import isolated
from games.bots.threats import is_castle_safe
from games.engine.cards import Cards, describe
from games.engine.text import printable_name
from games.lobby.game_settings import seats_free
from games.lobby.lost_seats import lost_seat
from games.models import Cause, Ending, Notice, OrdersStop, Player, PrivateMessage
from games.models.limits import MISSES_TO_FORFEIT, OPEN_FOR
from games.narration import Narrator
from games.notices.private_messages import messages_to_tell
from games.notices.recent_events import BoardPicture, Story, lead_and_view, story_for
from games.notices.recheck import offers_awaiting, seat_notices_to_send
from games.play import result_text
from games.play.autopilot.plans import why_called
from games.play.clocks.timeouts import Penalty, penalty_for_next_miss
from games.play.concession_queries import concessions
from games.play.game_names import name_of
from games.play.nudges import NUDGE
from games.play.seat_notice_text import headline, sentences, still_true
from games.store.held_seats import promised_until, unanswered
from games.store.private_messages import notes_on
from games.store.seat_notices import SeatNoticeKind
from games.store.table import Table
from languages.formats import listed
from languages.times import duration
from web.plurals import counted

_NEVER_STARTED: dict[str, str] = {
    Ending.CANCELLED: "The game was cancelled before it started.",
    Ending.UNFILLED: (
        f"The game was closed, because a seat was still free after {OPEN_FOR.days} days."
    ),
}
_PENALTIES = {
    Penalty.PLAYED: "If your time runs out, a stand-in plays this turn for you.",
    Penalty.PASSED: "If your time runs out, you miss this turn.",
    Penalty.TAKEN_OVER: "If your time runs out, a stand-in takes your seat.",
    Penalty.FORFEIT: "If your time runs out, you are out of the game.",
    Penalty.ABANDONED: "If your time runs out, the game ends with no winner.",
}
_WHY_OUT: dict[str, str] = {
    Cause.FORFEIT: f"You missed {MISSES_TO_FORFEIT} turns in a row, so you are out of the game.",
    Cause.ACCOUNT_CLOSED: "Your account was suspended, so you are out of the game.",
    Cause.WITHDRAWAL: "You are no longer in the tournament, so you are out of the game.",
}


@dataclass(frozen=True)
class NoticeText:
    headline: str
    says: list[str]
    button: str = "Open the game"
    danger: str | None = None
    # The castle; with no danger either, it is too close to say. It is slow, and only a mail asks.
    is_safe: Callable[[], bool] = lambda: False
    deadline: str = ""
    reserve: str = ""
    hand: Cards | None = None
    story: Story | None = None
    game_name: str = ""
    link: str = ""
    can_be_muted: bool = True
    lead: str = ""  # the one thing in the story that matters most
    view: BoardPicture | None = None
    review_link: str = ""
    answers: int | None = None  # the private message whose writer gets a reply by mail
    takes_reply: bool = True


def text_of_notice(notice: Notice, table: Table) -> NoticeText:
    player = table.player_of(notice.seat_user_id)
    text = _WORDINGS[notice.topic](notice, table, player) if player else _seatless(notice, table)
    if player and text.story:
        lead, view = lead_and_view(table, player, text.story)
        # Once it is over for the reader, nothing matters more than what the notice itself says.
        plays_on = player.is_in and not table.game.is_over
        text = replace(text, lead=lead if plays_on else "", view=view)
    if player and notice.companion_id:
        text = _for_companion(text, notice, player)
    kept = table.kept_by(notice.user_id)
    others = [
        name for name, each in zip(table.names, table.players, strict=True) if each not in kept
    ]
    untitled = f"{settings.SITE_NAME} with {listed(others)}" if others else settings.SITE_NAME
    untitled += f" ({name_of(table.game)})"
    path = reverse("game", args=[table.game.pk])
    # A call to a turn names no seat, so that it opens whichever of theirs is then to move.
    names_seat = player and len(kept) > 1 and table.has_started and not text.deadline
    acting = f"&as={player.seat}" if player and names_seat else ""
    link = text.link or (
        f"{site_link('game', table.game.pk)}?mine{acting}" if player else through_sign_in(path)
    )
    return replace(text, game_name=isolated(table.game.title) or untitled, link=link)


def _for_companion(text: NoticeText, notice: Notice, player: Player) -> NoticeText:
    """Says who is meant by "you" in a notice that their owner gets."""
    is_turn = notice.topic == MailTopic.TURN
    return replace(
        text,
        headline=f"{player.name}’s turn" if is_turn else f"For {player.name}: {text.headline}",
        says=[f"This is for {player.name}, who plays on your device.", *text.says],
    )


def _when(moment: datetime, reader: User) -> str:
    return format_date(moment.astimezone(reader.zone), "l j F, H:i T")


def _pace(table: Table) -> list[str]:
    game = table.game
    return (
        [f"The pace is {game.pace}, so each turn has {counted(game.rolls, 'roll')}."]
        if game.rolls > 1
        else []
    )


def _why_stopped(table: Table, player: Player) -> list[str]:
    says = [reason] if (reason := why_called(table, player)) else []
    if player.orders_stopped:
        says.append(f"Your standing orders stopped. {OrdersStop(player.orders_stopped).label}")
    return says


def _turn(notice: Notice, table: Table, player: Player) -> NoticeText:
    game, state = table.game, table.state
    placing = state.phase == "setup"
    says = ["Choose an island for your castle." if placing else f"It is round {state.round}."]
    if state.rules.rolls > 1 and state.phase == "income":
        says.append(f"You have {counted(state.rolls_left, 'roll')} to take.")
    if notice.topic == MailTopic.TURN and notice.occasion:
        says.append("The pause has ended.")
    says += _why_stopped(table, player)
    says += [f"{bot.name} offers to give up." for bot in concessions(table, player) if bot.is_asked]
    says += _terms_of_return(table, player)
    if game.stops_at and game.stops_at == game.deadline:
        says.append(f"The game stops on its last day, {_when(game.stops_at, notice.user)}.")
    # As on the pages, the turn's own time comes first for as long as any of it is left.
    due, reserve = game.deadline, ""
    if due and game.reserve_from and timezone.now() < game.reserve_from < due:
        reserve = f"After that, your extra time lasts until {_when(due, notice.user)}."
        due = game.reserve_from
    danger = Narrator(state.board, table.names, player.seat).castle_danger(state)
    return NoticeText(
        "Your turn",
        says,
        "Place your castle" if placing else "Take your turn",
        danger=danger,
        is_safe=cache(
            lambda: not (placing or danger) and is_castle_safe(state, player.seat_number)
        ),
        deadline=_when(due, notice.user) if due else "",
        reserve=reserve,
        hand=None if placing else player.hand,
        story=story_for(table, player),
    )


def _nudge(notice: Notice, table: Table, player: Player) -> NoticeText:
    game, text = table.game, _turn(notice, table, player)
    nudges = [
        each
        for each in still_true(game, table.players, player)
        if each.kind == SeatNoticeKind.NUDGED
    ]
    says = [*sentences(nudges, game, table.players, player), *text.says]
    return replace(text, headline="You were nudged", says=says)


def _reminder(notice: Notice, table: Table, player: Player) -> NoticeText:
    if notice.occasion == NUDGE:
        return _nudge(notice, table, player)
    penalty = _PENALTIES[penalty_for_next_miss(table, player, MISSES_TO_FORFEIT)]
    if table.state.phase == "setup":
        penalty = "If your time runs out, your castle is placed for you."
    says = ["The game is still waiting for you.", penalty]
    says += _why_stopped(table, player)
    says += _terms_of_return(table, player)
    return replace(_turn(notice, table, player), headline="Time is running out", says=says)


def _missed(notice: Notice, table: Table, player: Player) -> NoticeText:
    story = story_for(table, player)
    if player.stood_in and player.is_in and not table.game.is_over:
        says = [
            f"You missed {MISSES_TO_FORFEIT} turns in a row, so a stand-in now plays for you.",
            "You can take your seat back whenever you like.",
            *_terms_of_return(table, player),
        ]
        return NoticeText("A stand-in has your seat", says, "Take your seat back", story=story)
    says = [
        "Your time ran out, so a stand-in played the turn for you."
        if table.game.stand_ins
        else "Your time ran out, so your turn was ended for you."
    ]
    if player.misses_in_a_row and player.is_in and not table.game.is_over:
        says.append(
            f"You have missed {player.misses_in_a_row} in a row. If you miss {MISSES_TO_FORFEIT} "
            "in a row, you lose your seat."
        )
    return NoticeText("You missed a turn", says, story=story)


def _terms_of_return(table: Table, player: Player) -> list[str]:
    return [terms] if (terms := result_text.terms_of_return(table.game, player)) else []


def _offer(notice: Notice, table: Table, player: Player) -> NoticeText:
    says, offers = [], offers_awaiting(table, player)
    notes = notes_on(offers, player) if _may_quote(notice, player.user_id) else {}
    for offer in offers:
        says.append(
            f"{table.names[offer.seat]} offers {describe(offer.give_cards)} "
            f"for your {describe(offer.get_cards)}."
        )
        if note := notes.get(offer.pk):
            says.append(f"Their note says: “{isolated(note.text)}”")
    private = {
        each.writer_id: each.number for each in notes.values() if isinstance(each, PrivateMessage)
    }
    return NoticeText(
        "Trade offer",
        says,
        "Answer the offer",
        hand=player.hand,
        answers=next(iter(private.values()), None),
        takes_reply=len(private) < 2,  # or it could reach the wrong one
    )


def _may_quote(notice: Notice, reader_id: int | None) -> bool:
    """Private words go only to their reader's own mailbox. Others may see an alert."""
    return notice.route is None and notice.user_id == reader_id


def _private_messages(notice: Notice, table: Table, player: Player) -> NoticeText:
    messages = messages_to_tell(notice, table)
    last = messages[-1]
    writer, reader = last.writer.display_name, last.reader.display_name
    says = [f"{writer} wrote to you privately."]
    if last.reader_id != notice.user_id:
        says = [f"{writer} wrote to {reader} privately."]
    if is_quoted := _may_quote(notice, last.reader_id):
        says += [f"“{isolated(each.text)}”" for each in messages]
    seat = next(each.seat for each in table.players if each.user_id == last.reader_id)
    acting = f"&as={seat}" if len(table.kept_by(notice.user_id)) > 1 else ""
    return NoticeText(
        "Private message",
        says,
        "Open the chat",
        link=f"{site_link('game', table.game.pk)}?mine{acting}#chat",
        answers=last.number,
        takes_reply=is_quoted,
    )


def _start(notice: Notice, table: Table, player: Player) -> NoticeText:
    names = ["you" if seat == player.seat else name for seat, name in enumerate(table.names)]
    says = [
        f"Every seat is taken, and the map is {isolated(table.state.board.name)}.",
        *_pace(table),
        f"First you each place a castle, in this order: {listed(names[::-1])}.",
        f"Then you take turns, in this order: {listed(names)}.",
    ]
    return NoticeText("Game started", says)


def _knocked_out(notice: Notice, table: Table, player: Player) -> NoticeText:
    why = _WHY_OUT.get(player.out_because, "You lost your castle, so you are out of the game.")
    says = [why, "You can watch how it ends."]
    says.append(f"Your place is {result_text.place_so_far(table.players, player)}.")
    return NoticeText("You are out", says, "Watch the game", story=story_for(table, player, most=6))


def _ending(table: Table, reader: Player | None) -> NoticeText:
    if not table.has_started:
        why = _NEVER_STARTED.get(table.game.ending, "Staff closed the game.")
        return NoticeText("Game closed", [why])
    return NoticeText(
        "Game over", [" ".join(result_text.how_it_ended(table, reader))], "See how it ended"
    )


def _end(notice: Notice, table: Table, player: Player) -> NoticeText:
    game, text = table.game, _ending(table, player)
    if not table.has_started:
        return text
    says = [*text.says]
    if player.misses_in_a_row >= MISSES_TO_FORFEIT:
        says.append(f"You had missed {MISSES_TO_FORFEIT} turns in a row.")
    says += result_text.what_it_counts_for(table, player)
    for row in result_text.rating_changes(table):
        if row.seat == player.seat:
            says.append(f"Your rating is now {row.after} ({row.change}).")
    review = through_sign_in(reverse("review", args=[game.pk])) if game.offers_review else ""
    story = story_for(table, player, most=6)
    return replace(text, says=says, story=story, review_link=review)


def _seat_notices(notice: Notice, table: Table, player: Player) -> NoticeText:
    seat_notices = seat_notices_to_send(notice, table, player)
    return NoticeText(
        headline(seat_notices), sentences(seat_notices, table.game, table.players, player)
    )


def _seatless(notice: Notice, table: Table) -> NoticeText:
    if notice.topic == MailTopic.INVITATION:
        return _invitation(notice, table)
    if lost := lost_seat(table.game, notice.user_id):
        link = through_sign_in(reverse("open_games"))
        says = [str(lost.get_why_display())]
        return NoticeText(
            "You have no seat", says, "Find another game", link=link, can_be_muted=False
        )
    return replace(_for_seatless_host(notice, table), can_be_muted=False)


def _for_seatless_host(notice: Notice, table: Table) -> NoticeText:
    if notice.topic == MailTopic.START:
        return NoticeText(
            "Game started", ["The game that you set up has started."], "Watch the game"
        )
    if notice.topic == MailTopic.END:
        return _ending(table, None)
    says = [
        f"{each.recipient_for(notice.user_id)} declined the invitation."
        for each in unanswered(table)
        if each.declined
    ]
    free = seats_free(table)
    says.append(
        f"{free} {'seat is' if free == 1 else 'seats are'} free in the game that you set up."
    )
    return NoticeText("A seat is free", says, "Open the game")


def _invitation(notice: Notice, table: Table) -> NoticeText:
    game = table.game
    invitation = game.invitations.get(pk=notice.occasion)
    inviter = invitation.inviter
    map_name = isolated(printable_name(game.map.name))
    says = [
        f"{inviter.display_name} invites you to a game for {game.seats} players. The map is "
        f"{map_name}.",
        *([f"It is part of {isolated(game.group_label)}."] if game.group_label else []),
        f"You have {duration(game.turn_time)} for each turn.",
        *_pace(table),
        *(
            f"{each.name} plays on {each.user.keeper.display_name}’s device."
            for each in table.players
            if each.user and each.is_companion
        ),
    ]
    if until := promised_until(invitation):
        says.append(f"A seat is held for you until {_when(until, notice.user)}.")
    else:
        says.append(
            "The game closes if a seat is still free on "
            f"{_when(game.created_at + OPEN_FOR, notice.user)}."
        )
    return NoticeText("Invitation", says, "See the invitation")


_WORDINGS: dict[str, Callable[[Notice, Table, Player], NoticeText]] = {
    MailTopic.TURN: _turn,
    MailTopic.REMINDER: _reminder,
    MailTopic.MISSED: _missed,
    MailTopic.OFFER: _offer,
    MailTopic.MESSAGE: _private_messages,
    MailTopic.START: _start,
    MailTopic.KNOCKED_OUT: _knocked_out,
    MailTopic.END: _end,
    MailTopic.NEWS: _seat_notices,
}
