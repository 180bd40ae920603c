"""Every route about clubs and tournaments."""

from django.urls import URLPattern, URLResolver

from clubs.urls import _clubs, _results, _tournaments

urlpatterns: list[URLPattern | URLResolver] = [
    *_clubs.urlpatterns,
    *_results.urlpatterns,
    *_tournaments.urlpatterns,
]
