"""Includes every app's routes."""

from django.contrib import admin
from django.urls import include, path

from domination_site.doctor.address import with_doctor_header
from domination_site.views import healthz, robots

urlpatterns = [
    path("healthz", with_doctor_header(healthz), name="healthz"),
    path("robots.txt", robots, name="robots"),
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("", include("games.urls")),  # first, since most requests are for a game
    path("", include("clubs.urls")),
    path("", include("domination_site.papers.urls")),
    path("", include("languages.urls")),
]
handler400 = "languages.views.bad_request"
handler404 = "languages.views.not_found"
