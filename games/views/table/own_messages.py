"""Deleting one's own message, and posting or discarding the held words of a reply by mail."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.models import User
from domination_site._htmx import HtmxRequest
from games.engine.errors import Malformed
from games.forms.table import read_whole
from games.selectors.access import visible_table
from games.selectors.table import chat_for
from games.services import own_messages
from games.views.table.replies import Done, seen, sign_in_first, table_post, user_of


@require_http_methods(["GET", "HEAD", "POST"])
def delete_message(request: HtmxRequest, game_id: str) -> HttpResponse:
    if request.method == "POST":
        return _delete(request, game_id)
    if (user := user_of(request)) is None:
        return sign_in_first(request, request.get_full_path())
    table = visible_table(game_id, user.pk)
    player, number = table.player_of(user.pk), seen(request.GET, "message")
    message = chat_for(player).filter(pk=number or 0).first() if player else None
    if message is None or message.writer != user:
        raise Http404("That message isn't yours.")
    if not message.text:  # as on Back, after deleting it
        return redirect(reverse("game", args=[game_id], fragment="chat"))
    context = {"game": table.game, "message": message}
    return render(request, "games/table/delete_message.html", context)


@table_post
def _delete(request: HttpRequest, user: User, game_id: str) -> Done:
    table = own_messages.delete_message(game_id, user, read_whole(request.POST, "message"))
    return Done(table, anchor="chat")


@table_post
def settle_held_words(request: HttpRequest, user: User, game_id: str) -> Done:
    held, choice = read_whole(request.POST, "held"), request.POST.get("do")
    if choice not in ("post", "discard"):
        raise Malformed("Choose to post the words or to discard them.")
    table = own_messages.settle_held_words(game_id, user, held, post=choice == "post")
    return Done(table, anchor="chat")
