"""Keeps in the session what a refused plain form held, so that the next page can show it again."""

from django.http import HttpRequest

DRAFT = "game_draft"
_LONGEST_DRAFT = 10_000
_DRAFTED = ("text", "note", "to", "give_", "get_")


def keep_draft(request: HttpRequest, game_id: str, only: str = "") -> None:
    typed = {
        name: str(value)[:_LONGEST_DRAFT]
        for name, value in request.POST.items()
        if name.startswith(only or _DRAFTED)
    }
    if typed:
        request.session[DRAFT] = typed | {"game": game_id}


def take_draft(request: HttpRequest, game_id: str) -> dict[str, str]:
    is_here = request.session.get(DRAFT, {}).get("game") == game_id
    return dict(request.session.pop(DRAFT)) if is_here else {}
