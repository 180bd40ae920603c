"""The route of a tournament's results as a file."""

from django.urls import path

from clubs.views._results_file import results_file

urlpatterns = [
    path("tournaments/<tournament_id>/results.csv", results_file, name="tournament_csv"),
]
