"""Routes for editions and built-in maps."""

from collections.abc import Callable

from django.http import HttpResponseBase
from django.urls import include, path
from django.views.generic import RedirectView

from games.editions import views
from games.editions.trial.views import trial


def _moved_to(name: str) -> Callable[..., HttpResponseBase]:
    return RedirectView.as_view(pattern_name=name, permanent=True)


urlpatterns = [
    path("editions/", views.workshop, name="editions"),
    path("editions/<int:edition_id>/change/", views.change, name="change_edition"),
    path("editions/<int:edition_id>/copy/", views.copy),
    path("editions/<int:edition_id>/download/", views.download, name="download_edition"),
    path("editions/<int:edition_id>/rules/", views.rules_page, name="edition_rules"),
    path(
        "editions/<int:edition_id>/rules/change/", views.change_rules, name="edition_change_rules"
    ),
    path("editions/<int:edition_id>/", views.edition_page, name="edition"),
    path("editions/<int:edition_id>/trial/", trial, name="trial"),
    path("", include("games.editions.editor.urls")),
    path("", include("games.editions.printing.urls")),
    # Addresses that people may hold.
    path("maps/", _moved_to("editions"), name="maps"),
    path("maps/<int:edition_id>/", _moved_to("edition")),
    path("maps/<int:edition_id>/download/", _moved_to("download_edition")),
    path("maps/<int:edition_id>/remove/", _moved_to("edition")),
    path("maps/<key>/", views.built_in_page, name="map"),
    path("maps/<key>/copy/", views.copy),
    path("maps/<key>/download/", views.download),
]
