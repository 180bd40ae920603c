"""Routes of the tournaments' pages."""

from django.urls import path

from clubs.views import _new_tournament, _tournament_lists, _tournament_page, _tournament_staff

urlpatterns = [
    path("tournaments/", _tournament_lists.of_site, name="tournaments"),
    path("tournaments/new/", _new_tournament.for_site, name="new_tournament"),
    path("tournaments/new/dates/", _new_tournament.dates, name="new_tournament_dates"),
    path("tournaments/<tournament_id>/", _tournament_page.page, name="tournament"),
    path("clubs/<club_id>/tournaments/", _tournament_lists.of_club, name="club_tournaments"),
    path("clubs/<club_id>/tournaments/new/", _new_tournament.for_club, name="new_club_tournament"),
    path("staff/tournaments/", _tournament_staff.tournament_list, name="staff_tournaments"),
    path(
        "staff/tournaments/<tournament_id>/",
        _tournament_staff.tournament,
        name="staff_tournament",
    ),
]
