"""Routes for editions. Each sub-package's routes are included here."""

from django.urls import path

from games.editions import views
from games.editions.trial.views import trial

urlpatterns = [
    path("editions/<int:edition_id>/", views.edition_page, name="edition"),
    path("editions/<int:edition_id>/trial/", trial, name="trial"),
]
