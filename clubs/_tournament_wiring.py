"""What tournaments ask `games` and their clubs to tell them."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.timezone import localtime

from accounts.models import User
from clubs.selectors._tournament_lists import coming_up
from clubs.selectors._tournaments import export, wins_of
from clubs.services import _leavers, _signals, _stages, _tournaments
from games import _extensions
from games._extensions import Link, Topic

_MARKS_SHOWN = 12
_COMING_SHOWN = 4


def connect() -> None:
    _extensions.add_job("clubs.run_tournaments", 2, _stages.run_tournaments)
    _extensions.api_routers.append("clubs.api._tournaments.router")
    _extensions.exports.append(export)
    _extensions.account_erased.connect(_leavers.on_account_closed)
    _extensions.account_suspended.connect(_leavers.on_suspension)
    _signals.member_left.connect(_leavers.on_member_left)
    _signals.club_closed.connect(_tournaments.close_with_club)
    _extensions.nav_links.append(_nav_links)
    _extensions.my_links.append(_my_links)
    _extensions.staff_links.append(_staff_links)
    _extensions.profile_marks.append(_marks)
    _extensions.help_topics["tournaments"] = Topic(
        "Tournaments and leagues", "Entering, points, and when they end"
    )


def _nav_links(_: HttpRequest) -> list[Link]:
    return [Link("Tournaments", reverse("tournaments"))]


def _my_links(user: User) -> list[Link]:
    links = []
    for tournament, is_entered in coming_up(user, _COMING_SHOWN):
        day = format_date(localtime(tournament.starts_at), "j F")
        state = (
            f"you are in, and it starts on {day}"
            if is_entered
            else f"open for entries, starts on {day}"
        )
        links.append(Link(f"{tournament.display_name}: {state}", tournament.get_absolute_url()))
    return links


def _staff_links(_: HttpRequest) -> list[Link]:
    return [Link("Tournaments", reverse("staff_tournaments"))]


def _marks(user: User, viewer_id: int | None) -> list[Link]:
    wins = wins_of(user, viewer_id)[:_MARKS_SHOWN]
    return [Link(f"Won {each.display_name}", each.get_absolute_url()) for each in wins]
