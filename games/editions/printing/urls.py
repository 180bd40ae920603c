"""Routes for printing."""

from django.urls import path

from games.editions.printing import views

urlpatterns = [
    path("editions/<int:edition_id>/print/", views.print_edition, name="print_edition"),
    path("maps/<key>/print/", views.print_built_in_map, name="print_map"),
]
