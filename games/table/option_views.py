"""Views for chat, notes, standing orders and the game's options."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.engine.errors import Malformed
from games.models.limits import MAX_NOTES_LENGTH
from games.play import chat, nudges, private_messages, votes
from games.play.autopilot import standing_orders
from games.play.autopilot.standing_orders import Orders
from games.play.clocks import timeouts
from games.store.access import visible_table
from games.store.locking import seated
from games.store.private_messages import WholeChat
from games.store.refusals import clean_text
from games.store.table import Table
from games.table import hint_progress
from games.table.forms import read_whole
from games.table.one_device import player_asked_for
from games.table.responses import Done, is_htmx, seen, sign_in_first, table_post, user_of
from languages.messages import Message, t
from web.double_submit import safe_to_repeat
from web.drafts import keep_draft
from web.htmx import HtmxRequest

_MOST_NUMBER = 2**53  # of a message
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
    "pause": Message("You agree to a pause."),
    "call_off": Message("You agree to call the game off."),
    "resume": Message("The game goes on."),
    "take_seat_back": Message("The seat is yours again."),
}


@table_post
def say(request: HttpRequest, user: User, game_id: str) -> Done:
    text = request.POST.get("text", "")
    if not request.POST.get("to_user"):
        return Done(chat.say(game_id, user, text), anchor="chat")
    # By user and not by seat, which may have changed hands since the page was drawn.
    table, _ = private_messages.send(game_id, user, read_whole(request.POST, "to_user"), text)
    if not is_htmx(request):  # Only the choice, so that the next message goes the same way.
        keep_draft(request, game_id, only="to_user")
    return Done(table, anchor="chat")


@safe_to_repeat
@table_post
def mark_read(request: HttpRequest, user: User, game_id: str) -> Done:
    table = visible_table(game_id, user.pk)
    if seated(table, user).unread_private:
        table = private_messages.mark_read(game_id, user, seen(request.POST, "private_seen"))
    seated(table, user).unread_messages = 0
    chat.mark_read(game_id, user)
    return Done(table, anchor="chat")


@safe_to_repeat
@table_post
def save_notes(request: HttpRequest, user: User, game_id: str) -> Done:
    typed = request.POST.get("notes", "")
    table = chat.save_notes(game_id, user, typed, request.POST.get("notes_before"))
    if seated(table, user).notes == clean_text(typed, t("Notes"), MAX_NOTES_LENGTH):
        notice = t("Your notes are saved.")
    else:
        notice = t("Your notes had changed in another tab or device. Both versions are kept.")
    return Done(table, notice=notice, saved_notes=True)


@table_post
def turn_orders_off(request: HttpRequest, user: User, game_id: str) -> Done:
    table = standing_orders.set_orders(game_id, user, Orders())
    return Done(table, notice=t("Your standing orders are off."))


@table_post
def choose(request: HttpRequest, user: User, game_id: str) -> Done:
    option = request.POST.get("option", "")
    if option == "hide_hints":
        table = visible_table(game_id, user.pk)
        hint_progress.hide_hints(user)
        if user.owner_id:
            notice = t("Hints are off for {name} in this game.", name=user.display_name)
            return Done(table, notice=notice)
        return Done(table, notice=t("Hints are off. You can turn them on again in your settings."))
    if option == "nudge":
        return Done(nudges.nudge(game_id, user, read_whole(request.POST, "version")))
    if option in _CONCESSIONS:
        return _answer_concession(game_id, user, *_CONCESSIONS[option])
    if option not in _OPTIONS:
        raise Malformed("That isn't one of this game's options.")
    return Done(_OPTIONS[option](game_id, user), notice=str(_NOTICES.get(option, "")))


def _answer_concession(game_id: str, user: User, seat: int, accept: bool) -> Done:
    table = votes.answer_concession(game_id, user, seat, accept)
    if not accept:
        return Done(table, notice=t("You play on. You can still accept under Game options."))
    waits = table.players[seat].is_in
    return Done(
        table, notice=t("You accept. The bot gives up once the others accept too.") if waits else ""
    )


@require_http_methods(["GET", "HEAD", "POST"])
def delete_message(request: HtmxRequest, game_id: str) -> HttpResponse:
    if request.method == "POST":
        return _delete(request, game_id)
    if (user := user_of(request)) is None:
        return sign_in_first(request, request.get_full_path())
    table = visible_table(game_id, user.pk)
    player, number = player_asked_for(request, table), _message_number(request.GET)
    message = WholeChat(player).numbered([number]).get(number) if player else None
    if player is None or message is None or message.writer != player.user:
        raise Http404("That message isn't yours.")
    if not message.text:  # as on Back, after deleting it
        return redirect(reverse("game", args=[game_id], fragment="chat"))
    context = {"game": table.game, "message": message, "player": player}
    return render(request, "games/table/delete_message.html", context)


def _message_number(query: QueryDict) -> int:
    try:
        return read_whole(query, "message", most=_MOST_NUMBER)
    except Malformed:
        return 0


@table_post
def _delete(request: HttpRequest, user: User, game_id: str) -> Done:
    table = chat.delete_message(
        game_id, user, read_whole(request.POST, "message", most=_MOST_NUMBER)
    )
    return Done(table, anchor="chat")


@table_post
def settle_held_words(request: HttpRequest, user: User, game_id: str) -> Done:
    held, choice = read_whole(request.POST, "held"), request.POST.get("do")
    if choice not in ("post", "discard"):
        raise Malformed("Choose to post the words or to discard them.")
    table = chat.settle_held_words(game_id, user, held, post=choice == "post")
    return Done(table, anchor="chat")
