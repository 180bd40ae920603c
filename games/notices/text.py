"""Writes what a notice says. That happens when it is sent, from the game as it then stands."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from accounts.links import site_link, through_sign_in
from accounts.models import MailTopic, User
from accounts.text_direction import isolated
from games.bots.threats import is_castle_safe
from games.engine.cards import Cards, describe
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
from games.store.unreadable import board_for_lists
from languages.messages import Message, t
from languages.times import duration, when

_NEVER_STARTED: dict[str, Message] = {
    Ending.CANCELLED: Message("The game was cancelled before it started."),
    Ending.UNFILLED: Message(
        "The game was closed, because a seat was still free after {count} day.",
        "The game was closed, because a seat was still free after {count} days.",
        count=OPEN_FOR.days,
    ),
}
_PENALTIES = {
    Penalty.PLAYED: Message("If your time runs out, a stand-in plays this turn for you."),
    Penalty.PASSED: Message("If your time runs out, you miss this turn."),
    Penalty.TAKEN_OVER: Message("If your time runs out, a stand-in takes your seat."),
    Penalty.FORFEIT: Message("If your time runs out, you are out of the game."),
    Penalty.ABANDONED: Message("If your time runs out, the game ends with no winner."),
}
_WHY_OUT: dict[str, Message] = {
    Cause.FORFEIT: Message(
        "You missed {count} turn in a row, so you are out of the game.",
        "You missed {count} turns in a row, so you are out of the game.",
        count=MISSES_TO_FORFEIT,
    ),
    Cause.ACCOUNT_CLOSED: Message("Your account was suspended, so you are out of the game."),
    Cause.WITHDRAWAL: Message("You are no longer in the tournament, so you are out of the game."),
}


@dataclass(frozen=True)
class NoticeText:
    headline: str
    says: list[str]
    button: str = field(default_factory=lambda: t("Open the game"))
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
    is_private: bool = False  # there would be no notice but for a private message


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
    site, name = settings.SITE_NAME, name_of(table.game)
    untitled = f"{site} ({name})"
    if others:
        # Translators: a mail's name for a game, as in "Domination with Ann and Bob (Bold Otter)".
        untitled = t("{site} with {players} ({game})", site=site, players=others, game=name)
    path = reverse("game", args=[table.game.pk])
    # A call to a turn names no seat, so that it opens whichever of theirs is then to move.
    names_seat = player and len(kept) > 1 and table.has_started and not text.deadline
    acting = f"&as={player.seat}" if player and names_seat else ""
    link = text.link or (
        f"{site_link('game', table.game.pk)}?mine{acting}" if player else through_sign_in(path)
    )
    return replace(text, game_name=table.game.display_title or untitled, link=link)


def _for_companion(text: NoticeText, notice: Notice, player: Player) -> NoticeText:
    """Says who is meant by "you" in a notice that their owner gets."""
    # Translators: `headline` is a mail's whole headline, such as "Trade offer".
    heading = t("For {name}: {headline}", name=player.name, headline=text.headline)
    if notice.topic == MailTopic.TURN:
        heading = t("{name}’s turn", name=player.name)
    whose = t("This is for {name}, who plays on your device.", name=player.name)
    return replace(text, headline=heading, says=[whose, *text.says])


def _when(moment: datetime, reader: User) -> str:
    return when(moment, "weekday_day_time+zone", reader.zone)


def _pace(table: Table) -> list[str]:
    if table.game.rolls == 1:
        return []
    return [
        t(
            "The pace is {pace}, so each turn has {count} roll.",
            "The pace is {pace}, so each turn has {count} rolls.",
            pace=table.game.pace,
            count=table.game.rolls,
        )
    ]


def _why_stopped(table: Table, player: Player) -> list[str]:
    says = [reason] if (reason := why_called(table, player)) else []
    if player.orders_stopped:
        says += [t("Your standing orders stopped."), str(OrdersStop(player.orders_stopped).label)]
    return says


def _turn(notice: Notice, table: Table, player: Player) -> NoticeText:
    game, state = table.game, table.state
    placing = state.phase == "setup"
    says = [
        t("Choose an island for your castle.")
        if placing
        else t("It is round {round}.", round=state.round)
    ]
    if state.rules.rolls > 1 and state.phase == "income":
        says.append(
            t(
                "You have {count} roll to take.",
                "You have {count} rolls to take.",
                count=state.rolls_left,
            )
        )
    if notice.topic == MailTopic.TURN and notice.occasion:
        says.append(t("The pause has ended."))
    says += _why_stopped(table, player)
    says += [
        t("{name} offers to give up.", name=bot.name)
        for bot in concessions(table, player)
        if bot.is_asked
    ]
    says += _terms_of_return(table, player)
    if game.stops_at and game.stops_at == game.deadline:
        last_day = _when(game.stops_at, notice.user)
        says.append(t("The game stops on its last day, {time}.", time=last_day))
    # As on the pages, the turn's own time comes first for as long as any of it is left.
    due, reserve = game.deadline, ""
    if due and game.reserve_from and timezone.now() < game.reserve_from < due:
        reserve = t("After that, your extra time lasts until {time}.", time=_when(due, notice.user))
        due = game.reserve_from
    danger = Narrator(state.board, table.names, player.seat).castle_danger(state)
    return NoticeText(
        t("Your turn"),
        says,
        t("Place your castle") if placing else t("Take your turn"),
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
    return replace(text, headline=t("You were nudged"), says=says)


def _reminder(notice: Notice, table: Table, player: Player) -> NoticeText:
    if notice.occasion == NUDGE:
        return _nudge(notice, table, player)
    penalty = str(_PENALTIES[penalty_for_next_miss(table, player, MISSES_TO_FORFEIT)])
    if table.state.phase == "setup":
        penalty = t("If your time runs out, your castle is placed for you.")
    says = [t("The game is still waiting for you."), penalty]
    says += _why_stopped(table, player)
    says += _terms_of_return(table, player)
    return replace(_turn(notice, table, player), headline=t("Time is running out"), says=says)


def _missed(notice: Notice, table: Table, player: Player) -> NoticeText:
    story = story_for(table, player)
    if player.stood_in and player.is_in and not table.game.is_over:
        says = [
            t(
                "You missed {count} turn in a row, so a stand-in now plays for you.",
                "You missed {count} turns in a row, so a stand-in now plays for you.",
                count=MISSES_TO_FORFEIT,
            ),
            t("You can take your seat back whenever you like."),
            *_terms_of_return(table, player),
        ]
        return NoticeText(
            t("A stand-in has your seat"), says, t("Take your seat back"), story=story
        )
    says = [
        t("Your time ran out, so a stand-in played the turn for you.")
        if table.game.stand_ins
        else t("Your time ran out, so your turn was ended for you.")
    ]
    if player.misses_in_a_row and player.is_in and not table.game.is_over:
        says += [
            # Translators: it counts turns.
            t(
                "You have missed {count} in a row.",
                "You have missed {count} in a row.",
                count=player.misses_in_a_row,
            ),
            # Translators: it counts turns.
            t(
                "If you miss {count} in a row, you lose your seat.",
                "If you miss {count} in a row, you lose your seat.",
                count=MISSES_TO_FORFEIT,
            ),
        ]
    return NoticeText(t("You missed a turn"), says, story=story)


def _terms_of_return(table: Table, player: Player) -> list[str]:
    return [terms] if (terms := result_text.terms_of_return(table.game, player)) else []


def _offer(notice: Notice, table: Table, player: Player) -> NoticeText:
    says, offers = [], offers_awaiting(table, player)
    notes = notes_on(offers, player) if _may_quote(notice, player.user_id) else {}
    for offer in offers:
        says.append(
            # Translators: `given` and `wanted` are cards, such as "2 wood and 1 ore".
            t(
                "{name} offers {given} for your {wanted}.",
                name=table.names[offer.seat],
                given=describe(offer.give_cards),
                wanted=describe(offer.get_cards),
            )
        )
        if note := notes.get(offer.pk):
            # Translators: the note is from the one player who made the offer.
            says.append(t("Their note says: “{note}”", note=isolated(note.text)))
    private = {
        each.writer_id: each.number for each in notes.values() if isinstance(each, PrivateMessage)
    }
    return NoticeText(
        t("Trade offer"),
        says,
        t("Answer the offer"),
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
    says = [t("{writer} wrote to you privately.", writer=writer)]
    if last.reader_id != notice.user_id:
        says = [t("{writer} wrote to {reader} privately.", writer=writer, reader=reader)]
    if is_quoted := _may_quote(notice, last.reader_id):
        # Translators: a player's words, in your language's quotation marks.
        says += [t("“{words}”", words=isolated(each.text)) for each in messages]
    seat = next(each.seat for each in table.players if each.user_id == last.reader_id)
    acting = f"&as={seat}" if len(table.kept_by(notice.user_id)) > 1 else ""
    return NoticeText(
        t("Private message"),
        says,
        t("Open the chat"),
        link=f"{site_link('game', table.game.pk)}?mine{acting}#chat",
        answers=last.number,
        takes_reply=is_quoted,
        is_private=True,
    )


def _start(notice: Notice, table: Table, player: Player) -> NoticeText:
    names = list(table.names)
    names[player.seat_number] = t("{name} (you)", name=names[player.seat_number])
    says = [
        t("Every seat is taken, and the map is {map}.", map=_map_name(table)),
        *_pace(table),
        t("First you each place a castle, in this order: {players}.", players=names[::-1]),
        t("Then you take turns, in this order: {players}.", players=names),
    ]
    return NoticeText(t("Game started"), says)


def _knocked_out(notice: Notice, table: Table, player: Player) -> NoticeText:
    why = _WHY_OUT.get(player.out_because, t("You lost your castle, so you are out of the game."))
    says = [str(why), t("You can watch how it ends.")]
    # Translators: `place` is as in "3rd of 4".
    says.append(t("Your place is {place}.", place=result_text.place_so_far(table.players, player)))
    return NoticeText(
        t("You are out"), says, t("Watch the game"), story=story_for(table, player, most=6)
    )


def _ending(table: Table, reader: Player | None) -> NoticeText:
    if not table.has_started:
        why = _NEVER_STARTED.get(table.game.ending, t("Staff closed the game."))
        return NoticeText(t("Game closed"), [str(why)])
    return NoticeText(
        t("Game over"), [" ".join(result_text.how_it_ended(table, reader))], t("See how it ended")
    )


def _end(notice: Notice, table: Table, player: Player) -> NoticeText:
    game, text = table.game, _ending(table, player)
    if not table.has_started:
        return text
    says = [*text.says]
    if player.misses_in_a_row >= MISSES_TO_FORFEIT:
        says.append(
            t(
                "You had missed {count} turn in a row.",
                "You had missed {count} turns in a row.",
                count=MISSES_TO_FORFEIT,
            )
        )
    says += result_text.what_it_counts_for(table, player)
    for row in result_text.rating_changes(table):
        if row.seat == player.seat:
            says.append(
                t("Your rating is now {rating} ({change}).", rating=row.after, change=row.change)
            )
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
            t("You have no seat"), says, t("Find another game"), link=link, can_be_muted=False
        )
    return replace(_for_seatless_host(notice, table), can_be_muted=False)


def _for_seatless_host(notice: Notice, table: Table) -> NoticeText:
    if notice.topic == MailTopic.START:
        return NoticeText(
            t("Game started"), [t("The game that you set up has started.")], t("Watch the game")
        )
    if notice.topic == MailTopic.END:
        return _ending(table, None)
    says = [
        t("{name} declined the invitation.", name=each.recipient_for(notice.user_id))
        for each in unanswered(table)
        if each.declined
    ]
    says.append(
        t(
            "{count} seat is free in the game that you set up.",
            "{count} seats are free in the game that you set up.",
            count=seats_free(table),
        )
    )
    return NoticeText(t("A seat is free"), says)


def _invitation(notice: Notice, table: Table) -> NoticeText:
    game = table.game
    invitation = game.invitations.get(pk=notice.occasion)
    inviter = invitation.inviter
    says = [
        t(
            "{name} invites you to a game for {count} player.",
            "{name} invites you to a game for {count} players.",
            name=inviter.display_name,
            count=game.seats,
        ),
        t("The map is {map}.", map=_map_name(table)),
        # Translators: `group` is the name of a club or a tournament.
        *([t("It is part of {group}.", group=game.display_group)] if game.group_label else []),
        t("You have {duration} for each turn.", duration=duration(game.turn_time)),
        *_pace(table),
        *(
            t(
                "{name} plays on {keeper}’s device.",
                name=each.name,
                keeper=each.user.keeper.display_name,
            )
            for each in table.players
            if each.user and each.is_companion
        ),
    ]
    if until := promised_until(invitation):
        says.append(t("A seat is held for you until {time}.", time=_when(until, notice.user)))
    else:
        closes = _when(game.created_at + OPEN_FOR, notice.user)
        says.append(t("The game closes if a seat is still free on {time}.", time=closes))
    return NoticeText(t("Invitation"), says, t("See the invitation"))


def _map_name(table: Table) -> str:
    return isolated(board_for_lists(table.game.map_id).translated_name)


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
