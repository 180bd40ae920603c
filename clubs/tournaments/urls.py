"""Routes the tournaments' pages."""

from django.urls import path

from clubs.tournaments import staff_views, views
from clubs.tournaments.views import results_file

urlpatterns = [
    path("tournaments/", views.of_site, name="tournaments"),
    path("tournaments/new/", views.for_site, name="new_tournament"),
    path("tournaments/new/dates/", views.dates, name="new_tournament_dates"),
    path("tournaments/<tournament_id>/", views.page, name="tournament"),
    path("clubs/<club_id>/tournaments/", views.of_club, name="club_tournaments"),
    path("clubs/<club_id>/tournaments/new/", views.for_club, name="new_club_tournament"),
    path("staff/tournaments/", staff_views.tournament_list, name="staff_tournaments"),
    path(
        "staff/tournaments/<tournament_id>/",
        staff_views.tournament,
        name="staff_tournament",
    ),
    path("tournaments/<tournament_id>/results.csv", results_file, name="tournament_csv"),
]
