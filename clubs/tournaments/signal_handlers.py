"""Registers tournaments with `games` and with their clubs."""

from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User
from clubs import signals
from clubs.tournaments import leavers, stages, tournament_changes
from clubs.tournaments.queries import coming_up, export, wins_of
from games.models import extensions
from games.models.extensions import Link, Topic
from languages.messages import Message, t
from languages.times import when

_WINS_SHOWN = 12
_COMING_SHOWN = 4
_ENTERED = Message("{tournament}: you are in, and it starts on {day}")
_OPEN_TO_ENTER = Message("{tournament}: you can enter, and it starts on {day}")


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
        Message("Tournaments and leagues"),
        # Translators: what the help says about tournaments.
        Message("Entering, points, and when they end"),
    )


def _nav_links(_: HttpRequest) -> list[Link]:
    return [Link(t("Tournaments"), reverse("tournaments"))]


def _my_links(user: User) -> list[Link]:
    links = []
    for tournament, is_entered in coming_up(user, _COMING_SHOWN):
        state = _ENTERED if is_entered else _OPEN_TO_ENTER
        text = state.filled(
            tournament=tournament.display_name, day=when(tournament.starts_at, "day")
        )
        links.append(Link(text, tournament.get_absolute_url()))
    return links


def _staff_links(_: HttpRequest) -> list[Link]:
    return [Link("Tournaments", reverse("staff_tournaments"))]


def _profile_links(user: User, viewer_id: int | None) -> list[Link]:
    wins = wins_of(user, viewer_id)[:_WINS_SHOWN]
    return [
        # Translators: on the profile of a player who won it.
        Link(t("Won {tournament}", tournament=each.display_name), each.get_absolute_url())
        for each in wins
    ]
