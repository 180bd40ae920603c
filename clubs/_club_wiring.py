"""What clubs ask of `games` and `accounts`, which never import them."""

from django.http import HttpRequest
from django.urls import reverse

from accounts.guests import _became_member, handed_over
from accounts.models import User
from clubs.models import Club
from clubs.selectors import _access
from clubs.services import _club_accounts, _club_tables
from clubs.services.tidying import tidy
from games import _extensions
from games._extensions import Link, Topic
from games.models import Report


def connect() -> None:
    _extensions.audiences.append(_access.audiences_of)
    _extensions.shared_maps.append(_access.maps_shared_with)
    _extensions.rematch_homes.append(_club_tables.home_for_rematch)
    _extensions.exports.append(_club_accounts.export)
    _extensions.nav_links.append(_nav_links)
    _extensions.my_links.append(_my_links)
    _extensions.staff_links.append(_staff_links)
    _extensions.report_links.append(_report_links)
    _extensions.add_job("clubs.tidy", 3600, tidy)
    _extensions.account_erased.connect(_club_accounts.forget)
    _extensions.account_suspended.connect(_club_accounts.suspend)
    _extensions.game_ended.connect(_club_tables.announce_result)
    _became_member.connect(_club_accounts.welcome)
    handed_over.connect(_club_accounts.take_over)
    _extensions.help_topics["clubs"] = Topic(
        "Clubs", "Starting one, who can see it, and what organisers do"
    )


def _nav_links(_: HttpRequest) -> list[Link]:
    return [Link("Clubs", reverse("clubs"))]


def _my_links(user: User) -> list[Link]:
    clubs = _access.clubs_of(user).filter(closed_at=None).order_by("name")
    return [Link(club.display_name, club.get_absolute_url()) for club in clubs]


def _staff_links(_: HttpRequest) -> list[Link]:
    return [Link("Clubs", reverse("staff_clubs"))]


def _report_links(report: Report) -> list[Link]:
    clubs = Club.objects.filter(reports__report=report)
    return [
        Link(f"the club {club.display_name}", reverse("staff_club", args=[club.pk]))
        for club in clubs
    ]
