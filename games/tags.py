"""Template tags for many pages: names, lengths of time, turns waiting and other apps' links."""

from collections.abc import Iterable, Mapping, Sequence

from django import template
from django.http import HttpRequest
from django.template import Context

from accounts.models import User
from accounts.text_direction import isolated, plain
from games.engine import terms
from games.lobby import habits as lobby_habits
from games.lobby.invitations import faster_rolls, next_levels
from games.lobby.listing_text import row_of
from games.lobby.lists import count_awaited, has_never_played
from games.models import Player, extensions
from games.models.extensions import Link
from games.play.game_names import name_of
from games.store.table import Table
from languages.messages import t

register = template.Library()
register.filter("isolated", isolated)
register.filter("plain", plain)
register.filter("term", terms.term)
register.filter("counted", terms.counted)
register.filter("game_name", name_of)
register.simple_tag(row_of, name="listing_row")


@register.simple_tag(takes_context=True)
def games_awaiting(context: Context, counted: object) -> int:
    """Counts the games that await the reader, besides the one that the page is about.

    A page that has counted them already passes its figure.
    """
    if isinstance(counted, int):
        return counted
    user_id = getattr(context.get("user"), "pk", None)
    shown = getattr(context.get("game"), "pk", None)
    return count_awaited(user_id, but_in=shown) if user_id else 0


@register.simple_tag(takes_context=True)
def guests_get_no_mail(context: Context, players: Iterable[Player]) -> str:
    """Warns the reader that the guests among these players get no mail."""
    people = dict.fromkeys(each.user.keeper for each in players if each.is_in and each.user)
    return _no_mail(user for user in people if user != context.get("user"))


@register.simple_tag
def whether_told(user: User) -> str:
    return _no_mail([user.keeper]) or t("We will tell them.", context="one player")


def _no_mail(users: Iterable[User]) -> str:
    names = [user.display_name for user in users if user.is_guest]
    if not names:
        return ""
    return t(
        "{names} is a guest and gets no emails, so tell them yourself.",
        "{names} are guests and get no emails, so tell them yourself.",
        names=names,
        count=len(names),
    )


@register.inclusion_tag("games/lobby/_play_again.html")
def play_again(table: Table, player: Player) -> dict[str, object]:
    """The buttons that start the next game when this one is over."""
    return {
        "game": table.game,
        "next_levels": next_levels(table, player),
        "faster_rolls": faster_rolls(table, player),
    }


@register.simple_tag
def promptness(
    players: Sequence[Player], reader_id: int | None, habits: Mapping[int, str] | None = None
) -> str:
    """Says how soon these players usually move. A list of tables passes `habits`, read once."""
    habits = lobby_habits.habits_of(players) if habits is None else habits
    return lobby_habits.promptness(players, habits, reader_id)


register.filter("has_never_played", has_never_played)


@register.simple_tag
def nav_links(request: HttpRequest | str) -> list[Link]:
    if not isinstance(request, HttpRequest):  # an error page may be drawn without one
        return []
    return [link for links in extensions.nav_links for link in links(request)]


@register.simple_tag
def staff_links(request: HttpRequest) -> list[Link]:
    return [link for links in extensions.staff_links for link in links(request)]


@register.simple_tag
def my_links(user: User) -> list[Link]:
    return [link for links in extensions.my_links for link in links(user)]


@register.simple_tag
def profile_marks(user: User, viewer_id: int | None) -> list[Link]:
    return [mark for marks in extensions.profile_marks for mark in marks(user, viewer_id)]
