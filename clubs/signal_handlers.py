"""Registers clubs with `games` and `accounts`, which never import them."""

from django.http import HttpRequest
from django.urls import reverse

from accounts.guests import became_member, guest_merged
from accounts.models import User
from clubs import access, account_events, tables
from clubs.cleanup import tidy
from clubs.models import Club
from games.models import Report, extensions
from games.models.extensions import Link, Topic
from languages.messages import Message, t


def connect() -> None:
    extensions.audiences.append(access.audiences_of)
    extensions.shared_maps.append(access.maps_shared_with)
    extensions.sharing_places.append(_sharing_places)
    extensions.rematch_homes.append(tables.home_for_rematch)
    extensions.exports.append(account_events.export)
    extensions.nav_links.append(_nav_links)
    extensions.my_links.append(_my_links)
    extensions.staff_links.append(_staff_links)
    extensions.report_links.append(_report_links)
    extensions.add_job("clubs.tidy", 3600, tidy)
    extensions.account_erased.connect(account_events.forget)
    extensions.account_suspended.connect(account_events.suspend)
    extensions.game_ended.connect(tables.announce_result)
    became_member.connect(account_events.welcome)
    guest_merged.connect(account_events.take_over)
    extensions.help_topics["clubs"] = Topic(
        Message("Clubs"),
        # Translators: "one" is a club.
        Message("Starting one, who can see it, and what organisers do"),
    )


def _nav_links(_: HttpRequest) -> list[Link]:
    return [Link(t("Clubs"), reverse("clubs"))]


def _my_links(user: User) -> list[Link]:
    if not (club_ids := access.club_ids_of(user.pk)):
        return []
    clubs = Club.objects.filter(pk__in=club_ids, closed_at=None).order_by("name")
    return [Link(club.display_name, club.get_absolute_url()) for club in clubs]


def _sharing_places(user: User) -> list[Link]:
    clubs = access.clubs_of(user).filter(closed_at=None).order_by("name")
    return [Link(club.display_name, reverse("club_maps", args=[club.pk])) for club in clubs]


def _staff_links(_: HttpRequest) -> list[Link]:
    return [Link("Clubs", reverse("staff_clubs"))]


def _report_links(report: Report) -> list[Link]:
    clubs = Club.objects.filter(reports__report=report)
    return [
        Link(f"the club {club.display_name}", reverse("staff_club", args=[club.pk]))
        for club in clubs
    ]
