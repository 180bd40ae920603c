"""Routes for the map editor."""

from django.urls import path

from games.editions.editor import views

urlpatterns = [
    path("editions/new/", views.editor, name="new_edition"),
    path("editions/new/check/", views.check, name="check_drawing"),
    path("editions/new/start/", views.start, name="start_drawing"),
    path("editions/<int:edition_id>/draw/", views.editor, name="draw_edition"),
]
