"""Registers tournaments with `games` and with their clubs."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.timezone import localtime

from accounts.models import User
from clubs import signals
from clubs.tournaments import leavers, stages, tournament_changes
from clubs.tournaments.queries import coming_up, export, wins_of
from games.models import extensions
from games.models.extensions import Link, Topic

_WINS_SHOWN = 12
_COMING_SHOWN = 4


def connect() -> None:
    extensions.add_job("clubs.run_tournaments", 2, stages.run_tournaments)
    extensions.api_routers.append("clubs.tournaments.api.router")
    extensions.exports.append(export)
    extensions.account_erased.connect(leavers.on_account_closed)
    extensions.account_suspended.connect(leavers.on_suspension)
    signals.member_left.connect(leavers.on_member_left)
    signals.club_closed.connect(tournament_changes.close_with_club)
    extensions.nav_links.append(_nav_links)
    extensions.my_links.append(_my_links)
    extensions.staff_links.append(_staff_links)
    extensions.profile_marks.append(_profile_links)
    extensions.help_topics["tournaments"] = Topic(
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
            else f"you can enter, and it starts on {day}"
        )
        links.append(Link(f"{tournament.display_name}: {state}", tournament.get_absolute_url()))
    return links


def _staff_links(_: HttpRequest) -> list[Link]:
    return [Link("Tournaments", reverse("staff_tournaments"))]


def _profile_links(user: User, viewer_id: int | None) -> list[Link]:
    wins = wins_of(user, viewer_id)[:_WINS_SHOWN]
    return [Link(f"Won {each.display_name}", each.get_absolute_url()) for each in wins]
