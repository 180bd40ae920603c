"""What an open game page asks over and over: has the game changed, who is there, and the time."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from games.models import Player
from games.store.presence import check_in
from games.store.table_queries import revision_of
from games.table.responses import game_url, seen


def address(game_id: str, player: Player | None) -> str:
    user_id = player.user_id if player else None
    who = f"&who={user_id}" if user_id else ""
    return f"{game_url('game_changes', game_id)}?pass={pass_for(game_id, user_id)}{who}"


def pass_for(game_id: str, user_id: int | None = None) -> str:
    signed = f"{game_id}:{user_id}" if user_id else game_id
    return salted_hmac("game-changes", signed, algorithm="sha256").hexdigest()[:20]


def answer(request: HttpRequest, game_id: str) -> HttpResponse:
    query = request.GET
    user_id = _who(query.get("who", ""))
    if not constant_time_compare(query.get("pass", ""), pass_for(game_id, user_id)):
        raise Http404("There is no such game.")
    unchanged = seen(query, "revision") == revision_of(game_id)
    headers = {"Cache-Control": "no-store", "X-Now": f"{timezone.now().timestamp() * 1000:.0f}"}
    if user_id:
        headers["X-Here"] = " ".join(map(str, check_in(game_id, user_id, "here" in query)))
    return HttpResponse(status=204 if unchanged else 200, headers=headers)


def _who(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else None
