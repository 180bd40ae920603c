"""What a player does at the table besides playing."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest

from accounts.models import User
from domination_site._repeats import safe_to_repeat
from games.engine.errors import Malformed
from games.forms.table import OrdersForm, read_whole
from games.models._limits import MAX_NOTES_LENGTH
from games.selectors.access import visible_table
from games.services import _concessions, _nudges, chat, orders, prompts, timeouts, votes
from games.services.locking import seated
from games.services.texts import clean_text
from games.store.table import Table
from games.views.table.replies import Done, table_post

_OPTIONS: dict[str, Callable[[str, User], Table]] = {
    "pause": votes.vote_to_pause,
    "no_pause": partial(votes.vote_to_pause, agree=False),
    "resume": votes.resume,
    "call_off": votes.vote_to_call_off,
    "no_call_off": partial(votes.vote_to_call_off, agree=False),
    "take_seat_back": timeouts.take_seat_back,
}
_CONCESSIONS = {
    f"{word}_{seat}": (seat, word == "concession")
    for word in ("concession", "no_concession")
    for seat in range(4)
}
_NOTICES = {
    "pause": "You agree to a pause.",
    "call_off": "You agree to call the game off.",
    "resume": "The game goes on.",
    "take_seat_back": "The seat is yours again.",
}


@table_post
def say(request: HttpRequest, user: User, game_id: str) -> Done:
    return Done(chat.say(game_id, user, request.POST.get("text", "")), anchor="chat")


@safe_to_repeat
@table_post
def mark_read(request: HttpRequest, user: User, game_id: str) -> Done:
    table = visible_table(game_id, user.pk)
    seated(table, user).unread_messages = 0
    chat.mark_read(game_id, user)
    return Done(table, anchor="chat")


@safe_to_repeat
@table_post
def save_notes(request: HttpRequest, user: User, game_id: str) -> Done:
    typed = request.POST.get("notes", "")
    table = chat.save_notes(game_id, user, typed, request.POST.get("notes_before"))
    if seated(table, user).notes == clean_text(typed, "Notes", MAX_NOTES_LENGTH):
        notice = "Your notes are saved."
    else:
        notice = "Your notes had changed in another tab or device. Both versions are kept."
    return Done(table, notice=notice, saved_notes=True)


@table_post
def set_orders(request: HttpRequest, user: User, game_id: str) -> Done:
    table = orders.set_orders(game_id, user, OrdersForm(request.POST).orders(), may_end_turn=False)
    player = seated(table, user)
    notice = f"Your standing orders are {'on' if player.has_orders else 'off'}."
    if player.orders_stopped:
        notice += " They start with your next turn: this one is yours to play."
    return Done(table, notice=notice)


@table_post
def choose(request: HttpRequest, user: User, game_id: str) -> Done:
    option = request.POST.get("option", "")
    if option == "hide_hints":
        table = visible_table(game_id, user.pk)
        prompts.hide_hints(user)
        return Done(table, notice="Hints are off. Your settings can turn them on again.")
    if option == "nudge":
        return Done(_nudges.nudge(game_id, user, read_whole(request.POST, "version")))
    if option in _CONCESSIONS:
        return _answer_concession(game_id, user, *_CONCESSIONS[option])
    if option not in _OPTIONS:
        raise Malformed("That isn't one of this game's options.")
    return Done(_OPTIONS[option](game_id, user), notice=_NOTICES.get(option, ""))


def _answer_concession(game_id: str, user: User, seat: int, accept: bool) -> Done:
    table = _concessions.answer(game_id, user, seat, accept)
    if not accept:
        return Done(table, notice="You play on. You can still accept under Game options.")
    waits = table.players[seat].is_in
    return Done(table, notice="You accept. It resigns once the others do too." if waits else "")
