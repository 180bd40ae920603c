"""Routes for editions. Each sub-package's routes are included here."""

from django.urls import path

from games.editions import views

urlpatterns = [
    path("editions/<int:edition_id>/", views.edition_page, name="edition"),
]
